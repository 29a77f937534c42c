"""A map's picture, decoded to a temporary file from which any tile is quick to draw."""

import subprocess
import weakref
from io import BytesIO
from tempfile import TemporaryFile

from PIL import Image

from fightlog.imaging import decoding
from fightlog.processes import worker_command
from fightlog.scene.views.tiles import Cut, Layout
from fightlog_schemas.refusals import Refusal

DECODE_S = 60
_QUALITY = 85


class Raster:
    """One that `is_unreadable` has no squares. Draw one tile of it at a time."""

    def __init__(self, picture: bytes, layout: Layout) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        # A cache may let go of it while a tile is still being drawn.
        weakref.finalize(self, self._file.close)
        self.is_unreadable = not self._decode(picture, layout)
        self.size = self._file.seek(0, 2)
        self._file.seek(0)
        header = self._file.read(decoding.HEADER.size) or bytes(decoding.HEADER.size)
        left, top, right, bottom = decoding.HEADER.unpack(header)
        self._columns, self._rows = range(left, right), range(top, bottom)

    def draw(self, cut: Cut) -> bytes:
        """As WebP. Covered squares are never read, so no encoder can carry a trace of them."""
        px = cut.layout.square_px
        tile, square_bytes = Image.new("RGBA", (cut.layout.side * px,) * 2), 4 * px * px
        for x, y in cut.squares():
            if x in self._columns and y in self._rows:
                number = self._rows.index(y) * len(self._columns) + self._columns.index(x)
                self._file.seek(decoding.HEADER.size + number * square_bytes)
                square = Image.frombytes("RGBA", (px, px), self._file.read(square_bytes))
                tile.paste(square, ((x - cut.left) * px, (y - cut.top) * px))
        encoded = BytesIO()
        tile.save(encoded, "WEBP", quality=_QUALITY, method=2)
        return encoded.getvalue()

    def _decode(self, picture: bytes, layout: Layout) -> bool:
        placement = layout.pixels_per_square, layout.x, layout.y
        size = layout.width, layout.height, layout.square_px
        try:
            subprocess.run(
                worker_command(decoding.__name__, *placement, *size),
                input=picture,
                stdout=self._file,
                stderr=subprocess.PIPE,
                timeout=DECODE_S,
                check=True,
            )
        except subprocess.SubprocessError as error:
            if getattr(error, "returncode", None) == decoding.UNREADABLE:
                return False
            why = "A map's picture could not be decoded: memory, disk or time ran out."
            raise Refusal("unavailable", why) from error
        return True
