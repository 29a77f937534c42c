"""A socket that has a seat."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.sockets.connection import Wire
from fightlog_schemas.base import Actor
from fightlog_schemas.frames import Cursor, Vantage
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import MomentShown


class Guest:
    """It follows `encounter` as `eyes` see it: its own, unless it is a GM who has borrowed some."""

    def __init__(self, wire: Wire, actor: Actor, cursor: Cursor | None) -> None:
        self.wire = wire
        self.actor = actor
        self.vantage = Vantage()
        self.encounter: Encounter | None = None
        self.eyes = actor
        self.cursor = cursor
        """Where it can resume from, until it has been shown anything."""
        self.showing: MomentShown | None = None
        """The last "Show everyone" that it was told of, in the encounter that it follows."""
        self._seated = b""

    def tell_seated(self, frame: bytes) -> None:
        """Only if it is news, or a change that is kept from this seat would show by its time."""
        if frame != self._seated:
            self._seated = frame
            self.wire.post(frame)

    async def follow(self, encounter: Encounter | None, eyes: Actor) -> None:
        if encounter and (encounter, eyes) == (self.encounter, self.eyes):
            return
        if self.encounter and eyes == self.eyes:
            self.cursor = self.leave()  # It may be going to another copy of the same.
        self.leave()
        self.encounter, self.eyes, self.showing = encounter, eyes, None
        cursor, self.cursor = self.cursor, None
        if encounter:
            await encounter.admit(self.wire, eyes, cursor)

    def leave(self) -> Cursor | None:
        left, self.encounter = self.encounter, None
        return left.stage.dismiss(self.wire, self.eyes) if left else None


@contextmanager
def or_turned_away(guests: Collection[Guest], table: str) -> Iterator[None]:
    """For what it is too late to refuse: if it fails, these guests are left to reconnect."""
    try:
        with failures_refused(table=table):
            yield
    except Refusal:
        for guest in guests:
            guest.wire.turn_away(Refusal("unavailable", "The encounter could not be opened."))
