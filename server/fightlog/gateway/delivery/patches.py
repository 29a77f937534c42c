"""Turning one commit's views into frames, with no work done twice."""

from collections.abc import Iterable
from typing import cast

from msgspec import Raw, Struct
from msgspec.json import encode

from fightlog.core.patches import Shared, diff
from fightlog.gateway.sockets.connection import framed
from fightlog_schemas.cues import Walk
from fightlog_schemas.frames import Cursor, Patch
from fightlog_schemas.views import Line, View


def as_lines(encoded: Iterable[Raw]) -> tuple[Line, ...]:
    """For a frame that will only be sent."""
    return cast(tuple[Line, ...], tuple(encoded))


class Update(Struct, frozen=True):
    """What one seat is to be shown. `frame` is the patch that leads there from its last view."""

    cursor: Cursor
    view: View
    lines: list[Raw]
    walks: tuple[Walk, ...]
    frame: bytes


class PatchEncoder:
    """Compares each shared part once, encodes each line once, and frames each patch once."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._shared: Shared = {}
        self._lines: dict[int, tuple[Line, Raw]] = {}
        self._frames: list[tuple[Patch, bytes]] = []

    def update(
        self, was: View, view: View, lines: list[Line], walks: tuple[Walk, ...] = ()
    ) -> Update:
        encoded = [(self._lines.get(id(one)) or self._encode(one))[1] for one in lines]
        operations = diff(was, view, self._shared)
        patch = Patch(was.seq, self._cursor, operations, as_lines(encoded), walks)
        frame = next((frame for earlier, frame in self._frames if earlier == patch), None)
        if frame is None:
            self._frames.append((patch, frame := framed(encode(patch))))
        return Update(self._cursor, view, encoded, walks, frame)

    def _encode(self, line: Line) -> tuple[Line, Raw]:
        """Holding the line keeps its id from being used again."""
        return self._lines.setdefault(id(line), (line, Raw(encode(line))))
