"""Pictures of any size, for tests that care only for bytes."""

from io import BytesIO
from random import Random

from PIL import Image


def padded_picture(size_bytes):
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "GIF")
    return file.getvalue() + Random(1).randbytes(size_bytes - file.tell())
