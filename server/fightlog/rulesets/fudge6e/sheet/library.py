"""The skills, weapons, spells and features that ship with the game."""

from collections.abc import Mapping
from importlib.resources import files
from typing import TypeVar

import msgspec

from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet.sheet import Feature, Sheet, Skill, Spell, Weapon, by_name
from fightlog_schemas.base import Record
from fightlog_schemas.creatures import Ability
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")


class Library(Record, frozen=True):
    skills: dict[str, Ability]
    classes: dict[str, tuple[Feature, ...]]
    invocations: tuple[Feature, ...]
    weapons: tuple[Weapon, ...]
    spells: tuple[Spell, ...]


_DATA = files("fightlog.rulesets.fudge6e") / "data" / "library.toml"
LIBRARY = msgspec.toml.decode(_DATA.read_bytes(), type=Library)
WEAPONS, SPELLS = by_name(LIBRARY.weapons), by_name(LIBRARY.spells)


def look_up(entries: Mapping[str, T], name: str, kind: str) -> T:
    if name.casefold() not in entries:
        known = f"It can be: {', '.join(entries)}." if entries else "There are none."
        raise Refusal("not_found", f"There is no {kind} called {name}. {known}")
    return entries[name.casefold()]


def invocations_on_sale(options: Options) -> dict[str, Feature]:
    return by_name((*LIBRARY.invocations, *options.invocations))


def weapons_of(sheet: Sheet) -> dict[str, Weapon]:
    return by_name(sheet.weapons or (WEAPONS["fists"],))


def skills_of(sheet: Sheet) -> dict[str, Skill]:
    """Its own skills, then the common ones in which it is untrained."""
    own = {name.casefold(): skill for name, skill in sheet.skills.items()}
    rest = (name for name in LIBRARY.skills if name not in own)
    return own | {name: Skill(LIBRARY.skills[name], sheet.untrained) for name in rest}


def skill_of(sheet: Sheet, name: str) -> Skill:
    name = name.casefold()
    own = (skill for its_name, skill in sheet.skills.items() if its_name.casefold() == name)
    return next(own, None) or Skill(LIBRARY.skills.get(name), sheet.untrained)
