"""The definition behind a plan, and carrying it out."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import (
    REACTION,
    WEAPON,
    Action,
    ask_for_healing,
    attacks_with,
    can_aim_at,
    changed,
    definition_of,
    is_past_harm,
    singly,
    within,
)
from fightlog.effects import Aim, Source
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import CarryOut
from fightlog.rulesets.candlebre.sheet.library import RULE_IDS
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import remembered
from fightlog_schemas.effects import definitions as d

IN_THE_BUBBLE = "in_the_bubble"
"""The tag of a reaction to something within 5 ft."""


def source_of(fight: Fight, who: Combatant, plan: Plan) -> Source | None:
    """None for a plan that uses no definition, or one that it no longer has."""
    if plan.one_off:
        return _one_off(plan.one_off, who.sheet, effects.loadout(fight, who).profile)
    return effects.action_named(fight, who, plan.action) if plan.action else None


def planned(fight: Fight, who: Combatant, plan: Plan) -> Source | None:
    source = source_of(fight, who, plan)
    return as_action(fight, who, source) if source else None


def as_action(fight: Fight, who: Combatant, source: Source) -> Source:
    """As it is when it is declared with a delay: a weapon makes all its owner's attacks."""
    if source.definition.takes == "action" and WEAPON not in source.definition.tags:
        return source
    return _as_action(source, attacks_with(fight, who, source))


def as_reaction(source: Source, near: bool) -> Source:
    """CB-15: however many attacks it has, it makes one."""
    return singly(source, REACTION, "opportunity", *[IN_THE_BUBBLE] * near)


def carry_out(draft: Draft, task: CarryOut) -> effects.Tasks:
    """A use is spent as the action happens, so a plan that is dropped costs nothing."""
    fight, who, plan = draft.state, draft.state.combatants[task.combatant], task.plan
    if (source := source_of(fight, who, plan)) is None:
        return []
    if task.how != "bonus":
        is_action = task.how == "action"
        source = as_action(fight, who, source) if is_action else as_reaction(source, task.near)
    if effects.why_not_use(fight, who, source, plan.slot):
        return []
    aim = aim_of(fight, who, source, plan)
    if ask_for_healing(draft, who, task, source, aim):
        return []
    # The event that began it has told the story already.
    return effects.use_action(draft, who, _untold(source), aim)


def aim_of(fight: Fight, who: Combatant, source: Source, plan: Plan) -> Aim:
    """Its further targets count only while they are in range, and not past harming."""
    if not plan.also:
        return plan.aiming
    ranges = effects.ranges_ft(fight, who, source.definition, plan.aiming.targets, long=True)
    harms = effects.is_harmful(source.definition)
    others = (fight.combatants[key] for key in plan.also if key in fight.combatants)
    origin = effects.acting_from(fight, who, source.definition.tags)
    also = (
        other.id
        for other in others
        if can_aim_at(fight, who, other)
        and within(fight, origin, other, ranges[other.id])
        and not (harms and is_past_harm(other))
    )
    return replace(plan, also=tuple(also)).aiming


@remembered
def _one_off(action: Action, sheet: Sheet, profile: effects.Profile) -> Source:
    return Source(definition_of(action, sheet, RULE_IDS.base), profile)


@remembered
def _as_action(source: Source, attacks: int) -> Source:
    first, *rest = source.definition.do
    if isinstance(first, d.Attack) and attacks > 1:
        own = first.times or "1"
        first = replace(first, times=str(attacks) if own == "1" else f"max({own}, {attacks})")
    return changed(source, do=(first, *rest), takes="action")


@remembered
def _untold(source: Source) -> Source:
    return changed(source, quiet=True)
