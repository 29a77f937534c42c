"""How much a bot likes each action of a sheet."""

from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat import areas, friendly_fire, tactics
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.sheet.sheet import HP, TEMPORARY_HP
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of


def share_of_health(who: Combatant) -> float:
    hp = who.gauges.get(HP)
    return 0 if who.down else hp.value / hp.maximum if hp and hp.maximum else 1


def neediest(action: Action, allies: list[Combatant]) -> list[Combatant]:
    """Healing goes to the worst hurt, and anything else to those who are standing."""
    if action.healing:
        return sorted(allies, key=share_of_health)
    return [ally for ally in allies if not ally.down]


def weight_of(fight: Fight, who: Combatant, action: Action, target: Combatant, plan: Plan) -> float:
    """Raised to a power, so that the best action is much the likeliest without being certain."""
    if action.concentration and state_of(fight, who).sustains:
        return 0
    good = tactics.rate(fight, who, tactics.worths(who.sheet)[action.name], target)
    if action.hostile and action.area and isinstance(target.place, tuple):
        good *= friendly_fire.net_catch(who, areas.foreseen(fight, who, plan))
    elif action.healing:
        good *= 3 if target.down else 1.5 if share_of_health(target) < 0.4 else 0
    elif action.temporary_hp:
        good *= 0 if TEMPORARY_HP in target.gauges and target.gauges[TEMPORARY_HP].value else 0.5
    elif action.hostile and not action.damages and not action.sequence:
        good *= 0 if all(target.condition(e.condition) for e in action.effects) else 0.6
    elif not action.hostile:
        good *= action.targets if action.concentration else 0
    return round(max(good, 0.3) ** 5, 3) if good > 0 else 0
