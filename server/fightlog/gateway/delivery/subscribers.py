"""The sockets of one seat. They hold the same view, so they are sent the same bytes."""

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.json import encode

from fightlog.core.patches import diff
from fightlog.gateway.delivery.patches import Update, in_print, printed_bytes
from fightlog.gateway.delivery.priority import RightOfWay
from fightlog.gateway.sockets.connection import Wire, framed
from fightlog.scene.lines.build import LATEST_BYTES, LATEST_LINES
from fightlog.scene.views.view import ViewBuilder
from fightlog_schemas import frames
from fightlog_schemas.frames import Cursor, Patch
from fightlog_schemas.views import Line, View

HANDFUL = 24
"""How many sockets are written to before the players' commands get another turn."""


class Stragglers(Struct):
    """Sockets that still hold `view`. With one update to come, its patch is theirs as it is."""

    wires: set[Wire]
    cursor: Cursor
    view: View
    owed: list[Update]


class Audience:
    """A few are told at once. A crowd is told in the background, of all that it has missed."""

    def __init__(
        self,
        viewer: ViewBuilder,
        cursor: Cursor,
        view: View,
        lines: Iterable[Line],
        way: RightOfWay,
    ) -> None:
        self.viewer = viewer
        self.cursor = cursor
        self.view = view
        self.wires: set[Wire] = set()
        self._lines: deque[Line] = deque()
        self._lines_bytes = 0
        self._keep(in_print(lines))
        self._way = way
        self._snapshot: bytes | None = None
        self._current: set[Wire] = set()
        self._stragglers: deque[Stragglers] = deque()
        self._in_hand: Stragglers | None = None
        self._crier: asyncio.Task[None] | None = None

    @property
    def snapshot(self) -> bytes:
        if self._snapshot is None:
            self._snapshot = encode(frames.Snapshot(self.cursor, self.view, tuple(self._lines)))
        return self._snapshot

    def add(self, wire: Wire) -> None:
        self.wires.add(wire)
        self._current.add(wire)

    def remove(self, wire: Wire) -> Cursor:
        """Returns how far it has been told."""
        self.wires.discard(wire)
        self._current.discard(wire)
        told = self.cursor
        for group in (*self._stragglers, self._in_hand):
            if group and wire in group.wires:
                group.wires.remove(wire)
                told = group.cursor
        return told

    def show(self, update: Update) -> None:
        if len(self.wires) <= HANDFUL and not self._crier:
            for wire in self.wires:
                wire.write(update.frame)
        else:
            if self._current:
                self._stragglers.append(Stragglers(self._current, self.cursor, self.view, []))
                self._current = set()
            for group in self._stragglers:
                group.owed.append(update)
            self._crier = self._crier or asyncio.create_task(self._cry())
        self.cursor, self.view, self._snapshot = update.cursor, update.view, None
        self._keep(update.lines)

    def _keep(self, printed: Sequence[Line]) -> None:
        """The same lines as `latest_lines` would give."""
        lines = self._lines
        lines += printed
        self._lines_bytes += sum(map(printed_bytes, printed))
        while len(lines) > LATEST_LINES or (self._lines_bytes > LATEST_BYTES and len(lines) > 1):
            self._lines_bytes -= printed_bytes(lines.popleft())

    async def _cry(self) -> None:
        while self._stragglers:
            group = self._in_hand = self._stragglers.popleft()
            frame, wires = group.owed[0].frame, group.wires
            if len(group.owed) > 1:
                lines = tuple(line for update in group.owed for line in update.lines)
                operations = diff(group.view, self.view)
                frame = framed(encode(Patch(group.view.seq, self.cursor, operations, lines)))
            # They count as current already, so that what happens meanwhile is owed from here.
            self._current |= wires
            while wires:
                for _ in range(min(HANDFUL, len(wires))):
                    wires.pop().write(frame)
                await self._way.give()
        self._crier = self._in_hand = None
