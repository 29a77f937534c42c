"""A log in memory, and the state at any of its commits."""

from bisect import bisect_right, insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Generic

from fightlog.core.chain import BrokenLink, BrokenLog, blame, next_commit
from fightlog.core.commit_traits import LOG_EVENTS
from fightlog.core.decider import Decider
from fightlog.core.decoding import decode
from fightlog.core.draft import S, Step
from fightlog.core.snapshot import AppliedCommit, Snapshot, UndoableState, apply_commit
from fightlog_schemas.log import Cause, Rewound
from fightlog_schemas.refusals import Refusal

CHECKPOINT_EVERY = 64

_SEQ = attrgetter("seq")


class History(Generic[S]):
    """The stored commits, and enough checkpoints that any snapshot is a short fold away.

    One that `is_partial` may lack commits. Before looking back, `fill` in what is `missing_for` it.
    """

    def __init__(self, decider: Decider[S]) -> None:
        self.decider = decider
        self.head: Snapshot[S] = Snapshot(UndoableState(decider.blank))
        self.stored: list[bytes] = []
        self.is_partial = False
        self._checkpoints = [self.head]
        self._refolded: dict[int, Snapshot[S]] = {}
        """The stretch that was last folded again, since one undo is often followed by another."""

    def resume(self, snapshot: Snapshot[S]) -> None:
        """Start from a checkpoint. The commits before it are empty until they are filled in."""
        self.head, self.stored = snapshot, [b""] * snapshot.seq
        self.is_partial = True
        self._checkpoints.append(snapshot)

    def fill(self, after: int, commits: Sequence[bytes], checkpoint: Snapshot[S] | None) -> None:
        self.stored[after : after + len(commits)] = commits
        if checkpoint:
            insort(self._checkpoints, checkpoint, key=_SEQ)

    def forget(self, last: int) -> None:
        """Let go of the commits up to this one, as if the history had been resumed there."""
        self.stored[:last] = [b""] * last
        self.is_partial = True
        self._checkpoints = [one for one in self._checkpoints if not 0 < one.seq < last]
        self._refolded = {}

    def missing_for(self, first: int, last: int) -> int | None:
        """A commit that replaying `first` to `last` would fold, and that is not in memory."""
        spans = [(first - 1, last)] if first <= last else []
        seen: set[int] = set()
        while spans:
            after, last = spans.pop()
            after = self._checkpoint_by(after).seq
            if missing := next((s for s in range(last, after, -1) if not self.stored[s - 1]), None):
                return missing
            targets = {to for to in self.rewind_targets(self.stored[after:last]) if 0 < to < after}
            spans += ((to, to) for to in targets - seen)
            seen |= targets
        return None

    def rewind_targets(self, commits: Iterable[bytes]) -> Iterator[int]:
        """Where these commits go back to. One that cannot be read is left for the fold to find."""
        for stored in commits:
            if b'"rewound"' in stored or b"\\u" in stored:  # JSON may spell the tag with escapes.
                with suppress(Refusal):
                    events = decode(self.decider.commits, stored, "The commit").events
                    yield from (event.to for event in events if type(event) is Rewound)

    def commits(self, first: int, last: int) -> list[bytes]:
        commits = self.stored[first - 1 : last]
        if b"" in commits:
            raise LookupError(f"commits {first} to {last} have not all been loaded")
        return commits

    def read(self, stored: bytes) -> AppliedCommit[S]:
        """Fold the next stored commit."""
        applied = self._apply(self.head, stored)
        self.add(applied)
        return applied

    def read_log(self, commits: Iterable[bytes]) -> Iterator[AppliedCommit[S]]:
        """Fold a log from outside. Each commit is yielded before it becomes the head."""
        rest = iter(commits)
        for stored in rest:
            try:
                applied = self._apply(self.head, stored)
            except BrokenLink as link:
                raise blame(link, self.head.hash, stored, next(rest, b"")) from None
            yield applied
            self.add(applied)

    def add(self, applied: AppliedCommit[S]) -> None:
        """Take a commit that was decided on this head, once it is durable."""
        if applied.commit.previous != self.head.hash:
            raise BrokenLog(applied.commit.seq, "it was decided on another head.")
        self.stored.append(applied.stored)
        self.head = applied.snapshot
        self._checkpoint_if_due(self.head)

    def at(self, seq: int) -> Snapshot[S]:
        if not 1 <= seq <= self.head.seq:
            raise Refusal("not_found", f"The log runs from 1 to {self.head.seq}, not to {seq}.")
        return self._snapshot_at(seq)

    def replay(self, first: int, last: int) -> Iterator[AppliedCommit[S]]:
        yield from self._replay_from(self._snapshot_at(first - 1), last)

    def replay_backwards(self, last: int) -> Iterator[AppliedCommit[S]]:
        """From that commit to the first. Each stretch between checkpoints is folded as it comes."""
        while last:
            first = self._checkpoint_by(last - 1).seq + 1
            yield from reversed(list(self.replay(first, last)))
            last = first - 1

    def cause_of(self, seq: int) -> Cause:
        return self.decider.commits.decode(self.commits(seq, seq)[0]).cause

    def is_midway(self, seq: int) -> bool:
        """Whether the rules had more to do at that commit."""
        stopped_there = self.at(seq).log_state.midway
        return stopped_there or (seq < self.head.seq and self.cause_of(seq + 1) == "rules")

    def up_to(self, seq: int) -> "History[S]":
        """A history of its own that ends at that commit."""
        copy = History(self.decider)
        copy.head, copy.stored = self.at(seq), self.commits(1, seq)
        copy._checkpoints = [snapshot for snapshot in self._checkpoints if snapshot.seq <= seq]
        return copy

    def _snapshot_at(self, seq: int) -> Snapshot[S]:
        if seq == self.head.seq:
            return self.head
        if (snapshot := self._checkpoint_by(seq)).seq == seq:
            return snapshot
        if seq not in self._refolded:
            passed = deque(
                (applied.snapshot for applied in self._replay_from(snapshot, seq)), CHECKPOINT_EVERY
            )
            self._refolded = {snapshot.seq: snapshot for snapshot in passed}
        return self._refolded[seq]

    def _replay_from(self, snapshot: Snapshot[S], last: int) -> Iterator[AppliedCommit[S]]:
        for stored in self.commits(snapshot.seq + 1, last):
            applied = self._apply(snapshot, stored)
            self._checkpoint_if_due(snapshot := applied.snapshot)
            yield applied

    def _checkpoint_by(self, seq: int) -> Snapshot[S]:
        return self._checkpoints[bisect_right(self._checkpoints, seq, key=_SEQ) - 1]

    def _checkpoint_if_due(self, snapshot: Snapshot[S]) -> None:
        # Every marker is a checkpoint, so that no fold has to chase one rewind through another.
        is_due = snapshot.seq % CHECKPOINT_EVERY == 0 or snapshot.log_state.marker == snapshot.seq
        if is_due and self._checkpoint_by(snapshot.seq).seq < snapshot.seq:
            insort(self._checkpoints, snapshot, key=_SEQ)

    def _apply(self, last: Snapshot[S], stored: bytes) -> AppliedCommit[S]:
        decider = self.decider
        commit = next_commit(decider.commits, stored, last.seq, last.hash)
        state, steps, seq = last.state, [], commit.seq
        upcasts, evolve = decider.upcasts, decider.evolve
        for event in commit.events:
            if (kind := type(event)) in upcasts:
                kind = type(event := upcasts[kind](event))
            before = state
            if kind not in LOG_EVENTS:
                try:
                    state = evolve(state, event, seq)
                except Exception as error:
                    why = f"its {event.__struct_config__.tag} event does not fit the fight so far."
                    raise BrokenLog(seq, why) from error
            elif type(event) is Rewound and not 1 <= event.to < seq:
                raise BrokenLog(seq, f"it rewinds to {event.to}, which is not before it.")
            steps.append(Step(event, before, state))
        snapshot = apply_commit(last, commit, stored, state, self._snapshot_at, decider.rewind)
        return AppliedCommit(commit, stored, steps, snapshot)
