"""The parts of a map that walls cut off from one another. A door, even closed, cuts nothing off."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from fightlog.scene.board.geometry.bitsets import pack
from fightlog.scene.board.geometry.map_cache import MAPS_KEPT, MapAnalysis, door_state_of
from fightlog.scene.board.paths.coarse import all_open, all_shut, block_graph, steps_gained
from fightlog_schemas.board import Grid, Square

LEAST_SHARE = 8
"""An enclosure with no door is a pillar or a boulder, if the largest region is this much larger."""


class Regions:
    """Each region is known by a number."""

    def __init__(self, analysis: MapAnalysis) -> None:
        self._walkable = walkable = all_open(analysis, 1)
        graph = block_graph(walkable)
        self._region_at = {p: graph.region[cell] for p, cell in graph.cell_at.items()}
        self._places: dict[int, int] = {}
        self.sizes = Counter(self._region_at.values())
        """How many squares each has."""

        with_doors = {
            self._region_at[place] for place, _ in steps_gained(all_shut(analysis, 1), walkable)
        }
        inland = walkable.box(1, 1, analysis.width - 2, analysis.height - 2)
        at_the_edge = set(map(self.at, walkable.squares(walkable.room ^ inland)))
        least = max(self.sizes.values()) / LEAST_SHARE

        def promise(region: int) -> tuple[bool, bool, int]:
            is_enclosure = region not in at_the_edge and self.sizes[region] > least
            return region in with_doors, is_enclosure, self.sizes[region]

        self.likeliest = sorted(self.sizes, key=promise, reverse=True)
        """All of them, from the likeliest scene of a fight to what is most likely solid rock."""

    def at(self, square: Square) -> int:
        x, y = square
        return self._region_at[y * self._walkable.width + x]

    def places(self, region: int) -> int:
        if region not in self._places:
            inside = (place for place, its in self._region_at.items() if its == region)
            self._places[region] = pack(inside, len(self._region_at))
        return self._places[region]

    def first_to_hold(self, squares: int, preferred: Iterable[int] = ()) -> int:
        """The first with so many squares, of those preferred and then the likeliest."""
        roomy = (one for one in (*preferred, *self.likeliest) if self.sizes[one] >= squares)
        return next(roomy, self.likeliest[0])


def regions_of(grid: Grid) -> Regions:
    return _regions(door_state_of(grid).analysis)


_regions = lru_cache(MAPS_KEPT)(Regions)
