"""The cheapest way across a band, and of the many equally cheap ones, the straightest."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from fightlog.scene.board.geometry.bitsets import without
from fightlog.scene.board.moves.occupancy import Obstacles
from fightlog.scene.board.paths.walkable import Band
from fightlog_schemas.board import Square

Step = tuple[int, int]
Way = Iterator[Square]
"""The squares to step on. They are worked out as they are read, since a tick needs few of them."""


def straight_step(dx: int, dy: int) -> Step:
    """The next step on a straight line to a square this far off.

    A mover does not remember where it set out. So its diagonal steps are spread evenly by the
    distance still to go: multiples of the golden ratio fall evenly between whole numbers.
    """
    across, down = abs(dx), abs(dy)
    major, minor = (across, down) if across > down else (down, across)
    step_x, step_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    if (major * 40503 & 0xFFFF) * major < minor << 16:
        return step_x, step_y
    return (step_x, 0) if across > down else (0, step_y)


def way_to(
    band: Band, start: int, goals: int, within: int, obstacles: Obstacles, aim: Square
) -> Way | None:
    """The cheapest way from a place that is no goal to any goal, if there is one."""
    here = 1 << start
    slow = band.difficult | obstacles.taken
    unreached = without(within, obstacles.barred) | here
    front, late = without(goals, obstacles.barred), 0
    # Layer n is the places 5n ft from a goal. What is next to slow ground is reached a layer late.
    layers = []
    while front or late:
        layers.append(front)
        if front & here:
            return _trace(band, start, layers, slow, aim)
        unreached ^= unreached & front
        delayed = front & slow
        front, late = band.spread(front ^ delayed | late) & unreached, delayed
    return None


def way_closer(
    band: Band, start: int, rings: Iterable[int], within: int, obstacles: Obstacles, aim: Square
) -> tuple[int, Way] | None:
    """The innermost ring with a free place to get to, and the way, if that is further in."""
    reachable = within
    for depth, ring in enumerate(rings):
        if ring >> start & 1:
            break
        if free := without(ring & reachable, obstacles.taken):
            if way := way_to(band, start, free, within, obstacles, aim):
                return depth, way
            reachable = band.flood(1 << start, without(within, obstacles.barred))
    return None


def _trace(band: Band, place: int, layers: list[int], slow: int, aim: Square) -> Way:
    y, x = divmod(band.first + place, band.width)
    left = len(layers) - 1
    while left:
        dx, dy = aim[0] - x, aim[1] - y
        lean = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
        for step_x, step_y in _by_preference(straight_step(dx, dy), lean, abs(dx) > abs(dy)):
            if band.can_step(place, step_x, step_y):
                there = place + step_y * band.width + step_x
                cost = 1 + (slow >> there & 1)
                if cost <= left and layers[left - cost] >> there & 1:
                    break
        place, x, y, left = there, x + step_x, y + step_y, left - cost
        yield x, y


@lru_cache(256)
def _by_preference(best: Step, lean: Step, wide: bool) -> list[Step]:
    """Every step: the best, then the rest by how little they turn from the aim's eighth."""
    x, y = (2 * lean[0], lean[1]) if wide else (lean[0], 2 * lean[1])
    steps = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
    return sorted(steps, key=lambda s: (s != best, -(s[0] * x + s[1] * y) * (5 if all(s) else 7)))
