"""The way to a place or into range, and what each step of it costs (SRD-6, SRD-7, SRD-22)."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import PRONE, nature_of, walking, with_one_at
from fightlog.effects import Aim
from fightlog.rulesets.srd5.state import Combatant, Fight, order_of, state_of
from fightlog.rulesets.srd5.turns.budget import feet_left
from fightlog.scene import body_of, travel
from fightlog.scene.board import Body, Chase, Move, at_door, zone_route
from fightlog_schemas.board import SQUARE_FT, Grid, Place, Square, Zones
from fightlog_schemas.effects.definitions import Definition

Goal = Place | Chase
ZONE_FT = 30


class Stride(NamedTuple):
    """The least that can be walked. In its place, a mover may open a `door` or be `met`."""

    to: Place | None = None
    feet: int = 0
    diagonals: int = 0
    squares: int = 0
    door: int | None = None
    met: str | None = None


def is_in_range(fight: Fight, who: Combatant, action: Definition, aim: Aim, long: bool) -> bool:
    """With `long`, a long shot will do."""
    feet = (effects.furthest_ft if long else effects.reach_ft)(action)
    if action.aim == "self":
        return True
    who = effects.acting_from(fight, who, action.tags)
    if aim.place is not None:
        is_far = isinstance(aim.place, tuple) and is_too_far(fight, who, Body(*aim.place), feet)
        is_near = effects.is_pointed(action) or not is_far
        return is_near and effects.is_in_range(fight, who, action, aim.place, feet)
    targets = [fight.combatants[key] for key in aim.targets if key in fight.combatants]
    if fight.grid and effects.is_pointed(action) and not long:
        # Across the squares, a cone falls short of what is that many feet away.
        caught = effects.affected(fight, who, effects.source_for(fight, who, action), aim)
        return {one.id for one in targets} <= {one.id for one in caught}
    if len(targets) == 1:
        return _is_within(fight, who, targets[0], feet)
    ranges = effects.ranges_ft(fight, who, action, aim.targets, long)
    return all(_is_within(fight, who, one, ranges[one.id]) for one in targets)


def _is_within(fight: Fight, who: Combatant, other: Combatant, feet: int) -> bool:
    is_near = effects.near(fight, who, other, feet)
    return is_near and not is_too_far(fight, who, body_of(other), feet)


def is_beyond_a_move(fight: Fight, who: Combatant, action: Definition, key: str) -> bool:
    """Even in a straight line, which is quick to tell."""
    other, feet = fight.combatants[key], effects.furthest_ft(action) + feet_left(fight, who)
    who = effects.acting_from(fight, who, action.tags)
    zones = 0 if fight.grid else walking.zones_to(fight, who, other)
    gap = effects.gap_ft(who, other) if fight.grid else zones * _zone_ft(fight, who)
    return bool(action.aim != "self" and who.place and other.place) and gap > feet


def goal_for(fight: Fight, who: Combatant, action: Definition, aim: Aim) -> Goal | None:
    """Where to make for, unless it is in range. It stops as soon as it is."""
    if is_in_range(fight, who, action, aim, long=False):
        return None
    if aim.place is not None:
        return aim.place
    for count, key in enumerate(aim.targets, 1):
        if not is_in_range(fight, who, action, Aim(aim.targets[:count]), long=False):
            return Chase(key)
    return None


def arrival(
    fight: Fight,
    who: Combatant,
    action: Definition,
    aim: Aim,
    way_to: Callable[[Goal], Iterable[Stride]] | None = None,
) -> Fight:
    """The fight once it has stood up, and walked as far towards that as it needs to, or can.

    `way_to` stands in for `route`, for a caller that keeps those that it has found.
    """
    if (goal := goal_for(fight, who, action, aim)) is not None:
        for stride in way_to(goal) if way_to else route(fight, who, goal):
            fight = with_one_at(fight, who, stride.to)
            if is_in_range(fight, fight.combatants[who.id], action, aim, long=False):
                break
    if (goal is not None or nature_of(action).attacks) and can_stand_up(fight, who):
        held = tuple(one for one in who.conditions if one.name != PRONE)
        risen = replace(fight.combatants[who.id], conditions=held)
        return replace(fight, combatants={**fight.combatants, who.id: risen})
    return fight


def route(fight: Fight, who: Combatant, goal: Goal) -> Iterator[Stride]:
    """As far as this turn goes, standing up first, and up to any door or hidden foe."""
    feet = feet_left(fight, who) - walking.standing_up_ft(fight, who)
    diagonals = state_of(fight, who).diagonals
    while (stride := next_stride(fight, who, goal, feet, diagonals)) and stride.to is not None:
        yield stride
        fight = with_one_at(fight, who, stride.to)
        who, feet, diagonals = (
            fight.combatants[who.id],
            feet - stride.feet,
            diagonals + stride.diagonals,
        )


def can_stand_up(fight: Fight, who: Combatant) -> bool:
    """Not while another condition keeps it prone."""
    if not 0 < walking.standing_up_ft(fight, who) <= feet_left(fight, who):
        return False
    return not any(PRONE in one.definition.includes for one in effects.loadout(fight, who).sources)


def next_stride(
    fight: Fight, who: Combatant, goal: Goal, feet: int, diagonals: int, crawls: bool = False
) -> Stride | None:
    """None if it cannot afford one. `diagonals` is how many it has taken this turn."""
    if isinstance(goal, Chase) and goal.target not in fight.combatants:
        return None
    if isinstance(fight.board, Zones):
        stride = _over_a_border(fight, fight.board, who, goal, crawls)
    elif fight.grid and isinstance(who.place, tuple) and not isinstance(goal, str):
        stride = _on_the_grid(fight, fight.grid, who, goal, feet)
        if stride and stride.to is not None:
            extra_ft = for_diagonals_ft(fight, diagonals, stride.diagonals)
            extra_ft += SQUARE_FT * crawls * stride.squares
            stride = stride._replace(feet=stride.feet + extra_ft)
    else:
        return None
    return stride if stride and stride.feet <= feet else None


def diagonals_in(path: Iterable[Square]) -> int:
    return sum(a != c and b != d for (a, b), (c, d) in pairwise(path))


def for_diagonals_ft(fight: Fight, taken: int, more: int) -> int:
    """What so many `more` add, where every second one counts double."""
    return SQUARE_FT * ((taken + more) // 2 - taken // 2) * (fight.options.diagonals != "5")


def _over_a_border(
    fight: Fight, zones: Zones, who: Combatant, goal: Goal, crawls: bool
) -> Stride | None:
    place = fight.combatants[goal.target].place if isinstance(goal, Chase) else goal
    way = zone_route(zones, str(who.place), str(place)) if who.place and place else None
    feet = _zone_ft(fight, who)
    return Stride(way[0], feet * (1 + crawls)) if way and feet else None


def _zone_ft(fight: Fight, who: Combatant) -> int:
    """One who is slower than a zone is wide crosses it with all of its speed."""
    return min(ZONE_FT, effects.speed_ft(fight, who))


def _on_the_grid(
    fight: Fight, grid: Grid, who: Combatant, goal: Square | Chase, feet: int
) -> Stride | None:
    figures, mover = walking.figures_in(fight), walking.mover_for(fight, who, goal, feet)
    chased = goal.target if isinstance(goal, Chase) else None
    if chased and chased not in figures:
        return None
    # The fallen block nobody, so they are on the board only as something to walk up to.
    figures = {k: one for k, one in figures.items() if k == chased or not fight.combatants[k].down}
    made = Move("on_way")
    for allowed in range(SQUARE_FT, feet + 1, SQUARE_FT):
        made = travel(fight, grid, figures, [replace(mover, feet=allowed)])[who.id]
        if made.path or made.outcome != "on_way":
            break
    if made.path:
        diagonals = diagonals_in((figures[who.id].body.square, *made.path))
        return Stride(made.path[-1], made.spent_ft, diagonals, len(made.path))
    if made.door is None or not made.doorstep or order_of(fight, who) == "guard":
        return Stride(met=made.met) if made.met else None
    if at_door(grid, made.door, figures[who.id].body):
        return Stride(door=made.door)
    return _on_the_grid(fight, grid, who, made.doorstep, feet) if goal != made.doorstep else None


def is_too_far(fight: Fight, who: Combatant, there: Body | None, feet: int) -> bool:
    """Where every second diagonal counts double, it does so for a range too."""
    if fight.options.diagonals == "5" or there is None or (here := body_of(who)) is None:
        return False
    return walking.gap_by_long_diagonals_ft(here, there) > feet
