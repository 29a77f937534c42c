"""How much a bot likes each action."""

from fightlog import effects
from fightlog.d20.conditions import CONCENTRATING
from fightlog.d20.sheet.sheet import HP
from fightlog.effects import Source
from fightlog.effects.query import pools
from fightlog.effects.query.worth import worth_of
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat import areas, tactics
from fightlog.rulesets.candlebre.combat.actions import nature_of
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog_schemas.combatants import TEMPORARY_HP
from fightlog_schemas.effects.definitions import Definition, Heal

_USUAL_TICKS = 5


def weight_of(fight: Fight, who: Combatant, source: Source, target: Combatant, plan: Plan) -> float:
    definition = source.definition
    if not (liking := _liking(who, definition, target)):
        return 0
    there = areas.with_user_in_position(fight, who, plan) if definition.area else fight
    good = liking * worth_of(there, there.combatants[who.id], source, plan.aiming)
    return _weight(tactics.rate(fight, who, source, good, target))


def weigh_at_once(fight: Fight, who: Combatant, definition: Definition, worth: float) -> float:
    """An action with no delay, beside those that have one."""
    return _weight(worth / _USUAL_TICKS)


def _weight(rate: float) -> float:
    """Raised to a power, so that the best action is much the likeliest without being certain."""
    return round(min(max(rate, 0.3), 100) ** 5, 3) if rate > 0 else 0


def _liking(who: Combatant, definition: Definition, target: Combatant) -> float:
    """A bot keeps up its spell, heals only the badly hurt, and does not dodge for ever."""
    nature = nature_of(definition)
    if definition.concentration and who.condition(CONCENTRATING):
        return 0
    if effects.is_harmful(definition):
        return 1 if nature.harms else 0.6
    if nature.heals:
        hp = target.gauges.get(HP)
        is_badly_hurt = hp and hp.maximum and hp.value < 0.4 * hp.maximum
        return 1 if target.down else 1.5 if is_badly_hurt else 0
    if isinstance(definition.do[0], Heal):
        return 0 if TEMPORARY_HP in target.gauges and target.gauges[TEMPORARY_HP].value else 1
    return 1 if definition.concentration or pools.gauge_of(who, definition) else 0
