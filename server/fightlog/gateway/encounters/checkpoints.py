"""Reopening a long log at its last chapter, and reading the earlier ones as they are wanted.

A chapter starts with a checkpoint in the store. Those are only a cache: without one that fits the
log, the fold starts further back.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from fightlog.core.chain import digest
from fightlog.core.history import History, Unread
from fightlog.core.snapshot import Snapshot
from fightlog.gateway.encounters.checkpoint_codec import Seal
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.threads import WorkQueue
from fightlog.scene.state import AnyFight
from fightlog.store import Store, StoreError
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")

CHAPTER_COMMITS = 256


def checkpoint_keys(stream: str) -> str:
    return f"checkpoint/{stream}/"


class Chapters:
    def __init__(self, store: Store, stream: str, history: History[AnyFight], seal: Seal) -> None:
        self._store = store
        self._stream = stream
        self._history = history
        self._seal = seal
        self._kept_seq = 0
        self._due = asyncio.Event()
        self._reading = asyncio.Lock()
        self._queue = WorkQueue()

    async def open_at_the_last(self) -> None:
        if (snapshot := await self._checkpoint("last")) is not None:
            stored = await self._store.read(self._stream, snapshot.seq - 1, 1)
            if [*map(digest, stored)] == [snapshot.hash]:
                self._history.resume(snapshot)
                self._kept_seq = snapshot.seq
                await self.read(snapshot.seq)  # Whoever joins is told what has just happened.

    async def compute(self, work: Callable[[], T]) -> T:
        """`work` is done again after each chapter that it turns out to need."""
        while True:
            try:
                return await self._queue.run(work)
            except Unread as unread:
                await self.read(unread.seq)

    async def read_all(self) -> None:
        for first in range(1, self._history.head.seq, CHAPTER_COMMITS):
            await self.read(first)

    async def read(self, seq: int) -> None:
        """The chapter that holds this commit: once, however many ask for it at a time."""
        async with self._reading:
            if not self._history.stored[seq - 1]:
                await self._fill((seq - 1) // CHAPTER_COMMITS * CHAPTER_COMMITS)

    def hear(self, _: object) -> None:
        if self._history.head.seq >= self._kept_seq + CHAPTER_COMMITS:
            self._due.set()

    async def keep(self) -> None:
        """Store a checkpoint for each chapter that ends. One that fails is passed over."""
        while True:
            while (seq := self._kept_seq + CHAPTER_COMMITS) <= self._history.head.seq:
                self._kept_seq = seq
                with suppress(Refusal), failures_refused(stream=self._stream):
                    sealed = await self.compute(partial(self._sealed, seq))
                    await self._store.keep(self._key(seq), sealed)
                    if seq + CHAPTER_COMMITS > self._history.head.seq:
                        await self._store.keep(self._key("last"), sealed)
            self._due.clear()
            await self._due.wait()

    async def _fill(self, after: int) -> None:
        before = min(after, 1)  # The commit that the checkpoint must match.
        stored = await self._store.read(self._stream, after - before, CHAPTER_COMMITS + before)
        if len(stored) < CHAPTER_COMMITS + before:
            raise StoreError("The store no longer has that part of the log.")
        snapshot = await self._checkpoint(after) if after else None
        fits = snapshot is not None and snapshot.hash == digest(stored[0])
        checkpoint = snapshot if fits else None
        await self._queue.run(partial(self._history.fill, after, stored[before:], checkpoint))

    def _sealed(self, seq: int) -> bytes:
        return self._seal.close(self._history.at(seq))

    async def _checkpoint(self, name: int | str) -> Snapshot[AnyFight] | None:
        sealed = await self._store.fetch(self._key(name))
        return await self._queue.run(partial(self._seal.open, sealed))

    def _key(self, name: int | str) -> str:
        return f"{checkpoint_keys(self._stream)}{name}"
