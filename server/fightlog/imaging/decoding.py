"""Decoding a picture into the squares of a grid.

This runs as a process of its own, from standard input to standard output. A decoder takes
hundreds of megabytes and may hold the GIL throughout, which a server cannot afford.
"""

import struct
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import IO, NamedTuple

from PIL import Image, ImageCms, ImageOps

HEADER = struct.Struct("4i")
"""The left, top, right and bottom of the squares that follow it, row by row, each as raw RGBA."""
UNREADABLE = 3
"""The exit status for a picture that will never decode."""

MOST_PIXELS = 100_000_000
MOST_WEBP_PIXELS = 50_000_000
"""Its decoder holds several copies."""

_MOST_CUT_PX = 2048
"""A larger square is thinned as it is cut out, since scaling it well takes several copies."""
_ORIENTATION = 0x0112


class TooManyPixels(Exception):
    pass


class Span(NamedTuple):
    """The pixels, along one axis, whose middles lie in a square. They may overhang the picture."""

    start: int
    end: int

    def within(self, length: int) -> "Span":
        return Span(max(self.start, 0), min(self.end, length))


def open_picture(picture: bytes) -> Image.Image:
    """Reads only its header."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(picture), formats=("PNG", "JPEG", "WEBP", "GIF"))
    except Image.DecompressionBombError:
        raise TooManyPixels from None
    if image.width * image.height > (MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_PIXELS):
        raise TooManyPixels
    return image


def spans(margin_px: float, pitch_px: float, squares: int, length_px: int) -> dict[int, Span]:
    """By column or row, for those that have any of the picture. No pixel is in two."""
    edges = [ceil(margin_px + square * pitch_px - 0.5) for square in range(squares + 1)]
    every = enumerate(map(Span, edges, edges[1:]))
    return {n: span for n, span in every if max(span.start, 0) < min(span.end, length_px)}


def write_squares(
    image: Image.Image, columns: dict[int, Span], rows: dict[int, Span], px: int, out: IO[bytes]
) -> None:
    left, top = min(columns, default=0), min(rows, default=0)
    out.write(HEADER.pack(left, top, left + len(columns), top + len(rows)))
    to_srgb = _to_srgb(image)
    for down in rows.values():
        for across in columns.values():
            out.write(to_srgb(_square(image, across, down, px)).tobytes())


def _square(image: Image.Image, across: Span, down: Span, px: int) -> Image.Image:
    """Cut out before it is scaled, so that no neighbour bleeds into it."""
    xs, ys = across.within(image.width), down.within(image.height)
    size = min(xs.end - xs.start, _MOST_CUT_PX), min(ys.end - ys.start, _MOST_CUT_PX)
    part = image.resize(size, Image.Resampling.NEAREST, (xs.start, ys.start, xs.end, ys.end))
    if part.mode == "I;16":  # Converting would clip it to white.
        part = part.point(lambda level: level / 256)
    (left, right), (top, bottom) = _scaled(xs, across, px), _scaled(ys, down, px)
    square = Image.new("RGBA", (px, px))
    if left < right and top < bottom:
        square.paste(part.convert("RGBA").resize((right - left, bottom - top)), (left, top))
    return square


def _scaled(part: Span, whole: Span, px: int) -> Span:
    return Span(*(round((edge - whole.start) * px / (whole.end - whole.start)) for edge in part))


def _to_srgb(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(BytesIO(profile), srgb, "RGBA", "RGBA").apply
    return lambda square: square


def _upright(image: Image.Image) -> Image.Image:
    """Its first frame, turned as the GM's browser turns it, or the fog would cover other ground.

    A browser heeds only Exif that comes before the pixels, and none in a WebP.
    """
    exif = Image.Exif()
    if image.format != "WEBP":
        with suppress(Exception):  # Pillow raises all sorts for damaged Exif.
            exif.load(image.info.get("exif", b""))
    image.load()
    image.getexif()[_ORIENTATION] = exif.get(_ORIENTATION, 1)
    ImageOps.exif_transpose(image, in_place=True)
    return image


def main() -> None:
    pitch_px, x, y = map(float, sys.argv[1:4])
    width, height, square_px = map(int, sys.argv[4:])
    try:
        image = _upright(open_picture(sys.stdin.buffer.read()))
    except MemoryError:
        raise
    except Exception:  # Pillow raises all sorts for a damaged file.
        sys.exit(UNREADABLE)
    columns, rows = spans(x, pitch_px, width, image.width), spans(y, pitch_px, height, image.height)
    write_squares(image, columns, rows, square_px, sys.stdout.buffer)
