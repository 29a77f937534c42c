"""Accounts of what happens to the log itself: rewinds, forks, the pace and the dice."""

from collections.abc import Iterator

from fightlog.scene.lines.types import Account
from fightlog_schemas import log
from fightlog_schemas.base import Event

_REWOUND = {"undo": "undoes a step", "redo": "redoes a step", "rewind": "rewinds the fight"}


def describe_log_event(event: log.LogEvent, commit: log.Commit[Event]) -> Iterator[Account]:
    who = "The GM" if commit.by is None or commit.by.role == "gm" else commit.by.seat
    match event:
        case log.Rewound(to, how, reason=reason, asked_by=asked_by):
            did = f"grants {asked_by}'s request to undo" if asked_by else _REWOUND[how]
            yield Account(because(f"{who} {did}", reason), tone="quiet", cites=to)
            if event.dice_changed and not _first_pledge(commit):
                text = "Fresh dice came in after that point, so its rolls will not repeat."
                yield Account(text, tone="quiet")
        case log.UndoAsked(seat, to, reason):
            yield Account(asks_to_undo(seat, reason), tone="quiet", cites=to)
        case log.UndoDeclined(seat):
            yield Account(f"The GM lets {seat}'s command stand.", tone="quiet")
        case log.Forked():
            text = "What if? From here this is a fork, and the original fight is untouched."
            yield Account(text, tone="heading", notable=True)
        case log.PaceSet(None):
            yield Account(f"{who} pauses the clock.", tone="quiet")
        case log.PaceSet(int(period_ms)):
            yield Account(f"The clock runs, a step every {period_ms / 1000:g} s.", tone="quiet")
        case log.KeyPledged(epoch) if epoch > 1 and event == _first_pledge(commit):
            yield Account("Fresh dice from here on.", tone="quiet")


def _first_pledge(commit: log.Commit[Event]) -> log.KeyPledged | None:
    return next((event for event in commit.events if isinstance(event, log.KeyPledged)), None)


def asks_to_undo(seat: str, reason: str = "") -> str:
    return because(f"{seat} asks to take back their last command", reason)


def because(deed: str, reason: str) -> str:
    """A sentence, with a person's reason in their own words if they gave one."""
    return f"{deed}: “{reason.strip()}”" if reason.strip() else f"{deed}."
