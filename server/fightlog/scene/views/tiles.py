"""The tiles in which players and spectators get a map's picture, and the ids that fetch them.

An id says which squares to draw, and is signed with the picture's SHA-256, which only the GM is
told. So it cannot be altered, and any node can check it with nothing but the store.
"""

import hmac
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from msgspec import Struct, ValidationError, convert
from msgspec.structs import astuple, replace

from fightlog.scene.state import AnyFight
from fightlog.scene.views.fog import COVERED, REVEALED
from fightlog_schemas.base import SPECTATOR, Actor, Count, Hex
from fightlog_schemas.board import Backdrop, Extent, Fog, Grid, Pixels, Square, SquarePixels, Tile
from fightlog_schemas.views import View

_TILE_PX, _MOST_TILE_PX, _MOST_SQUARE_PX = 512, 2048, 256
_MOST_SIDE = 16
_TILES_ACROSS = 16
"""Tiles grow so that a map has no more than this many in a row, as each is in every snapshot."""
_PARTING = "_"
_BITS = str.maketrans({REVEALED: "1", COVERED: "0"})


class Layout(Struct, frozen=True):
    """How a grid lies on the picture that has this `handle`."""

    handle: Hex
    pixels_per_square: SquarePixels
    x: Pixels
    y: Pixels
    width: Extent
    height: Extent

    @property
    def side(self) -> int:
        """Of a tile, in squares."""
        least = ceil(max(self.width, self.height) / _TILES_ACROSS)
        return min(_MOST_SIDE, max(least, 2, round(_TILE_PX / self.pixels_per_square)))

    @property
    def square_px(self) -> int:
        """Of a square in a tile."""
        return min(round(self.pixels_per_square), _MOST_SQUARE_PX, _MOST_TILE_PX // self.side)


class Cut(Struct, frozen=True):
    """What a tile shows. `revealed` has a bit for each of its squares, row by row."""

    layout: Layout
    left: Count
    top: Count
    revealed: int

    def squares(self) -> Iterator[Square]:
        side = self.layout.side
        for bit in range(side * side):
            if self.revealed >> bit & 1:
                yield self.left + bit % side, self.top + bit // side

    def id_for(self, picture: str) -> str:
        parts = *astuple(self.layout), self.left, self.top, f"{self.revealed:x}"
        text = _PARTING.join(map(str, parts))
        return f"{text}{_PARTING}{_signed(picture, text)}"


def cut_of(tile_id: str) -> Cut | None:
    """What an id asks for. It is genuine only if `id_for` the picture gives it back."""
    try:
        *layout, left, top, revealed, _signature = tile_id.split(_PARTING)
        fields = {
            "layout": dict(zip(Layout.__struct_fields__, layout, strict=True)),
            "left": left,
            "top": top,
            "revealed": int(revealed, 16),
        }
        return convert(fields, Cut, strict=False)
    except (ValueError, ValidationError):
        return None


def handle_of(picture: str) -> str:
    """A name for a picture that does not fetch it."""
    return _signed(picture, "handle")


def tiles_for(fight: AnyFight, actor: Actor) -> tuple[Tile, ...]:
    """Even with no fog, since the picture may overhang the grid, or be covered later."""
    if actor.role == "gm" or (grid := fight.grid) is None or grid.backdrop is None:
        return ()
    return _tiles(grid.backdrop, grid.width, grid.height, fight.fog)


def under_later_fog(past: View, now: AnyFight) -> View:
    """A picture that lay bare before the fog fell on it is recalled only as far as it shows now."""
    backdrop = now.grid and now.grid.backdrop
    if past.fog or not (past.tiles and now.fog and backdrop):
        return past
    layout = _layout_of(past.tiles[0])
    if not layout or layout.handle != handle_of(backdrop.picture):
        return past
    # Had the grid lain differently, the same squares would be other parts of the picture.
    tiles = tiles_for(now, SPECTATOR)
    return replace(past, tiles=tiles if tiles and _layout_of(tiles[0]) == layout else ())


def without_backdrop(grid: Grid) -> Grid:
    return _without_backdrop(grid) if grid.backdrop else grid


def fullest(tile_ids: set[str]) -> dict[str, str]:
    """For each of these tiles, the one among them that shows all that it does, and the most."""
    cuts = {tile_id: cut for tile_id in sorted(tile_ids) if (cut := cut_of(tile_id))}
    kept: dict[Cut, list[str]] = {}
    found = {}
    for tile_id, cut in sorted(cuts.items(), key=lambda one: -one[1].revealed.bit_count()):
        here = kept.setdefault(replace(cut, revealed=0), [])
        fuller = (other for other in here if not cut.revealed & ~cuts[other].revealed)
        found[tile_id] = next(fuller, tile_id)
        if found[tile_id] == tile_id:
            here.append(tile_id)
    return found


@lru_cache(64)
def _without_backdrop(grid: Grid) -> Grid:
    """The same object each time, so that no patch need look inside."""
    return replace(grid, backdrop=None)


@lru_cache(256)
def _tiles(backdrop: Backdrop, width: int, height: int, fog: Fog | None) -> tuple[Tile, ...]:
    lie = float(backdrop.pixels_per_square), float(backdrop.x), float(backdrop.y)
    layout = Layout(handle_of(backdrop.picture), *lie, width, height)
    rows, side = fog.rows if fog else (REVEALED * width,) * height, layout.side
    tiles = []
    for top in range(0, height, side):
        for left in range(0, width, side):
            parts = (row[left : left + side].ljust(side, COVERED) for row in rows[top : top + side])
            if revealed := int("".join(parts)[::-1].translate(_BITS), 2):
                cut = Cut(layout, left, top, revealed)
                tiles.append(Tile(left, top, side, cut.id_for(backdrop.picture)))
    return tuple(tiles)


def _layout_of(tile: Tile) -> Layout | None:
    return cut.layout if (cut := cut_of(tile.picture)) else None


def _signed(picture: str, text: str) -> str:
    return hmac.digest(picture.encode(), text.encode(), "sha256")[:16].hex()
