"""Deciding the commands that are about the log itself: undo and redo, the dice, the pace."""

from typing import Literal, assert_never

from fightlog.core.draft import S
from fightlog.core.epochs import turn_epoch
from fightlog.core.history import History
from fightlog.core.snapshot import Snapshot
from fightlog_schemas import log
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal


def require_gm(actor: Actor) -> None:
    if actor.role != "gm":
        raise Refusal("unauthorised", "Only the GM can do that.")


def step_to_undo(snapshot: Snapshot[S], actor: Actor) -> int | None:
    """The seq of the last command: anyone's for the GM, their own for a player."""
    undoable = snapshot.undoable
    return undoable.last_step if actor.role == "gm" else undoable.last_commands.get(actor)


def redo_target(snapshot: Snapshot[S], actor: Actor) -> int | None:
    redo = snapshot.log_state.redo
    return redo[-1].to if redo and (actor.role == "gm" or redo[-1].by == actor) else None


def decide_log_command(
    history: History[S], secret: bytes, actor: Actor, command: log.LogCommand
) -> list[log.LogEvent]:
    head, log_state = history.head, history.head.log_state
    fresh: list[log.LogEvent] = []
    if isinstance(command, log.Undo | log.Rewind) and command.fresh_dice:
        require_gm(actor)
        fresh += turn_epoch(secret, log_state.epoch)
    if not isinstance(command, log.Undo | log.Redo | log.Pause | log.Salt):
        require_gm(actor)
    if isinstance(command, log.Undo | log.Rewind) and command.last_step is not None:
        _require_last_step(head, actor, command.last_step)

    match command:
        case log.Undo(reason=reason):
            return [_undo(history, actor, reason), *fresh]
        case log.Redo():
            if (to := redo_target(head, actor)) is None:
                raise Refusal("out_of_turn", "There is nothing to redo.")
            return [_marker(history, to, "redo")]
        case log.Rewind(to, reason=reason):
            return [_marker(history, to, "rewind", reason), *fresh]
        case log.DeclineUndo(seat):
            if seat not in log_state.undo_requests:
                raise Refusal("not_found", f"{seat} has not asked for an undo.")
            return [log.UndoDeclined(seat)]
        case log.PlayOn():
            if not log_state.held:
                raise Refusal("out_of_turn", "No rewind is holding the fight.")
            return [log.PlayedOn()]
        case log.FreshDice():
            return [*turn_epoch(secret, log_state.epoch)]
        case log.Salt(pledge, salt):
            if pledge != log_state.epoch.pledge:
                raise Refusal("stale", "That salt is for dice that are no longer in use.")
            if actor.role != "player" or actor.seat in log_state.epoch.salted:
                raise Refusal("illegal", "Each player salts the dice once.")
            return [log.Salted(actor.seat, salt)]
        case log.SetPace(period_ms):
            if not history.decider.takes_pace(head.state):
                raise Refusal("out_of_turn", "There is no running clock to set a pace for.")
            return [log.PaceSet(period_ms)]
        case log.Pause():
            if log_state.period_ms is None:
                raise Refusal("out_of_turn", "The clock is already paused.")
            return [log.PaceSet(None)]
        case _:
            assert_never(command)


def _require_last_step(head: Snapshot[S], actor: Actor, named: int) -> None:
    last = step_to_undo(head, actor)
    if last == named:
        return
    whose = head.undoable.last_actor if actor.role == "gm" else actor
    if whose and last and last > named:
        who = "The GM" if whose.role == "gm" else whose.seat
        raise Refusal("stale", f"{who} has acted since, so nothing was undone. Look again.")
    raise Refusal("stale", f"#{named} is not the last step, so nothing was undone.")


def _undo(history: History[S], actor: Actor, reason: str) -> log.Rewound | log.UndoAsked:
    head = history.head
    if (step := step_to_undo(head, actor)) is None:
        raise Refusal("out_of_turn", "There is nothing to undo.")
    to = step - 1
    if actor.role == "gm" or (head.undoable.last_actor == actor and head.undoable.harmless):
        return _marker(history, to, "undo", reason)
    if head.log_state.undo_requests.get(actor.seat) == to:
        raise Refusal("out_of_turn", "You have asked already, and the GM has yet to answer.")
    return log.UndoAsked(actor.seat, to, reason)


def _marker(
    history: History[S], to: int, how: Literal["undo", "redo", "rewind"], reason: str = ""
) -> log.Rewound:
    log_state = history.head.log_state
    asked_by = next((seat for seat, asked in log_state.undo_requests.items() if asked == to), None)
    dice_changed = history.at(to).log_state.epoch.number != log_state.epoch.number
    return log.Rewound(to, how, history.is_midway(to), reason, asked_by, dice_changed)
