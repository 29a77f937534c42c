"""Sleeping until a time, or until there is a reason to look again."""

import asyncio
import time
from contextlib import suppress

now_s = time.monotonic
"""The event loop's own clock. Asking the loop for it costs a system call before Python 3.12."""


class Alarm:
    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def sleep(self, until_s: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until_s):
                await self._rung.wait()
        self._rung.clear()
