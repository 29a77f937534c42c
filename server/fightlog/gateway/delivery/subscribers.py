"""The sockets of one seat. They hold the same view, so they are sent the same bytes."""

from asyncio import Task, create_task, sleep
from collections import deque
from collections.abc import Iterable, Sequence

from msgspec import Raw, Struct
from msgspec.json import encode

from fightlog.core.patches import diff
from fightlog.gateway.delivery.patches import Update, as_lines
from fightlog.gateway.sockets.connection import Connection, framed
from fightlog.scene.lines.build import LATEST_BYTES, LATEST_LINES
from fightlog_schemas.base import Actor
from fightlog_schemas.frames import Cursor, Patch, Snapshot
from fightlog_schemas.views import Line, View

BATCH_SOCKETS = 24
"""How many sockets are written to before the players' commands get another turn."""
YIELD_S = 0.002


class PlayerPriority:
    """Players before spectators, across all the tables of a node.

    A command holds it, in a `with`, from when it is read until it has been shown.
    It takes many turns of the event loop, and would wait on spectators in each of them.
    """

    def __init__(self) -> None:
        self._commands = 0

    def __enter__(self) -> None:
        self._commands += 1

    def __exit__(self, *_: object) -> None:
        self._commands -= 1

    async def give_way(self) -> None:
        """Never for long, so that a node which is always busy still serves its spectators."""
        await sleep(YIELD_S if self._commands else 0)


class Backlog(Struct):
    """Sockets that still hold `view`. With one update to come, its patch is theirs as it is."""

    connections: set[Connection]
    cursor: Cursor
    view: View
    owed: list[Update]


class RecentStory:
    """The lines that `latest_lines` would give, encoded, and the snapshot that carries them."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines, self._bytes, self._snapshot = deque[Raw](), 0, b""
        self.add([Raw(encode(line)) for line in lines])

    def add(self, encoded: Sequence[Raw]) -> None:
        """Call it for every update, be that with no lines."""
        self._lines += encoded
        self._bytes, self._snapshot = self._bytes + sum(map(len, encoded)), b""
        while len(self._lines) > (LATEST_LINES if self._bytes <= LATEST_BYTES else 1):
            self._bytes -= len(self._lines.popleft())

    def snapshot(self, cursor: Cursor, view: View) -> bytes:
        self._snapshot = self._snapshot or encode(Snapshot(cursor, view, as_lines(self._lines)))
        return self._snapshot


class SeatSubscribers:
    """A few are sent each patch at once. Many are sent all that they lack, in the background."""

    def __init__(self, actor: Actor, cursor: Cursor, view: View, priority: PlayerPriority) -> None:
        self.actor = actor
        self.cursor = cursor
        self.view = view
        self.connections: set[Connection] = set()
        self.story: RecentStory | None = None
        """Kept only once a second socket has joined, since a crowd may follow."""
        self._priority = priority
        self._current: set[Connection] = set()
        self._backlogs: deque[Backlog] = deque()
        self._sending: Backlog | None = None
        self._draining: Task[None] | None = None

    def add(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._current.add(connection)

    def remove(self, connection: Connection) -> Cursor:
        """Returns the cursor that it was last sent."""
        self.connections.discard(connection)
        self._current.discard(connection)
        cursor = self.cursor
        for group in (*self._backlogs, self._sending):
            if group and connection in group.connections:
                group.connections.remove(connection)
                cursor = group.cursor
        return cursor

    def show(self, update: Update) -> None:
        if len(self.connections) <= BATCH_SOCKETS and not self._draining:
            for connection in self.connections:
                connection.send_raw(update.frame)
        else:
            if self._current:
                self._backlogs.append(Backlog(self._current, self.cursor, self.view, []))
                self._current = set()
            for group in self._backlogs:
                group.owed.append(update)
            self._draining = self._draining or create_task(self._drain_backlog())
        self.cursor, self.view = update.cursor, update.view
        if self.story:
            self.story.add(update.lines)

    async def _drain_backlog(self) -> None:
        while self._backlogs:
            group = self._sending = self._backlogs.popleft()
            frame, connections = group.owed[0].frame, group.connections
            if len(group.owed) > 1:
                lines = as_lines(line for update in group.owed for line in update.lines)
                operations = diff(group.view, self.view)
                walks = tuple(walk for update in group.owed for walk in update.walks)
                patch = Patch(group.view.seq, self.cursor, operations, lines, walks)
                frame = framed(encode(patch))
            # They count as current already, so that what happens meanwhile is owed from here.
            self._current |= connections
            while connections:
                for _ in range(min(BATCH_SOCKETS, len(connections))):
                    connections.pop().send_raw(frame)
                await self._priority.give_way()
        self._draining = self._sending = None
