"""Everyone who is waiting for a stream to grow, served by one task."""

import asyncio
from collections.abc import Awaitable, Callable, KeysView, Mapping
from contextlib import suppress

from fightlog.store.contract import Unavailable
from fightlog.store.group_commit import closed

SWEEP_S = 2.0
"""How often every followed stream is checked, in case an announcement was lost."""


async def stop(task: asyncio.Task[None]) -> None:
    # Before Python 3.12 `wait_for`, which redis-py uses, can swallow a cancellation.
    while task.cancel():
        await asyncio.wait([task], timeout=0.1)


class Followers:
    """No head is remembered here: a waiter is released only by a fresh answer from the store."""

    def __init__(self, read_heads: Callable[[list[str]], Awaitable[Mapping[str, int]]]) -> None:
        self._read_heads = read_heads
        self._waiting: dict[str, dict[asyncio.Event, Callable[[], int]]] = {}
        self._to_check: set[str] = set()
        self._check_wanted = asyncio.Event()
        self._closed = False
        self._tasks = [asyncio.create_task(self._check()), asyncio.create_task(self._sweep())]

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
            self.recheck(stream)
            try:
                await released.wait()
            finally:
                del waiters[released]
        if self._closed:
            raise closed()

    def stored_up_to(self, stream: str, seq: int) -> None:
        """The stream certainly has the commit `seq`."""
        for released, known in self._waiting.get(stream, {}).items():
            if known() < seq:
                released.set()

    def announced(self, stream: str, seq: int) -> None:
        """The stream is said to have the commit `seq`."""
        if any(known() < seq for known in self._waiting.get(stream, {}).values()):
            self.recheck(stream)

    def recheck(self, stream: str) -> None:
        """The stream may have grown."""
        self._to_check.add(stream)
        self._check_wanted.set()

    def wake_all(self) -> None:
        """Release everyone, to see for themselves whether their streams are as they left them."""
        for waiters in self._waiting.values():
            for released in waiters:
                released.set()

    async def close(self) -> None:
        self._closed = True
        self.wake_all()
        for task in self._tasks:
            await stop(task)

    async def _check(self) -> None:
        while await self._check_wanted.wait():
            streams = list(self._to_check)
            self._to_check.clear()
            self._check_wanted.clear()
            with suppress(Unavailable):  # The next sweep asks again.
                for stream, seq in (await self._read_heads(streams)).items():
                    self.stored_up_to(stream, seq)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_S)
            self._waiting = {
                stream: waiters for stream, waiters in self._waiting.items() if waiters
            }
            for stream in self._waiting:
                self.recheck(stream)
