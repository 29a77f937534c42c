from random import Random

import pytest
from PIL import Image

from fightlog.imaging.raster import Raster
from fightlog.scene.views.tiles import Cut, Layout
from tests.pictures import BLUE, CLEAR, GREEN, RED, colour_at, opened, painted, saved

HANDLE = "0" * 32
EVERY_SQUARE = 2**256 - 1


def first_tile(picture, pitch_px=10, x=0, y=0, revealed=EVERY_SQUARE):
    layout = Layout(HANDLE, pitch_px, x, y, 2, 2)
    return Raster(picture, layout).draw(Cut(layout, 0, 0, revealed))


def corners(picture, **placement):
    tile = opened(first_tile(picture, **placement))
    return [colour_at(tile, point) for point in ((5, 5), (15, 5), (5, 15), (15, 15))]


def noise(seed, side):
    return Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side))


@pytest.mark.parametrize(
    ("pitch_px", "x", "y", "first_square"),
    [
        (10, 0, 0, (0, 0, 10, 10)),
        (10.4, 3.3, 20.7, (3, 21, 14, 31)),
        (10, -4, -6, (0, 0, 6, 4)),
        (300, 7, 7, (7, 7, 307, 307)),
    ],
)
def test_pictures_that_differ_in_every_covered_pixel_give_one_tile(pitch_px, x, y, first_square):
    plain, twin = noise(1, 400), noise(2, 400)
    twin.paste(plain.crop(first_square), first_square)
    exif = Image.Exif()
    exif[0x010E] = "The key is under the altar"
    disguised = saved(twin, exif=exif, save_all=True, append_images=[noise(3, 400)])
    tile = first_tile(saved(plain), pitch_px, x, y, revealed=1)
    assert tile == first_tile(disguised, pitch_px, x, y, revealed=1)
    assert tile != first_tile(saved(noise(2, 400)), pitch_px, x, y, revealed=1)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_each_square_is_where_the_gm_sees_it(kind):
    picture = saved(painted((30, 40), RED, (GREEN, (0, 30, 10, 40))), kind)
    assert corners(picture, x=-10, y=20) == [CLEAR, RED, CLEAR, GREEN]


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = saved(painted((20, 20), RED, (BLUE, (0, 0, 10, 10))), "JPEG", exif=exif)
    assert corners(picture) == [RED, BLUE, RED, RED]


def test_a_palette_keeps_its_transparency():
    picture = painted((20, 20), RED, (BLUE, (0, 0, 10, 10))).quantize(2)
    gif = saved(picture, "GIF", transparency=picture.getpixel((0, 0)))
    assert corners(gif) == [CLEAR, RED, RED, RED]


def test_sixteen_bits_of_grey_are_not_all_white():
    tile = opened(first_tile(saved(Image.new("I;16", (20, 20), 0x4000))))
    assert tile.getpixel((5, 5))[0] == pytest.approx(0x40, abs=3)


def test_a_grid_that_misses_the_picture_is_clear():
    assert corners(saved(painted((20, 20), RED)), x=500) == [CLEAR] * 4


def test_a_damaged_picture_is_unreadable():
    assert Raster(saved(noise(1, 50))[:200], Layout(HANDLE, 10, 0, 0, 2, 2)).is_unreadable
