"""A log in memory, and the state at any of its commits."""

from bisect import bisect_right, insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Generic

from fightlog.core.chain import BrokenLink, BrokenLog, blame, next_commit
from fightlog.core.decider import Decider
from fightlog.core.draft import S, Step
from fightlog.core.moment import LOG_EVENTS, Moment, Page, Play, follow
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
        self.head: Moment[S] = Moment(Play(decider.blank))
        self.stored: list[bytes] = []
        self._checkpoints = [self.head]
        self._retraced: dict[int, Moment[S]] = {}
        """The stretch that was last folded again, since one undo is often followed by another."""

    def resume(self, moment: Moment[S]) -> None:
        """Start from a checkpoint. The commits before it are empty until they are filled in."""
        self.head, self.stored = moment, [b""] * moment.seq
        self._checkpoints.append(moment)

    def fill(self, after: int, commits: Sequence[bytes], checkpoint: Moment[S] | None) -> None:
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

    def read(self, stored: bytes) -> Page[S]:
        """Fold the next stored commit."""
        page = self._turn(self.head, stored)
        self.add(page)
        return page

    def leaf_through(self, commits: Iterable[bytes]) -> Iterator[Page[S]]:
        """Fold a log from outside. Each page is yielded while the head is still the one before."""
        rest = iter(commits)
        for stored in rest:
            try:
                page = self._turn(self.head, stored)
            except BrokenLink as link:
                raise blame(link, self.head.hash, stored, next(rest, b"")) from None
            yield page
            self.add(page)

    def add(self, page: Page[S]) -> None:
        """Take a page that was decided on this head, once it is durable."""
        if page.commit.previous != self.head.hash:
            raise BrokenLog(page.commit.seq, "it was decided on another head.")
        self.head = moment = page.moment
        self.stored.append(page.stored)
        self._passing(moment)

    def at(self, seq: int) -> Moment[S]:
        if not 1 <= seq <= self.head.seq:
            raise Refusal("not_found", f"The log runs from 1 to {self.head.seq}, not to {seq}.")
        return self._moment(seq)

    def pages(self, first: int, last: int) -> Iterator[Page[S]]:
        yield from self._on_from(self._moment(first - 1), last)

    def pages_back(self, last: int) -> Iterator[Page[S]]:
        """From that commit to the first. Each stretch between checkpoints is folded as it comes."""
        while last:
            first = self._checkpoint_by(last - 1).seq + 1
            yield from reversed(list(self.pages(first, last)))
            last = first - 1

    def cause_of(self, seq: int) -> Cause:
        return self.decider.commits.decode(self.commits(seq, seq)[0]).cause

    def is_midway(self, seq: int) -> bool:
        """Whether the rules had more to do at that commit."""
        stopped_there = self.at(seq).margin.midway
        return stopped_there or (seq < self.head.seq and self.cause_of(seq + 1) == "rules")

    def up_to(self, seq: int) -> "History[S]":
        """A history of its own that ends at that commit."""
        copy = History(self.decider)
        copy.head, copy.stored = self.at(seq), self.commits(1, seq)
        copy._checkpoints = [moment for moment in self._checkpoints if moment.seq <= seq]
        return copy

    def _moment(self, seq: int) -> Moment[S]:
        if seq == self.head.seq:
            return self.head
        if (moment := self._checkpoint_by(seq)).seq == seq:
            return moment
        if seq not in self._retraced:
            passed = deque((page.moment for page in self._on_from(moment, seq)), CHECKPOINT_EVERY)
            self._retraced = {moment.seq: moment for moment in passed}
        return self._retraced[seq]

    def _on_from(self, moment: Moment[S], last: int) -> Iterator[Page[S]]:
        for stored in self.commits(moment.seq + 1, last):
            page = self._turn(moment, stored)
            self._passing(moment := page.moment)
            yield page

    def _checkpoint_by(self, seq: int) -> Moment[S]:
        return self._checkpoints[bisect_right(self._checkpoints, seq, key=_SEQ) - 1]

    def _passing(self, moment: Moment[S]) -> None:
        # Every marker is a checkpoint, so that no fold has to chase one rewind through another.
        is_due = moment.seq % CHECKPOINT_EVERY == 0 or moment.margin.marker == moment.seq
        if is_due and self._checkpoint_by(moment.seq).seq < moment.seq:
            insort(self._checkpoints, moment, key=_SEQ)

    def _turn(self, last: Moment[S], stored: bytes) -> Page[S]:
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
        moment = follow(last, commit, stored, state, self._moment, decider.rewind)
        return Page(commit, stored, steps, moment)
