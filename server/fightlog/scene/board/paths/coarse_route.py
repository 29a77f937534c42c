"""Crossing one patch on the way to a far one, which is what most of a great battle is doing."""

from functools import lru_cache

from fightlog.scene.board.moves.occupancy import Obstacles
from fightlog.scene.board.paths.coarse import BLOCK, patchwork_of
from fightlog.scene.board.paths.search import Way, way_to
from fightlog.scene.board.paths.walkable import Floor
from fightlog_schemas.board import Square

_NOBODY = Obstacles(0, 0)


class Course:
    """From a patch into any of some that are next to it, heading for the middle of those."""

    def __init__(self, floor: Floor, here: int, onward: tuple[int, ...]) -> None:
        patchwork = patchwork_of(floor)
        patch, ends = patchwork.patches[here], [patchwork.patches[there] for there in onward]
        self.band, self.places = patch.band(floor), patch.places
        self.exits = sum(patchwork.exits[here][there] for there in onward)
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


course_of = lru_cache(4096)(Course)
