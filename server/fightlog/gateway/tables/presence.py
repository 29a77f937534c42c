"""Who is connected to a table, on this node or any other."""

import asyncio

from msgspec.json import encode

from fightlog.gateway.cluster.pubsub import Grapevine
from fightlog.gateway.metrics import GUESTS
from fightlog.gateway.sockets.connection import Wire
from fightlog_schemas.base import Actor
from fightlog_schemas.frames import Present
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

HEADCOUNT_S = 1.0
"""Spectators come and go in crowds, so their number is told at most this often."""


class Presence:
    """Spectators are counted but not told, so the cost of one does not grow with their number."""

    def __init__(self, grapevine: Grapevine) -> None:
        self._grapevine = grapevine
        self._seated: dict[Wire, Actor] = {}
        self._spectators: set[Wire] = set()
        self._told = Present((), 0)
        self._headcount: asyncio.TimerHandle | None = None

    def __bool__(self) -> bool:
        """Whether anybody is on this node."""
        return bool(self._seated or self._spectators)

    def __contains__(self, actor: Actor) -> bool:
        return actor.seat in self._told.seats

    def require_room(self, actor: Actor, limits: Limits) -> None:
        if actor.role == "spectator":
            if len(self._spectators) >= limits.spectators:
                raise Refusal("unavailable", "This table has as many spectators as it can take.")
        elif sum(one == actor for one in self._seated.values()) >= limits.seat_sockets:
            most = f"{limits.seat_sockets} pages"
            raise Refusal("unavailable", f"This link is open in {most}. Close one of them.")

    def arrive(self, wire: Wire, actor: Actor) -> None:
        GUESTS.labels(actor.role).inc()
        if actor.role == "spectator":
            self._spectators.add(wire)
            self._count_soon()
        else:
            self._seated[wire] = actor
            if not self.tell():
                wire.post(self._told)

    def leave(self, wire: Wire) -> None:
        if actor := self._seated.pop(wire, None):
            GUESTS.labels(actor.role).dec()
            self.tell()
        elif wire in self._spectators:
            GUESTS.labels("spectator").dec()
            self._spectators.remove(wire)
            self._count_soon()

    def tell(self) -> bool:
        """Says whether there was anything new to tell."""
        here = {actor.seat for actor in self._seated.values()}
        self._grapevine.announce(tuple(sorted(here)), len(self._spectators))
        rolls = self._grapevine.others.values()
        present = Present(
            tuple(sorted(here.union(*(roll.seats for roll in rolls)))),
            len(self._spectators) + sum(roll.spectators for roll in rolls),
        )
        if is_news := present != self._told:
            self._told, frame = present, encode(present)
            for wire in self._seated:
                wire.post(frame)
        return is_news

    def _count_soon(self) -> None:
        loop = asyncio.get_running_loop()
        self._headcount = self._headcount or loop.call_later(HEADCOUNT_S, self._count)

    def _count(self) -> None:
        self._headcount = None
        self.tell()
