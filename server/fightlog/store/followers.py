"""Everyone who is waiting for a stream to grow, served by one task."""

import asyncio
from collections.abc import Awaitable, Callable, KeysView, Mapping
from contextlib import suppress

from fightlog.store.contract import Unavailable
from fightlog.store.group_commit import closed

SWEEP_S = 2.0
"""How often every followed stream is measured, in case news of a commit went astray."""


async def stop(task: asyncio.Task[None]) -> None:
    # Before Python 3.12 `wait_for`, which redis-py uses, can swallow a cancellation.
    while task.cancel():
        await asyncio.wait([task], timeout=0.1)


class Followers:
    """No head is remembered here: a waiter is released only by a fresh word from the store."""

    def __init__(self, measure: Callable[[list[str]], Awaitable[Mapping[str, int]]]) -> None:
        self._measure = measure
        self._waiting: dict[str, dict[asyncio.Event, Callable[[], int]]] = {}
        self._doubtful: set[str] = set()
        self._doubted = asyncio.Event()
        self._closed = False
        self._tasks = [asyncio.create_task(self._look()), asyncio.create_task(self._sweep())]

    @property
    def streams(self) -> KeysView[str]:
        """Those followed now, or since the last sweep: a follower usually comes straight back."""
        return self._waiting.keys()

    async def wait(self, stream: str, known: Callable[[], int]) -> None:
        stream.encode()  # A name that cannot be sent must fail here, not in the shared task.
        if not self._closed:
            released = asyncio.Event()
            waiters = self._waiting.setdefault(stream, {})
            waiters[released] = known
            self.doubt(stream)
            try:
                await released.wait()
            finally:
                del waiters[released]
        if self._closed:
            raise closed()

    def reached(self, stream: str, seq: int) -> None:
        """The stream certainly has the commit `seq`."""
        for released, known in self._waiting.get(stream, {}).items():
            if known() < seq:
                released.set()

    def rumour(self, stream: str, seq: int) -> None:
        """The stream is said to have the commit `seq`."""
        if any(known() < seq for known in self._waiting.get(stream, {}).values()):
            self.doubt(stream)

    def doubt(self, stream: str) -> None:
        """The stream may have grown."""
        self._doubtful.add(stream)
        self._doubted.set()

    def rouse(self) -> None:
        """Release everyone, to see for themselves whether their streams are as they left them."""
        for waiters in self._waiting.values():
            for released in waiters:
                released.set()

    async def close(self) -> None:
        self._closed = True
        self.rouse()
        for task in self._tasks:
            await stop(task)

    async def _look(self) -> None:
        while await self._doubted.wait():
            streams = list(self._doubtful)
            self._doubtful.clear()
            self._doubted.clear()
            with suppress(Unavailable):  # The next sweep asks again.
                for stream, seq in (await self._measure(streams)).items():
                    self.reached(stream, seq)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_S)
            self._waiting = {
                stream: waiters for stream, waiters in self._waiting.items() if waiters
            }
            for stream in self._waiting:
                self.doubt(stream)
