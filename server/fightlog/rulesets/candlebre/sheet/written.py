"""From the few keys that a GM writes to a whole sheet, and the checks on an edited one."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fightlog.rulesets.candlebre.combat import conditions
from fightlog.rulesets.candlebre.combat.actions import Action, Amount, Few, Kind, Modifier
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.library import LIBRARY, CharacterClass
from fightlog.rulesets.candlebre.sheet.sheet import (
    QUICK_CLASSES,
    SKILLS,
    ChainDie,
    Sheet,
    SheetBase,
    proficiency_at,
    uses_gauge,
)
from fightlog.scene import check_dice, check_names
from fightlog_schemas.base import Name
from fightlog_schemas.captions import caption
from fightlog_schemas.creatures import Ability, Scores
from fightlog_schemas.refusals import Refusal

Listed = Annotated[tuple[Name | Action, ...], Meta(max_length=40)]

BEST_SCORES = (16, 14, 12)
USUAL_SPIRIT_TOKENS = 3
UNARMED = Action("Unarmed strike", "weapon", 2, to_hit=2, damage="1", damage_type="bludgeoning")

DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)


class WrittenSheet(SheetBase, frozen=True, kw_only=True):
    """What is left out follows from the class and the level."""

    weapons: Annotated[
        Listed, caption("Weapons", "Names, such as longsword, or weapons written out.", common=True)
    ] = ()
    spells: Annotated[Listed, caption("Spells", "Names, or spells written out.", common=True)] = ()
    abilities: Annotated[
        Listed, caption("Abilities", "Names, or abilities written out.", common=True)
    ] = ()
    uses: Annotated[
        dict[Name, Amount],
        Meta(max_length=120),
        caption("Uses", "How many between rests, by action or shared name."),
    ] = {}
    scores: Annotated[
        Scores | None,
        caption(
            "Ability scores", "If empty: 16, 14 and 12 in the best three of its class.", common=True
        ),
    ] = None
    proficiency: Annotated[
        Modifier | None, caption("Proficiency", "If empty, it follows from the level.")
    ] = None
    saves: Annotated[
        Annotated[tuple[Ability, ...], Meta(max_length=6)] | None,
        caption("Saves", "Those that add proficiency. If empty, those of its class."),
    ] = None
    casting: Annotated[
        Ability | None, caption("Casting ability", "If empty, that of its class.")
    ] = None
    attacks: Annotated[
        Few | None, caption("Attacks", "In one action with a weapon. If empty, by class and level.")
    ] = None
    secondary_die: Annotated[
        ChainDie | None, caption("Reaction die", "If empty: 20 for fighters and rogues, else 14.")
    ] = None
    hit_die: Annotated[ChainDie | None, caption("Hit Die", "Its sides. If empty, by class.")] = None
    spirit_tokens: Annotated[
        Amount | None,
        caption("Spirit Tokens", "The most that it can hold. If empty, 3 with a class."),
    ] = None


def fill_in(written: WrittenSheet, options: Options) -> Sheet:
    name, level = written.character_class.casefold(), written.level
    usual = LIBRARY.classes.get(name, CharacterClass())
    actions = [
        *_looked_up("weapon", written.weapons, LIBRARY.weapons + options.weapons),
        *_looked_up("spell", written.spells, LIBRARY.spells + options.spells),
        *_looked_up("ability", written.abilities, LIBRARY.abilities + options.abilities),
    ]
    tokens, proficiency = written.spirit_tokens, written.proficiency
    try:
        sheet = Sheet(
            **{key: getattr(written, key) for key in SheetBase.__struct_fields__},
            actions=complete_actions(_with_uses(actions, written.uses), options),
            scores=written.scores or Scores(**dict(zip(usual.best, BEST_SCORES, strict=False))),
            proficiency=proficiency_at(level) if proficiency is None else proficiency,
            saves=usual.saves if written.saves is None else written.saves,
            casting=written.casting or usual.casting,
            attacks=written.attacks or 1 + sum(level >= at for at in usual.extra_attack_at),
            secondary_die=written.secondary_die or (20 if name in QUICK_CLASSES else 14),
            hit_die=written.hit_die or usual.hit_die,
            spirit_tokens=(USUAL_SPIRIT_TOKENS if name else 0) if tokens is None else tokens,
        )
    except ValueError as error:
        raise Refusal("malformed", f"{error}.") from None
    check_sheet(sheet)
    return sheet


def check_sheet(sheet: Sheet) -> None:
    """What its type cannot say, and a fight would trip over."""
    for skill in (*sheet.skills, *sheet.expertise):
        if skill.casefold() not in SKILLS:
            raise _unknown("skill", skill, SKILLS)
    check_names("actions", (action.name for action in sheet.actions))
    for action in sheet.actions:
        check_action(action)


def check_action(action: Action) -> None:
    name = action.name
    check_dice(name, damage=action.damage, healing=action.healing, temporary_hp=action.temporary_hp)
    for part in action.extra_damage:
        check_dice(name, extra_damage=part.dice)
    if action.pool and action.uses is None:
        raise Refusal("malformed", f"{name} shares {action.pool}, so it needs `uses`.")


def complete_actions(actions: Iterable[Action], options: Options) -> tuple[Action, ...]:
    """Give each its iMod, list a thrown weapon twice, and leave nobody without an attack."""
    listed = []
    for action in actions:
        action = replace(action, imod=options.imod(action.name, action.imod))
        if action.thrown and not action.name.endswith(" (thrown)"):
            listed.append(replace(action, thrown=False, range_ft=None, long_range_ft=None))
            action = replace(action, name=f"{action.name[:110]} (thrown)")
        listed.append(action)
    if not any(action.damage and action.uses is None and not action.area for action in listed):
        listed.append(replace(UNARMED, imod=options.imod(UNARMED.name, UNARMED.imod)))
    return tuple(listed)


def _looked_up(kind: Kind, listed: Listed, known: Iterable[Action]) -> Iterator[Action]:
    by_name = {action.name.casefold(): action for action in known}
    for entry in listed:
        action = by_name.get(entry.casefold()) if isinstance(entry, str) else entry
        if action is None:
            raise _unknown(kind, str(entry), by_name)
        if kind == "weapon" and (action.area or action.aim != "foe"):
            raise Refusal("malformed", f"{action.name} is no plain attack: list it in `abilities`.")
        yield replace(action, kind=kind)


def _with_uses(actions: list[Action], uses: dict[str, int]) -> list[Action]:
    wanted = {name.casefold(): count for name, count in uses.items()}
    names = [(action.pool or action.name).casefold() for action in actions]
    for name in wanted:
        if name not in names:
            raise _unknown("action or pool on this sheet", name, names)
    return [
        replace(action, uses=wanted.get(name, action.uses))
        for name, action in zip(names, actions, strict=True)
    ]


def _unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    close = get_close_matches(name.casefold(), list(known), n=1)
    hint = f" Did you mean `{close[0]}`?" if close else ""
    return Refusal("not_found", f"no {what} is called `{name}`.{hint}")


def known_entries(options: Options) -> dict[str, tuple[object, ...]]:
    weapons = _of_kind("weapon", LIBRARY.weapons + options.weapons)
    spells = _of_kind("spell", LIBRARY.spells + options.spells)
    abilities = _of_kind("ability", LIBRARY.abilities + options.abilities)
    return {
        "actions": weapons + spells + abilities,
        "weapons": weapons,
        "spells": spells,
        "abilities": abilities,
        "class": tuple(LIBRARY.classes),
        "condition_immunities": conditions.NAMES,
        **dict.fromkeys(("skills", "expertise"), tuple(sorted(SKILLS))),
        **dict.fromkeys(("resistances", "immunities", "vulnerabilities"), DAMAGE_TYPES),
    }


def vet(sheet: Sheet, options: Options) -> Sheet:
    try:
        sheet = replace(sheet, actions=complete_actions(_sharing_uses(sheet.actions), options))
    except ValueError as error:
        raise Refusal("malformed", f"{error}.") from None
    check_sheet(sheet)
    return sheet


def _of_kind(kind: Kind, actions: Iterable[Action]) -> tuple[Action, ...]:
    """Of two namesakes the later counts, so the GM's replace ours."""
    return tuple({one.name.casefold(): replace(one, kind=kind) for one in actions}.values())


def _sharing_uses(actions: Iterable[Action]) -> Iterator[Action]:
    """A spell that joins a pool brings no more slots: the pool's first action says how many."""
    pools: dict[str, int | None] = {}
    for action in actions:
        key = uses_gauge(action)
        yield replace(action, uses=pools.setdefault(key, action.uses)) if key else action
