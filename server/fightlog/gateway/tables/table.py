"""A table in use: its own stream, and the way in to its room."""

from collections import Counter
from contextlib import suppress
from functools import partial

from fightlog.core.chain import digest
from fightlog.core.log_commands import require_gm
from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter, erase
from fightlog.gateway.encounters.writer import Journal, Proposal, command_key, in_doubt
from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.sockets.rate_limit import Allowance
from fightlog.gateway.tables.commands import Agenda
from fightlog.gateway.tables.commit_draft import Minutes
from fightlog.gateway.tables.links import bad_link
from fightlog.gateway.tables.members import Room
from fightlog.gateway.tables.state import Seating, fold
from fightlog.gateway.transfers.restore import Upload
from fightlog.store import Entry, StoreError
from fightlog_schemas.base import Actor, Command
from fightlog_schemas.frames import Pull, Vantage
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import Delete, Show, TableCommand

TABLE_STREAMS = "table/"


def _come_back() -> Refusal:
    return Refusal("unavailable", "The table is being read again from the store. Try again.")


class Table:
    """The live encounter is loaded when the first guest arrives."""

    def __init__(self, house: House, table: str) -> None:
        self.room = Room(house, Seating(table))
        self.journal = Journal(
            house.store, TABLE_STREAMS + table, lambda: self.seating.head, self._absorb
        )
        self._portraits: Counter[Actor] = Counter()
        self._house = house
        self._is_closed = False
        self._allowances: dict[Actor, Allowance] = {}

    @property
    def seating(self) -> Seating:
        return self.room.seating

    @property
    def journals(self) -> list[Journal]:
        return [self.journal, *self.room.repertory.journals]

    def open(self) -> None:
        self.journal.follow(self.room.usher.run(self.journal.lock), self.room.grapevine.run())

    async def close(self) -> None:
        """Whoever is still here is told to come back, and finds the table as the store has it."""
        self._is_closed = True
        await self.journal.close(_come_back())
        await self.room.repertory.close(_come_back())
        for guest in self.room.guests:
            guest.wire.turn_away(_come_back())

    async def recognise(self, token: str) -> Actor:
        if not self.seating.holder_of(token):
            async with self.journal.lock:
                await self.journal.catch_up()  # Another node may just have issued it.
        if (actor := self.seating.holder_of(token)) is None:
            raise bad_link()
        return actor

    def allowance(self, actor: Actor) -> Allowance:
        """Spectators are strangers to each other, so each has an allowance of their own."""
        fresh = Allowance(self._house.limits.commands_per_second)
        return fresh if actor.role == "spectator" else self._allowances.setdefault(actor, fresh)

    def count_portrait(self, player: Actor) -> None:
        """No picture is ever deleted from the store, so a player cannot be let fill it."""
        if self._portraits[player] >= (most := self._house.limits.portraits):
            raise Refusal("too_large", f"A player may upload at most {most} portraits.")
        self._portraits[player] += 1

    async def admit(self, guest: Guest, token: str, vantage: Vantage) -> None:
        async with self.journal.lock:
            if self._is_closed:
                raise _come_back()
            if self.seating.holder_of(token) != guest.actor:
                raise bad_link()
            if vantage != guest.vantage:
                require_gm(guest.actor)
                with suppress(Refusal):  # What they were watching has gone while they were away.
                    guest.vantage = self._settled(guest, vantage)
            await self.room.admit(guest)

    async def watch(self, guest: Guest, vantage: Vantage) -> None:
        async with self.journal.lock:
            last, guest.vantage = guest.vantage, self._settled(guest, vantage)
            try:
                await self.room.place(guest)
            except Exception:
                guest.vantage = last
                await self.room.place(guest)
                raise

    async def followed(self, guest: Guest, encounter: str) -> Encounter:
        """The encounter that a request names, which must be the one that its socket follows."""
        if not (guest.encounter and guest.encounter.id == encounter):
            async with self.journal.lock:  # Let a switch that is under way finish.
                if not (guest.encounter and guest.encounter.id == encounter):
                    raise Refusal("stale", "That is not the encounter that you are following.")
        return guest.encounter

    async def manage(
        self,
        by: Actor | None,
        request_id: str,
        command: TableCommand | Show,
        upload: Upload,
        name: str = "",
    ) -> None:
        """`name` founds the table, with this command as its first."""
        key = command_key(by, request_id)
        attempts: list[Agenda] = []
        sent_as: dict[Agenda, int] = {}

        async def propose() -> Proposal | None:
            # Looked up first, or a resent `prepare` would leave a second encounter in the store.
            if await self._house.store.find(TABLE_STREAMS + self.seating.id, key):
                await self.journal.catch_up()
                return None
            minutes = Minutes(self._house, self.seating)
            if name:
                minutes.found(name)
            attempts.append(agenda := Agenda(self._house, minutes, self.room.repertory))
            await agenda.decide(request_id, command, upload)
            if upcoming := agenda.upcoming:  # Refused, unless all can follow.
                for eyes in {guest.eyes for guest in self.room.guests}:
                    await upcoming.compute(partial(upcoming.stage.view_for, eyes))
            sent_as[agenda] = self.seating.head.seq + 1
            return self._proposal(minutes, by, request_id, command, upcoming)

        try:
            await self.journal.write(key, propose)
        finally:
            # A commit that was sent may yet land, until another has taken its place.
            for agenda in attempts:
                if sent_as.get(agenda, 0) <= self.seating.head.seq:
                    await self._erase_unlisted(agenda.created)
        # After the table has let go of it, so a crash between the two leaves nothing listed.
        if isinstance(command, Delete) and command.encounter in self.seating.deleted:
            try:
                await erase(self._house.store, command.encounter)
            except StoreError as error:
                raise in_doubt(error) from error

    async def show(self, guest: Guest, pull: Pull) -> None:
        require_gm(guest.actor)
        await self.followed(guest, pull.encounter)
        show = Show(pull.encounter, pull.at, pull.line, guest.vantage.seat or guest.actor.seat)
        await self.manage(guest.actor, pull.id, show, Upload(self._house))

    async def reinstate(self, lost: Seating) -> None:
        """`lost` is how this node last knew the table, before the store lost its latest commits."""

        async def propose() -> Proposal | None:
            minutes = Minutes(self._house, self.seating)
            minutes.reinstate(lost)
            return None if minutes.seating is self.seating else self._proposal(minutes)

        await self.journal.write(None, propose)
        self.room.report_table_loss(lost.head.seq)

    def _proposal(
        self,
        minutes: Minutes,
        by: Actor | None = None,
        request_id: str | None = None,
        command: Command | None = None,
        upcoming: Encounter | None = None,
    ) -> Proposal:
        stored = minutes.seal(by, request_id, command)
        key = command_key(by, request_id) if request_id else None
        entry = Entry(self.seating.head.seq + 1, digest(stored), stored, key)
        return Proposal([entry], partial(self._absorb, [stored], upcoming))

    async def _erase_unlisted(self, encounters: list[str]) -> None:
        for encounter in set(encounters) - self.seating.encounters.keys():
            with suppress(StoreError):  # The request's own failure is the one to report.
                await erase(self._house.store, encounter)

    def _settled(self, guest: Guest, vantage: Vantage) -> Vantage:
        require_gm(guest.actor)
        seating = self.seating
        encounter = seating.listed(vantage.encounter or seating.live).id
        eyes = seating.seen_by(guest.actor, vantage.seat)
        return Vantage(
            None if encounter == seating.live else encounter,
            None if eyes == guest.actor else eyes.seat,
        )

    async def _absorb(self, commits: list[bytes], upcoming: Encounter | None = None) -> None:
        seating = self.seating
        for stored in commits:
            seating = fold(seating, stored)
        await self.room.rearrange(seating, upcoming)
