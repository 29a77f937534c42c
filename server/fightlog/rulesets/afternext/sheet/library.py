"""The classes, weapons and armors that a sheet can name (AN-13)."""

from importlib.resources import files

import msgspec

from fightlog import effects
from fightlog.rulesets.afternext.sheet.sheet import Armor, DieSize, Progression, Weapon
from fightlog.scene import by_name
from fightlog_schemas.base import Name, Record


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
CLASSES, WEAPONS, ARMORS = (
    by_name(LIBRARY.classes),
    by_name(LIBRARY.weapons),
    by_name(LIBRARY.armors),
)
UNARMED, CLUB = WEAPONS["unarmed"], WEAPONS["club"]
"""An attack that has no critical of its own has a club's."""
