"""Deciding a table's next commit."""

import secrets
from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from fightlog.gateway.context import House, now_ms, stamp
from fightlog.gateway.tables.links import hashed, token_for
from fightlog.gateway.tables.player_names import as_seated
from fightlog.gateway.tables.state import Seating, evolve
from fightlog_schemas.base import GM, SPECTATOR, Actor, Command
from fightlog_schemas.log import FORMAT, Commit
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open
from fightlog_schemas.tables import (
    Draft,
    Enlist,
    Founded,
    LinkIssued,
    Prepare,
    RecordOpened,
    Renamed,
    Shelved,
    SpectatorsDelayed,
    TableEvent,
    Unseated,
)


class Minutes:
    """A commit in the making. Recording an event evolves `seating` at once."""

    def __init__(self, house: House, seating: Seating) -> None:
        self.seating = seating
        self._house = house
        self._events: list[TableEvent] = []

    def record(self, event: TableEvent) -> None:
        self._events.append(event)
        self.seating = evolve(self.seating, event, now_ms())

    def found(self, name: str) -> None:
        self.record(Founded(name))
        self._issue(GM)
        self._issue(SPECTATOR)

    def invite(self, name: str) -> None:
        if not name.strip():
            raise Refusal("illegal", "A seat needs a name.")
        if taken := self.seating.link_of(name):
            raise Refusal("illegal", f"There is already a seat called {taken.seat.seat}.")
        most = self._house.limits.players
        if sum(link.seat.role == "player" for link in self.seating.links.values()) >= most:
            raise Refusal("too_large", f"A table seats at most {most} players.")
        self._issue(Actor("player", name.strip()))

    def revoke(self, name: str) -> None:
        self._issue(self.seating.seen_by(GM, name))

    def unseat(self, name: str) -> None:
        if (player := self.seating.seen_by(GM, name)).role != "player":
            raise Refusal("illegal", "Only a player's seat can be removed.")
        self.record(Unseated(player.seat))

    def seat_players(self, opening: Open[Any, Any]) -> Open[Any, Any]:
        recruits = chain(opening.recruits, *(wave.recruits for wave in opening.waves))
        self.seat(recruit.player for recruit in recruits)
        return as_seated(self.seating, "", opening)

    def seat(self, players: Iterable[str | None]) -> tuple[str, ...]:
        """Invite those who have no seat, and return the names that are spelt unlike theirs."""
        names = dict.fromkeys(name for name in players if name and name.strip())
        for name in names:
            if not self.seating.link_of(name):
                self.invite(name)
        seats = ((name, link.seat) for name in names if (link := self.seating.link_of(name)))
        return tuple(
            name for name, seat in seats if seat.role == "player" and seat.seat not in names
        )

    def rename(self, title: str, encounter: str | None) -> None:
        if not title.strip():
            raise Refusal("illegal", "A title cannot be blank.")
        self.record(Renamed(title.strip(), encounter))

    def put_away(self, encounter: str, away: bool) -> None:
        if away and encounter == self.seating.live:
            raise Refusal("illegal", "The table is playing that one. Switch to another first.")
        self.record(Shelved(encounter, away))

    def reinstate(self, lost: Seating) -> None:
        """Shut out again whoever was shut out in a later seating, which the store has lost."""
        for key, issue in lost.issues.items():
            behind = issue - self.seating.issues.get(key, 0)
            if key in lost.links and behind > 0:
                self.record(lost.links[key])
            elif key not in lost.links and key in self.seating.links and behind >= 0:
                self.unseat(key)
        for encounter in (self.seating.open_records & lost.encounters.keys()) - lost.open_records:
            self.record(RecordOpened(encounter, False))
        if lost.delay_s > self.seating.delay_s:
            self.record(SpectatorsDelayed(lost.delay_s))

    def seal(self, by: Actor | None, request_id: str | None, command: Command | None) -> bytes:
        if isinstance(command, Prepare | Draft):
            command = replace(command, opening=Raw(b"null"))  # The encounter's log holds it.
        elif isinstance(command, Enlist):
            command = replace(command, command=Raw(b"null"))
        head, (at_ms, nonce) = self.seating.head, stamp()
        commit: Commit[TableEvent] = Commit(
            format=FORMAT,
            seq=head.seq + 1,
            cause="person",
            by=by,
            id=request_id,
            command=Raw(encode(command)),
            faces=(),
            at_ms=at_ms,
            nonce=nonce,
            events=tuple(self._events),
            previous=head.hash,
        )
        return encode(commit)

    def _issue(self, seat: Actor) -> None:
        issue = self.seating.issues.get(seat.seat.casefold(), 0) + 1
        nonce = secrets.token_hex(16)
        token = token_for(self._house.host_key, self.seating.id, seat.seat, issue, nonce)
        self.record(LinkIssued(seat, issue, hashed(token), nonce))
