"""A log as it is saved: JSON Lines, one stored commit a line.

What a fight needs beside its commits goes under one more key of the last line, `attached`. So
every line is still a commit, and every `previous` is still the hash of the line before.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from fightlog_schemas.base import Name, PictureId
from fightlog_schemas.refusals import Refusal

PICTURE_KINDS = {"picture": "map picture", "portrait": "portrait"}
"""Every key under which an event names a picture, and what people call such a one."""

_PICTURE = re.compile(rb'"(%b)":"([0-9a-f]{64})"' % "|".join(PICTURE_KINDS).encode())
_ATTACHED = b',"attached":'


class Attached(Struct, frozen=True, omit_defaults=True):
    """How its table listed the fight, where the commits do not say, and its pictures."""

    title: Name | None = None
    draft: bool = False
    keep_party: bool = False
    pictures: dict[PictureId, bytes] = {}


def attach(commits: Sequence[bytes], attached: Attached) -> list[bytes]:
    """The lines of a file. With nothing to attach, they are the commits as they were stored."""
    if attached == Attached():
        return list(commits)
    return [*commits[:-1], b"".join((commits[-1][:-1], _ATTACHED, encode(attached), b"}"))]


class LogReader:
    """Gives the commits in a file's lines, as they were stored. After that it has `attached`.

    What an editor adds around the lines is no part of the commits, or of their hashes.
    """

    def __init__(self, lines: Iterable[bytes]) -> None:
        self.attached = Attached()
        self._lines = lines

    def __iter__(self) -> Iterator[bytes]:
        for line in self._lines:
            if stored := line.removeprefix(b"\xef\xbb\xbf").strip():
                yield self._detach(stored) if stored.endswith(b"}}") else stored

    def _detach(self, line: bytes) -> bytes:
        commit, found, rest = line[:-1].rpartition(_ATTACHED)
        if not found:
            return line
        try:
            self.attached = decode(rest, type=Attached)
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(
                "malformed", f"What is attached to the log is damaged: {error}."
            ) from None
        for name, picture in self.attached.pictures.items():
            if sha256(picture).hexdigest() != name:
                raise Refusal("malformed", f"The log's picture {name} is damaged.")
        return commit + b"}"


def pictures_named(commits: Iterable[bytes]) -> dict[str, str]:
    """The id and kind of every picture that a log ever names, though it was replaced or undone."""
    found = (match for stored in commits for match in _PICTURE.findall(stored))
    return {name.decode(): PICTURE_KINDS[key.decode()] for key, name in found}


def opening_title(first_commit: bytes) -> str:
    events: list[dict[str, Any]] = decode(first_commit)["events"]
    return next((event["title"] for event in events if event["type"] == "opened"), "")
