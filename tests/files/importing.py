"""Small files of our own in each format, and ways to read them."""

from functools import cache
from pathlib import Path

import pytest

from fightlog.files.bestiary import imported, read_bestiary
from fightlog.files.documents import Document
from fightlog_schemas.refusals import Refusal

FILES = Path(__file__).parent / "files"

read_sample = cache(read_bestiary)
"""Many tests want the same outside bestiary, which takes seconds to read and never changes."""


def read(content, name="file", **settings):
    content = content.encode() if isinstance(content, str) else content
    return imported(Document(name, content), **settings)


def ours(name):
    return read((FILES / name).read_bytes(), name)


def creatures(result):
    return [listing.creature for listing in result.listings]


def refusal(content, name="file", **settings):
    with pytest.raises(Refusal) as refused:
        read(content, name, **settings)
    assert refused.value.message.startswith(name)
    return refused.value.message
