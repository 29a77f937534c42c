"""Keeping only part of a long log in memory: reopening it at its end, loading and trimming.

A log is cut into segments, and each starts with a checkpoint in the store. Those are only a cache:
without one that fits the log, the fold starts further back.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from fightlog.core.chain import digest
from fightlog.core.history import History
from fightlog.core.snapshot import Snapshot
from fightlog.gateway.context import ServerContext
from fightlog.gateway.encounters.checkpoint_codec import CheckpointCodec
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.threads import WorkQueue
from fightlog.scene.state import AnyFight
from fightlog.store import StoreError
from fightlog_schemas.refusals import Refusal

SEGMENT_COMMITS = 256
TRIM_S = 30.0
"""The least time between two trims, so that whoever is looking back has time to look."""


def checkpoint_keys(stream: str) -> str:
    return f"checkpoint/{stream}/"


class CheckpointStore:
    """It keeps the latest segments that fit in its share of memory, and always the last."""

    def __init__(
        self,
        context: ServerContext,
        stream: str,
        history: History[AnyFight],
        codec: CheckpointCodec,
        queue: WorkQueue,
        on_trim: Callable[[], None],
    ) -> None:
        self._store = context.store
        context.open_logs.add(self)
        self._context = context
        self._on_trim = on_trim
        self._stream = stream
        self._history = history
        self._codec = codec
        self._queue = queue
        self._saved_seq = 0
        self._save_due = asyncio.Event()
        self._loading = asyncio.Lock()
        self._readers = 0
        self._trim_timer: asyncio.TimerHandle | None = None
        self._trimming: asyncio.Task[None] | None = None

    async def resume_from_last(self) -> None:
        if (snapshot := await self._fetch("last")) is not None:
            stored = await self._store.read(self._stream, snapshot.seq - 1, 1)
            if [*map(digest, stored)] == [snapshot.hash]:
                self._history.resume(snapshot)
                self._saved_seq = snapshot.seq

    @asynccontextmanager
    async def history_loaded(self, spans: Iterable[range]) -> AsyncIterator[None]:
        """Within the block, the commits of each span can be replayed. No trim takes them away."""
        self._readers += 1
        try:
            for span in spans if self._history.is_partial else ():
                await self._load(span)
            yield
        finally:
            self._readers -= 1
            self._trim_later()

    def on_commits(self, _: object) -> None:
        if self._history.head.seq >= self._saved_seq + SEGMENT_COMMITS:
            self._save_due.set()
        self._trim_later()

    async def run(self) -> None:
        """Store a checkpoint for each segment that ends. One that fails is passed over."""
        while True:
            while (seq := self._saved_seq + SEGMENT_COMMITS) <= self._history.head.seq:
                self._saved_seq = seq
                with suppress(Refusal), failures_refused(stream=self._stream):
                    async with self.history_loaded([range(seq, seq + 1)]):
                        encoded = await self._queue.run(partial(self._encode, seq))
                    await self._store.keep(self._key(seq), encoded)
                    if seq + SEGMENT_COMMITS > self._history.head.seq:
                        await self._store.keep(self._key("last"), encoded)
            self._save_due.clear()
            await self._save_due.wait()

    async def _load(self, span: range) -> None:
        """The span itself first, and then whatever the fold of it reaches back to."""
        first, last = max(span.start, 1), min(span.stop - 1, self._history.head.seq)
        for after in range(_segment_start(first), last, SEGMENT_COMMITS):
            await self._load_segment(after)
        while seq := await self._queue.run(partial(self._history.missing_for, first, last)):
            await self._load_segment(_segment_start(seq))

    async def _load_segment(self, after: int) -> None:
        """Once, however many ask for it at a time."""
        async with self._loading:
            if self._history.stored[after]:
                return
            overlap = min(after, 1)  # The commit that the checkpoint must match.
            wanted = SEGMENT_COMMITS + overlap
            stored = await self._store.read(self._stream, after - overlap, wanted)
            if len(stored) < wanted:
                raise StoreError("The store no longer has that part of the log.")
            snapshot = await self._fetch(after) if after else None
            checkpoint = snapshot if snapshot and snapshot.hash == digest(stored[0]) else None
            async with self._queue.lock:
                self._history.fill(after, stored[overlap:], checkpoint)

    def _trim_later(self) -> None:
        def start() -> None:
            self._trim_timer, self._trimming = None, asyncio.create_task(self._trim())

        is_long = self._history.head.usage.total_bytes > self._context.log_share_bytes
        if is_long and not self._trim_timer:
            self._trim_timer = asyncio.get_running_loop().call_later(TRIM_S, start)

    async def _trim(self) -> None:
        """On the event loop and between jobs, so that no reader can start halfway through it."""
        async with self._queue.lock:
            stored = self._history.stored
            kept_after = _segment_start(len(stored))
            spare_bytes = self._context.log_share_bytes - sum(map(len, stored[kept_after:]))
            while kept_after and not self._readers:
                spare_bytes -= sum(map(len, stored[kept_after - SEGMENT_COMMITS : kept_after]))
                if spare_bytes < 0:
                    self._history.forget(kept_after)
                    self._on_trim()
                    return
                kept_after -= SEGMENT_COMMITS

    def _encode(self, seq: int) -> bytes:
        return self._codec.encode(self._history.at(seq))

    async def _fetch(self, name: int | str) -> Snapshot[AnyFight] | None:
        encoded = await self._store.fetch(self._key(name))
        return await self._queue.run(partial(self._codec.decode, encoded)) if encoded else None

    def _key(self, name: int | str) -> str:
        return f"{checkpoint_keys(self._stream)}{name}"


def _segment_start(seq: int) -> int:
    """The last commit before the segment that holds this one."""
    return (seq - 1) // SEGMENT_COMMITS * SEGMENT_COMMITS
