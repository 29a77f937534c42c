"""All that one seat has seen, filed as the log grows so that no commit is told twice."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.snapshot import AppliedCommit
from fightlog.history.action_effects import Entry, entry_of
from fightlog.history.context import Case
from fightlog.history.indexed_lines import Heard, harm_in, kinds_of
from fightlog.history.luck import Throw, throws_in
from fightlog.history.slicing import Work
from fightlog.scene.lines.build import PreparedLine, describe_commit
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.cache import Gallery
from fightlog.scene.views.preparation import as_recalled
from fightlog.scene.views.visible_combatants import Cast
from fightlog_schemas.base import Side
from fightlog_schemas.enquiries import LineKind
from fightlog_schemas.views import Card, Line, Meter, Tag

_LINE = Decoder(Line)


class Filed(Struct, frozen=True, gc=False):
    """A line, kept encoded: as objects, a long log's sums would weigh on the garbage collector."""

    seq: int
    undoable: bool
    folded_text: str
    involved: tuple[str, ...]
    kinds: tuple[LineKind, ...]
    encoded: bytes

    @property
    def line(self) -> Line:
        return _LINE.decode(self.encoded)


class Looks(Struct, frozen=True, gc=False):
    """The part of a card whose history is kept."""

    name: str
    side: Side
    meters: tuple[Meter, ...]
    tags: tuple[Tag, ...]


class Glimpse(Struct, frozen=True, gc=False):
    """How a combatant looked from this commit on. One out of view has no looks."""

    seq: int
    time: int
    looks: Looks | None


class Dossier:
    """Every list is in order of `seq` and only grows. Undone commits stay, for readers to skip."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.lines: list[Filed] = []
        self.stops: list[int] = []
        self.times: list[tuple[int, int]] = []
        self.glimpses: defaultdict[str, list[Glimpse]] = defaultdict(list)
        self.entries: list[Entry] = []
        self.throws: list[Throw] = []
        self._gallery = Gallery(ruleset)
        self._cast = Cast()
        self._fight: AnyFight | None = None
        self._seq = 0
        self._unread: Iterator[AppliedCommit[AnyFight]] = iter(())

    def catch_up(self, case: Case) -> Work[None]:
        """Enquiries that run side by side share the reading, each taking the next page."""
        while self._seq < case.head.seq:
            page = next(self._unread, None)
            # A page goes missing if a ruleset failed to describe it.
            if page is None or page.commit.seq != self._seq + 1:
                self._unread = case.history.replay(self._seq + 1, case.head.seq)
            else:
                self._file(case, page)
                yield

    def _file(self, case: Case, page: AppliedCommit[AnyFight]) -> None:
        seq, fight, last = page.commit.seq, page.snapshot.state, self._fight
        heard = case.hear(page)
        cast = self._cast
        if fight is not last:
            cast = self._gallery.at(as_recalled(fight, case.actor)).cast(case.actor, cast)

        self.lines += map(_filed, heard)
        self.entries += _entries(case, page, heard)
        self.throws += throws_in(case.actor, page, heard)
        if time_moved := last is None or fight.now != last.now:
            self.times.append((fight.now, seq))
        cards_changed = self._look_over(cast, seq, fight.now)
        if heard or time_moved or cards_changed:
            self.stops.append(seq)
        self._seq, self._fight, self._cast = seq, fight, cast

    def _look_over(self, cast: Cast, seq: int, time: int) -> bool:
        """Note whose looks have changed, and say whether any card has at all."""
        last = self._cast.cards
        cards: dict[str, Card | None] = {key: None for key in last if key not in cast.cards}
        cards |= {key: card for key, card in cast.cards.items() if last.get(key) != card}
        for key, card in cards.items():
            looks = Looks(card.name, card.side, card.meters, card.tags) if card else None
            glimpses = self.glimpses[key]
            if not glimpses or glimpses[-1].looks != looks:
                glimpses.append(Glimpse(seq, time, looks))
        return bool(cards)


def _filed(heard: Heard) -> Filed:
    line = heard.line
    kinds = tuple(kinds_of(heard))
    return Filed(
        line.seq, line.undoable, line.text.casefold(), (*heard.involved,), kinds, encode(line)
    )


def _entries(case: Case, page: AppliedCommit[AnyFight], heard: list[Heard]) -> list[Entry]:
    if correction := next((one.line for one in heard if one.told.corrects), None):
        return _corrections(case, page, heard, correction)
    return _shown(heard)


def _shown(heard: list[Heard]) -> list[Entry]:
    # A ruleset may add a line of its own about a blow, which must still count once.
    entries: dict[int, Entry] = {}
    for one in heard:
        entry, key = entry_of(one.told), id(one.told.step)
        if entry is None or entry.is_condition or entry.combatant not in one.involved:
            continue
        if harm := harm_in(one):
            dealer = harm.source if harm.source in one.involved else None
            entries[key] = replace(entry, harm=harm.amount.value, dealer=dealer)
        else:
            entries.setdefault(key, entry)
    return list(entries.values())


def _corrections(
    case: Case, page: AppliedCommit[AnyFight], heard: list[Heard], line: Line
) -> list[Entry]:
    """Whoever saw a blow learns what it came to, even if they may not see a foe's health rise."""
    shown = _shown(heard)
    steps: dict[int, PreparedLine] = {
        id(told.step): told for told in describe_commit(case.ruleset, page)
    }
    gains = [
        entry
        for entry in map(entry_of, steps.values())
        if entry and not entry.is_condition and entry.change > 0 and entry not in shown
    ]
    cited = case.hear(case.page(line.cites)) if line.cites else []
    doers = (
        one.told.action.by
        for one in cited
        if one.line.action == line.action and one.told.action and one.told.action.by in one.involved
    )
    doer = next(doers, None)
    return [
        replace(entry, dealer=None if entry.combatant == doer else doer)
        for entry in (*shown, *gains)
    ]
