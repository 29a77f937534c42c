"""What allows a reaction roll (CB-10 to CB-12, CB-16)."""

from collections.abc import Iterator, Mapping

from fightlog import effects
from fightlog.d20 import NearbyIndex, exposed, within
from fightlog.effects import ANY_DISTANCE_FT
from fightlog.rulesets.candlebre.clock.tasks import Provocation, RollReactions
from fightlog.rulesets.candlebre.sheet.sheet import Policy, Trigger
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of
from fightlog.scene.board import Body, in_reach, seen_by
from fightlog_schemas.board import SQUARE_FT, Grid, Square

BUBBLE_FT = 5
_CROSSING = "enters", "leaves"


def policy_of(who: Combatant, trigger: str) -> Policy:
    """CB-16: by default a character is asked about coming and going, and otherwise attacks."""
    chosen: Policy | None = getattr(who.sheet.reactions, trigger, None)
    return chosen or ("ask" if who.player and trigger in (*_CROSSING, "ruling") else "attack")


def _heeds(fight: Fight, who: Combatant, trigger: Trigger) -> bool:
    counts = trigger in _CROSSING or fight.options.reaction_triggers == "all"
    return counts and policy_of(who, trigger) != "never"


def crossings(was_in: bool, passed_through: bool, is_in: bool) -> tuple[Trigger, ...]:
    """What a move is to one bubble."""
    if was_in:
        return ("moves",) if is_in else ("leaves", "moves")
    if is_in:
        return "enters", "moves"
    return ("enters", "leaves", "moves") if passed_through else ()


def provoked_by_moves(
    before: Fight, fight: Fight, nearby: NearbyIndex, paths: Mapping[str, tuple[Square, ...]]
) -> effects.Tasks:
    """One continuous move allows each foe one roll, however many bubbles' edges it crosses."""
    grid = fight.grid
    if grid is None or not paths:
        return []
    movers = {key: path for key, path in paths.items() if _provokes(fight, fight.combatants[key])}
    found: dict[tuple[str, str], Provocation] = {}
    for who, mover, triggers, near in (
        *_near_crossings(grid, before, fight, nearby, movers),
        *_far_crossings(grid, before, fight, nearby, movers),
    ):
        if who.id not in fight.rules.provoked.get(mover, ()):
            for trigger in triggers:
                if _heeds(fight, who, trigger):
                    found.setdefault((who.id, mover), Provocation(who.id, mover, trigger, near))
    return [RollReactions(tuple(found.values()))] if found else []


def _provokes(fight: Fight, mover: Combatant) -> bool:
    """CB-39"""
    return exposed(fight, mover) and "leave_safely" not in effects.loadout(fight, mover).can


def provoked_by_action(
    fight: Fight, nearby: NearbyIndex, actor: Combatant, hit: Combatant | None = None
) -> effects.Tasks:
    """A foe acts in a bubble (CB-10), or hits an ally who stands in it (CB-12)."""
    if fight.options.reaction_triggers == "movement":
        return []
    if not exposed(fight, actor) or (hit and hit.side == actor.side):
        return []
    trigger: Trigger = "ally_hit" if hit else "acts"
    centre, body = hit or actor, body_of(hit or actor)
    if body is None:
        candidates = [who.id for who in fight.standing()]
    else:
        around = nearby.foes_around(fight, actor.side, body, BUBBLE_FT)
        candidates = list(
            dict.fromkeys((*(foe.id for foe in around), *nearby.those(_has_overwatch)))
        )
    found = []
    for who in (fight.combatants[key] for key in candidates):
        if who.side == actor.side or who.id == centre.id:
            continue
        bubble_ft = ANY_DISTANCE_FT if _keeps_watch(fight, who) else BUBBLE_FT
        if _heeds(fight, who, trigger) and within(fight, who, centre, bubble_ft):
            near = within(fight, who, actor, BUBBLE_FT)
            found.append(Provocation(who.id, actor.id, trigger, near, hit.id if hit else None))
    return [RollReactions(tuple(found))] if found else []


Crossing = tuple[Combatant, str, tuple[Trigger, ...], bool]


def _near_crossings(
    grid: Grid,
    before: Fight,
    fight: Fight,
    nearby: NearbyIndex,
    movers: Mapping[str, tuple[Square, ...]],
) -> Iterator[Crossing]:
    def touch(one: Body, other: Body) -> bool:
        return in_reach(grid, one, other, BUBBLE_FT)

    for key, path in movers.items():
        mover, rolled = fight.combatants[key], fight.rules.provoked.get(key, ())
        if (end := body_of(mover)) is None:
            continue
        for who in nearby.foes_around(fight, mover.side, end, BUBBLE_FT + SQUARE_FT * len(path)):
            if who.id in rolled:
                continue
            start = body_of(before.combatants[key])
            was_at, is_at = body_of(before.combatants[who.id]), body_of(who)
            if start and was_at and is_at:
                # The bubble is where its owner ends the tick, but a foe that keeps pace with
                # them has not come into it anew.
                is_in = touch(is_at, end)
                was_in = touch(is_at, start) or (is_in and touch(was_at, start))
                passed = any(touch(is_at, Body(*square, mover.size)) for square in path[:-1])
                if triggers := crossings(was_in, passed, is_in):
                    yield who, key, triggers, True


def _far_crossings(
    grid: Grid, before: Fight, fight: Fight, nearby: NearbyIndex, movers: Mapping[str, object]
) -> Iterator[Crossing]:
    """CB-11"""

    def in_view(then: Fight, watcher: str, foes: list[str]) -> set[str]:
        eye = body_of(then.combatants[watcher])
        bodies = {foe: body for foe in foes if (body := body_of(then.combatants[foe]))}
        return seen_by(grid, [eye], bodies) if eye else set()

    for who in (fight.combatants[key] for key in nearby.those(_has_overwatch)):
        foes = [key for key in movers if fight.combatants[key].side != who.side]
        if foes and _keeps_watch(fight, who):
            was_in, is_in = in_view(before, who.id, foes), in_view(fight, who.id, foes)
            for foe in foes:
                yield who, foe, crossings(foe in was_in, False, foe in is_in), False


def _has_overwatch(who: Combatant) -> bool:
    return who.sheet.overwatch


def _keeps_watch(fight: Fight, who: Combatant) -> bool:
    return who.sheet.overwatch and effects.can(fight, who, "see")
