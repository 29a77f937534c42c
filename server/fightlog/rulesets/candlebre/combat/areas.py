"""Whom a plan's area would catch (CB-17)."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog import effects
from fightlog.effects.query import aiming
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.actions import source_of
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of
from fightlog.scene.board import Body, gap_ft
from fightlog_schemas.effects.definitions import Definition


def foreseen(fight: Fight, who: Combatant, plan: Plan) -> list[Combatant]:
    """Whom a plan's area would touch if it landed now, with its user in position."""
    source = source_of(fight, who, plan)
    if source is None or source.definition.area is None:
        return []
    fight = with_user_in_position(fight, who, plan)
    return effects.touched(fight, fight.combatants[who.id], source, plan.aiming)


def friends_harmed(
    who: Combatant, definition: Definition, touched: Iterable[Combatant]
) -> list[Combatant]:
    """Only those whom its player knows of, or to be asked about one would give it away."""
    if definition.area is None or not effects.is_harmful(definition):
        return []
    friends = (other for other in touched if other.side == who.side)
    return [one for one in friends if not one.unseen or who.player in (None, one.player)]


def friends_in_the_way(fight: Fight, who: Combatant, plan: Plan) -> list[Combatant]:
    source = source_of(fight, who, plan)
    return friends_harmed(who, source.definition, foreseen(fight, who, plan)) if source else []


def with_user_in_position(fight: Fight, who: Combatant, plan: Plan) -> Fight:
    """On the plan's square, or else as far along the straight way to its goal as it must go."""
    place, source, here = plan.to, source_of(fight, who, plan), body_of(who)
    if place is None and source and here and (goal := _goal(fight, source.definition, plan)):
        while gap_ft(here, goal) > aiming.reach_ft(source.definition):
            here = Body(_towards(here.x, goal.x), _towards(here.y, goal.y), here.size)
        place = here.square
    if place is None or place == who.place:
        return fight
    return replace(fight, combatants={**fight.combatants, who.id: replace(who, place=place)})


def _goal(fight: Fight, definition: Definition, plan: Plan) -> Body | None:
    """A cone or a line is only pointed at its square."""
    if isinstance(plan.aim, tuple):
        return None if aiming.is_pointed(definition) else Body(*plan.aim)
    target = fight.combatants.get(plan.target or "")
    return body_of(target) if target else None


def _towards(start: int, goal: int) -> int:
    return start + (goal > start) - (goal < start)
