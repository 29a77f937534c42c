"""What the nodes that serve one table tell each other: who is there, and passing signals."""

import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec import DecodeError, Raw, Struct
from msgspec.json import Decoder, encode

from fightlog.gateway.clock import Alarm, now_s
from fightlog.gateway.context import House
from fightlog_schemas.base import Actor

BEAT_S = 1.5
LONE_BEAT_S = 15.0
"""For a node that has heard of no other."""
MOST_MISSED = 4
"""A node that is silent for this many of our beats has died, and its guests are gone."""
MOST_WAITING = 1000


class Roll(Struct, frozen=True, tag="roll"):
    """Who is connected to one node."""

    node: str
    seats: tuple[str, ...] = ()
    spectators: int = 0


class Passed(Struct, frozen=True, tag="passed"):
    """A frame for those who follow `encounter`, or any, and if `only` is given for that seat."""

    frame: Raw
    at_ms: int
    encounter: str | None = None
    only: Actor | None = None


_WORDS: Decoder[Roll | Passed] = Decoder(Roll | Passed)


class Grapevine:
    """Only the beats that reach the store count, so an outage is not taken for a death."""

    def __init__(
        self, house: House, topic: str, on_roll: Callable[[], None], hear: Callable[[Passed], None]
    ) -> None:
        self.others: dict[str, Roll] = {}
        self._house = house
        self._store = house.store
        self._topic = topic
        self._on_roll = on_roll
        self._hear = hear
        self._own = Roll(secrets.token_hex(8))
        self._beats = 0
        self._heard_at: dict[str, int] = {}
        self._outbox: deque[Roll | Passed] = deque(maxlen=MOST_WAITING)
        self._alarm = Alarm()

    @property
    def knows_all(self) -> bool:
        """Whether every other node has had time to say who is with it."""
        return self._beats >= MOST_MISSED or not self._store.is_shared

    def announce(self, seats: tuple[str, ...], spectators: int) -> None:
        """Those whom a stopping node sends away are not gone, but on their way to another."""
        roll = Roll(self._own.node, seats, spectators)
        if roll != self._own and not self._house.is_draining:
            self._own = roll
            self.send(roll)

    def send(self, word: Roll | Passed) -> None:
        if self._store.is_shared:
            self._outbox.append(word)
            self._alarm.ring()

    async def run(self) -> None:
        self._store.hear_others(self._topic, self._heard)
        try:
            beaten_s = now_s()
            while self._store.is_shared:
                while self._outbox:
                    await self._store.tell_others(self._topic, encode(self._outbox.popleft()))
                period_s = BEAT_S if self.others or not self.knows_all else LONE_BEAT_S
                if now_s() < beaten_s + period_s:
                    await self._alarm.sleep(beaten_s + period_s)
                else:
                    await self._beat()
                    beaten_s = now_s()
        finally:
            self._store.hear_others(self._topic, None)

    async def _beat(self) -> None:
        if await self._store.tell_others(self._topic, encode(self._own)):
            self._beats += 1
            for node, beat in list(self._heard_at.items()):
                if self._beats - beat > MOST_MISSED:
                    del self._heard_at[node], self.others[node]
            self._on_roll()

    def _heard(self, message: bytes) -> None:
        with suppress(DecodeError):  # A later release may have more to say.
            word = _WORDS.decode(message)
            if isinstance(word, Passed):
                self._hear(word)
                return
            if word.node not in self.others:
                self.send(self._own)
            self.others[word.node], self._heard_at[word.node] = word, self._beats
            self._on_roll()
