"""The classes, weapons and armors that a sheet can name (AN-13)."""

from fightlog import effects
from fightlog.rulesets.afternext.sheet.sheet import Armor, DieSize, Progression, Save, Skill, Weapon
from fightlog.scene import Phrases, by_name, data_in
from fightlog_schemas.base import Name, Record
from fightlog_schemas.creatures import Ability


class CharacterClass(Record, frozen=True):
    """One that is not in the table has the defaults. The builder starts from its gear."""

    name: Name
    hit_die: DieSize = 8
    progression: Progression = "three_quarters"
    weapons: tuple[Name, ...] = ("Mace", "Crossbow")
    armor: Name | None = None
    shield: int = 0
    skills: tuple[Skill, ...] = ()


class Library(Record, frozen=True):
    figures: dict[str, str]
    conditions: tuple[Name, ...]
    without: tuple[Name, ...]
    classes: tuple[CharacterClass, ...]
    weapons: tuple[Weapon, ...]
    armors: tuple[Armor, ...]
    saves_for: dict[Ability, Save]
    weapons_for: dict[str, Name]
    feet_a_target: dict[str, int]


_GAME = "fightlog.rulesets.afternext"
LIBRARY = data_in(_GAME, "library", Library)
DEFINITIONS = effects.library_in(_GAME)
PHRASES = Phrases(_GAME)
CLASSES, WEAPONS = by_name(LIBRARY.classes), by_name(LIBRARY.weapons)
ARMORS = by_name(LIBRARY.armors)
UNARMED, CLUB = WEAPONS["unarmed"], WEAPONS["club"]
"""An attack that has no critical of its own has a club's."""


def class_called(name: str) -> CharacterClass:
    return CLASSES.get(name.casefold(), CharacterClass(name))
