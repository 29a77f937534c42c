"""The server's clocks, and sleeping until a time or until there is a reason to look again."""

import asyncio
import secrets
import time
from contextlib import suppress

now_s = time.monotonic
"""The event loop's own clock. Asking the loop for it costs a system call before Python 3.12."""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def stamp() -> tuple[int, str]:
    """A commit's time and nonce."""
    return now_ms(), secrets.token_hex(16)


class WakeableSleep:
    def __init__(self) -> None:
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def until(self, until_s: float | None = None) -> None:
        """With no time, until it is woken."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until_s):
                await self._woken.wait()
        self._woken.clear()
