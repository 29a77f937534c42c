"""Pictures for maps, and what tiles of them add up to."""

from io import BytesIO

from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def painted(size, ground, *patches):
    """Each patch is a colour, and its left, top, right and bottom."""
    image = Image.new("RGB", size, ground[:3])
    for colour, box in patches:
        image.paste(colour[:3], box)
    return image


def opened(picture):
    return Image.open(BytesIO(picture)).convert("RGBA")


def colour_at(image, point):
    """The nearest pure colour, since tiles are compressed."""
    pixel = tuple(255 * (level > 127) for level in image.getpixel(tuple(map(int, point))))
    return pixel if pixel[3] else CLEAR
