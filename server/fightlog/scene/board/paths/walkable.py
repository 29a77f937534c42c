"""Where a creature of one size can stand and step.

Its place is its top left square, and a set of places is an integer with bit `y * width + x` for
each. So one step in every direction, from any number of places, is a few shifts and masks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from msgspec import Struct
from msgspec.structs import astuple

from fightlog.scene.board.geometry.bitsets import pack, unpack, without
from fightlog.scene.board.geometry.map_cache import MAPS_KEPT, DoorState, MapAnalysis
from fightlog.scene.board.geometry.walls import UNIT, Wall
from fightlog_schemas.board import Square

HEADINGS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""A step is open both ways or neither, so these four stand for all eight."""

CORNER = UNIT // 4
"""A wall that ends this near a corner of the grid closes the diagonals through that corner."""

Box = tuple[int, int, int, int]
"""The left, top, right and bottom of a rectangle of places."""


class Band(Struct, frozen=True):
    """Some whole rows of a grid. Its sets start at place `first`: short integers are quick."""

    width: int
    first: int
    everywhere: int
    difficult: int
    steps: tuple[int, ...]
    """For each heading, the places from which that step is open."""

    def crop(self, places: int) -> int:
        """The part of a whole grid's set that is in this band."""
        return places >> self.first & self.everywhere

    def spread(self, places: int) -> int:
        """The places one step from any of these. Some may be past the band's last row."""
        east, south, south_east, south_west = self.steps
        width = self.width
        return (
            (places & east) << 1
            | places >> 1 & east
            | (places & south) << width
            | places >> width & south
            | (places & south_east) << width + 1
            | places >> width + 1 & south_east
            | (places & south_west) << width - 1
            | places >> width - 1 & south_west
        )

    def can_step(self, place: int, dx: int, dy: int) -> bool:
        if dy < 0 or (dy == 0 and dx < 0):
            dx, dy = -dx, -dy
            place -= dy * self.width + dx
        return place >= 0 and self.steps[HEADINGS.index((dx, dy))] >> place & 1 == 1

    def flood(self, start: int, within: int) -> int:
        return reduce(or_, self.rings_from(start, within), 0)

    def rings_from(self, start: int, within: int) -> Iterator[int]:
        """The starting places, then those first reached after each further step."""
        while start:
            yield start
            within = without(within, start)
            start = self.spread(start) & within


