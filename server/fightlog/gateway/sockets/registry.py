"""Every connection of a server: how many are let in, and how they are seen out."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Hashable
from operator import itemgetter
from typing import TYPE_CHECKING

from websockets.frames import CloseCode

from fightlog.gateway.metrics import SOCKETS
from fightlog_schemas.limits import Limits

if TYPE_CHECKING:
    from fightlog.gateway.sockets.connection import Wire

SPARE = 64
"""Connections past the limit that are still answered, so that a full server can say so."""
SPECTATORS_SHARE = 0.9
DRAIN_STEPS = 20
CHECK_S = 3.0
"""How often each socket is looked at. A page gives up after 10 s of silence."""
RECOUNTS = 8
"""How often the buffers are added up while `node_buffer_bytes` pass through them."""


class Door:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._wires: set[Wire] = set()
        self._uncounted_bytes = 0

    @property
    def is_full(self) -> bool:
        return len(self._wires) > self.limits.sockets

    @property
    def is_crowded(self) -> bool:
        """The last places are kept for those who play."""
        return len(self._wires) > self.limits.sockets * SPECTATORS_SHARE

    def enter(self, wire: "Wire") -> None:
        self._wires.add(wire)
        SOCKETS.inc()
        if len(self._wires) > self.limits.sockets + SPARE:
            wire.transport.abort()

    def leave(self, wire: "Wire") -> None:
        self._wires.remove(wire)
        SOCKETS.dec()

    def count(self, size: int) -> None:
        """Hears of all bytes that enter a socket's buffers, in either direction."""
        self._uncounted_bytes += size
        if self._uncounted_bytes * RECOUNTS > self.limits.node_buffer_bytes:
            self._uncounted_bytes = 0
            self._shed()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(CHECK_S)
            for wire in list(self._wires):
                wire.check(CHECK_S)

    async def drain(self, seconds: float) -> None:
        """A few at a time, so that they do not all fall on another node at once."""
        wires = [wire for wire in self._wires if wire.is_open]
        for step in range(DRAIN_STEPS):
            for wire in wires[step::DRAIN_STEPS]:
                wire.hang_up(CloseCode.GOING_AWAY)
            await asyncio.sleep(seconds / DRAIN_STEPS)

    def slam(self) -> None:
        for wire in list(self._wires):
            wire.transport.abort()

    def _shed(self) -> None:
        """Whichever seat holds the most loses its fullest socket, until the rest fit."""
        wires: defaultdict[Hashable, list[Wire]] = defaultdict(list)
        held: Counter[Hashable] = Counter()
        for size, wire in sorted(((w.buffered_bytes, w) for w in self._wires), key=itemgetter(0)):
            if size:
                wires[wire.owner].append(wire)
                held[wire.owner] += size
        excess = held.total() - self.limits.node_buffer_bytes
        while excess > 0:
            owner = max(held, key=held.__getitem__)
            wire = wires[owner].pop()
            excess -= wire.buffered_bytes
            held[owner] -= wire.buffered_bytes
            wire.drop_as_stalled()
