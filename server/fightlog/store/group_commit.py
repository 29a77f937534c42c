"""Group commit: the appends that arrive during one write all go into the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from fightlog.store.contract import Entry, Head, Unavailable

LARGEST_GROUP = 256

Outcome = Exception | None
"""Why one append of a group was not stored, or nothing if it was."""

A = TypeVar("A")


def check_numbering(head: Head, entries: Sequence[Entry]) -> None:
    """Catch a writer's bug before it is stored for ever."""
    if any(entry.seq != seq for seq, entry in enumerate(entries, head.seq + 1)):
        raise ValueError(f"entries must be numbered from {head.seq + 1}, with no gaps")
    keys = [entry.command_key for entry in entries if entry.command_key is not None]
    if len(set(keys)) < len(keys):
        raise ValueError("two entries share a command key")


def closed() -> Unavailable:
    return Unavailable("The store is closed.")


class GroupCommit(Generic[A]):
    """Writes one group at a time, in a task of its own so that no writer can cancel it."""

    def __init__(self, write: Callable[[list[A]], Awaitable[Sequence[Outcome]]]) -> None:
        self._write = write
        self._queue: deque[tuple[A, asyncio.Future[Outcome]]] = deque()
        self._writer: asyncio.Task[None] | None = None
        self._closed = False

    async def submit(self, append: A) -> None:
        if self._closed:
            raise closed()
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._queue.append((append, answer))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        if failure := await answer:
            raise failure

    async def close(self) -> None:
        self._closed = True
        if self._writer:
            await asyncio.wait([self._writer])

    async def _drain(self) -> None:
        while self._queue:
            group = [self._queue.popleft() for _ in range(min(len(self._queue), LARGEST_GROUP))]
            try:
                outcomes = await self._write([append for append, _ in group])
            except Exception as bug:
                outcomes = [bug] * len(group)
            for (_, answer), outcome in zip(group, outcomes, strict=True):
                if not answer.cancelled():
                    answer.set_result(outcome)
