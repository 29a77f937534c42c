"""The state at a commit, and the fold from one commit to the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.chain import digest
from fightlog.core.commit_traits import LOG_EVENTS, Traits, traits_of
from fightlog.core.dice import Counts
from fightlog.core.draft import S, Step
from fightlog.core.log_state import LogState, evolve_log_state, moved_on
from fightlog.core.usage import Usage
from fightlog_schemas import log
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


def is_undoable(event: Event) -> bool:
    return not event.outlasts_rewinds and type(event) not in LOG_EVENTS


def mover(commit: log.Commit[Event]) -> Actor | None:
    """The person who made a move with this commit: more than talk, or a change to the log state."""
    return commit.by if commit.cause == "person" and traits_of(commit).kind == "play" else None


def apply_commit(
    last: Snapshot[S],
    commit: log.Commit[Event],
    stored: bytes,
    state: S,
    snapshot_at: Callable[[int], Snapshot[S]],
    rewind: Callable[[S, S], S],
) -> Snapshot[S]:
    """The snapshot after a commit, given the state that its events lead to."""
    undoable, log_state, traits = last.undoable, last.log_state, traits_of(commit)
    if traits.kind == "talk":
        undoable = replace(undoable, state=state)
    elif traits.kind != "log_only":
        undoable = _played(undoable, commit, state, traits)
    if traits.kind == "play":
        log_state = moved_on(log_state, commit.by if commit.cause == "person" else None)
    for place in traits.log_events:
        event = commit.events[place]
        if type(event) is log.DiceDrawn:
            undoable = replace(undoable, counts=_counted(undoable.counts, event))
        elif type(event) is log.Rewound:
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
        events=last.events + traits.events,
        usage=last.usage.after(commit, len(stored)),
        secret=last.secret or commit.nonce,
        has_begun=last.has_begun or traits.begins_play,
    )


def _played(
    undoable: UndoableState[S], commit: log.Commit[Event], state: S, traits: Traits
) -> UndoableState[S]:
    harmless = not traits.rolls_or_reveals and commit.cause not in ("timeout", "bot")
    # A player's free roll is no step, but it takes the GM to undo what came before it.
    if traits.kind == "free_roll" and commit.by and commit.by.role == "player":
        return replace(undoable, state=state, harmless=False)
    # The opening commit is nobody's command: there is nothing before it to go back to.
    if commit.cause != "person" or commit.by is None or commit.seq == 1:
        return replace(undoable, state=state, harmless=harmless and undoable.harmless)
    last_commands = {**undoable.last_commands, commit.by: commit.seq}
    return UndoableState(state, undoable.counts, last_commands, commit.by, harmless)


def _counted(before: Counts, drawn: log.DiceDrawn) -> Counts:
    counts = {**before}
    for draw in drawn.draws:
        if draw.source == "rolled":
            counts[draw.roller, draw.purpose] = counts.get((draw.roller, draw.purpose), 0) + 1
    return counts
