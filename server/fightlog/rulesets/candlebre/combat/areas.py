"""Whom a plan's area would catch (CB-17)."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog import effects
from fightlog.effects import ANY_DISTANCE_FT
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.actions import source_of
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of
from fightlog.scene import body_of
from fightlog.scene.board import Body, gap_ft
from fightlog_schemas.board import SQUARE_FT, Square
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
    place = plan.to or _on_the_way(fight, who, plan, ANY_DISTANCE_FT)
    if place is None or place == who.place:
        return fight
    return replace(fight, combatants={**fight.combatants, who.id: replace(who, place=place)})


def with_friends_moved_on(fight: Fight, who: Combatant) -> Fight:
    """Each who is in view, a round further along the straight way to its goal."""
    moved = {
        friend.id: replace(friend, place=place)
        for friend in fight.standing(who.side)
        if friend.id != who.id
        and not friend.unseen
        and (plan := state_of(fight, friend).plan)
        and (place := _on_the_way(fight, friend, plan, friend.sheet.speed_ft))
        and place != friend.place
    }
    return replace(fight, combatants={**fight.combatants, **moved}) if moved else fight


def _on_the_way(fight: Fight, who: Combatant, plan: Plan, most_ft: int) -> Square | None:
    source, here = source_of(fight, who, plan), body_of(who)
    if not (source and here and (goal := _goal(fight, source.definition, plan))):
        return None
    reach_ft = effects.reach_ft(source.definition)
    while most_ft > 0 and gap_ft(here, goal) > reach_ft:
        here = Body(_towards(here.x, goal.x), _towards(here.y, goal.y), here.size)
        most_ft -= SQUARE_FT
    return here.square


def _goal(fight: Fight, definition: Definition, plan: Plan) -> Body | None:
    """A cone or a line is only pointed at its square."""
    if isinstance(plan.aim, tuple):
        return None if effects.is_pointed(definition) else Body(*plan.aim)
    target = fight.combatants.get(plan.target or "")
    return body_of(target) if target else None


def _towards(start: int, goal: int) -> int:
    return start + (goal > start) - (goal < start)
