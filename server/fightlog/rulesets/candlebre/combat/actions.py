"""The definition behind a plan, and carrying it out."""

from typing import NamedTuple

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import (
    ONCE,
    THROWN,
    WEAPON,
    Action,
    can_aim_at,
    definition_of,
    is_past_harm,
    within,
)
from fightlog.effects import Aim, Source, parts
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import CarryOut
from fightlog.rulesets.candlebre.combat.rolls import ask_for_dice, dice_of
from fightlog.rulesets.candlebre.sheet.library import RULE_IDS
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import remembered
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.work import Moment
from fightlog_schemas.terms import Term, Total

REACTION, IN_THE_BUBBLE = "reaction", "in_the_bubble"
"""Tags of what is done as a reaction, and of one to something within 5 ft."""


class Nature(NamedTuple):
    """What sort of action a definition is. A `plain` attack can be made as a reaction (CB-15)."""

    attacks: bool
    shoots: bool
    thrown: bool
    plain: bool
    harms: bool
    heals: bool
    raises: bool


@remembered
def nature_of(definition: d.Definition) -> Nature:
    first, steps = definition.do[0], [*parts(definition.do, d.BaseStep)]
    is_at_will = definition.kind != "spell" and not (definition.uses or definition.pool)
    is_single = isinstance(first, d.Attack) and definition.takes == "action" and not definition.area
    return Nature(
        attacks=isinstance(first, d.Attack | d.UseAction),
        shoots=isinstance(first, d.Attack) and first.attack == "ranged",
        thrown=THROWN in definition.tags,
        plain=is_single and (is_at_will or WEAPON in definition.tags),
        harms=any(isinstance(step, d.Damage | d.UseAction) for step in steps),
        heals=any(isinstance(step, d.Heal) and not step.temporary for step in steps),
        raises=any(isinstance(step, d.Heal) and step.revives for step in steps),
    )


def is_open(definition: d.Definition) -> bool:
    """An attack roll shows the attacker only once it has had the advantage of being unseen."""
    return effects.is_harmful(definition) and not nature_of(definition).attacks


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
    attacks: int = who.sheet.attacks
    if "attacks" in effects.loadout(fight, who).modifiers:
        kind = "ranged" if nature_of(source.definition).shoots else "melee"
        moment = Moment(who.id, None, source.name, (kind, *source.definition.tags))
        usual = Total.of(Term("attacks", attacks))
        attacks = effects.stat(fight, who, "attacks", usual, moment).value
    return _as_action(source, max(1, min(attacks, 20)))


def as_reaction(source: Source, near: bool) -> Source:
    """CB-15: however many attacks it has, it makes one."""
    first, *rest = source.definition.do
    first = replace(first, times="1") if isinstance(first, d.Attack) else first
    tags = *source.definition.tags, REACTION, *[IN_THE_BUBBLE] * near
    return changed(source, do=(first, *rest), tags=tags)


def carry_out(draft: Draft, task: CarryOut) -> effects.Tasks:
    """A use is spent as the action happens, so a plan that is dropped costs nothing."""
    fight, plan = draft.state, task.plan
    who = fight.combatants.get(task.combatant)
    if who is None or (source := source_of(fight, who, plan)) is None:
        return []
    if task.how != "bonus":
        is_action = task.how == "action"
        source = as_action(fight, who, source) if is_action else as_reaction(source, task.near)
    if effects.why_not_use(fight, who, source, plan.slot):
        return []
    aim = aim_of(fight, who, source, plan)
    if who.sheet.own_dice and not task.answer:
        heals = [step for step in source.definition.do if isinstance(step, d.Heal)]
        dice = dice_of(fight, effects.use_of(fight, who, source, aim), heals)
        if ask_for_dice(draft, who, task, f"Roll for {source.name}.", dice):
            return []
    # The event that began it has told the story already.
    return effects.use_action(draft, who, _untold(source), aim)


def aim_of(fight: Fight, who: Combatant, source: Source, plan: Plan) -> Aim:
    """Its further targets count only while they are in range, and not past harming."""
    if not plan.also:
        return plan.aiming
    feet, harms = effects.furthest_ft(source.definition), effects.is_harmful(source.definition)
    others = (fight.combatants[key] for key in plan.also if key in fight.combatants)
    also = (
        other.id
        for other in others
        if can_aim_at(fight, who, other)
        and within(fight, who, other, feet)
        and not (harms and is_past_harm(other))
    )
    return replace(plan, also=tuple(also)).aiming


@remembered
def _one_off(action: Action, sheet: Sheet, profile: effects.Profile) -> Source:
    return Source(definition_of(action, sheet, RULE_IDS.base), profile)


@remembered
def _as_action(source: Source, attacks: int) -> Source:
    first, *rest = source.definition.do
    tags = source.definition.tags
    if isinstance(first, d.Attack) and WEAPON in tags and attacks > 1 and ONCE.isdisjoint(tags):
        own = first.times or "1"
        first = replace(first, times=str(attacks) if own == "1" else f"max({own}, {attacks})")
    return changed(source, do=(first, *rest), takes="action")


@remembered
def _untold(source: Source) -> Source:
    return changed(source, quiet=True)


def changed(source: Source, **keys: object) -> Source:
    """It cites the rule of the definition as that was written."""
    return replace(source, definition=replace(source.definition, rule=source.rule, **keys))
