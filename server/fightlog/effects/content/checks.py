"""What a definition's types cannot say, and a fight would trip over."""

import re
from collections.abc import Container, Iterable, Iterator

from fightlog.core.conversion import suggestion
from fightlog.core.notation import parse
from fightlog.effects.content import amounts
from fightlog.effects.content.walk import parts
from fightlog.scene.checks import blaming
from fightlog_schemas.creatures import ABILITIES, SKILLS
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.parts import Modifier, Targets
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.refusals import Refusal

MOST_STEPS = 1000
"""How many steps one use may come to for each target, with every repeat counted."""
MOST_REPEATS = 20

OF_A_SHEET = ("level", "tier", "proficiency", "speed", *ABILITIES)
OF_A_CREATURE = (*OF_A_SHEET, "hp", "max_hp")
OF_A_USE = ("slot", "modifier", "dc", "attack_bonus")
OF_A_MOMENT = ("damage", "total", "natural", "margin", "spell_level")
_ROLES = ("self", "target", "actor", "victim", "source")
_OF_OTHERS = tuple(f"{role}.{name}" for role in _ROLES for name in OF_A_CREATURE)
_VARYING_DIVISOR = re.compile(r"/(?!\s*[1-9]\d*(?![\w.]))")


def check_definition(definition: d.Definition) -> None:
    """Refuse it with the likely fix. The caller says where it is."""
    dice = _check_values(definition)
    names = {*OF_A_CREATURE, *OF_A_USE, *OF_A_MOMENT, *_OF_OTHERS, *dice}
    names |= {step.as_ for step in parts(definition, d.RollValue)}
    rolled = {name for name, is_dice in dice.items() if is_dice}
    for key, amount, may_roll in _amounts(definition):
        with blaming(f'{key} = "{amount}"'):
            _check_amount(amount, names, rolled, may_roll)
    for problem in _problems(definition):
        raise Refusal("malformed", problem)


def _check_values(definition: d.Definition) -> dict[str, bool]:
    """Whether each named value may hold dice. A value can use only those before it."""
    dice: dict[str, bool] = {}
    tables = [one.values for one in parts(definition, d.Definition)]
    for table in (*tables, *(choice.values for choice in parts(definition, d.Choice))):
        for name, value in table.items():
            if amounts.names_in(name) != [name] or name in (*OF_A_CREATURE, *OF_A_MOMENT):
                why = "Give it a name of its own, in small letters and _."
                raise Refusal("malformed", f"values: `{name}` cannot name a value. {why}")
            known = {*OF_A_SHEET, *OF_A_USE, *dice}
            rolled = {one for one, is_dice in dice.items() if is_dice}
            for amount in value.values() if isinstance(value, dict) else (value,):
                with blaming(f'values, {name} = "{amount}"'):
                    is_dice = _check_amount(amount, known, rolled, may_roll=name not in OF_A_USE)
                dice[name] = dice.get(name, False) or is_dice
            dice.setdefault(name, False)
    return dice


def _check_amount(amount: str, known: set[str], rolled: Container[str], may_roll: bool) -> bool:
    for name in amounts.names_in(amount):
        if name not in known:
            raise Refusal("malformed", f"`{name}` is no value. {suggestion(name, sorted(known))}")
    if _VARYING_DIVISOR.search(amount):
        raise Refusal("malformed", "Divide only by a plain number, such as 2.")
    notation = amounts.resolve(amount, lambda name: "1d6" if name in rolled else "20")
    parse(notation)
    if amounts.has_dice(notation) and not may_roll:
        raise Refusal("malformed", "It cannot have dice. Use a `roll` step before it.")
    return amounts.has_dice(notation)


def _amounts(whole: d.Definition) -> Iterator[tuple[str, str, bool]]:
    """Each amount, with its key and whether it may have dice."""
    keys: dict[type, tuple[str, ...]] = {
        d.Definition: ("attack_bonus", "dc", "uses"),
        d.Attack: ("times",),
        d.Save: ("dc",),
        d.Check: ("dc",),
        d.Damage: ("damage",),
        d.Heal: ("heal",),
        d.End: ("up_to_level",),
        d.Move: ("ft",),
        d.Summon: ("count",),
        d.Spend: ("amount",),
        d.Regain: ("amount",),
        d.Delay: ("delay",),
        d.RollValue: ("roll",),
        d.Change: ("by",),
        Modifier: ("add", "at_least"),
        Targets: ("count",),
        If: ("at_least", "at_most"),
        Who: ("hp_at_most", "hp_at_least"),
    }
    for part in parts(whole, object):
        for key in keys.get(type(part), ()):
            value = getattr(part, key) or ()
            may_roll = key in ("damage", "heal", "roll", "by") or (
                key == "add" and not getattr(part, "stat", None)
            )
            yield from (
                (key, one, may_roll) for one in ((value,) if isinstance(value, str) else value)
            )


def _problems(whole: d.Definition) -> Iterator[str]:
    if whole.kind == "spell" and (whole.modifiers or whole.zone):
        yield "A spell's `modifiers` and `zone` belong under an `apply` step, in its `do`."
    for one in parts(whole, d.Definition):
        if one.recharge and not (one.uses or one.pool):
            yield "It has a `recharge`, so it needs `uses`."
        if one.aim == "self" and one.area and one.area.shape in ("cone", "line", "wall"):
            yield f'A {one.area.shape} must be aimed. Remove `aim = "self"`.'
        for steps in (one.do, *(trigger.do for trigger in one.triggers)):
            if _length(steps) > MOST_STEPS:
                yield f"Its steps can come to over {MOST_STEPS:,}. Nest fewer attacks."
    for modifier in parts(whole, Modifier):
        yield from _modifier_problems(modifier)
    for check in parts(whole, d.Check):
        if (test := check.check.casefold()) not in (tests := (*ABILITIES, *SKILLS, "casting")):
            yield f"check: `{check.check}` is no ability or skill. {suggestion(test, tests)}"
    for change in parts(whole, d.Change):
        if change.change == "outcome" and change.outcome is None:
            yield 'change = "outcome" needs an `outcome`, such as "success".'


def _modifier_problems(modifier: Modifier) -> Iterator[str]:
    on_a_roll = modifier.advantage or modifier.disadvantage or modifier.fails or modifier.critical
    if (on_a_roll or modifier.evades) and not modifier.roll:
        yield 'modifiers: say which roll it changes, such as `roll = "attack"`.'
    if modifier.add and not (modifier.roll or modifier.stat):
        yield 'modifiers: say what `add` is added to, such as `roll = "attack"` or `stat = "ac"`.'
    if (modifier.percent is not None or modifier.at_least) and not modifier.stat:
        yield 'modifiers: say which number it changes, such as `stat = "speed"`.'
    if (modifier.cannot or modifier.can) and modifier.if_:
        yield "modifiers: `can` and `cannot` take no `if`. Put them in a condition of their own."


def _length(steps: Iterable[d.Step]) -> int:
    length = 0
    for step in steps:
        branches = (getattr(step, key, ()) for key in ("hit", "miss", "fail", "succeed", "then"))
        inner = sum(map(_length, (*branches, getattr(step, "do", ()), getattr(step, "else_", ()))))
        inner += sum(_length(option.do) for option in getattr(step, "options", ()))
        fans_out = getattr(step, "times", None) or getattr(step, "around", None)
        length += (1 + inner) * (MOST_REPEATS if fans_out else 1)
    return length
