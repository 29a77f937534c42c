"""Whom an area catches, as it lands and as it is planned (CB-17)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import Cast
from fightlog.rulesets.candlebre.combat.actions import Action, Area
from fightlog.rulesets.candlebre.combat.conditions import DEAD
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of
from fightlog.scene.board import Body, burst, cone, gap_ft, line, squares
from fightlog_schemas.board import Grid, Square

LARGEST_USUAL_FT = 120
"""A larger area has too many squares to remember, or to try in several places."""


def caught(fight: Fight, who: Combatant, action: Action, aim: Square) -> list[Combatant]:
    """Everyone in an area, friend or foe, but for the user of a harmful one centred on them."""
    grid, origin, area = fight.grid, body_of(who), action.area
    if grid is None or origin is None or area is None:
        return []
    cover = _covered_before if area.size_ft <= LARGEST_USUAL_FT else _covered
    if action.aim == "self":
        covered = frozenset[Square]().union(*(cover(grid, area, s, None) for s in squares(origin)))
    else:
        covered = cover(grid, area, aim, None if area.shape == "burst" else origin)
    spared = who.id if action.aim == "self" and action.hostile else None
    return [
        other
        for other in fight.combatants.values()
        if other.id != spared and (body := body_of(other)) and not covered.isdisjoint(squares(body))
    ]


def touched_by(fight: Fight, who: Combatant, action: Action, task: Cast) -> list[Combatant]:
    named = [fight.combatants[key] for key in task.targets if key in fight.combatants]
    aim = task.aim or (named[0].place if named else None)
    if action.area and isinstance(aim, tuple):
        named = caught(fight, who, action, aim)
    elif action.area and action.aim == "self":
        named = [other for other in fight.standing() if (other.side != who.side) == action.hostile]
    # Fallen foes are past harming, and the dead past helping.
    return [
        other
        for other in named
        if not other.down
        or not (other.condition(DEAD) or (action.hostile and other.side == "foes"))
    ]


def foreseen(fight: Fight, who: Combatant, plan: Plan) -> list[Combatant]:
    """Whom a plan's area would touch if it landed now, with its user in position."""
    action = plan.action_on(who.sheet)
    if action is None or action.area is None:
        return []
    fight = with_user_in_position(fight, who, plan)
    task = Cast(who.id, action.name, (plan.target or who.id, *plan.also), plan.aim)
    return touched_by(fight, fight.combatants[who.id], action, task)


def friends_harmed(
    who: Combatant, action: Action | None, touched: Iterable[Combatant]
) -> list[Combatant]:
    """Only those whom its player knows of, or to be asked about one would give it away."""
    if action is None or action.area is None or not action.hostile:
        return []
    friends = (other for other in touched if other.side == who.side)
    return [one for one in friends if not one.unseen or who.player in (None, one.player)]


def friends_in_the_way(fight: Fight, who: Combatant, plan: Plan) -> list[Combatant]:
    return friends_harmed(who, plan.action_on(who.sheet), foreseen(fight, who, plan))


def with_user_in_position(fight: Fight, who: Combatant, plan: Plan) -> Fight:
    """On the plan's square, or else as far along the straight way to its goal as it must go."""
    place, action, here = plan.to, plan.action_on(who.sheet), body_of(who)
    if place is None and action and here and (goal := _goal(fight, action, plan)):
        while gap_ft(here, goal) > action.distance_ft:
            here = Body(_towards(here.x, goal.x), _towards(here.y, goal.y), here.size)
        place = here.square
    if place is None or place == who.place:
        return fight
    return replace(fight, combatants={**fight.combatants, who.id: replace(who, place=place)})


def _goal(fight: Fight, action: Action, plan: Plan) -> Body | None:
    """A cone or a line is only pointed at its square."""
    if plan.aim:
        return Body(*plan.aim) if action.area and action.area.shape == "burst" else None
    target = fight.combatants.get(plan.target or "")
    return body_of(target) if target else None


def _towards(start: int, goal: int) -> int:
    return start + (goal > start) - (goal < start)


def _covered(grid: Grid, area: Area, aim: Square, origin: Body | None) -> frozenset[Square]:
    if origin is None:
        return burst(grid, aim, area.size_ft)
    return (cone if area.shape == "cone" else line)(grid, origin, aim, area.size_ft)


_covered_before = lru_cache(256)(_covered)
