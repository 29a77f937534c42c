"""Letting go of a long log's early chapters, which the store gives back when they are wanted."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from fightlog.core.history import History
from fightlog.gateway.encounters.checkpoints import CHAPTER_COMMITS
from fightlog.scene.state import AnyFight

TRIM_S = 30.0
"""The least time between two trims, so that whoever is looking back has time to look."""

Compute = Callable[[Callable[[], None]], Awaitable[None]]


class LogCache:
    """It keeps the latest chapters that fit in `most_bytes`, and always the one in progress."""

    def __init__(self, history: History[AnyFight], most_bytes: int, compute: Compute) -> None:
        self._history = history
        self._most_bytes = most_bytes
        self._compute = compute
        self._readers = 0
        self._trimming: asyncio.Task[None] | None = None
        self._is_due = False

    @contextmanager
    def whole(self) -> Iterator[None]:
        """Nothing is let go of meanwhile. It is for work that cannot be started again."""
        self._readers += 1
        try:
            yield
        finally:
            self._readers -= 1
            self.trim_later()

    def trim_later(self, _: object = None) -> None:
        if not self._is_due and self._history.head.usage.total_bytes > self._most_bytes:
            self._is_due = True
            asyncio.get_running_loop().call_later(TRIM_S, self._start_trimming)

    def _start_trimming(self) -> None:
        self._is_due = False
        self._trimming = asyncio.ensure_future(self._compute(self._trim))

    def _trim(self) -> None:
        if self._readers:
            return
        stored = self._history.stored
        kept_after = (len(stored) - 1) // CHAPTER_COMMITS * CHAPTER_COMMITS
        room_bytes = self._most_bytes - sum(map(len, stored[kept_after:]))
        while kept_after:
            room_bytes -= sum(map(len, stored[kept_after - CHAPTER_COMMITS : kept_after]))
            if room_bytes < 0:
                self._history.forget(kept_after)
                return
            kept_after -= CHAPTER_COMMITS
