"""What a query about a fight's past is answered from: the log, and the seat that asks."""

from bisect import bisect_right
from operator import itemgetter

from msgspec import Struct

from fightlog.core.history import History
from fightlog.core.snapshot import AppliedCommit, Snapshot
from fightlog.history.seen_lines import SeenLine, seen_lines
from fightlog.history.slicing import Work, filter_in_slices
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import Actor, Event
from fightlog_schemas.refusals import Refusal


class QueryContext(Struct, frozen=True):
    """For this query the log ends at `head`, however far it has really grown."""

    ruleset: AnyRuleset
    history: History[AnyFight]
    actor: Actor
    head: Snapshot[AnyFight]
    title: str

    @property
    def unit(self) -> str:
        return self.ruleset.clock.unit if self.ruleset.clock else "round"

    def require(self, seq: int) -> int:
        if not 1 <= seq <= self.head.seq:
            raise Refusal("not_found", f"The log runs from 1 to {self.head.seq}, not to {seq}.")
        return seq

    def is_undone(self, seq: int) -> bool:
        undone = self.head.log_state.undone
        after = bisect_right(undone, seq, key=itemgetter(0))
        return after > 0 and seq <= undone[after - 1][1]

    def stands(self, seq: int) -> bool:
        """Whether a commit is on the live timeline."""
        return seq <= self.head.seq and not self.is_undone(seq)

    def commit_at(self, seq: int) -> AppliedCommit[AnyFight]:
        return next(self.history.replay(seq, seq))

    def lines_of(self, applied: AppliedCommit[AnyFight]) -> list[SeenLine]:
        return seen_lines(self.ruleset, self.actor, applied)

    def lasting_lines(self, applied: AppliedCommit[AnyFight]) -> list[SeenLine]:
        """What belongs in a record of the fight: play that stands, and talk that outlasts it."""
        stands = self.stands(applied.commit.seq)
        if not stands and not any(event.outlasts_rewinds for event in applied.commit.events):
            return []
        return [
            one
            for one in self.lines_of(applied)
            if one.prepared.step.event.outlasts_rewinds or (stands and one.line.undoable)
        ]

    def commits_with(self, kind: type[Event], after: int = 0) -> Work[list[int]]:
        """Where a rare event is, found without folding or decoding the commits between."""
        tag = f'"{kind.__struct_config__.tag}"'.encode()
        stored, decode = self.history.stored, self.history.decider.commits.decode

        def holds_one(seq: int) -> bool:
            commit = stored[seq - 1]
            return tag in commit and any(isinstance(e, kind) for e in decode(commit).events)

        return filter_in_slices(range(after + 1, self.head.seq + 1), holds_one)
