"""Keeping a table's balcony on time, for as long as its spectators are delayed."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

from fightlog.gateway.clock import Alarm, now_s
from fightlog.gateway.context import House, now_ms
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.encounters.writer import RETRY_S
from fightlog.gateway.sockets.member import Guest, or_turned_away
from fightlog.gateway.tables.spectator_delay import Balcony
from fightlog.gateway.tables.state import Seating
from fightlog_schemas.base import SPECTATOR
from fightlog_schemas.tables import MomentShown


class Usher:
    """Whatever awaits here is called under the table's lock, but for `run`, which takes it."""

    def __init__(
        self,
        house: House,
        seating: Seating,
        guests: Collection[Guest],
        place: Callable[[Collection[Guest]], Awaitable[None]],
    ) -> None:
        self._house = house
        self._seating = seating
        self._guests = guests
        self._place = place
        self._balcony: Balcony | None = None
        self._alarm = Alarm()

    @property
    def encounter(self) -> Encounter | None:
        """What delayed spectators follow, once anything is old enough."""
        return self._balcony.encounter if self._balcony else None

    @property
    def showing(self) -> MomentShown | None:
        return self._seating.showing(self._balcony.reached_ms) if self._balcony else None

    async def open_up(self) -> None:
        if not self._balcony:
            await self._move()

    def hold(self, signal: bytes, at_ms: int) -> None:
        if self._balcony:
            self._balcony.hold(signal, at_ms)

    async def rearrange(self, seating: Seating) -> None:
        """A shorter delay catches up line by line. A longer one starts again, further back."""
        before, self._seating = self._seating, seating
        if seating.delay_s > before.delay_s or seating.deleted != before.deleted:
            self._balcony = None
        if seating.delay_s != before.delay_s or (seating.delay_s and not self._balcony):
            if spectators := self._spectators():
                with or_turned_away(spectators, seating.id):
                    await self._move()
            if not (spectators and seating.delay_s):
                self._balcony = None
            self._alarm.ring()

    async def run(self, lock: asyncio.Lock) -> None:
        while True:
            due_s: float | None = now_s() + RETRY_S
            async with lock:
                with or_turned_away(self._spectators(), self._seating.id):
                    due_s = await self._move() if self._balcony else None
            await self._alarm.sleep(due_s)

    async def _move(self) -> float:
        """Returns when to move it next."""
        seating, delay_ms = self._seating, self._seating.delay_s * 1000
        started_ms, showing = now_ms(), self.showing
        if self._balcony is None:
            self._balcony = Balcony(self._house, seating, started_ms - delay_ms)
            self._alarm.ring()
        while await self._balcony.advance(seating, started_ms - delay_ms):
            await self._place(self._spectators())
        if self.showing is not showing:
            await self._place(self._spectators())
        for frame in self._balcony.release():
            for guest in self._spectators():
                guest.wire.post(frame)
        due_ms = self._balcony.next_news_ms(seating, started_ms) + delay_ms
        return now_s() + (due_ms - now_ms()) / 1000

    def _spectators(self) -> list[Guest]:
        return [guest for guest in self._guests if guest.actor == SPECTATOR]
