"""Sizing the pages of a transfer, so that a command never waits long behind one."""

from collections.abc import Awaitable
from math import inf
from time import monotonic
from typing import TypeVar

from fightlog_schemas.frames import LARGEST_PAGE_BYTES

T = TypeVar("T")

SMALLEST_PAGE_BYTES = 2048
PAGE_S = 0.3
"""How long a page should hold the link, beyond the time that any request takes."""


class Pacer:
    def __init__(self, most_bytes: int = LARGEST_PAGE_BYTES) -> None:
        self.page_bytes = min(2 * SMALLEST_PAGE_BYTES, most_bytes)
        self._most_bytes = most_bytes
        self._quickest_s = inf

    async def timed(self, exchange: Awaitable[T]) -> T:
        """Wait for the exchange of a full page, and size the next by how long that took."""
        started_s = monotonic()
        answer = await exchange
        self.learn(monotonic() - started_s)
        return answer

    def learn(self, took_s: float) -> None:
        self._quickest_s = min(self._quickest_s, took_s)
        growth = PAGE_S / max(took_s - self._quickest_s, PAGE_S / 2)
        wanted = max(int(self.page_bytes * growth), SMALLEST_PAGE_BYTES)
        self.page_bytes = min(wanted, self._most_bytes)
