"""Finding lines in the story, and places to jump to."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from operator import attrgetter

from fightlog.history.context import Case
from fightlog.history.index import Dossier, Filed
from fightlog.history.slicing import Work, sift
from fightlog_schemas.enquiries import Landmark, LineKind, Matches, Outline, SearchStory

LANDMARKS: tuple[LineKind, ...] = ("correction", "fall", "highlight")
MOST_LANDMARKS = 500

_SEQ: Callable[[Filed], int] = attrgetter("seq")


def lines_between(dossier: Dossier, first: int, last: int) -> Sequence[Filed]:
    lines = dossier.lines
    return lines[bisect_left(lines, first, key=_SEQ) : bisect_left(lines, last + 1, key=_SEQ)]


def search(case: Case, dossier: Dossier, wanted: SearchStory) -> Work[Matches]:
    words, kinds = wanted.text.casefold().split(), set(wanted.kinds)

    def matches(filed: Filed) -> bool:
        return (
            all(word in filed.folded_text for word in words)
            and (wanted.combatant is None or wanted.combatant in filed.involved)
            and not (kinds and kinds.isdisjoint(filed.kinds))
            and (wanted.with_undone or not (filed.undoable and case.is_undone(filed.seq)))
        )

    found = yield from sift(lines_between(dossier, 1, case.head.seq), matches)
    end = len(found) if wanted.before is None else bisect_left(found, wanted.before, key=_SEQ)
    start = bisect_left(found, found[end - wanted.limit].seq, key=_SEQ) if end > wanted.limit else 0
    lines = tuple(filed.line for filed in found[start:end])
    return Matches(lines, len(found), found[start].seq if start else None)


def outline(case: Case, dossier: Dossier, after: int) -> Work[Outline]:
    def stands(seq: int) -> bool:
        return seq > after and case.stands(seq)

    notable = yield from sift(
        dossier.lines, lambda filed: bool(_landmark_kind(filed)) and stands(filed.seq)
    )
    return Outline(
        last=case.head.seq,
        unit=case.unit,
        times=tuple((yield from sift(dossier.times, lambda time: stands(time[1])))),
        stops=tuple((yield from sift(dossier.stops, stands))),
        landmarks=tuple(
            Landmark(filed.seq, kind, filed.line.text)
            for filed in notable[-MOST_LANDMARKS:]
            if (kind := _landmark_kind(filed))
        ),
    )


def _landmark_kind(filed: Filed) -> LineKind | None:
    return next((kind for kind in filed.kinds if kind in LANDMARKS), None)
