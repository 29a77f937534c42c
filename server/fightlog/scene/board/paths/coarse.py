"""A coarse map of a grid, which says at little cost what can be reached and roughly how.

The grid is cut into blocks, and each block into the cells that walls and doors leave connected.
Doors only link cells, so the cutting is done once for a map.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from fightlog.scene.board.geometry.bitsets import unpack, without
from fightlog.scene.board.geometry.map_cache import MAPS_KEPT, DoorState, MapAnalysis
from fightlog.scene.board.moves.occupancy import Obstacles
from fightlog.scene.board.paths.search import Way, way_to
from fightlog.scene.board.paths.walkable import HEADINGS, Band, Box, WalkableGrid, walkable_grid
from fightlog_schemas.board import Square

BLOCK = 8

Exits = dict[int, int]
"""For each neighbouring cell, its places that are one step from this cell."""
_NOBODY = Obstacles(0, 0)


class Cell(Struct, frozen=True):
    """Its places and its exits are sets in the band from a row above its block to a row below."""

    top: int
    left: int
    first: int
    places: int

    def band(self, walkable: WalkableGrid) -> Band:
        return walkable.band(self.top - 1, self.top + BLOCK)


class BlockGraph:
    """The cells of a grid, and how they are linked with its doors as they stand."""

    def __init__(self, walkable: WalkableGrid) -> None:
        analysis = walkable.door_state.analysis
        self._width = walkable.width
        self.cells, self.cell_at, exits = _cut(analysis, walkable.size)
        self.exits = [dict(ways_out) for ways_out in exits]
        for a, b in steps_gained(all_shut(analysis, walkable.size), walkable):
            for start, end in ((a, b), (b, a)):
                here, there = self.cell_at[start], self.cell_at[end]
                if here != there:
                    entry = 1 << end - self.cells[here].first
                    self.exits[here][there] = self.exits[here].get(there, 0) | entry
        self.links = [tuple(ways_out) for ways_out in self.exits]

        self.region: dict[int, int] = {}
        """For each cell, a number that it shares with all that can be walked to from it."""
        for cell in range(len(self.cells)):
            if cell not in self.region:
                self.region.update(dict.fromkeys(spread_from(self.links, [cell]), cell))

    def region_at(self, place: int) -> int | None:
        """None where the creature has no room, even with every door open."""
        return self.region.get(self.cell_at.get(place, -1))

    def places_in(self, box: Box, region: int | None) -> list[int]:
        """The places of a box that can be walked to from a region."""
        if region is None:
            return []
        left, top, right, bottom = box
        places = []
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                if 0 <= x < self._width and self.region_at(y * self._width + x) == region:
                    places.append(y * self._width + x)
        return places


block_graph = lru_cache(2 * MAPS_KEPT)(BlockGraph)


@lru_cache(1024)
def hops_to(graph: BlockGraph, cell: int) -> dict[int, int]:
    """How many links each cell is from this one."""
    return spread_from(graph.links, [cell])


def spread_from(links: Sequence[Iterable[int]], starts: Iterable[int]) -> dict[int, int]:
    """How many links it takes to reach each node that can be reached."""
    hops = dict.fromkeys(starts, 0)
    waiting = list(hops)
    for here in waiting:
        further = hops[here] + 1
        for there in links[here]:
            if there not in hops:
                hops[there] = further
                waiting.append(there)
    return hops


def all_shut(analysis: MapAnalysis, size: int) -> WalkableGrid:
    return walkable_grid(DoorState(analysis, analysis.fixed | (1 << analysis.door_count) - 1), size)


def all_open(analysis: MapAnalysis, size: int) -> WalkableGrid:
    return walkable_grid(DoorState(analysis, analysis.fixed), size)


def steps_gained(before: WalkableGrid, after: WalkableGrid) -> Iterator[tuple[int, int]]:
    """The two places of each step that opening some doors allows."""
    for (dx, dy), was, now in zip(HEADINGS, before.whole.steps, after.whole.steps, strict=True):
        for place in unpack(was ^ now):
            yield place, place + dy * before.width + dx


@lru_cache(MAPS_KEPT)
def _cut(analysis: MapAnalysis, size: int) -> tuple[list[Cell], dict[int, int], list[Exits]]:
    walkable, room = all_shut(analysis, size), all_open(analysis, size).room
    cells: list[Cell] = []
    cell_at: dict[int, int] = {}
    for top, left in product(range(0, analysis.height, BLOCK), range(0, analysis.width, BLOCK)):
        band = walkable.band(top - 1, top + BLOCK)
        block = band.crop(room & walkable.box(left, top, left + BLOCK - 1, top + BLOCK - 1))
        while block:
            places = band.flood(1 << block.bit_length() - 1, block)
            cell_at.update((band.first + place, len(cells)) for place in unpack(places))
            cells.append(Cell(top, left, band.first, places))
            block ^= places

    exits: list[Exits] = []
    for cell in cells:
        ways_out: Exits = {}
        for place in unpack(without(cell.band(walkable).spread(cell.places), cell.places)):
            there = cell_at[cell.first + place]
            ways_out[there] = ways_out.get(there, 0) | 1 << place
        exits.append(ways_out)
    _drop_corners(exits)
    return cells, cell_at, exits


def _drop_corners(exits: list[Exits]) -> None:
    """Unlink cells that meet at one place and share a neighbour, lest a crowd queue for it."""
    for here, ways_out in enumerate(exits):
        for there, entries in list(ways_out.items()):
            narrow = entries.bit_count() == exits[there][here].bit_count() == 1
            if narrow and not ways_out.keys().isdisjoint(exits[there]):
                del ways_out[there], exits[there][here]


class CellCrossing:
    """From a cell into any of some that are next to it, heading for the middle of those."""

    def __init__(self, walkable: WalkableGrid, here: int, onward: tuple[int, ...]) -> None:
        graph = block_graph(walkable)
        cell, ends = graph.cells[here], [graph.cells[there] for there in onward]
        self.band, self.places = cell.band(walkable), cell.places
        self.exits = sum(graph.exits[here][there] for there in onward)
        self._aim = (
            sum(end.left for end in ends) // len(ends) + BLOCK // 2,
            sum(end.top for end in ends) // len(ends) + BLOCK // 2,
        )
        self._usual: dict[int, tuple[Square, ...]] = {}

    def way(self, start: int, obstacles: Obstacles) -> Way | None:
        band = self.band
        return way_to(band, start - band.first, self.exits, self.places, obstacles, self._aim)

    def usual_way(self, start: int) -> tuple[Square, ...]:
        """The `way` with nobody about. Creatures who do not stand on it do not change it."""
        if start not in self._usual:
            way = self._usual[start] = tuple(self.way(start, _NOBODY) or ())
            # The mover will ask again from each square of it.
            for taken, (x, y) in enumerate(way[:-1], start=1):
                self._usual[y * self.band.width + x] = way[taken:]
        return self._usual[start]


cell_crossing = lru_cache(4096)(CellCrossing)
