"""A table's own state, folded from its stream: the seats, their links, and the encounters."""

from collections.abc import Mapping
from typing import assert_never

from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from fightlog.core.chain import digest, next_commit
from fightlog.core.log_commands import require_gm
from fightlog.gateway.context import House
from fightlog.gateway.tables.links import matches, token_for
from fightlog.scene import without
from fightlog.store import EMPTY, Head
from fightlog_schemas import tables
from fightlog_schemas.base import Actor, Role
from fightlog_schemas.log import Commit
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import (
    LONGEST_DELAY_S,
    EncounterView,
    LinkIssued,
    MomentShown,
    SeatView,
    TableEvent,
    TableView,
)

_COMMITS = Decoder(Commit[TableEvent])


class Spell(Struct, frozen=True):
    """An encounter's turn at being live."""

    encounter: str
    began_ms: int


class Seating(Struct, frozen=True):
    """`links` holds each seat's current link, under the seat's name with its case folded.

    `issues` outlasts a seat, so that a name which comes back does not revive an old link.
    `spellings` holds, by encounter, the seats that its log writes in another letter case.
    `showings` holds each "Show everyone" with its time, as far back as a spectator can be.
    """

    id: str
    head: Head = EMPTY
    name: str = ""
    founded_ms: int = 0
    links: Mapping[str, LinkIssued] = {}
    issues: Mapping[str, int] = {}
    encounters: Mapping[str, EncounterView] = {}
    spellings: Mapping[str, tuple[str, ...]] = {}
    spells: tuple[Spell, ...] = ()
    showings: tuple[tuple[int, MomentShown], ...] = ()
    deleted: frozenset[str] = frozenset()
    physical_dice: bool = False
    delay_s: int = 0

    @property
    def live(self) -> str:
        """Empty only while the table is being founded."""
        return self.spells[-1].encounter if self.spells else ""

    @property
    def open_records(self) -> set[str]:
        return {listed.id for listed in self.encounters.values() if listed.record_open}

    def showing(self, by_ms: int | None = None) -> MomentShown | None:
        """The GM's latest "Show everyone" or "Back to live", of all or by that time."""
        latest_first = reversed(self.showings)
        return next((one for at_ms, one in latest_first if by_ms is None or at_ms <= by_ms), None)

    def listed(self, encounter: str) -> EncounterView:
        if encounter not in self.encounters:
            raise Refusal("not_found", f"This table has no encounter {encounter}.")
        return self.encounters[encounter]

    def taking_commands(self, encounter: str) -> EncounterView:
        if not ((listed := self.listed(encounter)).draft or encounter == self.live):
            why = "The table is playing another encounter. Switch to this one first."
            raise Refusal("stale", why)
        return listed

    def seen_by(self, actor: Actor, seat: str | None) -> Actor:
        """The seat that is named, or the actor's own. Only the GM may name another."""
        if (link := self.link_of(seat or actor.seat)) is None:
            raise Refusal("not_found", f"There is no seat called {seat}.")
        if link.seat != actor:
            require_gm(actor)
        return link.seat

    def as_spelt_in(self, encounter: str, actor: Actor) -> Actor:
        """A fight gives control by exact name, and a restored log cannot be respelt."""
        for name in self.spellings.get(encounter, ()):
            if name.casefold() == actor.seat.casefold():
                return Actor(actor.role, name)
        return actor

    def link_of(self, seat: str) -> LinkIssued | None:
        return self.links.get(seat.strip().casefold())

    def holder_of(self, token: str) -> Actor | None:
        holders = [link.seat for link in self.links.values() if matches(token, link.token_hash)]
        return holders[0] if holders else None


def fold(seating: Seating, stored: bytes) -> Seating:
    commit = next_commit(_COMMITS, stored, seating.head.seq, seating.head.hash)
    for event in commit.events:
        seating = evolve(seating, event, commit.at_ms)
    head = Head(commit.seq, digest(stored))
    return replace(seating, head=head, founded_ms=seating.founded_ms or commit.at_ms)


def evolve(seating: Seating, event: TableEvent, at_ms: int) -> Seating:
    match event:
        case tables.Founded(name):
            return replace(seating, name=name)
        case LinkIssued(seat, issue):
            key = seat.seat.casefold()
            links, issues = {**seating.links, key: event}, {**seating.issues, key: issue}
            return replace(seating, links=links, issues=issues)
        case tables.Unseated(name):
            return replace(seating, links=without(seating.links, name.casefold()))
        case tables.Prepared(encounter, title, ruleset, spellings):
            seating = replace(seating, spellings={**seating.spellings, encounter: spellings})
            return _listing(seating, EncounterView(encounter, title, ruleset))
        case tables.Drafted(encounter, title, ruleset, keep_party):
            return _listing(seating, EncounterView(encounter, title, ruleset, True, keep_party))
        case tables.Switched(encounter):
            seating = _listing(seating, replace(seating.listed(encounter), away=False))
            if (showing := seating.showing()) and showing.at is not None:
                seating = evolve(seating, MomentShown(showing.encounter), at_ms)
            return replace(seating, spells=(*seating.spells, Spell(encounter, at_ms)))
        case MomentShown():
            old = sum(then_ms < at_ms - LONGEST_DELAY_S * 1000 for then_ms, _ in seating.showings)
            kept = seating.showings[max(0, old - 1) :]
            return replace(seating, showings=(*kept, (at_ms, event)))
        case tables.Renamed(title, renamed):
            if renamed is None:
                return replace(seating, name=title)
            return _listing(seating, replace(seating.listed(renamed), title=title))
        case tables.Shelved(encounter, away):
            return _listing(seating, replace(seating.listed(encounter), away=away))
        case tables.Deleted(encounter):
            return replace(
                seating,
                encounters=without(seating.encounters, encounter),
                spells=tuple(spell for spell in seating.spells if spell.encounter != encounter),
                deleted=seating.deleted | {encounter},
            )
        case tables.RecordOpened(encounter, is_open):
            return _listing(seating, replace(seating.listed(encounter), record_open=is_open))
        case tables.SpectatorsDelayed(seconds):
            return replace(seating, delay_s=seconds)
        case tables.PhysicalDiceAllowed(allowed):
            return replace(seating, physical_dice=allowed)
        case _:
            assert_never(event)


def table_view(seating: Seating, house: House, role: Role, live: str | None) -> TableView:
    """`live` is the encounter that is live for this role, which a delay holds back."""
    is_gm, everything = role == "gm", seating.encounters.values()
    seats = tuple(
        SeatView(
            link.seat.seat, link.seat.role, _token(seating, link, house.host_key) if is_gm else None
        )
        for link in seating.links.values()
    )
    if role == "spectator":
        shown = tuple(EncounterView(e.id, e.title, e.ruleset) for e in everything if e.id == live)
    else:
        shown = tuple(e for e in everything if is_gm or e.id == live or e.record_open)
    return TableView(
        seating.id,
        seating.name,
        live,
        seating.physical_dice,
        seats,
        shown,
        seating.delay_s,
        house.address if is_gm else None,
    )


def _listing(seating: Seating, listed: EncounterView) -> Seating:
    return replace(seating, encounters={**seating.encounters, listed.id: listed})


def _token(seating: Seating, link: LinkIssued, host_key: str) -> str | None:
    """A link made under another host key still works, but cannot be shown again."""
    token = token_for(host_key, seating.id, link.seat.seat, link.issue, link.nonce)
    return token if matches(token, link.token_hash) else None
