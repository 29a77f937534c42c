"""The two kinds of message, and the bounded values that they are made of."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

# Control characters are refused at the door, so no text can steer a terminal. The lookahead is
# there because Python's `$` also matches before a final newline.
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f]*$(?!\n)"
_MANY_LINES = r"^[^\x00-\x08\x0b-\x1f\x7f-\x9f]*$"

Name = Annotated[str, Meta(min_length=1, max_length=120, pattern=_ONE_LINE)]
Label = Annotated[str, Meta(max_length=120, pattern=_ONE_LINE)]
Text = Annotated[str, Meta(max_length=2000, pattern=_MANY_LINES)]
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]
Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}$(?!\n)")]
PictureId = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
"""The SHA-256 of a picture, which is stored outside the log."""
Notation = Annotated[
    str, Meta(min_length=1, max_length=2000, pattern=_ONE_LINE, extra={"dice": True})
]

# JavaScript rounds past 2**53, so every integer has a bound. What people type is bounded far
# lower than what is computed from it.
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Computed = Annotated[int, Meta(ge=-(2**53) + 1, le=2**53 - 1)]
Seq = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Millis = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Faces = Annotated[tuple[Number, ...], Meta(max_length=1000)]

Role = Literal["gm", "player", "spectator"]
Side = Literal["party", "foes"]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Plain data that is stored or typed in, where a misspelt key must not pass unnoticed."""


class Shown(Struct, frozen=True):
    """Plain data that clients are sent. It may gain keys, which an older client passes over."""


class Command(Record, frozen=True, tag_field="type"):
    """What somebody wants. Each subclass names its own `tag`, in the imperative."""


class CombatantCommand(Command, frozen=True):
    """A base for a ruleset's commands that are for one combatant."""

    combatant: Id


class Event(Record, frozen=True, tag_field="type"):
    """What happened. Each subclass names its own `tag`, in the past tense, for ever."""

    reveals: ClassVar[bool] = False
    """Whether players may learn a secret from it, and so cannot take it back unasked."""
    is_talk: ClassVar[bool] = False
    """Whether it is only table talk, which neither ends a rewind's hold nor buys a player time."""
    outlasts_rewinds: ClassVar[bool] = False
    """Whether it is talk that stands whatever is undone. It is never a step for undo."""
    begins_play: ClassVar[bool] = False
    """Whether it ends the GM's preparations."""


class CombatantEvent(Event, frozen=True):
    """A base for a ruleset's events that have one combatant as their subject."""

    combatant: Id


class Actor(Shown, frozen=True):
    """Whoever sits in a seat. A player controls the combatants that name their seat."""

    role: Role
    seat: Name


GM = Actor("gm", "GM")
SPECTATOR = Actor("spectator", "Spectators")
