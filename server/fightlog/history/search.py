"""Finding lines in the story, and places to jump to."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from operator import attrgetter

from fightlog.history.context import QueryContext
from fightlog.history.index import IndexedLine, SeatIndex
from fightlog.history.slicing import Work, filter_in_slices
from fightlog_schemas.enquiries import Landmark, LineKind, Matches, Outline, SearchStory

LANDMARKS: tuple[LineKind, ...] = ("correction", "fall", "highlight")
MOST_LANDMARKS = 500

_SEQ: Callable[[IndexedLine], int] = attrgetter("seq")


def lines_between(index: SeatIndex, first: int, last: int) -> Sequence[IndexedLine]:
    lines = index.lines
    return lines[bisect_left(lines, first, key=_SEQ) : bisect_left(lines, last + 1, key=_SEQ)]


def search(context: QueryContext, index: SeatIndex, wanted: SearchStory) -> Work[Matches]:
    words, kinds = wanted.text.casefold().split(), set(wanted.kinds)

    def matches(indexed: IndexedLine) -> bool:
        return (
            all(word in indexed.folded_text for word in words)
            and (wanted.combatant is None or wanted.combatant in indexed.involved)
            and not (kinds and kinds.isdisjoint(indexed.kinds))
            and (wanted.with_undone or not (indexed.undoable and context.is_undone(indexed.seq)))
        )

    found = yield from filter_in_slices(lines_between(index, 1, context.head.seq), matches)
    end = len(found) if wanted.before is None else bisect_left(found, wanted.before, key=_SEQ)
    start = bisect_left(found, found[end - wanted.limit].seq, key=_SEQ) if end > wanted.limit else 0
    lines = tuple(indexed.line for indexed in found[start:end])
    return Matches(lines, len(found), found[start].seq if start else None)


def outline(context: QueryContext, index: SeatIndex, after: int) -> Work[Outline]:
    def stands(seq: int) -> bool:
        return seq > after and context.stands(seq)

    notable = yield from filter_in_slices(
        index.lines, lambda indexed: bool(_landmark_kind(indexed)) and stands(indexed.seq)
    )
    return Outline(
        last=context.head.seq,
        unit=context.unit,
        times=tuple((yield from filter_in_slices(index.times, lambda time: stands(time[1])))),
        stops=tuple((yield from filter_in_slices(index.stops, stands))),
        landmarks=tuple(
            Landmark(indexed.seq, kind, indexed.line.text)
            for indexed in notable[-MOST_LANDMARKS:]
            if (kind := _landmark_kind(indexed))
        ),
    )


def _landmark_kind(indexed: IndexedLine) -> LineKind | None:
    return next((kind for kind in indexed.kinds if kind in LANDMARKS), None)
