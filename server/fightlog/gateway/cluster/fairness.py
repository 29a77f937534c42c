"""Taking turns between nodes.

A node that has just written is a read ahead of every other, and would win each race for as long
as it had more to write. So one that keeps losing asks the rest to let it in.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fightlog.store import Store

MOST_LOSSES = 2
"""How many races a command loses before it asks."""
GIVE_WAY_S = 0.25
"""The longest wait for the asker's commit, which may never come."""


class WriteFairness:
    """It `is_owed` from when another node asks until another node has written."""

    def __init__(self, store: Store, stream: str) -> None:
        self.is_owed = False
        self._store = store
        self._stream = stream
        self._topic = f"race/{stream}"

    async def ask(self) -> None:
        await self._store.publish(self._topic, b"")

    async def listen(self) -> None:
        self._store.subscribe(self._topic, self._asked)
        try:
            await asyncio.Event().wait()
        finally:
            self._store.subscribe(self._topic, None)

    async def give_way(self, known: Callable[[], int]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_S):
                await self._store.wait(self._stream, known)
        self.is_owed = False

    def _asked(self, _: bytes) -> None:
        self.is_owed = True
