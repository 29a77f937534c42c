"""A coarse map of a floor, which says at little cost what can be reached and roughly how.

The floor is cut into blocks, and each block into the patches that walls and doors leave connected.
Doors only link patches, so the cutting is done once for a map.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from fightlog.scene.board.geometry.bitsets import unpack, without
from fightlog.scene.board.geometry.map_cache import MAPS_KEPT, Layout, Site
from fightlog.scene.board.paths.walkable import HEADINGS, Band, Box, Floor, floor_of

BLOCK = 8

Exits = dict[int, int]
"""For each neighbouring patch, its places that are one step from this patch."""


class Patch(Struct, frozen=True):
    """Its places and its exits are sets in the band from a row above its block to a row below."""

    top: int
    left: int
    first: int
    places: int

    def band(self, floor: Floor) -> Band:
        return floor.band(self.top - 1, self.top + BLOCK)


class Patchwork:
    """The patches of a floor, and how they are linked with its doors as they stand."""

    def __init__(self, floor: Floor) -> None:
        site = floor.layout.site
        self._width = floor.width
        self.patches, self.patch_at, exits = _cut(site, floor.size)
        self.exits = [dict(ways_out) for ways_out in exits]
        for a, b in steps_gained(all_shut(site, floor.size), floor):
            for start, end in ((a, b), (b, a)):
                here, there = self.patch_at[start], self.patch_at[end]
                if here != there:
                    entry = 1 << end - self.patches[here].first
                    self.exits[here][there] = self.exits[here].get(there, 0) | entry
        self.links = [tuple(ways_out) for ways_out in self.exits]

        self.region: dict[int, int] = {}
        """For each patch, a number that it shares with all that can be walked to from it."""
        for patch in range(len(self.patches)):
            if patch not in self.region:
                self.region.update(dict.fromkeys(spread_from(self.links, [patch]), patch))

    def region_at(self, place: int) -> int | None:
        """None where the creature has no room, even with every door open."""
        return self.region.get(self.patch_at.get(place, -1))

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


patchwork_of = lru_cache(2 * MAPS_KEPT)(Patchwork)


@lru_cache(1024)
def hops_to(patchwork: Patchwork, patch: int) -> dict[int, int]:
    """How many links each patch is from this one."""
    return spread_from(patchwork.links, [patch])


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


def all_shut(site: Site, size: int) -> Floor:
    return floor_of(Layout(site, site.fixed | (1 << site.door_count) - 1), size)


def all_open(site: Site, size: int) -> Floor:
    return floor_of(Layout(site, site.fixed), size)


def steps_gained(before: Floor, after: Floor) -> Iterator[tuple[int, int]]:
    """The two places of each step that opening some doors allows."""
    for (dx, dy), was, now in zip(HEADINGS, before.whole.steps, after.whole.steps, strict=True):
        for place in unpack(was ^ now):
            yield place, place + dy * before.width + dx


@lru_cache(MAPS_KEPT)
def _cut(site: Site, size: int) -> tuple[list[Patch], dict[int, int], list[Exits]]:
    floor, room = all_shut(site, size), all_open(site, size).room
    patches: list[Patch] = []
    patch_at: dict[int, int] = {}
    for top, left in product(range(0, site.height, BLOCK), range(0, site.width, BLOCK)):
        band = floor.band(top - 1, top + BLOCK)
        block = band.crop(room & floor.box(left, top, left + BLOCK - 1, top + BLOCK - 1))
        while block:
            places = band.flood(1 << block.bit_length() - 1, block)
            patch_at.update((band.first + place, len(patches)) for place in unpack(places))
            patches.append(Patch(top, left, band.first, places))
            block ^= places

    exits: list[Exits] = []
    for patch in patches:
        ways_out: Exits = {}
        for place in unpack(without(patch.band(floor).spread(patch.places), patch.places)):
            there = patch_at[patch.first + place]
            ways_out[there] = ways_out.get(there, 0) | 1 << place
        exits.append(ways_out)
    _drop_corners(exits)
    return patches, patch_at, exits


def _drop_corners(exits: list[Exits]) -> None:
    """Unlink patches that meet at one place and share a neighbour, lest a crowd queue for it."""
    for here, ways_out in enumerate(exits):
        for there, entries in list(ways_out.items()):
            narrow = entries.bit_count() == exits[there][here].bit_count() == 1
            if narrow and not ways_out.keys().isdisjoint(exits[there]):
                del ways_out[there], exits[there][here]
