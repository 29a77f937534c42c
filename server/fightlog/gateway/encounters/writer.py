"""Appending to a stream that other nodes write too, and reading what they have appended.

Whoever folds the stream calls its writer, and is never called back. A command goes like this:

    async with writer.writing(key) as write:
        while write.may_try():
            async with write.attempt(head):
                ...  # Decide, `await write.append(entries)`, show, and return.
            await catch_up()  # Another node wrote first, or the command was stored already.
        return write.duplicate_seq
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from typing import Any

from fightlog.core.chain import digest
from fightlog.gateway.clock import now_s
from fightlog.gateway.cluster.fairness import MOST_LOSSES, WriteFairness
from fightlog.gateway.logs import failures_refused, log
from fightlog.store import EMPTY, Conflict, Duplicate, Entry, Head, Store, StoreError, Uncertain
from fightlog.store.followers import stop
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal

RACING_S = 10.0
"""How long a command may go on losing to a busier node."""
MOST_TRIES = 4
"""How often an append may fail with nothing new in the store to explain it."""
READ_COMMITS = 500
RETRY_S = 1.0


def command_key(by: Actor | None, request_id: str | None) -> str | None:
    """Ids are each seat's own. The host has no seat, and no seat has an empty name."""
    return f"{by.seat if by else ''}/{request_id}" if request_id else None


def in_doubt(error: StoreError) -> Refusal:
    return Refusal("unknown", f"{error} Send the same command again.")


class StreamWriter:
    """The stream's fold moves only under `lock`, and only to what the store holds.

    If the store then loses some of that, the fold `is_ahead` and of no further use. Nor is
    one that `is_broken`: one of its tasks has failed, as on a commit from a later release.
    """

    def __init__(self, store: Store, stream: str) -> None:
        self.store = store
        self.stream = stream
        self.lock = asyncio.Lock()
        self.fairness = WriteFairness(store, stream)
        self.is_ahead = False
        self.is_broken = False
        self.closed: Refusal | None = None
        self.appending_seq = 0
        """The last commit that this node is appending, which is no news to its follower."""
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def writing(self, key: str | None = None) -> AsyncIterator["Write"]:
        async with self.lock:
            write = Write(self, key)
            try:
                yield write
            except StoreError as error:
                if write.may_be_stored:
                    raise in_doubt(error) from error
                raise

    async def read_after(self, head: Head, most: int = READ_COMMITS) -> AsyncIterator[list[bytes]]:
        """In batches. The head is read again with each, to see that the store still has it."""
        while True:
            overlap = min(head.seq, 1)
            stored = await self.store.read(self.stream, head.seq - overlap, most + overlap)
            if overlap and (not stored or digest(stored.pop(0)) != head.hash):
                self.is_ahead = True
                raise StoreError("The store has lost commits, and the table is being read again.")
            if stored:
                self.fairness.is_owed = False
                yield stored
            if len(stored) < most:
                return
            head = Head(head.seq + most, digest(stored[-1]))

    def start(self, *tasks: Coroutine[Any, Any, None]) -> None:
        """Run these until the writer is closed."""
        for work in tasks:
            self._tasks.append(task := asyncio.create_task(work))
            task.add_done_callback(self._ended)

    async def close(self, why: Refusal | None = None) -> None:
        # Under the lock, no task is cancelled between storing a commit and showing it.
        async with self.lock:
            self.closed = why or Refusal("stale", "The table has moved on to another encounter.")
            await asyncio.gather(*map(stop, self._tasks))

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log.error("cannot follow", stream=self.stream, exc_info=error)
            self.is_broken = True


class Write:
    """The attempts to store one command. One with a `key` is stored at most once."""

    def __init__(self, writer: StreamWriter, key: str | None) -> None:
        self.duplicate_seq = 0
        self.may_be_stored = False
        self._writer = writer
        self._key = key
        self._head = EMPTY
        self._losses = 0
        self._tries_at_head = 0
        self._deadline_s = now_s() + RACING_S

    def may_try(self) -> bool:
        """False once the command is found to have been stored before, at `duplicate_seq`."""
        if self.duplicate_seq:
            return False
        if self._tries_at_head >= MOST_TRIES or now_s() >= self._deadline_s:
            raise StoreError("The store would not take the command.")
        return True

    @asynccontextmanager
    async def attempt(self, head: Head) -> AsyncIterator[None]:
        """A block that loses a race, or repeats a stored command, ends early with no error."""
        self._tries_at_head = self._tries_at_head + 1 if head == self._head else 1
        self._head = head
        try:
            try:
                yield
            except Refusal:
                await self._check_refusal()
                raise
        except Duplicate as duplicate:
            self.duplicate_seq, self.may_be_stored = duplicate.seq, True
        except (Conflict, Uncertain) as failure:
            self.may_be_stored |= isinstance(failure, Uncertain)
            self._losses += 1
            if self._losses >= MOST_LOSSES:
                await self._writer.fairness.ask()
        finally:
            self._writer.appending_seq = 0

    async def append(self, entries: Sequence[Entry]) -> None:
        self.require_open()
        self._writer.appending_seq = entries[-1].seq
        await self._writer.store.append(self._writer.stream, self._head, entries)

    def require_open(self) -> None:
        if self._writer.closed:
            raise self._writer.closed

    async def require_new(self) -> None:
        """Ends the attempt if the command has been stored before."""
        if self._key and (seq := await self._writer.store.find(self._writer.stream, self._key)):
            raise Duplicate(seq)

    async def _check_refusal(self) -> None:
        await self.require_new()
        # The sender may have seen a commit by way of another node before we did.
        store, stream = self._writer.store, self._writer.stream
        if not self._losses and await store.read(stream, self._head.seq, 1):
            raise Conflict


async def follow(
    writer: StreamWriter, head: Callable[[], Head], catch_up: Callable[[], Awaitable[None]]
) -> None:
    """The task that calls `catch_up` whenever another node has appended to the stream."""
    is_behind = False
    while not writer.is_ahead:
        try:
            with failures_refused(stream=writer.stream):
                if not is_behind:
                    await writer.store.wait(
                        writer.stream, lambda: writer.appending_seq or head().seq
                    )
                is_behind = True
                async with writer.lock:
                    await catch_up()
                is_behind = False
        except Refusal as refusal:
            if refusal.reason != "unavailable":
                raise
            await asyncio.sleep(RETRY_S)
