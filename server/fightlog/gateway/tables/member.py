"""A socket at a table, and the encounter that it follows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.sockets.connection import Connection
from fightlog_schemas.base import Actor
from fightlog_schemas.frames import Cursor, Vantage
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import MomentShown


class Member:
    """It is shown `encounter` as the seat `view_as` sees it. Only a GM can pick another seat."""

    def __init__(self, connection: Connection, actor: Actor) -> None:
        self.connection = connection
        self.actor = actor
        self.vantage = Vantage()
        self.encounter: Encounter | None = None
        self.view_as = actor
        self.cursor: Cursor | None = None
        """Where it can resume from, until it has been shown anything."""
        self.showing: MomentShown | None = None
        """The last "Show everyone" that it was told of, in the encounter that it follows."""
        self._seated = b""

    def send_seated(self, frame: bytes) -> None:
        """Only if it is news, or a change that is kept from this seat would show by its time."""
        if frame != self._seated:
            self._seated = frame
            self.connection.send_frame(frame)

    async def follow(self, encounter: Encounter | None, view_as: Actor) -> None:
        if encounter and (encounter, view_as) == (self.encounter, self.view_as):
            return
        if self.encounter and view_as == self.view_as:
            self.cursor = self.unfollow()  # It may be going to another copy of the same.
        self.unfollow()
        self.encounter, self.view_as, self.showing = encounter, view_as, None
        cursor, self.cursor = self.cursor, None
        if encounter:
            await encounter.join(self.connection, view_as, cursor)

    def unfollow(self) -> Cursor | None:
        left, self.encounter = self.encounter, None
        return left.broadcaster.unsubscribe(self.connection, self.view_as) if left else None


@contextmanager
def reject_on_failure(members: Collection[Member], table: str) -> Iterator[None]:
    """For what it is too late to refuse: if it fails, these members are left to reconnect."""
    try:
        with failures_refused(table=table):
            yield
    except Refusal:
        for member in members:
            member.connection.reject(Refusal("unavailable", "The encounter could not be opened."))
