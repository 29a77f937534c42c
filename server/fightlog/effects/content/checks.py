"""What a definition's types cannot say, and a fight would trip over."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from msgspec.structs import astuple

from fightlog.core.conversion import suggestion
from fightlog.core.notation import parse
from fightlog.effects.content import amounts
from fightlog.effects.content.defences import DAMAGE_TYPES
from fightlog.effects.content.space_checks import space_problems
from fightlog.effects.content.walk import parts
from fightlog.scene.checks import blaming
from fightlog_schemas.creatures import ABILITIES, SKILLS
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.parts import Alteration, Modifier, Targets
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.space import Area
from fightlog_schemas.effects.words import CHOICE, Data, Sense
from fightlog_schemas.refusals import Refusal

MOST_STEPS = 1000
"""How many steps one use may come to for each target, with every repeat counted."""
MOST_REPEATS = 20
MOST_PARTS = 2000
DEEPEST = 20
"""Of the steps, tests, modifiers and so on that one definition holds, one inside another."""
LONGEST_AMOUNT = 2000
"""With each named value written out, since values that double one another grow very fast."""

OF_A_SHEET = (
    *("level", "challenge", "tier", "proficiency", "speed", "usual_hp", "spell_dc", *ABILITIES),
    *(f"{one}_score" for one in ABILITIES),
)
OF_A_CREATURE = (
    *(*OF_A_SHEET, "hp", "max_hp", "size", "melee_reach"),
    *("spent_slot", "blindsight", "truesight", "round"),
)
OF_A_USE = ("slot", "modifier", "dc", "attack_bonus", "reach")
OF_A_MOMENT = ("damage", "total", "natural", "margin", "spell_level", "damage_die", "stacks")
_ROLES = ("self", "target", "actor", "victim", "source")
_OF_OTHERS = tuple(f"{role}.{name}" for role in _ROLES for name in OF_A_CREATURE)
_BY_TYPE = tuple(f"damage.{kind}" for kind in DAMAGE_TYPES)
_UNCONDITIONAL = (*get_args(Sense), *ABILITIES, "proficiency", "see_the_unseen")
_COUNTING = d.PickNumber, d.PickKind
_ANY_NUMBER = "20"
_VARYING_DIVISOR = re.compile(r"/(?!\s*[1-9]\d*(?![\w.]))")


def check_definition(definition: d.Definition) -> None:
    """Refuse it with the likely fix. The caller says where it is."""
    _check_size(definition)
    own = _check_values(definition)
    rolled = (step.as_ for step in parts(definition, d.RollValue))
    names = (
        *OF_A_CREATURE,
        *OF_A_USE,
        *OF_A_MOMENT,
        *_OF_OTHERS,
        *_BY_TYPE,
        *rolled,
        *("feet" for _ in parts(definition, d.Move)),
        *("picked" for step in parts(definition, d.BaseStep) if isinstance(step, _COUNTING)),
        *(step.tally for step in parts(definition, d.Tally)),
        *_left_in(definition),
    )
    known = dict.fromkeys(names, _ANY_NUMBER) | own
    for key, amount, may_roll in amounts_in(definition):
        with blaming(f'{key} = "{amount[:80]}"'):
            _checked_amount(amount, known, may_roll)
    for problem in _problems(definition):
        raise Refusal("malformed", problem)


def branches(step: d.Step) -> Iterator[tuple[d.Step, ...]]:
    """The lists of steps that are directly inside one."""
    for key in ("hit", "miss", "fail", "succeed", "then", "do", "else_", "stopped", "struck"):
        yield getattr(step, key, ())
    yield from (option.do for option in getattr(step, "options", ()))


def _left_in(definition: d.Definition) -> Iterator[str]:
    """Any pool may be asked after, since its owner may have it from elsewhere."""
    names = (name for _, amount, _ in amounts_in(definition) for name in amounts.names_in(amount))
    return (name for name in names if name.endswith("_left"))


def _check_size(definition: d.Definition) -> None:
    """With no recursion, and before anything that has it."""
    waiting: list[tuple[Data, int]] = [(definition, 1)]
    for part, depth in waiting:
        for value in astuple(part):
            inside = value if isinstance(value, tuple) else (value,)
            waiting += ((one, depth + 1) for one in inside if isinstance(one, Data))
        if depth > DEEPEST:
            why = f"It is nested over {DEEPEST} deep. Move a part into an entry of its own."
            raise Refusal("too_large", why)
        if len(waiting) > MOST_PARTS:
            why = f"It has over {MOST_PARTS:,} steps, tests and modifiers. Split it."
            raise Refusal("too_large", why)


def _check_values(definition: d.Definition) -> dict[str, str]:
    """A sample of what each named value comes to. A value can use only those before it."""
    own: dict[str, str] = {}
    usual = dict.fromkeys((*OF_A_SHEET, *OF_A_USE), _ANY_NUMBER)
    tables = [one.values for one in parts(definition, d.Definition)]
    for table in (*tables, *(choice.values for choice in parts(definition, d.Choice))):
        for name, value in table.items():
            if amounts.names_in(name) != [name] or name in (*OF_A_CREATURE, *OF_A_MOMENT):
                why = "Give it a name of its own, in small letters and _."
                raise Refusal("malformed", f"values: `{name}` cannot name a value. {why}")
            known, samples = usual | own, [own.get(name, "0")]
            for amount in value.values() if isinstance(value, dict) else (value,):
                with blaming(f'values, {name} = "{amount[:80]}"'):
                    samples.append(_checked_amount(amount, known, name not in OF_A_USE))
            own[name] = max(reversed(samples), key=lambda one: (amounts.has_dice(one), len(one)))
    return own


def _checked_amount(amount: str, known: Mapping[str, str], may_roll: bool) -> str:
    names = amounts.names_in(amount)
    for name in names:
        if name in DAMAGE_TYPES and name not in known:
            raise Refusal("malformed", f'Give the type apart, as `type = "{name}"`.')
        if name in ("day", "rest", "turn", "round") and name not in known:
            why = (
                'Give only the number. Say when uses come back with `refill`, such as "long_rest".'
            )
            raise Refusal("malformed", why)
        if name not in known:
            hint = suggestion(name, sorted(known, key=lambda one: "." in one))
            raise Refusal("malformed", f"`{name}` is no value. {hint}")
    if re.search(r"(?<!d)%", amount):
        raise Refusal("malformed", 'Write a share as a division, such as "max_hp / 2".')
    if _VARYING_DIVISOR.search(amount):
        raise Refusal("malformed", "Divide only by a plain number, such as 2.")
    if len(amount) + sum(len(known[name]) for name in names) > LONGEST_AMOUNT:
        why = f"With its values written out, it is over {LONGEST_AMOUNT:,} characters."
        raise Refusal("too_large", why)
    notation = amounts.resolve(amount, known.__getitem__)
    parse(notation)
    if amounts.has_dice(notation) and not may_roll:
        raise Refusal("malformed", "It cannot have dice. Use a `roll` step before it.")
    return notation


def amounts_in(whole: object) -> Iterator[tuple[str, str, bool]]:
    """Each amount, with its key and whether it may have dice."""
    keys: dict[type, tuple[str, ...]] = {
        d.Definition: ("attack_bonus", "dc", "uses", "regains"),
        d.Apply: ("lasts_times",),
        d.Pick: ("count",),
        d.PickNumber: ("up_to", "in_all"),
        d.PickKind: ("challenge", "count"),
        d.Attack: ("times",),
        d.Save: ("dc",),
        d.Check: ("dc",),
        d.Damage: ("damage",),
        d.Heal: ("heal", "up_to"),
        d.End: ("up_to_level", "or_check"),
        d.MaxHp: ("max_hp",),
        d.Group: ("up_to_hp", "times"),
        d.Tally: ("by",),
        d.Zone: ("extra_ft",),
        Area: ("extra_ft",),
        d.Move: ("ft",),
        d.Summon: ("count", "hp", "at_most"),
        d.Transform: ("hp_at_most",),
        d.Spend: ("amount",),
        d.Regain: ("amount",),
        d.Delay: ("delay",),
        d.RollValue: ("roll",),
        d.Change: ("by",),
        Modifier: (
            *("add", "dice", "die_at_least"),
            *("at_least", "at_most", "down_to", "up_to", "never_below"),
        ),
        Who: ("hp_at_most", "hp_at_least", "beyond_ft"),
        Alteration: ("up_to_level", "uses"),
        Targets: ("count",),
        If: ("at_least", "at_most", "moved_at_most_ft"),
    }
    for part in parts(whole, object):
        for key in keys.get(type(part), ()):
            value = getattr(part, key) or ()
            may_roll = isinstance(part, d.Damage | d.Heal | d.RollValue | d.Change) or (
                key in ("add", "dice", "regains") and not getattr(part, "stat", None)
            )
            yield from (
                (key, one, may_roll) for one in ((value,) if isinstance(value, str) else value)
            )


def _problems(whole: d.Definition) -> Iterator[str]:
    if whole.kind == "spell" and (whole.modifiers or whole.zone):
        yield "A spell's `modifiers` and `zone` belong under an `apply` step, in its `do`."
    for one in parts(whole, d.Definition):
        if one.must_choose and not one.choices:
            yield "It has `must_choose`, so it needs `choices`."
        if one.recharge and not (one.uses or one.pool):
            yield "It has a `recharge`, so it needs `uses`."
        if one.aim == "self" and one.area and one.area.shape in ("cone", "line", "wall"):
            yield f'A {one.area.shape} must be aimed. Remove `aim = "self"`.'
        for steps in (one.do, *(trigger.do for trigger in one.triggers)):
            if _length(steps) > MOST_STEPS:
                yield f"Its steps can come to over {MOST_STEPS:,}. Nest fewer attacks."
    for modifier in parts(whole, Modifier):
        yield from _modifier_problems(modifier)
    yield from space_problems(whole)
    for zone in parts(whole, d.Zone):
        if zone.if_ and (zone.blocks or zone.difficult or zone.stops):
            yield "zone: `blocks`, `difficult` and `stops` take no `if`."
    named = {name for one in parts(whole, d.Definition) for name in one.values}
    named |= {roll.as_ for roll in parts(whole, d.RollValue)}
    for group in parts(whole, d.Group):
        if group.shares and group.shares not in named and not group.shares.endswith("_left"):
            yield f"shares: `{group.shares}` must be one of its `values`, a roll or a pool."
    for tally in parts(whole, d.Tally):
        taken = *OF_A_CREATURE, *OF_A_USE, *OF_A_MOMENT, *whole.values, CHOICE
        if amounts.names_in(tally.tally) != [tally.tally] or tally.tally in taken:
            yield f"tally: give `{tally.tally}` a name of its own, in small letters and _."
    for check in parts(whole, d.Check):
        if (test := check.check.casefold()) not in (tests := (*ABILITIES, *SKILLS, "casting")):
            yield f"check: `{check.check}` is no ability or skill. {suggestion(test, tests)}"
    for change in parts(whole, d.Change):
        if change.change == "outcome" and change.outcome is None:
            yield 'change = "outcome" needs an `outcome`, such as "success".'


def _modifier_problems(modifier: Modifier) -> Iterator[str]:
    on_a_roll = modifier.advantage or modifier.disadvantage or modifier.fails or modifier.critical
    on_a_roll = on_a_roll or modifier.no_advantage or modifier.maximum
    if (on_a_roll or modifier.evades or modifier.die_at_least) and not modifier.roll:
        yield 'modifiers: say which roll it changes, such as `roll = "attack"`.'
    if modifier.dice and modifier.roll != ("damage",):
        yield 'modifiers: `dice` needs `roll = "damage"`.'
    if modifier.add and not (modifier.roll or modifier.stat):
        yield 'modifiers: say what `add` is added to, such as `roll = "attack"` or `stat = "ac"`.'
    bounds = (
        modifier.at_least,
        modifier.at_most,
        modifier.down_to,
        modifier.up_to,
        modifier.never_below,
    )
    if (modifier.percent is not None or any(bounds)) and not modifier.stat:
        yield 'modifiers: say which number it changes, such as `stat = "speed"`.'
    if modifier.stat in _UNCONDITIONAL and modifier.if_:
        yield "modifiers: a sense or a score takes no `if`. Put it in a condition of its own."
    if (
        {*modifier.cannot} - {"heal", "gain_temporary_hp", "take_actions"} or modifier.can
    ) and modifier.if_:
        yield "modifiers: `can` and `cannot` take no `if`. Put them in a condition of their own."


def _length(steps: Iterable[d.Step]) -> int:
    length = 0
    for step in steps:
        inner = sum(map(_length, branches(step)))
        fans_out = getattr(step, "times", None) not in (None, "1") or getattr(step, "around", None)
        fans_out = fans_out or (isinstance(step, d.Group) and step.over)
        length += (1 + inner) * (MOST_REPEATS if fans_out else 1)
    return length
