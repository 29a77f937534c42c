"""How good an action looks. Standing orders and bots both go by this, and it uses no secret."""

from functools import lru_cache
from typing import NamedTuple

from fightlog.rulesets.candlebre.clock.nearby import distance_ft
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.conditions import speed_ft
from fightlog.rulesets.candlebre.sheet.sheet import (
    Sheet,
    amount_terms,
    attack_terms,
    blows_of,
    uses_gauge,
)
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import average, parse
from fightlog_schemas.board import SQUARE_FT

AT_HAND_FT = 10
"""The last target is kept, over a nearer one, while it is this near."""
USUAL_AC = 15
EFFECT_WORTH = 3
"""A condition is taken to be as good as this much damage."""


class Worth(NamedTuple):
    """What one use is expected to do to one target, and how many ticks it takes."""

    action: Action
    amount: float
    ticks: float


def has_uses(who: Combatant, action: Action) -> bool:
    key = uses_gauge(action)
    return key is None or (key in who.gauges and who.gauges[key].value > 0)


def repeatable(who: Combatant, plan: Plan | None) -> Action | None:
    """The plan's action, if it is one that can simply be turned on a foe again (CB-5)."""
    action = who.sheet.action(plan.action) if plan and plan.target else None
    if action and action.aim == "foe" and not action.concentration and has_uses(who, action):
        return action
    return None


@lru_cache(1024)
def worths(sheet: Sheet) -> dict[str, Worth]:
    return {
        action.name: Worth(
            action,
            sum(_amount(sheet, blow) for blow in blows_of(sheet, action)),
            max(1, 3.5 - sheet.proficiency + (6 if action.imod is None else action.imod)),
        )
        for action in sheet.actions
    }


def _amount(sheet: Sheet, action: Action) -> float:
    dice = [*(part.dice for part in action.damages), action.healing, action.temporary_hp]
    amount = sum(average(parse(notation)) for notation in dice if notation)
    amount += sum(term.value for term in amount_terms(sheet, action))
    amount += EFFECT_WORTH * sum(effect.on == "target" for effect in action.effects)
    if action.rolls_to_hit:
        bonus = sum(term.value for term in attack_terms(sheet, action))
        amount *= min(0.95, max(0.05, (21 + bonus - USUAL_AC) / 20))
    elif action.save:
        amount *= 0.75 if action.half_on_save else 0.5
    return max(0.1, amount)


def rate(fight: Fight, who: Combatant, worth: Worth, target: Combatant) -> float:
    """Its worth for each tick until it lands, the walk included."""
    action, amount, ticks = worth
    gap = distance_ft(who, target)
    if gap > action.distance_ft:
        ticks = max(ticks, 6 * (gap - action.distance_ft) / max(0.1, speed_ft(who, fight.options)))
    if action.range_ft and action.rolls_to_hit and gap <= SQUARE_FT and fight.grid:
        amount /= 2
    if action.thrown:  # nobody carries many
        amount /= 2
    return amount / ticks


def attacks_of(who: Combatant) -> list[Worth]:
    """What it can safely be left to use. An area might catch its friends."""
    return [
        worth
        for worth in worths(who.sheet).values()
        if (action := worth.action).aim == "foe"
        and (action.damage or action.sequence)
        and not (action.area or action.concentration)
        and has_uses(who, action)
    ]


def best_attack(fight: Fight, who: Combatant, target: Combatant) -> Action | None:
    best = max(attacks_of(who), key=lambda worth: rate(fight, who, worth, target), default=None)
    return best.action if best else None
