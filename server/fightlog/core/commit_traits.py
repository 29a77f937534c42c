"""What a commit's kinds of event say about it. Few mixes occur, so each is worked out once."""

from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from fightlog_schemas import log
from fightlog_schemas.actions import ActionMarked
from fightlog_schemas.base import Event
from fightlog_schemas.scene_events import NotesSet

LOG_EVENTS = frozenset(get_args(log.LogEvent))
"""Every event is tested for being one, and a set answers far sooner than the union."""
_LOG_STATE_ONLY = LOG_EVENTS - {log.DiceDrawn, log.PlayedOn}

Kind = Literal["log_only", "talk", "free_roll", "play"]
"""A `log_only` commit changes just the log state. Neither it nor talk is ever undone, but a free
roll can be: its dice are counted like any others, so rolling it again shows the same faces."""


class Traits(Struct, frozen=True):
    kind: Kind
    events: int
    """Not counting marks, which only say how the others are grouped."""
    log_events: tuple[int, ...]
    """Their places among all its events."""
    rolls_or_reveals: bool
    rewinds: bool
    begins_play: bool
    uses_talk_bytes: bool
    """The GM's notes are saved again and again, and so are held only to the whole log's limit."""


def traits_of(commit: log.Commit[Event]) -> Traits:
    return _traits(*map(type, commit.events))


@lru_cache(4096)
def _traits(*events: type[Event]) -> Traits:
    return Traits(
        kind=_kind(events),
        events=len(events) - events.count(ActionMarked),
        log_events=tuple(place for place, one in enumerate(events) if one in LOG_EVENTS),
        rolls_or_reveals=any(one is log.DiceDrawn or one.reveals for one in events),
        rewinds=log.Rewound in events,
        begins_play=any(one is log.Forked or one.begins_play for one in events),
        uses_talk_bytes=any(one.is_talk and one is not NotesSet for one in events),
    )


def _kind(events: tuple[type[Event], ...]) -> Kind:
    if any(not one.is_talk and one not in LOG_EVENTS for one in events):
        return "play"
    if talk := [one for one in events if one.is_talk]:
        return "talk" if talk[-1].outlasts_rewinds else "free_roll"
    return "log_only" if events and _LOG_STATE_ONLY.issuperset(events) else "play"
