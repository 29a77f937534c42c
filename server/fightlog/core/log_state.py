"""The log's own state: everything that a rewind leaves alone."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.epochs import Epoch
from fightlog_schemas import log
from fightlog_schemas.base import GM, Actor, Event

Ranges = tuple[tuple[int, int], ...]


class RedoTarget(Struct, frozen=True):
    """Where a redo leads, and who made the rewind that it reverses and so may take it."""

    to: int
    by: Actor | None


class LogState(Struct, frozen=True):
    """After a marker the fight is `held`: nothing goes on by itself until a person acts."""

    epoch: Epoch = Epoch()
    marker: int = 0
    undone: Ranges = ()
    redo: tuple[RedoTarget, ...] = ()
    undo_requests: Mapping[str, int] = {}
    held: bool = False
    midway: bool = False
    period_ms: int | None = None


def moved_on(log_state: LogState, mover: Actor | None) -> LogState:
    """Play ends a hold and the way back. Whoever plays on has dropped their request to undo."""
    if log_state.held or log_state.redo:
        log_state = replace(log_state, held=False, midway=False, redo=())
    return _without_request(log_state, mover.seat) if mover else log_state


def _without_request(log_state: LogState, seat: str) -> LogState:
    if seat not in log_state.undo_requests:
        return log_state
    others = {asker: to for asker, to in log_state.undo_requests.items() if asker != seat}
    return replace(log_state, undo_requests=others)


def evolve_log_state(log_state: LogState, event: Event, commit: log.Commit[Event]) -> LogState:
    epoch = log_state.epoch
    match event:
        case log.DiceDrawn(draws):
            if log_state.redo:
                # A redo would strike out this free roll, which only the GM may do.
                log_state = replace(
                    log_state, redo=tuple(RedoTarget(way.to, GM) for way in log_state.redo)
                )
            if not epoch.rolling and any(draw.source == "rolled" for draw in draws):
                return replace(log_state, epoch=replace(epoch, rolling=True))
        case log.Rewound(to, how, midway):
            target = RedoTarget(commit.seq - 1, commit.by)
            return LogState(
                epoch=epoch,
                marker=commit.seq,
                undone=_with_undone(log_state.undone, to + 1, commit.seq),
                redo=log_state.redo[:-1] if how == "redo" else (*log_state.redo, target),
                held=True,
                midway=midway,
            )
        case log.Forked(midway=midway):
            return LogState(epoch, log_state.marker, log_state.undone, held=True, midway=midway)
        case log.UndoAsked(seat, to):
            return replace(log_state, undo_requests={**log_state.undo_requests, seat: to})
        case log.UndoDeclined(seat):
            return _without_request(log_state, seat)
        case log.PaceSet(None):
            return replace(log_state, period_ms=None)
        case log.PaceSet(period_ms):
            return replace(log_state, period_ms=period_ms, held=False, midway=False)
        case log.KeyPledged(number, pledge):
            return replace(log_state, epoch=Epoch(number, pledge))
        case log.Salted(seat, salt):
            # A late salt is logged and ignored. Refusing it would betray a secret roll.
            salts = epoch.salts if epoch.rolling else (*epoch.salts, salt)
            return replace(
                log_state, epoch=replace(epoch, salts=salts, salted=epoch.salted | {seat})
            )
    return log_state


def _with_undone(undone: Ranges, first: int, last: int) -> Ranges:
    if undone and undone[-1][1] + 1 == first:
        return (*undone[:-1], (undone[-1][0], last))
    return (*undone, (first, last))
