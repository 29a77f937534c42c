"""What was rewound, by whom and why."""

from msgspec.structs import replace

from fightlog.history.context import Case
from fightlog.history.index import Dossier, Filed
from fightlog.history.search import lines_between
from fightlog.history.slicing import Work, sift
from fightlog_schemas.base import GM
from fightlog_schemas.enquiries import ListRewinds, Retraction, Retractions
from fightlog_schemas.log import KeyPledged, Rewound

MOST_LINES = 50


def retractions(case: Case, dossier: Dossier, wanted: ListRewinds) -> Work[Retractions]:
    markers = yield from case.commits_with(Rewound)
    if wanted.before is not None:
        markers = [seq for seq in markers if seq < wanted.before]
    found = []
    for seq in markers[-wanted.limit :]:
        found.append((yield from _retraction(case, dossier, seq)))
    return Retractions(tuple(found), found[0].seq if len(markers) > len(found) else None)


def _retraction(case: Case, dossier: Dossier, seq: int) -> Work[Retraction]:
    page = case.page(seq)
    commit = page.commit
    marker = next(event for event in commit.events if isinstance(event, Rewound))
    before, after = replace(case, head=case.history.at(seq - 1)), replace(case, head=page.snapshot)

    def changed_sides(filed: Filed) -> bool:
        return filed.undoable and before.is_undone(filed.seq) != after.is_undone(filed.seq)

    # A rewind into an undone stretch brings back commits that lie before its target.
    differing = set(before.head.log_state.undone) ^ set(after.head.log_state.undone)
    first = min(first for first, _ in differing)
    lines = yield from sift(lines_between(dossier, first, seq - 1), changed_sides)
    pledged = any(isinstance(event, KeyPledged) for event in commit.events)
    return Retraction(
        seq=seq,
        at_ms=commit.at_ms,
        how=marker.how,
        to=marker.to,
        seat=(commit.by or GM).seat,
        reason=marker.reason,
        fresh_dice=pledged or marker.dice_changed,
        lines=tuple(filed.line for filed in lines[:MOST_LINES]),
        total=len(lines),
        asked_by=marker.asked_by,
    )
