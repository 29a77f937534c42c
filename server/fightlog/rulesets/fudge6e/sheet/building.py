"""A character from its choices, and the choices behind a sheet (F6-27)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import cycle
from typing import TypeVar

from msgspec.structs import asdict

from fightlog.effects import building
from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet import library
from fightlog.rulesets.fudge6e.sheet.library import (
    CLASSES,
    LIBRARY,
    SPELLS,
    WEAPONS,
    CharacterClass,
)
from fightlog.rulesets.fudge6e.sheet.sheet import Feature, Sheet, Skill, Spell, Weapon
from fightlog.rulesets.fudge6e.sheet.words import feature_in_words, spell_in_words, weapon_in_words
from fightlog.scene import Builder, Interview, Menu, Toll
from fightlog_schemas.building import Choices, Option
from fightlog_schemas.creatures import ABILITIES, Ability
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term

Entry = TypeVar("Entry", Weapon, Spell, Feature)

NO_LEVELS = "This table has no levels to gain: XP buys advances."

_USUAL_POOLS = 6, 5, 4, 4, 3, 3
_FIRST_HP = 10
_UNTRAINED = {"pools": 5, "modifiers": 3}
"""Lower where a stat's modifier is added, so that a character's rolls come to much the same."""
_LAST_ASKED_LEVEL = 100
_CLASSLESS = "adventurer"
_PLAIN = Sheet()


def skill_point_at(level: int) -> str:
    """The key of the skill that a level raises."""
    return f"level {level} skill"


def _derive(ask: Interview, options: Options) -> Sheet:
    ask.section("Class")
    classes = Menu.of(Option(name.title(), one.text) for name, one in CLASSES.items())
    role = CLASSES[ask.one("class", "Class", classes, "Fighter", first=True).casefold()]
    level = ask.number("level", "Level", 1, 1, 1000, first=True)
    level_hp = options.level_hp if options.advancement == "levels" else 0
    bought_hp = ask.number("bought hp", "HP bought with XP", 0, 0, 1000)

    pools: dict[Ability, int] = {}
    if options.stats == "pools":
        ask.section("Pools")
        usual = dict(zip(role.scores, _USUAL_POOLS, strict=True))
        pools = {
            one: ask.number(f"{one} pool", one.title(), usual[one], 0, 1000) for one in ABILITIES
        }
    ask.section("Ability scores")
    hint = "Only spells and features from packs use it." if pools else ""
    scores = building.as_scores(building.ask_scores(ask, role.scores, hint))

    ask.section("Skills")
    hint = "Its points in any skill, before training."
    untrained = ask.number("untrained", "Untrained", _UNTRAINED[options.stats], -99, 99, hint=hint)
    training = _ask_training(ask, role, level).items()
    skills = {name: Skill(LIBRARY.skills[name], untrained + n) for name, n in training if n}

    ask.section("Weapons and spells")
    weapons = _ask(ask, "weapons", WEAPONS, role.weapons, partial(weapon_in_words, _PLAIN))
    spells = _ask(ask, "spells", SPELLS, role.spells, partial(spell_in_words, _PLAIN))
    on_sale = library.invocations_on_sale(options)
    invocations = _ask(ask, "invocations", on_sale, role.invocations, feature_in_words, True)
    others = building.ask_others(ask, building.Shelf(library.DEFINITIONS, ask.homebrew))
    return Sheet(
        hp=_FIRST_HP + level_hp * (level - 1) + bought_hp,
        level=level,
        speed_spaces=role.speed_spaces,
        scores=scores,
        pools=pools,
        untrained=untrained,
        bought={"hp": bought_hp} if bought_hp else {},
        skills=skills,
        weapons=weapons,
        spells=spells,
        features=(*role.features, *invocations, *others),
    )


def _ask_training(ask: Interview, role: CharacterClass, level: int) -> dict[str, int]:
    """The points that each skill has above an untrained one."""
    training = {
        name: ask.number(name, f"{name.title()} training", role.training.get(name, 0), -99, 99)
        for name in LIBRARY.skills
    }
    ask.section("Levels")
    menu = Menu.of(Option(name, note=stat.title()) for name, stat in LIBRARY.skills.items())
    for at, usual in zip(range(2, min(level, _LAST_ASKED_LEVEL) + 1), cycle(role.training)):
        for name in ask.pick(skill_point_at(at), f"Skill point at level {at}", menu, [usual], 1):
            training[name] += 1
    return training


def _ask(
    ask: Interview,
    key: str,
    entries: Mapping[str, Entry],
    usual: Iterable[str],
    in_words: Callable[[Entry], str],
    repeats: bool = False,
) -> tuple[Entry, ...]:
    menu = Menu(
        lambda: (one.name for one in entries.values()),
        lambda name: Option(name, in_words(entries[name.casefold()])),
    )
    picked = ask.pick(key, key.title(), menu, usual, repeats=repeats)
    return tuple(entries[name.casefold()] for name in picked)


def _read(sheet: Sheet, options: Options) -> Sheet | None:
    if sheet.boxes is not None:
        return None
    name, invocations = _class_of(sheet), sheet.invocations
    for own in (one for one in CLASSES[name].features if one in invocations):
        invocations.remove(own)
    levels = map(skill_point_at, range(2, _LAST_ASKED_LEVEL + 1))
    by_levels = Counter(one for key in levels for one in building.chosen(sheet.choices, key))
    stated: Choices = {
        skill: library.skill_of(sheet, skill).points - sheet.untrained - by_levels[skill]
        for skill in LIBRARY.skills
    }
    stated |= {"class": name, "level": sheet.level, **asdict(sheet.scores)}
    stated |= {f"{stat} pool": size for stat, size in sheet.pools.items()}
    stated |= {"untrained": sheet.untrained, "bought hp": sheet.bought.get("hp", 0)}
    stated |= {
        "weapons": tuple(one.name for one in sheet.weapons),
        "spells": tuple(one.name for one in sheet.spells),
        "invocations": tuple(one.name for one in invocations),
        "other features": tuple(one for one in sheet.features if isinstance(one, str)),
    }
    return building.restated(BUILDER, options, sheet, stated)


def _class_of(sheet: Sheet) -> str:
    """A sheet has no key for it. With no choices yet, its features may tell."""
    named = (one for one in sheet.features if isinstance(one, str))
    held = {one.name for one in sheet.invocations}
    by_features = (name for name, one in CLASSES.items() if held & {f.name for f in one.features})
    names = *building.chosen(sheet.choices, "class"), *by_features, *named
    return next((name for name in map(str.casefold, names) if name in CLASSES), _CLASSLESS)


def level_price(level: int, options: Options) -> int:
    """F6-20: to go on from this level."""
    return options.level_price * level


def _toll(old: Sheet, new: Sheet, options: Options) -> Toll[Sheet]:
    if new.level <= old.level:
        return Toll(new)
    if options.advancement != "levels":
        raise Refusal("illegal", NO_LEVELS)
    xp = sum(level_price(level, options) for level in range(old.level, new.level))
    return Toll(new, "xp", Term(f"level {new.level}", xp, "F6-20"))


BUILDER: Builder[Sheet, Options] = Builder(
    derive=_derive,
    read=_read,
    figures=LIBRARY.figures,
    totals=("hp",),
    toll=_toll,
)
