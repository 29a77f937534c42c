"""The notes in the log's margin: everything that a rewind leaves alone."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.epochs import Epoch
from fightlog_schemas.base import GM, Actor, Event
from fightlog_schemas.log import (
    Commit,
    DiceDrawn,
    Forked,
    KeyPledged,
    PaceSet,
    Rewound,
    Salted,
    UndoAsked,
    UndoDeclined,
)

Ranges = tuple[tuple[int, int], ...]


class WayBack(Struct, frozen=True):
    """Where a redo leads, and who made the rewind that it reverses and so may take it."""

    to: int
    by: Actor | None


class Margin(Struct, frozen=True):
    """After a marker the fight is `held`: nothing goes on by itself until a person acts."""

    epoch: Epoch = Epoch()
    marker: int = 0
    undone: Ranges = ()
    redo: tuple[WayBack, ...] = ()
    undo_requests: Mapping[str, int] = {}
    held: bool = False
    midway: bool = False
    period_ms: int | None = None


def moved_on(margin: Margin, mover: Actor | None) -> Margin:
    """Play ends a hold and the way back. Whoever plays on has dropped their request to undo."""
    if margin.held or margin.redo:
        margin = replace(margin, held=False, midway=False, redo=())
    return _without_request(margin, mover.seat) if mover else margin


def _without_request(margin: Margin, seat: str) -> Margin:
    if seat not in margin.undo_requests:
        return margin
    others = {asker: to for asker, to in margin.undo_requests.items() if asker != seat}
    return replace(margin, undo_requests=others)


def note(margin: Margin, event: Event, commit: Commit[Event]) -> Margin:
    epoch = margin.epoch
    match event:
        case DiceDrawn(draws):
            if margin.redo:
                # A redo would strike out this free roll, which only the GM may do.
                margin = replace(margin, redo=tuple(WayBack(way.to, GM) for way in margin.redo))
            if not epoch.rolling and any(draw.source == "rolled" for draw in draws):
                return replace(margin, epoch=replace(epoch, rolling=True))
        case Rewound(to, how, midway):
            way_back = WayBack(commit.seq - 1, commit.by)
            return Margin(
                epoch=epoch,
                marker=commit.seq,
                undone=_strike(margin.undone, to + 1, commit.seq),
                redo=margin.redo[:-1] if how == "redo" else (*margin.redo, way_back),
                held=True,
                midway=midway,
            )
        case Forked(midway=midway):
            return Margin(epoch, margin.marker, margin.undone, held=True, midway=midway)
        case UndoAsked(seat, to):
            return replace(margin, undo_requests={**margin.undo_requests, seat: to})
        case UndoDeclined(seat):
            return _without_request(margin, seat)
        case PaceSet(None):
            return replace(margin, period_ms=None)
        case PaceSet(period_ms):
            return replace(margin, period_ms=period_ms, held=False, midway=False)
        case KeyPledged(number, pledge):
            return replace(margin, epoch=Epoch(number, pledge))
        case Salted(seat, salt):
            # A late salt is logged and ignored. Refusing it would betray a secret roll.
            salts = epoch.salts if epoch.rolling else (*epoch.salts, salt)
            return replace(margin, epoch=replace(epoch, salts=salts, salted=epoch.salted | {seat}))
    return margin


def _strike(undone: Ranges, first: int, last: int) -> Ranges:
    if undone and undone[-1][1] + 1 == first:
        return (*undone[:-1], (undone[-1][0], last))
    return (*undone, (first, last))
