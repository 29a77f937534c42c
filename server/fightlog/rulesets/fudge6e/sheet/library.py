"""The skills, weapons, spells and features that ship with the game."""

from typing import Literal

from fightlog.effects import library_in
from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet.sheet import Feature, Sheet, Skill, Spell, Weapon
from fightlog.scene import Phrases, by_name, data_in, remembered
from fightlog_schemas.base import Record
from fightlog_schemas.creatures import Ability
from fightlog_schemas.effects.work import Moment


class CharacterClass(Record, frozen=True):
    """Its `features` are what a class is. The rest is where the builder starts."""

    text: str
    scores: tuple[Ability, ...]
    training: dict[str, int]
    weapons: tuple[str, ...]
    features: tuple[Feature, ...] = ()
    spells: tuple[str, ...] = ()
    invocations: tuple[str, ...] = ()
    speed_spaces: Literal[1, 2] = 1


class ShortForms(Record, frozen=True):
    figures: dict[str, str]
    without: tuple[str, ...]
    skills: dict[str, Ability]
    saving_skills: dict[Ability, str]
    invocations: tuple[Feature, ...]
    weapons: tuple[Weapon, ...]
    spells: tuple[Spell, ...]


_GAME = "fightlog.rulesets.fudge6e"
LIBRARY = data_in(_GAME, "library", ShortForms)
CLASSES = data_in(_GAME, "classes", dict[str, CharacterClass])
WEAPONS, SPELLS = by_name(LIBRARY.weapons), by_name(LIBRARY.spells)
DEFINITIONS = library_in(_GAME)
PHRASES = Phrases(_GAME)
SAVING_SKILLS = LIBRARY.saving_skills
SKILL, SAVING_SKILL = "skill:", "save:"
"""They start the tags that say which skill a definition is rolled with, and saved against with."""


def invocations_on_sale(options: Options) -> dict[str, Feature]:
    return by_name((*LIBRARY.invocations, *options.invocations))


def weapons_of(sheet: Sheet) -> dict[str, Weapon]:
    return by_name(sheet.weapons or (WEAPONS["fists"],))


@remembered
def skills_of(sheet: Sheet) -> dict[str, Skill]:
    """Its own skills, then the common ones in which it is untrained."""
    own = {name.casefold(): skill for name, skill in sheet.skills.items()}
    rest = (name for name in LIBRARY.skills if name not in own)
    return own | {name: Skill(LIBRARY.skills[name], sheet.untrained) for name in rest}


def skill_of(sheet: Sheet, name: str) -> Skill:
    return skills_of(sheet).get(name.casefold()) or Skill(None, sheet.untrained)


def skill_for(sheet: Sheet, moment: Moment) -> str:
    """F6-22: the best of the skills that suit a definition's roll."""
    (kind, test, *tags), skills = moment.tags, skills_of(sheet)
    if kind == "check":
        suited = [tag for tag in tags if tag in skills]
        suited = suited or [name for name, skill in skills.items() if skill.stat == test] or [test]
    elif (kind == "save") != moment.reversed:
        saving = (skill for ability, skill in SAVING_SKILLS.items() if ability == test)
        own = [tag.removeprefix(SAVING_SKILL) for tag in tags if tag.startswith(SAVING_SKILL)]
        suited = ["dodge"] if moment.reversed else own or [next(saving, "will")]
    elif not (suited := [tag.removeprefix(SKILL) for tag in tags if tag.startswith(SKILL)]):
        mundane = ["archery"] if test == "ranged" else ["melee", "finesse"]
        suited = ["sorcery", "prayer"] if "spell" in tags else mundane
    return max(filter(None, suited), key=lambda name: skill_of(sheet, name).points, default=test)
