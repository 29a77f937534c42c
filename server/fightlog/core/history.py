"""A log in memory, and the state at any of its commits."""

from bisect import bisect_right, insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Generic

from fightlog.core.chain import BrokenLink, BrokenLog, blame, next_commit
from fightlog.core.decider import Decider
from fightlog.core.draft import S, Step
from fightlog.core.snapshot import LOG_EVENTS, AppliedCommit, Snapshot, UndoableState, apply_commit
from fightlog_schemas.log import Cause, Rewound
from fightlog_schemas.refusals import Refusal

CHECKPOINT_EVERY = 64


_SEQ = attrgetter("seq")


class Unread(Refusal):
    """A history that was resumed needs a commit that it has yet to be given."""

    def __init__(self, seq: int) -> None:
        super().__init__("unavailable", "That part of the log is still being read. Try again.")
        self.seq = seq


class History(Generic[S]):
    """The stored commits, and enough checkpoints that any moment is a short fold away."""

    def __init__(self, decider: Decider[S]) -> None:
        self.decider = decider
        self.head: Snapshot[S] = Snapshot(UndoableState(decider.blank))
        self.stored: list[bytes] = []
        self._checkpoints = [self.head]
        self._retraced: dict[int, Snapshot[S]] = {}
        """The stretch that was last folded again, since one undo is often followed by another."""

    def resume(self, snapshot: Snapshot[S]) -> None:
        """Start from a checkpoint. The commits before it are empty until they are filled in."""
        self.head, self.stored = snapshot, [b""] * snapshot.seq
        self._checkpoints.append(snapshot)

    def fill(self, after: int, commits: Sequence[bytes], checkpoint: Snapshot[S] | None) -> None:
        self.stored[after : after + len(commits)] = commits
        if checkpoint:
            insort(self._checkpoints, checkpoint, key=_SEQ)

    def forget(self, last: int) -> None:
        """Let go of the commits up to this one, as if the history had been resumed there."""
        self.stored[:last] = [b""] * last
        self._checkpoints = [one for one in self._checkpoints if not 0 < one.seq < last]
        self._retraced = {}

    def commits(self, first: int, last: int) -> list[bytes]:
        commits = self.stored[first - 1 : last]
        if b"" in commits:
            raise Unread(first + len(commits) - 1 - commits[::-1].index(b""))
        return commits

    def read(self, stored: bytes) -> AppliedCommit[S]:
        """Fold the next stored commit."""
        page = self._turn(self.head, stored)
        self.add(page)
        return page

    def read_log(self, commits: Iterable[bytes]) -> Iterator[AppliedCommit[S]]:
        """Fold a log from outside. Each page is yielded while the head is still the one before."""
        rest = iter(commits)
        for stored in rest:
            try:
                page = self._turn(self.head, stored)
            except BrokenLink as link:
                raise blame(link, self.head.hash, stored, next(rest, b"")) from None
            yield page
            self.add(page)

    def add(self, page: AppliedCommit[S]) -> None:
        """Take a page that was decided on this head, once it is durable."""
        if page.commit.previous != self.head.hash:
            raise BrokenLog(page.commit.seq, "it was decided on another head.")
        self.head = snapshot = page.snapshot
        self.stored.append(page.stored)
        self._passing(snapshot)

    def at(self, seq: int) -> Snapshot[S]:
        if not 1 <= seq <= self.head.seq:
            raise Refusal("not_found", f"The log runs from 1 to {self.head.seq}, not to {seq}.")
        return self._moment(seq)

    def replay(self, first: int, last: int) -> Iterator[AppliedCommit[S]]:
        yield from self._on_from(self._moment(first - 1), last)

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

    def _moment(self, seq: int) -> Snapshot[S]:
        if seq == self.head.seq:
            return self.head
        if (snapshot := self._checkpoint_by(seq)).seq == seq:
            return snapshot
        if seq not in self._retraced:
            passed = deque(
                (page.snapshot for page in self._on_from(snapshot, seq)), CHECKPOINT_EVERY
            )
            self._retraced = {snapshot.seq: snapshot for snapshot in passed}
        return self._retraced[seq]

    def _on_from(self, snapshot: Snapshot[S], last: int) -> Iterator[AppliedCommit[S]]:
        for stored in self.commits(snapshot.seq + 1, last):
            page = self._turn(snapshot, stored)
            self._passing(snapshot := page.snapshot)
            yield page

    def _checkpoint_by(self, seq: int) -> Snapshot[S]:
        return self._checkpoints[bisect_right(self._checkpoints, seq, key=_SEQ) - 1]

    def _passing(self, snapshot: Snapshot[S]) -> None:
        # Every marker is a checkpoint, so that no fold has to chase one rewind through another.
        is_due = snapshot.seq % CHECKPOINT_EVERY == 0 or snapshot.log_state.marker == snapshot.seq
        if is_due and self._checkpoint_by(snapshot.seq).seq < snapshot.seq:
            insort(self._checkpoints, snapshot, key=_SEQ)

    def _turn(self, last: Snapshot[S], stored: bytes) -> AppliedCommit[S]:
        decider = self.decider
        commit = next_commit(decider.commits, stored, last.seq, last.hash)
        state, steps = last.state, []
        for event in commit.events:
            if upcast := decider.upcasts.get(type(event)):
                event = upcast(event)
            if type(event) is Rewound and not 1 <= event.to < commit.seq:
                raise BrokenLog(commit.seq, f"it rewinds to {event.to}, which is not before it.")
            before = state
            if type(event) not in LOG_EVENTS:
                try:
                    state = decider.evolve(state, event, commit.seq)
                except Exception as error:
                    why = f"its {event.__struct_config__.tag} event does not fit the fight so far."
                    raise BrokenLog(commit.seq, why) from error
            steps.append(Step(event, before, state))
        snapshot = apply_commit(last, commit, stored, state, self._moment, decider.rewind)
        return AppliedCommit(commit, stored, steps, snapshot)
