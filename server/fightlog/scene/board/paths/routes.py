"""Choosing the next leg of one mover's journey.

No route is remembered, so each kind of leg shortens some fixed measure of what is left, and hands
over only to a more exact kind. That is why a mover never dithers between two ways.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from fightlog.scene.board.geometry.bitsets import pack
from fightlog.scene.board.moves.occupancy import Crowd, Obstacles
from fightlog.scene.board.paths.coarse import BLOCK, Patchwork, hops_to, patchwork_of
from fightlog.scene.board.paths.coarse_route import course_of
from fightlog.scene.board.paths.goals import Goal, vantages
from fightlog.scene.board.paths.search import straight_step, way_closer, way_to
from fightlog.scene.board.paths.walkable import Band, Box, Floor
from fightlog_schemas.board import SQUARE_FT, Square

NEAR = 8
"""Within this many steps of its goal, even a mover in a great battle is routed exactly."""


class Leg(Struct, frozen=True):
    """It has no squares when creatures leave no way to get closer."""

    squares: Iterable[Square]
    unbroken: int = 0
    """How many of them must be taken at one go."""
    short: bool = False
    """Whether creatures make it end short of where it was meant to."""


class Journey(Struct, frozen=True):
    floor: Floor
    crowd: Crowd
    side: str
    unknown: Collection[str]
    goal: Goal
    exact: bool

    def leg_from(self, x: int, y: int) -> Leg | None:
        """None when walls or doors leave no way."""
        floor, goal = self.floor, self.goal
        box = goal.box(floor.size)
        if line := self._straight(x, y, box):
            return Leg(line)
        start, patchwork = y * floor.width + x, patchwork_of(floor)
        region = patchwork.region_at(start)
        ends = patchwork.places_in(box, region)
        if ends and not self.exact:
            left, top, right, bottom = box
            is_near = left - NEAR <= x <= right + NEAR and top - NEAR <= y <= bottom + NEAR
            leg = self._near(start, ends) if is_near else None
            return leg or self._by_patches(patchwork, start, ends[0])
        if ends := ends or vantages(floor, goal, region):
            band = floor.whole
            rings = band.ripples(pack(ends, floor.width * floor.height), band.everywhere)
            return self._closer(band, start, rings, band.everywhere)
        return None

    def _straight(self, x: int, y: int, box: Box) -> list[Square] | None:
        """The straight line, if the ground all around it is open and nobody stands on it."""
        floor, size = self.floor, self.floor.size
        left, top, right, bottom = box
        end_x = left if x < left else right if x > right else x
        end_y = top if y < top else bottom if y > bottom else y
        left, right = (x, end_x) if x < end_x else (end_x, x)
        top, bottom = (y, end_y) if y < end_y else (end_y, y)
        if not floor.is_open(left, top, right, bottom):
            return None
        line = []
        under, unknown = self.crowd.under, self.unknown
        for _ in range(max(right - left, bottom - top) - self.goal.within_ft // SQUARE_FT):
            step_x, step_y = straight_step(end_x - x, end_y - y)
            x, y = x + step_x, y + step_y
            for key in under(x, y, size):
                if key not in unknown:
                    return None
            line.append((x, y))
        return line

    def _near(self, start: int, ends: list[int]) -> Leg | None:
        band, rings, within = _surroundings(self.floor, tuple(ends))
        if start < band.first or not within >> start - band.first & 1:
            return None
        return self._closer(band, start, rings, within)

    def _by_patches(self, patchwork: Patchwork, start: int, end: int) -> Leg:
        """Across this patch and into one that is fewer links from the goal."""
        here, last = patchwork.patch_at[start], patchwork.patch_at[end]
        if here == last:
            patch = patchwork.patches[here]
            band = patch.band(self.floor)
            return self._towards(band, start, 1 << end - band.first, patch.places)
        hops = hops_to(patchwork, last)
        to_go = hops[here]
        onward = tuple([there for there in patchwork.links[here] if hops[there] < to_go])
        course = course_of(self.floor, here, onward)
        if self.crowd.is_clear(usual := course.usual_way(start), self.floor.size):
            return Leg(usual)
        if way := course.way(start, self._obstacles(course.band)):
            return Leg(way)
        detour = self._detour(patchwork, start, here, hops)
        return detour or self._towards(course.band, start, course.exits, course.places)

    def _towards(self, band: Band, start: int, ends: int, places: int) -> Leg:
        return self._closer(band, start, band.ripples(ends, places), places | ends)

    def _detour(
        self, patchwork: Patchwork, start: int, index: int, hops: dict[int, int]
    ) -> Leg | None:
        """Round foes who block a patch. Stopping halfway, the mover would only turn back."""
        top = patchwork.patches[index].top
        band = self.floor.band(top - BLOCK, top + 2 * BLOCK - 1)
        links = patchwork.links
        within = onward = 0
        for nearby in {index, *links[index]}.union(*(links[there] for there in links[index])):
            patch = patchwork.patches[nearby]
            places = band.crop(patch.places << patch.first)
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
        return self.crowd.obstacles(self.floor, band, self.side, self.unknown)


@lru_cache(1024)
def _surroundings(floor: Floor, ends: tuple[int, ...]) -> tuple[Band, list[int], int]:
    """The rings of places near a goal, and all of them together. Its chasers share them."""
    band = floor.band(ends[0] // floor.width - NEAR, ends[-1] // floor.width + NEAR)
    start = sum(1 << end - band.first for end in ends)
    rings = list(islice(band.ripples(start, band.everywhere), NEAR + 1))
    return band, rings, sum(rings)
