"""Where a mover is bound, and what is in the way when it cannot get there."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from fightlog.scene.board.geometry.bitsets import pack, unpack
from fightlog.scene.board.geometry.bodies import Body, squares
from fightlog.scene.board.geometry.sight import Throng, reaches
from fightlog.scene.board.paths.coarse import all_open, patchwork_of, spread_from, steps_gained
from fightlog.scene.board.paths.walkable import Box, Floor
from fightlog_schemas.board import SQUARE_FT, Square


class Goal(Struct, frozen=True):
    """To be within a distance of a body or, with no distance, to stand exactly where it is."""

    body: Body
    within_ft: int = 0

    def met_at(self, floor: Floor, x: int, y: int) -> bool:
        body = self.body
        if not self.within_ft:
            return x == body.x and y == body.y
        return reaches(floor.layout, Body(x, y, floor.size), body, self.within_ft)

    def box(self, size: int) -> Box:
        """The places where a mover would be on top of it."""
        x, y, own_size = self.body.x, self.body.y, self.body.size
        if self.within_ft:
            return x - size + 1, y - size + 1, x + own_size - 1, y + own_size - 1
        return x, y, x, y


@lru_cache(1024)
def vantages(floor: Floor, goal: Goal, region: int | None) -> list[int]:
    """The places in a region that reach a target, as through an arrow slit or into a burrow."""
    if region is None or not goal.within_ft:
        return []
    reach = goal.within_ft // SQUARE_FT
    ground = _ground(floor, region)
    covered = 0
    for down in range(floor.size):
        for across in range(floor.size):
            covered |= ground << down * floor.width + across
    in_view: list[int] = []
    for x, y in filter(floor.layout.has, squares(goal.body)):
        near = floor.squares(covered & floor.box(x - reach, y - reach, x + reach, y + reach))
        seen = Throng(floor.layout, near).seen_from((x, y))
        in_view.extend(row * floor.width + column for column, row in seen)
    return list(unpack(ground & floor.touching(pack(in_view, floor.width * floor.height))))


def barrier(floor: Floor, goal: Goal, body: Body) -> tuple[int, Square] | None:
    """The first door on the way through the fewest doors, and a place from which to work it.

    None if opening doors would not be enough.
    """
    start = body.y * floor.width + body.x
    opened = all_open(floor.layout.site, floor.size)
    region_at, region_if_open = patchwork_of(floor).region_at, patchwork_of(opened).region_at(start)
    on_top = patchwork_of(opened).places_in(goal.box(floor.size), region_if_open)
    ends = on_top or vantages(opened, goal, region_if_open)
    region = region_at(start)
    if region is None or not ends:
        return None

    def distance(place: int) -> int:
        x, y = floor.square(place)
        return (x - body.x) ** 2 + (y - body.y) ** 2

    if own_side := [place for place in ends if region_at(place) == region]:
        near, beyond = min(own_side, key=distance), goal.body
    else:
        crossings = _first_crossings(floor, region, frozenset(map(region_at, ends)))
        near, far = min(crossings, key=lambda crossing: distance(crossing[0]))
        beyond = Body(*floor.square(far), floor.size)
    door = _door_between(floor, Body(*floor.square(near), floor.size), beyond)
    return None if door is None else (door, floor.square(near))


@lru_cache(256)
def _ground(floor: Floor, region: int) -> int:
    patchwork = patchwork_of(floor)
    return sum(
        patch.places << patch.first
        for index, patch in enumerate(patchwork.patches)
        if patchwork.region[index] == region
    )


@lru_cache(64)
def _crossings(floor: Floor) -> tuple[list[set[int]], list[list[tuple[int, int]]]]:
    """For each region: the regions behind its closed doors, and the steps into them."""
    patchwork = patchwork_of(floor)
    links: list[set[int]] = [set() for _ in patchwork.patches]
    steps: list[list[tuple[int, int]]] = [[] for _ in patchwork.patches]
    for a, b in steps_gained(floor, all_open(floor.layout.site, floor.size)):
        for near, far in ((a, b), (b, a)):
            here, there = (patchwork.region[patchwork.patch_at[place]] for place in (near, far))
            links[here].add(there)
            steps[here].append((near, far))
    return links, steps


@lru_cache(1024)
def _first_crossings(floor: Floor, region: int, ends: Iterable[int]) -> list[tuple[int, int]]:
    links, steps = _crossings(floor)
    patchwork, doors_left = patchwork_of(floor), spread_from(links, ends)
    return [
        (near, far)
        for near, far in steps[region]
        if doors_left[patchwork.region[patchwork.patch_at[far]]] < doors_left[region]
    ]


def _door_between(floor: Floor, a: Body, b: Body) -> int | None:
    """A closed door that comes between two bodies, or else one whose edge is in the way."""
    layout = floor.layout
    walls, closed = layout.site.walls, layout.solid ^ layout.site.fixed
    ours, theirs = squares(a), tuple(filter(layout.has, squares(b)))
    for start in ours:
        for end in theirs:
            if door := walls.between(start, end, closed):
                return next(index for index in unpack(closed) if walls.walls[index] is door)
    columns, rows = zip(*ours, *theirs, strict=True)
    nearby = walls.within(min(columns), min(rows), max(columns), max(rows))
    return next(unpack(closed & nearby), None)
