"""One mover's steps in one tick."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from fightlog.scene.board.geometry.bodies import Body
from fightlog.scene.board.paths.goals import barrier
from fightlog.scene.board.paths.routes import Journey
from fightlog.scene.board.paths.walkable import Floor
from fightlog_schemas.board import SQUARE_FT, Square

Outcome = Literal["arrived", "on_way", "held_up", "interrupted", "walled_off"]


class Move(Struct, frozen=True):
    """`path` is each square stepped on, in order, without the one that it started from."""

    outcome: Outcome
    path: tuple[Square, ...] = ()
    spent_ft: int = 0
    met: str | None = None
    """Whom it ran into, when interrupted."""
    door: int | None = None
    """The closed door to open first, when walled off and opening doors would be enough."""
    doorstep: Square | None = None
    """Where to stand to work that door."""


def walk(journey: Journey, ground: Floor, body: Body, feet: int, waits: Callable[[], bool]) -> Move:
    """Follow legs while the feet last. Steps count only once they end where it can stop.

    The journey is planned on the floor that the mover knows, and `ground` is the floor as it is.
    `waits` says whether to stand still, should creatures keep it from its goal.
    """
    floor, crowd, side, unknown, goal, _ = astuple(journey)
    x, y, size = body.x, body.y, body.size
    trail: list[Square] = []
    path: tuple[Square, ...] = ()
    cost = spent = 0
    while leg := journey.leg_from(x, y):
        if leg.short and waits():
            return Move("held_up", path, spent)
        before = len(trail)
        for x, y in leg.squares:
            if ground is not floor and _is_barred(
                ground, trail[-1] if trail else body.square, x, y
            ):
                # Having come up to the obstacle, it may now see it and plan a way round.
                return Move("on_way" if path else "walled_off", path, spent)
            trail.append((x, y))
            others = crowd.under(x, y, size)
            known = [key for key in others if key not in unknown] if others else ()
            if known and any(crowd.bars(key, side) for key in known):
                return Move("held_up", path, spent)
            slow = known or ground.whole.difficult >> y * ground.width + x & 1
            cost += 2 * SQUARE_FT if slow else SQUARE_FT
            if len(others) > len(known) and cost <= feet:
                met = next(key for key in others if key in unknown)
                return Move("interrupted", path, spent, met)
            if known:
                continue
            arrived = goal.met_at(ground, x, y)
            if len(trail) - before < leg.unbroken and not arrived:
                continue
            if cost > feet:
                return Move("on_way", path, spent)
            path, spent = tuple(trail), cost
            if arrived or feet - spent < SQUARE_FT:
                return Move("arrived" if arrived else "on_way", path, spent)
        if len(trail) == before:
            return Move("held_up", path, spent)
    door, doorstep = barrier(floor, goal, body) or (None, None)
    return Move("walled_off", door=door, doorstep=doorstep)


def _is_barred(ground: Floor, start: Square, x: int, y: int) -> bool:
    column, row = start
    return not ground.whole.can_step(row * ground.width + column, x - column, y - row)
