"""The classes, weapons and armors that a sheet can name (AN-13)."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TypeVar

import msgspec

from fightlog import effects
from fightlog.rulesets.afternext.sheet.sheet import Armor, DieSize, Progression, Weapon
from fightlog_schemas.base import Name, Record
from fightlog_schemas.refusals import Refusal


class CharacterClass(Record, frozen=True):
    """A character class."""

    name: Name
    hit_die: DieSize
    progression: Progression


class Library(Record, frozen=True):
    classes: tuple[CharacterClass, ...]
    weapons: tuple[Weapon, ...]
    armors: tuple[Armor, ...]


_DATA = files("fightlog.rulesets.afternext") / "data"
LIBRARY = msgspec.toml.decode((_DATA / "library.toml").read_bytes(), type=Library)
DEFINITIONS = effects.Library(_DATA / "conditions.toml", *effects.COMMON_PACKS)

Listed = TypeVar("Listed", CharacterClass, Weapon, Armor)


def look_up(table: Sequence[Listed], name: str, kind: str) -> Listed:
    for row in table:
        if row.name.casefold() == name.casefold():
            return row
    names = ", ".join(row.name.lower() for row in table)
    raise Refusal("not_found", f"no {kind} is called `{name}`. It can be: {names}.")


UNARMED = look_up(LIBRARY.weapons, "unarmed", "weapon")
CLUB = look_up(LIBRARY.weapons, "club", "weapon")
"""An attack that has no critical of its own has this one's."""
