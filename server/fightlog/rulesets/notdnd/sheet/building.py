"""A character from its choices, and the choices behind a sheet (ND-17)."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import asdict, replace

from fightlog.effects import building
from fightlog.rulesets.notdnd.options import Options
from fightlog.rulesets.notdnd.sheet.from_stat_block import attack_for
from fightlog.rulesets.notdnd.sheet.library import CLASSES, LIBRARY, LIKELY_USES, TABLES, ClassName
from fightlog.rulesets.notdnd.sheet.sheet import TOP_LEVEL, Attack, Sheet
from fightlog.scene import Builder, Interview, Menu, Toll, listed
from fightlog_schemas.arms import ARMS, weapons_of
from fightlog_schemas.building import Choices, Option
from fightlog_schemas.creatures import ClassLevels, Scores, StatBlock
from fightlog_schemas.refusals import Refusal

_SHIELD = 2


def _derive(ask: Interview, options: Options) -> Sheet:
    ask.section("Class")
    title = ask.one("class", "Class", Menu.of(map(_class, CLASSES)), "Fighter", first=True)
    name = cast(ClassName, title.casefold())
    role, level = CLASSES[name], ask.number("level", "Level", 1, 1, TOP_LEVEL, first=True)
    die = ask.number(f"{name} hit die", "Hit die", role.hit_die, 1, 100, hint="Its sides.")

    ask.section("Ability scores")
    scores = building.as_scores(building.ask_scores(ask, building.order_for([name])))
    faces = die, *[die // 2 + 1] * (level - 1)

    ask.section("Skills")
    hint = "One for each even level. To make one up, ask the GM with Learn a skill."
    menu = _skills(role.later, but=role.first)
    learnt = ask.pick(f"{name} skills", "Class skills", menu, role.later, level // 2, hint=hint)
    menu, hint = _skills((), but=(*role.first, *learnt)), "Type any that the GM allows."
    background = ask.pick("background", "Other skills", menu, free=True, hint=hint)

    ask.section("Gear")
    arms = Menu.of(Option(one.name, note=f"{one.damage} {one.damage_type}") for one in ARMS)
    weapons = ask.pick("weapons", "Weapons", arms, role.weapons)
    shelf = building.Shelf(LIBRARY, ask.homebrew)
    ac = _ask_ac(ask, role.armour, scores.modifier("dexterity"))
    borrowed = building.ask_borrowed(ask, shelf, {title: level}, scores)
    return Sheet(
        hp=sum(max(1, face + scores.modifier("constitution")) for face in faces),
        ac=ac,
        character_class=name,
        level=level,
        hit_die=None if die == role.hit_die else die,
        scores=scores,
        skills=(*role.first, *learnt),
        background=background,
        attacks=_attacks(name, scores, weapons),
        features=borrowed.features,
        without=borrowed.without,
    )


def _class(name: ClassName) -> Option:
    role = CLASSES[name]
    return Option(name.title(), f"It starts with {listed([*role.first])}.", f"d{role.hit_die}")


def _skills(suggested: Iterable[str], but: Iterable[str]) -> Menu:
    """Any name will do, since a skill may have been made up (ND-13)."""
    taken = {*map(str.casefold, but)}
    menu = Menu.of(Option(one, note=", ".join(LIKELY_USES[one])) for one in suggested)

    def find(name: str) -> str | None:
        return None if name.casefold() in taken else menu.spelt(name) or name

    return replace(menu, find=find)


def _ask_ac(ask: Interview, usual: tuple[str, ...], dexterity: int) -> int:
    menu = Menu.of(Option(name, note=f"AC {one.ac}") for name, one in TABLES.armours.items())
    worn = ask.pick("armour", "Armour", menu, (one for one in usual if one != "Shield"), 1)
    shield = Menu.of([Option("Shield", note=f"+{_SHIELD} AC")])
    held = ask.pick("shield", "Shield", shield, filter(shield.spelt, usual), 1)
    body = TABLES.armours[worn[0]].ac_with(dexterity) if worn else 10 + dexterity
    return body + _SHIELD * len(held)


def _attacks(name: str, scores: Scores, weapons: tuple[str, ...]) -> tuple[Attack, ...]:
    block = StatBlock(name, 1, 10, scores=scores, weapons=weapons, classes=(ClassLevels(name, 1),))
    return tuple(attack_for(block, one) for one in weapons_of(block))


def skills_learnt(sheet: Sheet) -> Choices:
    later = (skill for skill in sheet.skills if skill not in sheet.class_details.first)
    return {f"{sheet.character_class} skills": tuple(later)}


def _read(sheet: Sheet, options: Options) -> Sheet | None:
    if (name := sheet.character_class) is None:
        return None
    stated: Choices = {"class": name, "level": sheet.level, **asdict(sheet.scores)}
    if not sheet.choices:
        shelf = building.Shelf(LIBRARY)
        stated |= building.read_borrowed(shelf, name, sheet)
    stated[f"{name} hit die"] = sheet.hit_die or sheet.class_details.hit_die
    stated |= skills_learnt(sheet)
    stated |= {"background": sheet.background, "weapons": tuple(a.name for a in sheet.attacks)}
    return building.restated(BUILDER, options, sheet, stated)


def _toll(old: Sheet, new: Sheet, options: Options) -> Toll[Sheet]:
    """ND-11: each level uses up an award, and only the GM gives those."""
    left = old.levels_due - max(0, new.level - old.level)
    if left < 0 or new.levels_due > old.levels_due:
        raise Refusal("illegal", "The GM has not awarded that level yet.")
    return Toll(replace(new, levels_due=min(left, new.levels_due)))


BUILDER: Builder[Sheet, Options] = Builder(
    derive=_derive,
    read=_read,
    figures=TABLES.figures,
    totals=("hp",),
    toll=_toll,
)
