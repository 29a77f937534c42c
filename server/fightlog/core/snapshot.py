"""The state at a commit, and the fold from one commit to the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.chain import digest
from fightlog.core.dice import Counts
from fightlog.core.draft import S, Step
from fightlog.core.log_state import LogState, evolve_log_state, moved_on
from fightlog.core.usage import Usage
from fightlog_schemas import log
from fightlog_schemas.actions import ActionMarked
from fightlog_schemas.base import Actor, Event


class UndoableState(Struct, Generic[S], frozen=True):
    """All that a rewind restores, less what the decider carries over in `state`.

    `last_commands` holds the seq of each person's latest, and `last_actor` whose came last.
    That command is `harmless` while it and what followed have rolled and revealed nothing, and
    no bot or time-out has moved.
    """

    state: S
    counts: Counts = {}
    last_commands: Mapping[Actor, int] = {}
    last_actor: Actor | None = None
    harmless: bool = False

    @property
    def last_step(self) -> int | None:
        """The seq of the last command that anyone gave."""
        return self.last_commands[self.last_actor] if self.last_actor else None


class Snapshot(Struct, Generic[S], frozen=True):
    undoable: UndoableState[S]
    log_state: LogState = LogState()
    seq: int = 0
    hash: str = log.NO_HASH
    at_ms: int = 0
    events: int = 0
    """Not counting marks, which only say how the others are grouped."""
    usage: Usage = Usage()
    secret: str = ""
    """The first commit's nonce, which no view shows. It keys the ids that must tell nothing."""
    has_begun: bool = False
    """Whether play ever began, here or before a fork. No rewind clears it."""

    @property
    def state(self) -> S:
        return self.undoable.state


class AppliedCommit(Struct, Generic[S], frozen=True):
    """A commit with all that is known about it: its bytes, its steps and where it leads."""

    commit: log.Commit[Event]
    stored: bytes
    steps: Sequence[Step[S]]
    snapshot: Snapshot[S]

    @property
    def draws(self) -> list[log.Draw]:
        drawn = (event for event in self.commit.events if isinstance(event, log.DiceDrawn))
        return [draw for event in drawn for draw in event.draws]


LOG_EVENTS = frozenset(get_args(log.LogEvent))
"""Every event is tested for being one, and a set answers far sooner than the union."""
_LOG_STATE_ONLY = LOG_EVENTS - {log.DiceDrawn, log.PlayedOn}

Kind = Literal["log_only", "talk", "free_roll", "play"]
"""A `log_only` commit changes just the log state. Neither it nor talk is ever undone, but a free
roll can be: its dice are counted like any others, so rolling it again shows the same faces."""


def is_undoable(event: Event) -> bool:
    return not event.outlasts_rewinds and type(event) not in LOG_EVENTS


def kind_of(commit: log.Commit[Event]) -> Kind:
    kind: Kind = "play"
    is_log_only = bool(commit.events)
    for event in commit.events:
        if event.is_talk:
            kind = "talk" if event.outlasts_rewinds else "free_roll"
        elif type(event) not in LOG_EVENTS:
            return "play"
        is_log_only &= type(event) in _LOG_STATE_ONLY
    return "log_only" if is_log_only else kind


def mover(commit: log.Commit[Event]) -> Actor | None:
    """The person who made a move with this commit: more than talk, or a change to the log state."""
    return commit.by if commit.cause == "person" and kind_of(commit) == "play" else None


def apply_commit(
    last: Snapshot[S],
    commit: log.Commit[Event],
    stored: bytes,
    state: S,
    snapshot_at: Callable[[int], Snapshot[S]],
    rewind: Callable[[S, S], S],
) -> Snapshot[S]:
    """The snapshot after a commit, given the state that its events lead to."""
    undoable, log_state, kind = last.undoable, last.log_state, kind_of(commit)
    if kind == "talk":
        undoable = replace(undoable, state=state)
    elif kind != "log_only":
        undoable = _played(undoable, commit, state, kind)
    if kind == "play":
        log_state = moved_on(log_state, commit.by if commit.cause == "person" else None)
    for event in commit.events:
        if type(event) in LOG_EVENTS:
            if isinstance(event, log.Rewound):
                target = snapshot_at(event.to)
                undoable = replace(target.undoable, state=rewind(state, target.state))
                log_state = replace(log_state, undone=target.log_state.undone)
            log_state = evolve_log_state(log_state, event, commit)
    return Snapshot(
        undoable,
        log_state,
        commit.seq,
        digest(stored),
        commit.at_ms,
        events=last.events + sum(type(event) is not ActionMarked for event in commit.events),
        usage=last.usage.after(commit, len(stored)),
        secret=last.secret or commit.nonce,
        has_begun=last.has_begun
        or any(e.begins_play or type(e) is log.Forked for e in commit.events),
    )


def _played(
    undoable: UndoableState[S], commit: log.Commit[Event], state: S, kind: Kind
) -> UndoableState[S]:
    counts, harmless = undoable.counts, commit.cause not in ("timeout", "bot")
    for event in commit.events:
        if type(event) is log.DiceDrawn:
            counts, harmless = _counted(counts, event), False
        elif event.reveals:
            harmless = False
    # A player's free roll is no step, but it takes the GM to undo what came before it.
    if kind == "free_roll" and commit.by and commit.by.role == "player":
        return replace(undoable, state=state, counts=counts, harmless=False)
    # The opening commit is nobody's command: there is nothing before it to go back to.
    if commit.cause != "person" or commit.by is None or commit.seq == 1:
        harmless &= undoable.harmless
        return replace(undoable, state=state, counts=counts, harmless=harmless)
    last_commands = {**undoable.last_commands, commit.by: commit.seq}
    return UndoableState(state, counts, last_commands, commit.by, harmless)


def _counted(before: Counts, drawn: log.DiceDrawn) -> Counts:
    counts = {**before}
    for draw in drawn.draws:
        if draw.source == "rolled":
            counts[draw.roller, draw.purpose] = counts.get((draw.roller, draw.purpose), 0) + 1
    return counts
