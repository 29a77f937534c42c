"""What was rewound, by whom and why."""

from msgspec.structs import replace

from fightlog.history.context import QueryContext
from fightlog.history.index import IndexedLine, SeatIndex
from fightlog.history.search import lines_between
from fightlog.history.slicing import Work, filter_in_slices
from fightlog_schemas.base import GM
from fightlog_schemas.enquiries import ListRewinds, Retraction, Retractions
from fightlog_schemas.log import KeyPledged, Rewound

MOST_LINES = 50


def list_rewinds(context: QueryContext, index: SeatIndex, wanted: ListRewinds) -> Work[Retractions]:
    markers = yield from context.commits_with(Rewound)
    if wanted.before is not None:
        markers = [seq for seq in markers if seq < wanted.before]
    found = []
    for seq in markers[-wanted.limit :]:
        found.append((yield from _rewind_at(context, index, seq)))
    return Retractions(tuple(found), found[0].seq if len(markers) > len(found) else None)


def _rewind_at(context: QueryContext, index: SeatIndex, seq: int) -> Work[Retraction]:
    applied = context.commit_at(seq)
    commit = applied.commit
    marker = next(event for event in commit.events if isinstance(event, Rewound))
    before = replace(context, head=context.history.at(seq - 1))
    after = replace(context, head=applied.snapshot)

    def changed_sides(indexed: IndexedLine) -> bool:
        return indexed.undoable and before.is_undone(indexed.seq) != after.is_undone(indexed.seq)

    # A rewind into an undone stretch brings back commits that lie before its target.
    differing = set(before.head.log_state.undone) ^ set(after.head.log_state.undone)
    first = min(first for first, _ in differing)
    lines = yield from filter_in_slices(lines_between(index, first, seq - 1), changed_sides)
    pledged = any(isinstance(event, KeyPledged) for event in commit.events)
    return Retraction(
        seq=seq,
        at_ms=commit.at_ms,
        how=marker.how,
        to=marker.to,
        seat=(commit.by or GM).seat,
        reason=marker.reason,
        fresh_dice=pledged or marker.dice_changed,
        lines=tuple(indexed.line for indexed in lines[:MOST_LINES]),
        total=len(lines),
        asked_by=marker.asked_by,
    )
