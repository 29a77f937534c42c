"""Choosing the next leg of one mover's route, and finding the door that bars it.

No route is remembered, so each kind of leg shortens some fixed measure of what is left, and hands
over only to a more exact kind. That is why a mover never dithers between two ways.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from fightlog.scene.board.geometry.bitsets import pack, unpack
from fightlog.scene.board.geometry.bodies import Body, squares
from fightlog.scene.board.geometry.sight import SightIndex, reaches
from fightlog.scene.board.moves.occupancy import Obstacles, Occupancy
from fightlog.scene.board.paths import coarse
from fightlog.scene.board.paths.search import straight_step, way_closer, way_to
from fightlog.scene.board.paths.walkable import Band, Box, WalkableGrid
from fightlog_schemas.board import SQUARE_FT, Square

NEAR = 8
"""Within this many steps of its goal, even a mover in a great battle is routed exactly."""


class Goal(Struct, frozen=True):
    """To be within a distance of a body or, with no distance, to stand exactly where it is."""

    body: Body
    within_ft: int = 0

    def met_at(self, walkable: WalkableGrid, x: int, y: int) -> bool:
        body = self.body
        if not self.within_ft:
            return x == body.x and y == body.y
        return reaches(walkable.door_state, Body(x, y, walkable.size), body, self.within_ft)

    def box(self, size: int) -> Box:
        """The places where a mover would be on top of it."""
        x, y, own_size = self.body.x, self.body.y, self.body.size
        if self.within_ft:
            return x - size + 1, y - size + 1, x + own_size - 1, y + own_size - 1
        return x, y, x, y


@lru_cache(1024)
def places_in_reach(walkable: WalkableGrid, goal: Goal, region: int | None) -> list[int]:
    """The places in a region that reach a target, as through an arrow slit or into a burrow."""
    if region is None or not goal.within_ft:
        return []
    reach = goal.within_ft // SQUARE_FT
    ground = _ground(walkable, region)
    covered = 0
    for down in range(walkable.size):
        for across in range(walkable.size):
            covered |= ground << down * walkable.width + across
    in_view: list[int] = []
    for x, y in filter(walkable.door_state.has, squares(goal.body)):
        near = walkable.squares(covered & walkable.box(x - reach, y - reach, x + reach, y + reach))
        seen = SightIndex(walkable.door_state, near).seen_from((x, y))
        in_view.extend(row * walkable.width + column for column, row in seen)
    return list(unpack(ground & walkable.touching(pack(in_view, walkable.width * walkable.height))))


def barrier(walkable: WalkableGrid, goal: Goal, body: Body) -> tuple[int, Square] | None:
    """The first door on the way through the fewest doors, and a place from which to work it.

    None if opening doors would not be enough.
    """
    start = body.y * walkable.width + body.x
    opened = coarse.all_open(walkable.door_state.analysis, walkable.size)
    region_at, region_if_open = (
        coarse.block_graph(walkable).region_at,
        coarse.block_graph(opened).region_at(start),
    )
    on_top = coarse.block_graph(opened).places_in(goal.box(walkable.size), region_if_open)
    ends = on_top or places_in_reach(opened, goal, region_if_open)
    region = region_at(start)
    if region is None or not ends:
        return None

    def distance(place: int) -> int:
        x, y = walkable.square(place)
        return (x - body.x) ** 2 + (y - body.y) ** 2

    if own_side := [place for place in ends if region_at(place) == region]:
        near, beyond = min(own_side, key=distance), goal.body
    else:
        crossings = _first_crossings(walkable, region, frozenset(map(region_at, ends)))
        near, far = min(crossings, key=lambda crossing: distance(crossing[0]))
        beyond = Body(*walkable.square(far), walkable.size)
    door = _door_between(walkable, Body(*walkable.square(near), walkable.size), beyond)
    return None if door is None else (door, walkable.square(near))


@lru_cache(256)
def _ground(walkable: WalkableGrid, region: int) -> int:
    graph = coarse.block_graph(walkable)
    return sum(
        cell.places << cell.first
        for index, cell in enumerate(graph.cells)
        if graph.region[index] == region
    )


@lru_cache(64)
def _crossings(walkable: WalkableGrid) -> tuple[list[set[int]], list[list[tuple[int, int]]]]:
    """For each region: the regions behind its closed doors, and the steps into them."""
    graph = coarse.block_graph(walkable)
    links: list[set[int]] = [set() for _ in graph.cells]
    steps: list[list[tuple[int, int]]] = [[] for _ in graph.cells]
    for a, b in coarse.steps_gained(
        walkable, coarse.all_open(walkable.door_state.analysis, walkable.size)
    ):
        for near, far in ((a, b), (b, a)):
            here, there = (graph.region[graph.cell_at[place]] for place in (near, far))
            links[here].add(there)
            steps[here].append((near, far))
    return links, steps


@lru_cache(1024)
def _first_crossings(
    walkable: WalkableGrid, region: int, ends: Iterable[int]
) -> list[tuple[int, int]]:
    links, steps = _crossings(walkable)
    graph, doors_left = coarse.block_graph(walkable), coarse.spread_from(links, ends)
    return [
        (near, far)
        for near, far in steps[region]
        if doors_left[graph.region[graph.cell_at[far]]] < doors_left[region]
    ]


def _door_between(walkable: WalkableGrid, a: Body, b: Body) -> int | None:
    """A closed door that comes between two bodies, or else one whose edge is in the way."""
    door_state = walkable.door_state
    walls, closed = door_state.analysis.walls, door_state.solid ^ door_state.analysis.fixed
    ours, theirs = squares(a), tuple(filter(door_state.has, squares(b)))
    for start in ours:
        for end in theirs:
            if door := walls.between(start, end, closed):
                return next(index for index in unpack(closed) if walls.walls[index] is door)
    columns, rows = zip(*ours, *theirs, strict=True)
    nearby = walls.within(min(columns), min(rows), max(columns), max(rows))
    return next(unpack(closed & nearby), None)


class Leg(Struct, frozen=True):
    """It has no squares when creatures leave no way to get closer."""

    squares: Iterable[Square]
    unbroken: int = 0
    """How many of them must be taken at one go."""
    short: bool = False
    """Whether creatures make it end short of where it was meant to."""


class Route(Struct, frozen=True):
    walkable: WalkableGrid
    occupancy: Occupancy
    side: str
    unknown: Collection[str]
    goal: Goal
    exact: bool

    def leg_from(self, x: int, y: int) -> Leg | None:
        """None when walls or doors leave no way."""
        walkable, goal = self.walkable, self.goal
        box = goal.box(walkable.size)
        if line := self._straight(x, y, box):
            return Leg(line)
        start, graph = y * walkable.width + x, coarse.block_graph(walkable)
        region = graph.region_at(start)
        ends = graph.places_in(box, region)
        if ends and not self.exact:
            left, top, right, bottom = box
            is_near = left - NEAR <= x <= right + NEAR and top - NEAR <= y <= bottom + NEAR
            leg = self._near(start, ends) if is_near else None
            return leg or self._by_cells(graph, start, ends[0])
        if ends := ends or places_in_reach(walkable, goal, region):
            band = walkable.whole
            rings = band.rings_from(pack(ends, walkable.width * walkable.height), band.everywhere)
            return self._closer(band, start, rings, band.everywhere)
        return None

    def _straight(self, x: int, y: int, box: Box) -> list[Square] | None:
        """The straight line, if the ground all around it is open and nobody stands on it."""
        walkable, size = self.walkable, self.walkable.size
        left, top, right, bottom = box
        end_x = left if x < left else right if x > right else x
        end_y = top if y < top else bottom if y > bottom else y
        left, right = (x, end_x) if x < end_x else (end_x, x)
        top, bottom = (y, end_y) if y < end_y else (end_y, y)
        if not walkable.is_open(left, top, right, bottom):
            return None
        line = []
        under, unknown = self.occupancy.under, self.unknown
        for _ in range(max(right - left, bottom - top) - self.goal.within_ft // SQUARE_FT):
            step_x, step_y = straight_step(end_x - x, end_y - y)
            x, y = x + step_x, y + step_y
            for key in under(x, y, size):
                if key not in unknown:
                    return None
            line.append((x, y))
        return line

    def _near(self, start: int, ends: list[int]) -> Leg | None:
        band, rings, within = _surroundings(self.walkable, tuple(ends))
        if start < band.first or not within >> start - band.first & 1:
            return None
        return self._closer(band, start, rings, within)

    def _by_cells(self, graph: coarse.BlockGraph, start: int, end: int) -> Leg:
        """Across this cell and into one that is fewer links from the goal."""
        here, last = graph.cell_at[start], graph.cell_at[end]
        if here == last:
            cell = graph.cells[here]
            band = cell.band(self.walkable)
            return self._towards(band, start, 1 << end - band.first, cell.places)
        hops = coarse.hops_to(graph, last)
        to_go = hops[here]
        onward = tuple([there for there in graph.links[here] if hops[there] < to_go])
        crossing = coarse.cell_crossing(self.walkable, here, onward)
        if self.occupancy.is_clear(usual := crossing.usual_way(start), self.walkable.size):
            return Leg(usual)
        if way := crossing.way(start, self._obstacles(crossing.band)):
            return Leg(way)
        detour = self._detour(graph, start, here, hops)
        return detour or self._towards(crossing.band, start, crossing.exits, crossing.places)

    def _towards(self, band: Band, start: int, ends: int, places: int) -> Leg:
        return self._closer(band, start, band.rings_from(ends, places), places | ends)

    def _detour(
        self, graph: coarse.BlockGraph, start: int, index: int, hops: dict[int, int]
    ) -> Leg | None:
        """Round foes who block a cell. Stopping halfway, the mover would only turn back."""
        top = graph.cells[index].top
        band = self.walkable.band(top - coarse.BLOCK, top + 2 * coarse.BLOCK - 1)
        links = graph.links
        within = onward = 0
        for nearby in {index, *links[index]}.union(*(links[there] for there in links[index])):
            cell = graph.cells[nearby]
            places = band.crop(cell.places << cell.first)
            within |= places
            if hops[nearby] < hops[index]:
                onward |= places
        aim, obstacles = self.goal.body.square, self._obstacles(band)
        way = list(way_to(band, start - band.first, onward, within, obstacles, aim) or ())
        return Leg(way, unbroken=len(way)) if way else None

    def _closer(self, band: Band, start: int, rings: Iterable[int], within: int) -> Leg:
        aim = self.goal.body.square
        found = way_closer(band, start - band.first, rings, within, self._obstacles(band), aim)
        if not found:
            return Leg((), short=True)
        depth, way = found
        return Leg(way, short=depth * SQUARE_FT > self.goal.within_ft)

    def _obstacles(self, band: Band) -> Obstacles:
        return self.occupancy.obstacles(self.walkable, band, self.side, self.unknown)


@lru_cache(1024)
def _surroundings(walkable: WalkableGrid, ends: tuple[int, ...]) -> tuple[Band, list[int], int]:
    """The rings of places near a goal, and all of them together. Its chasers share them."""
    band = walkable.band(ends[0] // walkable.width - NEAR, ends[-1] // walkable.width + NEAR)
    start = sum(1 << end - band.first for end in ends)
    rings = list(islice(band.rings_from(start, band.everywhere), NEAR + 1))
    return band, rings, sum(rings)