class WalkableGrid:
    """A map and its doors as a creature of this size finds them."""

    def __init__(self, door_state: DoorState, size: int) -> None:
        self.door_state, self.size = door_state, size
        analysis = door_state.analysis
        self.width, self.height = analysis.width, analysis.height
        fixed, doors = _barred(analysis)
        closed = [door for index, door in enumerate(doors) if door_state.solid >> index & 1]
        barred = [
            by_walls | _places(analysis, (start for door in closed for start in door[heading]))
            for heading, by_walls in enumerate(fixed)
        ]
        self.room = self._room(barred)
        """The places where it is inside the map and astride no wall."""

        steps = []
        for (dx, dy), heading in zip(HEADINGS, barred, strict=True):
            inland = self.box(-dx, 0, self.width - 1 - dx, self.height - 1)
            both_ends = inland & self.room & self.room >> dy * self.width + dx
            steps.append(without(both_ends, self.touching(heading)))
        self._steps = steps
        self._difficult = self.touching(_difficult(analysis))
        self._bands: dict[tuple[int, int], Band] = {}
        self.whole = self.band(0, self.height - 1)

    def band(self, top: int, bottom: int) -> Band:
        """These rows, as far as the map has them."""
        if (top, bottom) not in self._bands:
            first = max(top, 0) * self.width
            everywhere = (1 << min(bottom + 1, self.height) * self.width - first) - 1
            difficult, *steps = (s >> first & everywhere for s in (self._difficult, *self._steps))
            self._bands[top, bottom] = Band(self.width, first, everywhere, difficult, tuple(steps))
        return self._bands[top, bottom]

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        """The places in a rectangle, as far as the map has them."""
        left, top = max(left, 0), max(top, 0)
        columns, rows = min(right + 1, self.width) - left, min(bottom + 1, self.height) - top
        if columns <= 0 or rows <= 0:
            return 0
        return ((1 << columns) - 1) * _column(self.width, rows) << top * self.width + left

    def is_open(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether a rectangle of places is all on the map, with no wall or difficult ground."""
        far_right, far_bottom = right + self.size - 1, bottom + self.size - 1
        analysis, solid = self.door_state.analysis, self.door_state.solid
        return (
            left >= 0
            and top >= 0
            and far_right < self.width
            and far_bottom < self.height
            and not solid & analysis.walls.within(left, top, far_right, far_bottom)
            and not (self._difficult and self._difficult & self.box(left, top, right, bottom))
        )

    def touching(self, squares: int) -> int:
        """The places where it would cover one of these squares."""
        return self._smear(squares, self.size, self.size) if self.size > 1 else squares

    def square(self, place: int) -> Square:
        return place % self.width, place // self.width

    def squares(self, places: int) -> Iterator[Square]:
        return map(self.square, unpack(places))

    def _room(self, barred: Sequence[int]) -> int:
        room = self.box(0, 0, self.width - self.size, self.height - self.size)
        for (dx, dy), heading in zip(HEADINGS, barred, strict=True):
            inside = self._smear(heading >> (dx < 0), self.size - abs(dx), self.size - dy)
            room = without(room, inside)
        return room

    def _smear(self, squares: int, across: int, down: int) -> int:
        wide = reduce(or_, (squares >> column for column in range(across)), 0)
        return reduce(or_, (wide >> row * self.width for row in range(down)), 0)


walkable_grid = lru_cache(4 * MAPS_KEPT)(WalkableGrid)


@lru_cache(1024)
def _column(width: int, rows: int) -> int:
    return pack(range(0, rows * width, width), rows * width)


@lru_cache(MAPS_KEPT)
def _difficult(analysis: MapAnalysis) -> int:
    return _places(analysis, analysis.difficult)


@lru_cache(MAPS_KEPT)
def _barred(analysis: MapAnalysis) -> tuple[list[int], list[list[tuple[Square, ...]]]]:
    """By heading, the squares that the fixed walls stop a step from, and those that each door does.

    A door's are a few squares, where a set of places would be as long as the whole map.
    """
    doors, walls = (
        analysis.walls.walls[: analysis.door_count],
        analysis.walls.walls[analysis.door_count :],
    )
    fixed = [
        _places(analysis, (start for wall in walls for start in _stopped(analysis, wall, *heading)))
        for heading in HEADINGS
    ]
    return fixed, [
        [(*_stopped(analysis, door, *heading),) for heading in HEADINGS] for door in doors
    ]


def _stopped(analysis: MapAnalysis, wall: Wall, dx: int, dy: int) -> Iterator[Square]:
    """The squares from which a step this way meets the wall, or cuts a corner where it ends."""
    px, py, qx, qy, a, b, c = astuple(wall)
    if dx and dy and (a or b):
        for x, y in ((px, py), (qx, qy)):
            if max(abs(x % UNIT - UNIT // 2), abs(y % UNIT - UNIT // 2)) <= CORNER:
                yield x // UNIT + (dx < 0), y // UNIT
    gain = a * dx + b * dy
    if not gain:
        return
    # Steps this way lie on parallel lines, each known by where it meets the map's top or left edge.
    low, high = sorted((px - dx * py, qx - dx * qy) if dy else (py, qy))
    span = analysis.width + analysis.height
    for line in range(max(-(-low // UNIT), -span), min(high // UNIT, span) + 1):
        x, y = (line, 0) if dy else (0, line)
        level = a * x + b * y + c
        along = (-level - 1) // gain if gain > 0 else level // -gain
        yield x + along * dx, y + along * dy


def _places(analysis: MapAnalysis, squares: Iterable[Square]) -> int:
    width, height = analysis.width, analysis.height
    inside = (y * width + x for x, y in squares if 0 <= x < width and 0 <= y < height)
    return pack(inside, width * height)
