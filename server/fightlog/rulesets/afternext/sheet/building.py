"""A character from its choices, and the choices behind a sheet (AN-26)."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import asdict, replace

from fightlog.effects import building, proficiency_at
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet import library
from fightlog.rulesets.afternext.sheet.library import LIBRARY, CharacterClass
from fightlog.rulesets.afternext.sheet.numbers import base_attack, level_vitality
from fightlog.rulesets.afternext.sheet.sheet import (
    DIE_SIZES,
    MOST_LISTED,
    SKILLS,
    UNARMORED,
    Progression,
    Sheet,
    Weapon,
)
from fightlog.scene import Builder, Interview, Menu
from fightlog_schemas.building import Choices, Option

_TITLES = {one: one.replace("_", " ").capitalize() for one in get_args(Progression)}
_PROGRESSIONS = {title: progression for progression, title in _TITLES.items()}


def _derive(ask: Interview, options: Options) -> Sheet:
    shelf = building.Shelf(library.DEFINITIONS, ask.homebrew)
    ask.section("Class")
    levels = building.ask_classes(ask, shelf, _class)
    main, *others = levels
    role, level = _ask_role(ask, main), sum(levels.values())
    hint = "These are rolled before the next fight. The rest count as their average."
    unrolled = ask.number("unrolled", "Hit dice to roll", 0, 0, levels[main], hint=hint)
    roles = {role: levels[main]} | {library.class_called(name): levels[name] for name in others}

    ask.section("Ability scores")
    scores = building.as_scores(building.ask_scores(ask, building.order_for(levels)))

    ask.section("Gear")
    weapons = ask.pick("weapons", "Weapons", Menu.of(map(_weapon, LIBRARY.weapons)), role.weapons)
    armors = (Option(one.name, note=f"+{one.bonus}, soak {one.soak}") for one in LIBRARY.armors)
    worn = ask.pick("armor", "Armor", Menu.of(armors), filter(None, [role.armor]), 1)
    shield = ask.number("shield", "Shield", role.shield, 0, 10, hint="Added to Defense.")

    ask.section("Skills")
    bonus = proficiency_at(level)
    menu = Menu.of(Option(skill, note=ability.title()) for skill, ability in SKILLS.items())
    trained = ask.pick("skills", "Trained skills", menu, role.skills, hint=f"Each adds {bonus}.")
    carried = tuple(library.WEAPONS[name.casefold()] for name in weapons[:MOST_LISTED])
    borrowed = building.ask_borrowed(ask, shelf, levels, scores)
    return Sheet(
        character_class=role.name,
        level=level,
        hit_die=role.hit_die,
        progression=role.progression,
        base_attack=sum(base_attack(one.progression, own) for one, own in roles.items()),
        vitality=_vitality(roles, unrolled, scores.modifier("constitution")),
        unrolled=unrolled,
        stamina=scores.constitution,
        scores=scores,
        weapons=carried or (library.UNARMED,),
        armor=library.ARMORS[worn[0].casefold()] if worn else UNARMORED,
        shield=shield,
        skills={skill: bonus for skill in SKILLS if skill in trained},
        features=borrowed.features,
        without=borrowed.without,
    )


def _ask_role(ask: Interview, name: str) -> CharacterClass:
    """A table may have classes of its own, so what the class table gives can be changed."""
    role, (die_key, attack_key) = library.class_called(name), _role_keys(name)
    die = ask.one(die_key, "Hit die", Menu.of(f"d{n}" for n in DIE_SIZES), f"d{role.hit_die}")
    title, usual = "Base attack", _TITLES[role.progression]
    attack = ask.one(attack_key, title, Menu.of(_PROGRESSIONS), usual)
    sides = next(n for n in DIE_SIZES if die == f"d{n}")
    return replace(role, hit_die=sides, progression=_PROGRESSIONS[attack])


def _role_keys(name: str) -> tuple[str, str]:
    """They name the class, so that another class starts from its own values."""
    return f"{name.casefold()[:100]} hit die", f"{name.casefold()[:100]} progression"


def _vitality(roles: Mapping[CharacterClass, int], unrolled: int, constitution: int) -> int:
    """AN-8. The dice that are yet to be rolled are the first class's."""
    dice = [role.hit_die for role, level in roles.items() for _ in range(level)]
    faces = (die if at < unrolled else die // 2 + 1 for at, die in enumerate(dice))
    return sum(level_vitality(n, dice[0], face, constitution) for n, face in enumerate(faces, 1))


def _class(name: str) -> Option:
    role = library.class_called(name)
    attack = _TITLES[role.progression].lower()
    return Option(name, f"Its hit die is a d{role.hit_die}, and its base attack is {attack}.")


def _weapon(one: Weapon) -> Option:
    reach = f" Range {one.range_zones}." if one.range_zones else ""
    text = f"A critical is DC {one.dc}, for d{one.crit_die} Wounds.{reach}"
    return Option(one.name, text, f"{one.damage} {one.damage_type}")


def _read(sheet: Sheet, options: Options) -> Sheet | None:
    if not (name := sheet.character_class):
        return None
    stated: Choices = {}
    if not sheet.choices:
        shelf = building.Shelf(library.DEFINITIONS)
        stated |= building.read_classes(name, sheet.level, sheet.features)
        stated |= building.read_borrowed(shelf, name, sheet)
    if all(was.casefold() == name.casefold() for was in building.chosen(sheet.choices, "class")):
        die_key, attack_key = _role_keys(name)
        stated |= {die_key: f"d{sheet.hit_die}", attack_key: _TITLES[sheet.progression]}
    stated |= {"class": name, "level": sheet.level, **asdict(sheet.scores)}
    stated |= {"unrolled": sheet.unrolled, "shield": sheet.shield, "armor": sheet.armor.name}
    stated |= {"weapons": tuple(one.name for one in sheet.weapons)}
    if {*sheet.skills} != {*building.chosen(sheet.choices, "skills")}:
        stated["skills"] = tuple(sheet.skills)
    return building.restated(BUILDER, options, sheet, stated)


BUILDER: Builder[Sheet, Options] = Builder(
    derive=_derive,
    read=_read,
    figures=LIBRARY.figures,
    totals=("vitality", "base_attack"),
)
