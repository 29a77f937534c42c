"""Deciding a stored commit again, by today's rules and with the dice that it threw."""

import sys
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import fields

from fightlog.core.chain import BrokenLog
from fightlog.core.dice import Dice, EnteredDice
from fightlog.core.draft import Draft
from fightlog.core.history import History
from fightlog.core.log_commands import decide_log_command
from fightlog.core.processor import ruleset_bugs_refused
from fightlog.core.snapshot import AppliedCommit
from fightlog.verify.dice import faces_in
from fightlog_schemas.base import Event
from fightlog_schemas.limits import Limits
from fightlog_schemas.log import Draw, Forked, KeyPledged, KeyRevealed, LogCommand, LogEvent
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Die, Sides

# The host may have raised any limit on the fight's size. Those on dice keep a forged log cheap.
_LIMITS = Limits(combatants=sys.maxsize, map_squares=sys.maxsize)


class _LoggedDice(Dice):
    """Throws what the log says was thrown, so that it needs no key."""

    def __init__(self, draws: Iterable[Draw], spare_faces: Iterable[int]) -> None:
        super().__init__(b"", {}, EnteredDice(spare_faces, "entered", lambda _: False), _LIMITS)
        self._left: defaultdict[tuple[str, str, Sides], deque[Draw]] = defaultdict(deque)
        for draw in draws:
            self._left[draw.roller, draw.purpose, draw.sides].append(draw)

    def throw(self, sides: Sides, roller: str, purpose: str) -> Die:
        if not (left := self._left[roller, purpose, sides]):
            raise Refusal("illegal", f"They need a d{sides} for {purpose} that was not thrown.")
        self.draws.append(draw := left.popleft())
        if draw.source != "rolled":
            self._entered.faces.popleft()
        return Die(sides, draw.face, draw.source)


def difference(
    history: History[Any], applied: AppliedCommit[Any], entered_dice: Sequence[int]
) -> str | None:
    """How today's rules would differ over the commit that follows the head, if they would.

    `entered_dice` is the entered faces that no die had taken before it.
    """
    if any(isinstance(event, Forked) for event in applied.commit.events):
        return None
    dice = _LoggedDice(applied.draws, entered_dice)
    try:
        with ruleset_bugs_refused():
            if applied.commit.by and _has_more_to_do(history):
                return "Today's rules would take another step before this command."
            logged, decided = _decide_again(history, applied, dice)
    except Refusal as refusal:
        return f"Today's rules would not allow this. {refusal.message}"
    if dice.draws != applied.draws:
        return "Today's rules would throw other dice."
    for was, now in zip_longest(logged, decided):
        if was != now:
            return _event_difference(applied.commit.seq, was, now)
    return None


def _has_more_to_do(history: History[Any]) -> bool:
    if history.head.log_state.held or not history.head.seq:
        return False
    draft = _draft(history, _LoggedDice((), ()))
    try:
        history.decider.advance(draft)
    except Refusal:
        return True
    return bool(draft.steps)


def _decide_again(
    history: History[Any], applied: AppliedCommit[Any], dice: Dice
) -> tuple[list[Event], list[Event]]:
    """The events as they were logged, and as they are decided now. Keys are audited apart."""
    commit, decider, draft = applied.commit, history.decider, _draft(history, dice)
    draft.logged = logged = [step.event for step in applied.steps]
    if commit.by is None:
        decider.advance(draft)
    else:
        command = decider.read_command(commit.command)
        if isinstance(command, LogCommand):
            return _keyless(logged), _keyless(decide_log_command(history, b"", commit.by, command))
        decider.decide(draft, commit.by, command, commit.nonce)
    in_the_fight = [event for event in logged if not isinstance(event, LogEvent)]
    return in_the_fight, [step.event for step in draft.steps]


def _draft(history: History[Any], dice: Dice) -> Draft[Any]:
    head = history.head
    return Draft(head.state, head.seq + 1, dice, _LIMITS, history.decider.evolve)


def _keyless(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, KeyPledged | KeyRevealed)]


def _event_difference(seq: int, was: Event | None, now: Event | None) -> str:
    if was is None or now is None or type(was) is not type(now):
        return f"Today's rules would give {_called(now)}, not {_called(was)}."
    shown, thrown = list(faces_in(was)), list(faces_in(now))
    # The same throws, shown on the same dice, differ only if one was painted over.
    if shown != thrown and [face[0] for face in shown] == [face[0] for face in thrown]:
        raise BrokenLog(seq, f"{_called(was)} shows other faces than those that were drawn.")
    keys = (key.name for key in fields(was) if getattr(was, key.name) != getattr(now, key.name))
    return f"Today's rules would give another {' and '.join(keys)} in {_called(was)}."


def _called(event: Event | None) -> str:
    return f"the event {event.__struct_config__.tag}" if event else "nothing more"
