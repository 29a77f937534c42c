"""The guests of a table, each kept on the encounter that they should be following."""

from collections import deque
from collections.abc import Collection
from functools import partial

from msgspec import Raw
from msgspec.json import encode

from fightlog.core.processor import ruleset_bugs_refused
from fightlog.gateway.cluster.pubsub import Grapevine, Passed
from fightlog.gateway.context import House, now_ms
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.logs import log
from fightlog.gateway.sockets.member import Guest, or_turned_away
from fightlog.gateway.tables.delay_timer import Usher
from fightlog.gateway.tables.links import bad_link
from fightlog.gateway.tables.open_encounters import Repertory
from fightlog.gateway.tables.presence import Presence
from fightlog.gateway.tables.state import Seating, table_view
from fightlog.history import same_line
from fightlog_schemas.base import GM, SPECTATOR, Actor
from fightlog_schemas.frames import Cursor, Lost, Pulled, Seated, Signal, Vantage
from fightlog_schemas.tables import MomentShown


class Room:
    """Whatever awaits here is called under the table's lock."""

    def __init__(self, house: House, seating: Seating) -> None:
        self.seating = seating
        self.repertory = Repertory(house)
        self.grapevine = Grapevine(house, f"table/{seating.id}", self._take_roll, self._deliver)
        self.presence = Presence(self.grapevine)
        self.guests: set[Guest] = set()
        self.usher = Usher(house, seating, self.guests, self._place_all)
        self._house = house
        self._unheard: deque[Lost] = deque(maxlen=2)
        self._frames: dict[tuple[Actor, Vantage, str | None], bytes] = {}
        self._shown_lines: dict[tuple[MomentShown, Actor], int | None] = {}

    async def admit(self, guest: Guest) -> None:
        self.presence.require_room(guest.actor, self._house.limits)
        live = await self.repertory.put_on(self.seating.spells[-1])
        if self._is_delayed(guest):
            await self.usher.open_up()
        seen = None if self._is_delayed(guest) else guest.cursor
        lost = seen if seen and await live.has_lost(seen) else None
        self.guests.add(guest)
        await self.place(guest)
        self.presence.arrive(guest.wire, guest.actor)
        live.stand_ins.attend(True)
        if lost and guest.actor != SPECTATOR:
            self._report_loss(guest.actor, lost)
        while guest.actor == GM and self._unheard:
            guest.wire.post(self._unheard.pop())

    def dismiss(self, guest: Guest) -> None:
        self.guests.discard(guest)
        self.presence.leave(guest.wire)
        guest.leave()
        if live := self.repertory.live:
            live.stand_ins.attend(bool(self.presence))
            is_moving = self._house.is_draining and self._house.store.is_shared
            if guest.actor == GM and GM not in self.presence and not is_moving:
                live.pace.pause()

    async def place(self, guest: Guest) -> None:
        if self._is_delayed(guest):
            encounter = self.usher.encounter
        elif guest.vantage.encounter:
            encounter = await self.repertory.backstage(guest.vantage.encounter)
        else:
            encounter = (await self.repertory.put_on(self.seating.spells[-1])).encounter
        guest.tell_seated(self._seated(guest))
        eyes = self.seating.seen_by(guest.actor, guest.vantage.seat)
        eyes = self.seating.as_spelt_in(encounter.id, eyes) if encounter else eyes
        is_arriving = (encounter, eyes) != (guest.encounter, guest.eyes)
        await guest.follow(encounter, eyes)
        showing = self.usher.showing if self._is_delayed(guest) else self.seating.showing()
        if encounter and showing and showing.encounter == encounter.id:
            await self._pull(guest, encounter, showing, is_arriving)
        if guest.actor == GM:
            await self.repertory.keep_backstage({one.vantage.encounter for one in self.guests})

    async def rearrange(self, seating: Seating, upcoming: Encounter | None) -> None:
        """The change is stored, so a guest who cannot follow it is left to reconnect."""
        before, self.seating = self.seating, seating
        self._frames.clear()
        self._shown_lines.clear()
        has_switched = seating.spells[-1:] != before.spells[-1:]
        for guest in self.guests:
            if seating.link_of(guest.actor.seat) != before.link_of(guest.actor.seat):
                guest.wire.turn_away(bad_link())
            if has_switched or guest.vantage.encounter in seating.deleted:
                guest.vantage = Vantage(seat=guest.vantage.seat)
            if guest.vantage.seat and not seating.link_of(guest.vantage.seat):
                guest.vantage = Vantage(guest.vantage.encounter)
        if self.repertory.live or self.guests:
            with or_turned_away(self.guests, seating.id):
                live = await self.repertory.put_on(seating.spells[-1], upcoming)
                live.stand_ins.attend(bool(self.presence))
        await self.usher.rearrange(seating)
        await self._place_all(self.guests)

    def signal(self, signal: Signal, encounter: str | None, only: Actor | None) -> None:
        """To those on every node who follow the encounter, if one is named, or to `only` one."""
        passed = Passed(Raw(encode(signal)), now_ms(), encounter, only)
        self._deliver(passed)
        self.grapevine.send(passed)

    def report_table_loss(self, seq: int) -> None:
        self._tell_of_loss(Lost(self.seating.live, GM.seat, seq, table=True), {GM})

    async def _pull(
        self, guest: Guest, encounter: Encounter, showing: MomentShown, again: bool
    ) -> None:
        if showing is guest.showing:
            return
        at, history = showing.at or 0, encounter.history
        if at > history.head.seq and not self._is_delayed(guest):
            async with encounter.journal.lock:  # The GM may be on another node.
                await encounter.journal.catch_up()
        if at > history.head.seq:
            return
        if (key := (showing, guest.eyes)) not in self._shown_lines:
            line = partial(self._same_line, encounter, showing, guest.eyes)
            self._shown_lines[key] = await encounter.compute(line)
        guest.showing = showing
        guest.wire.post(Pulled(encounter.id, showing.at, self._shown_lines[key], again))

    def _same_line(self, encounter: Encounter, showing: MomentShown, eyes: Actor) -> int | None:
        """Seats read different lines, so each is told where the GM's falls among its own."""
        reader = self.seating.link_of(showing.seat)
        if showing.at is None or showing.line is None or reader is None:
            return None
        page = next(encounter.history.replay(showing.at, showing.at))
        theirs = self.seating.as_spelt_in(encounter.id, reader.seat)
        with ruleset_bugs_refused():
            return same_line(encounter.ruleset, page, showing.line, theirs, eyes)

    def _deliver(self, passed: Passed) -> None:
        frame = bytes(passed.frame)
        for guest in self.guests:
            is_there = passed.encounter in (None, guest.encounter and guest.encounter.id)
            if is_there and passed.only in (None, guest.actor) and not self._is_delayed(guest):
                guest.wire.post(frame)
        if passed.encounter == self.seating.live and passed.only in (None, SPECTATOR):
            self.usher.hold(frame, passed.at_ms)

    def _take_roll(self) -> None:
        """A clock runs only while its GM is on some node."""
        self.presence.tell()
        is_sure = self.grapevine.knows_all and not self._house.is_draining
        if is_sure and GM not in self.presence and (live := self.repertory.live):
            live.pace.pause()

    def _report_loss(self, actor: Actor, seen: Cursor) -> None:
        log.error("commits lost", encounter=seen.encounter, seq=seen.seq, seat=actor.seat)
        self._tell_of_loss(Lost(seen.encounter, actor.seat, seen.seq), {actor, GM})

    def _tell_of_loss(self, lost: Lost, seats: set[Actor]) -> None:
        for told in seats:
            self.signal(lost, None, told)
        if GM not in self.presence:
            self._unheard.append(lost)

    async def _place_all(self, guests: Collection[Guest]) -> None:
        for guest in list(guests):
            if guest.wire.is_open:
                with or_turned_away([guest], self.seating.id):
                    await self.place(guest)

    def _is_delayed(self, guest: Guest) -> bool:
        return guest.actor == SPECTATOR and self.seating.delay_s > 0

    def _seated(self, guest: Guest) -> bytes:
        live: str | None = self.seating.live
        if self._is_delayed(guest):
            live = self.usher.encounter.id if self.usher.encounter else None
        actor, vantage, _ = key = guest.actor, guest.vantage, live
        if key not in self._frames:
            view = table_view(self.seating, self._house, actor.role, live)
            self._frames[key] = encode(Seated(actor, view, vantage, self._house.sizes(actor.role)))
        return self._frames[key]
