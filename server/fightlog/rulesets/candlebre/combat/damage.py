"""Rolling damage and taking it (CB-17, CB-26)."""

from collections.abc import Iterable

from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.concentration import keep_concentration
from fightlog.rulesets.candlebre.combat.conditions import in_force
from fightlog.rulesets.candlebre.combat.dying import collapse, wounded_to_death
from fightlog.rulesets.candlebre.sheet.sheet import HP, TEMPORARY_HP, amount_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import exploding, lose, maximum, parse, roll
from fightlog_schemas.terms import Term, Total

Part = tuple[Total, str | None]
"""Some damage, and its type."""


def critical_extra(most: int, modifier: int, modifier_twice: bool) -> int:
    """CB-26: what a critical adds to a normal roll. `most` is the maximum of the dice alone."""
    return most + modifier if modifier_twice else most


def roll_damage(
    draft: Draft, who: Combatant, action: Action, critical: bool = False, explode: bool = False
) -> list[Part]:
    parts: list[Part] = []
    for damage in action.damages:
        dice = parse(damage.dice)
        added = () if parts else amount_terms(who.sheet, action)
        total = roll(draft, who.id, "damage", exploding(dice) if explode else dice, *added)
        if critical:
            written = sum(t.value for t in total.terms if not t.dice and not t.rule)
            modifier = written + sum(term.value for term in added)
            twice = draft.state.options.critical_modifier_twice
            extra = critical_extra(maximum(dice) - written, modifier, twice)
            total = total.plus(Term("critical: the maximum", extra, "CB-26"))
        parts.append((total.at_least(0).under("CB-17"), damage.damage_type))
    return parts


def halved(part: Part, why: str, seq: int | None = None) -> Part:
    total, kind = part
    return total.plus(Term(why, total.value // 2 - total.value, "CB-17", seq)), kind


def hurt(
    draft: Draft,
    victim: str,
    parts: Iterable[Part],
    source: str,
    by: Action | None = None,
    critical: bool = False,
) -> None:
    who = draft.state.combatants[victim]
    taken = (_after_defences(draft.state, who, part, by) for part in parts)
    total = Total.of(*(term for part in taken for term in part.terms)).at_least(0)
    dealt, buffer = total.value, who.gauges.get(TEMPORARY_HP)
    if buffer and (soaked := min(buffer.value, dealt)):
        lose(draft, victim, TEMPORARY_HP, Total.of(Term("damage", soaked, "CB-17")), source)
        total = total.plus(Term("temporary HP", -soaked, "CB-17"))
    lose(draft, victim, HP, total, source)
    if draft.state.combatants[victim].down:
        collapse(draft, victim)
        wounded_to_death(draft, who, total.value, critical)
    elif dealt:
        keep_concentration(draft, victim, dealt)


def _after_defences(fight: Fight, who: Combatant, part: Part, by: Action | None) -> Total:
    (total, kind), sheet = part, who.sheet
    if _covers(sheet.immunities, kind, by):
        return total.plus(Term("immunity", -total.value, "CB-17"))
    hardened = [(rule.name, seq) for rule, seq in in_force(who, fight.options) if rule.resists_all]
    if _covers(sheet.resistances, kind, by):
        total, _ = halved(part, "resistance")
    elif hardened:
        total, _ = halved(part, *hardened[0])
    if _covers(sheet.vulnerabilities, kind, by):
        total = total.plus(Term("vulnerability", total.value, "CB-17"))
    return total


def _covers(entries: Iterable[str], kind: str | None, by: Action | None) -> bool:
    """An entry may be a bestiary's phrase, such as "piercing from nonmagical weapons"."""
    spell = by is not None and by.kind == "spell"
    magical = spell or (by is not None and by.magical)
    for entry in map(str.casefold, entries):
        named = kind is not None and kind.casefold() in entry
        if (named and not (magical and "nonmagical" in entry)) or (spell and "spells" in entry):
            return True
    return False
