"""One tick of movement for everyone."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fightlog.scene.board.geometry.bodies import Body
from fightlog.scene.board.geometry.map_cache import layout_of
from fightlog.scene.board.geometry.sight import reaches
from fightlog.scene.board.moves.occupancy import Crowd, Figure
from fightlog.scene.board.moves.walk import Move, walk
from fightlog.scene.board.paths.coarse import patchwork_of
from fightlog.scene.board.paths.goals import Goal
from fightlog.scene.board.paths.routes import Journey
from fightlog.scene.board.paths.walkable import floor_of
from fightlog_schemas.board import SQUARE_FT, Grid, Square

EXACT_MOVERS = 4
EXACT_SQUARES = 60_000
"""Routes are exact for this many movers, or for more while movers times map squares is no more."""


class Chase(Struct, frozen=True):
    """To be within this distance of a figure, with no wall between. Under 5 ft counts as 5."""

    target: str
    within_ft: int = SQUARE_FT


class Mover(Struct, frozen=True):
    """`key` names its figure, and `unknown` the figures that it has no idea are there.

    With a `chart`, it plans on that map in place of the true one, and numbers doors as that does.
    """

    key: str
    feet: int
    goal: Square | Chase
    unknown: Collection[str] = frozenset()
    chart: Grid | None = None


def prepare(grid: Grid, size: int = 1) -> None:
    """Work out now what the first move on this map would need. It changes no result."""
    patchwork_of(floor_of(layout_of(grid), size))


def move_all(grid: Grid, figures: Mapping[str, Figure], movers: Sequence[Mover]) -> dict[str, Move]:
    """Each mover's move, by key. `figures` is everyone on the map, movers and targets included."""
    tick = _Tick(grid, figures, movers)
    moves = tick.moves
    for mover in movers:
        moves[mover.key] = tick.move(mover, mover.feet)

    # Without a second chance, a chaser who goes first could never keep up with a fleeing target.
    for mover in tick.chasers.values():
        first = moves[mover.key]
        if first.outcome == "arrived" and not tick.has_arrived(mover):
            more = tick.move(mover, mover.feet - first.spent_ft)
            moves[mover.key] = replace(
                more, path=first.path + more.path, spent_ft=first.spent_ft + more.spent_ft
            )
    for mover in tick.chasers.values():
        made = moves[mover.key]
        arrived = made.outcome == "arrived"
        if made.outcome != "interrupted" and tick.has_arrived(mover) != arrived:
            moves[mover.key] = Move("on_way" if arrived else "arrived", made.path, made.spent_ft)
    return moves


def _reach_ft(chase: Chase) -> int:
    return chase.within_ft if chase.within_ft > SQUARE_FT else SQUARE_FT


class _Tick:
    def __init__(self, grid: Grid, figures: Mapping[str, Figure], movers: Sequence[Mover]) -> None:
        self.layout = layout_of(grid)
        self.crowd = Crowd(self.layout, figures)
        self.moves: dict[str, Move] = {}
        self.chasers = {mover.key: mover for mover in movers if isinstance(mover.goal, Chase)}
        sizes = {figures[mover.key].body.size for mover in movers}
        self._floors = {size: floor_of(self.layout, size) for size in sizes}
        # Counted apart, so that a horde of chasers does not blunt a player's walk to a square.
        most = max(EXACT_MOVERS, EXACT_SQUARES // (grid.width * grid.height))
        self._exact_chases = len(self.chasers) <= most
        self._exact_walks = len(movers) - len(self.chasers) <= most

    def has_arrived(self, mover: Mover) -> bool:
        body, goal = self.crowd.bodies[mover.key], mover.goal
        if isinstance(goal, Chase):
            return reaches(self.layout, body, self.crowd.bodies[goal.target], _reach_ft(goal))
        return (body.x, body.y) == goal

    def move(self, mover: Mover, feet: int) -> Move:
        crowd, key = self.crowd, mover.key
        body = crowd.bodies[key]
        if self.has_arrived(mover):
            return Move("arrived")
        if not self.layout.has((body.x, body.y)):
            return Move("walled_off")
        # A large body would be in its own way.
        lifted = not crowd.alone_on_a_square(key)
        if lifted:
            crowd.lift(key)
        journey, ground = self._journey(mover), self._floors[body.size]
        move = walk(journey, ground, body, feet, lambda: self._target_is_coming(mover))
        if lifted:
            crowd.put(key, Body(*move.path[-1], body.size) if move.path else body)
        elif move.path:
            crowd.shift(key, move.path[-1])
        return move

    def _journey(self, mover: Mover) -> Journey:
        key, aim, unknown = mover.key, mover.goal, mover.unknown
        crowd = self.crowd
        size = crowd.bodies[key].size
        if isinstance(aim, Chase):
            goal = Goal(crowd.bodies[aim.target], _reach_ft(aim))
            exact = self._exact_chases
        else:
            goal, exact = Goal(Body(aim[0], aim[1], size)), self._exact_walks
        floor = floor_of(layout_of(mover.chart), size) if mover.chart else self._floors[size]
        return Journey(floor, crowd, crowd.figures[key].side, unknown, goal, exact)

    def _target_is_coming(self, mover: Mover) -> bool:
        """If so, one that cannot get through must wait, or the two could dodge about for ever."""
        target = self.chasers.get(mover.goal.target) if isinstance(mover.goal, Chase) else None
        if not (target and isinstance(target.goal, Chase) and target.goal.target == mover.key):
            return False
        if not target.feet:
            return False
        if target.key in self.moves:
            return self.moves[target.key].outcome == "on_way"
        if self.has_arrived(target):
            return False
        leg = self._journey(target).leg_from(*self.crowd.bodies[target.key].square)
        return leg is not None and not leg.short
