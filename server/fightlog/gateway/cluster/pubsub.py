"""What the nodes that serve one table tell each other: who is there, and signals."""

import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec import DecodeError, Raw, Struct
from msgspec.json import Decoder, encode

from fightlog.gateway.clock import WakeableSleep, now_s
from fightlog.gateway.context import ServerContext
from fightlog_schemas.base import Actor

HEARTBEAT_S = 1.5
LONE_HEARTBEAT_S = 15.0
"""For a node that has heard of no other."""
MOST_MISSED = 4
"""A node that is silent for this many of our heartbeats has died, and its members are gone."""
MOST_WAITING = 1000


class PresenceReport(Struct, frozen=True, tag="roll"):
    """Who is connected to one node."""

    node: str
    seats: tuple[str, ...] = ()
    spectators: int = 0


class RelayedSignal(Struct, frozen=True, tag="passed"):
    """A frame for those who follow `encounter`, or any, and if `only` is given for that seat."""

    frame: Raw
    at_ms: int
    encounter: str | None = None
    only: Actor | None = None


_MESSAGES: Decoder[PresenceReport | RelayedSignal] = Decoder(PresenceReport | RelayedSignal)


class NodeChannel:
    """Only the heartbeats that reach the store count, so an outage is not taken for a death."""

    def __init__(
        self,
        context: ServerContext,
        topic: str,
        on_presence: Callable[[], None],
        on_signal: Callable[[RelayedSignal], None],
    ) -> None:
        self.others: dict[str, PresenceReport] = {}
        self._context = context
        self._store = context.store
        self._topic = topic
        self._on_presence = on_presence
        self._on_signal = on_signal
        self._own = PresenceReport(secrets.token_hex(8))
        self._heartbeats = 0
        self._seen_at: dict[str, int] = {}
        self._outbox: deque[PresenceReport | RelayedSignal] = deque(maxlen=MOST_WAITING)
        self._sleep = WakeableSleep()

    @property
    def knows_all(self) -> bool:
        """Whether every other node has had time to say who is with it."""
        return self._heartbeats >= MOST_MISSED or not self._store.is_shared

    def announce(self, seats: tuple[str, ...], spectators: int) -> None:
        """Those whom a stopping node sends away are not gone, but on their way to another."""
        report = PresenceReport(self._own.node, seats, spectators)
        if report != self._own and not self._context.is_draining:
            self._own = report
            self.send(report)

    def send(self, message: PresenceReport | RelayedSignal) -> None:
        if self._store.is_shared:
            self._outbox.append(message)
            self._sleep.wake()

    async def run(self) -> None:
        self._store.subscribe(self._topic, self._receive)
        try:
            heartbeat_s = now_s()
            while self._store.is_shared:
                while self._outbox:
                    await self._store.publish(self._topic, encode(self._outbox.popleft()))
                period_s = HEARTBEAT_S if self.others or not self.knows_all else LONE_HEARTBEAT_S
                if now_s() < heartbeat_s + period_s:
                    await self._sleep.until(heartbeat_s + period_s)
                else:
                    await self._heartbeat()
                    heartbeat_s = now_s()
        finally:
            self._store.subscribe(self._topic, None)

    async def _heartbeat(self) -> None:
        if await self._store.publish(self._topic, encode(self._own)):
            self._heartbeats += 1
            for node, heartbeat in list(self._seen_at.items()):
                if self._heartbeats - heartbeat > MOST_MISSED:
                    del self._seen_at[node], self.others[node]
            self._on_presence()

    def _receive(self, data: bytes) -> None:
        with suppress(DecodeError):  # A later release may have more to say.
            message = _MESSAGES.decode(data)
            if isinstance(message, RelayedSignal):
                self._on_signal(message)
                return
            if message.node not in self.others:
                self.send(self._own)
            self.others[message.node], self._seen_at[message.node] = message, self._heartbeats
            self._on_presence()
