"""The commit, and the commands and events that are about the log and the dice themselves."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Raw

from fightlog_schemas.base import (
    Actor,
    Command,
    Count,
    Event,
    Faces,
    Hex,
    Id,
    Label,
    Millis,
    Name,
    Number,
    Record,
    Seq,
)
from fightlog_schemas.terms import Sides, Source

FORMAT = 2
"""Raised whenever a release stores something new or decides a rule differently."""
NO_HASH = "0" * 64
"""What the first commit of a stream follows."""

E = TypeVar("E")

Cause = Literal["person", "rules", "pace", "timeout", "bot"]
"""Who or what made a commit. Only a person's commit is a step for undo."""


class Commit(Record, Generic[E], frozen=True):
    """One line of a log. `previous` is the SHA-256 of the line before, as it was stored."""

    format: Count
    seq: Seq
    cause: Cause
    by: Actor | None
    id: Id | None
    command: Raw
    faces: Faces
    at_ms: Millis
    nonce: Hex
    events: tuple[E, ...]
    previous: Hex


class Undo(Command, frozen=True, tag="undo"):
    """Take back the last command that a person gave, with all that followed from it.

    From a player it is their own last command, and a request if it needs the GM's agreement.
    With `last_step`, it is stale unless that commit is the command that it would take back.
    """

    fresh_dice: bool = False
    reason: Label = ""
    last_step: Seq | None = None


class Redo(Command, frozen=True, tag="redo"):
    pass


class Rewind(Command, frozen=True, tag="rewind"):
    """With `last_step`, it is stale unless that commit is still the last command of anyone's."""

    to: Seq
    fresh_dice: bool = False
    reason: Label = ""
    last_step: Seq | None = None


class DeclineUndo(Command, frozen=True, tag="decline_undo"):
    seat: Name


class PlayOn(Command, frozen=True, tag="play_on"):
    """Let the rules go on from where a rewind stopped them."""


class FreshDice(Command, frozen=True, tag="fresh_dice"):
    pass


class Salt(Command, frozen=True, tag="salt"):
    """A player's share of the dice, which counts if it comes before the epoch's first roll."""

    pledge: Hex
    salt: Hex


class SetPace(Command, frozen=True, tag="set_pace"):
    period_ms: Annotated[int, Meta(ge=100, le=600_000)]


class Pause(Command, frozen=True, tag="pause"):
    pass


class Rewound(Event, frozen=True, tag="rewound"):
    """A marker: the fight is now as it was at `to`, `midway` if the rules had more to do there.

    `asked_by` is the seat whose request it grants. `dice_changed` says that an epoch has ended
    since `to`, so that the rolls which followed it will not repeat.
    """

    to: Seq
    how: Literal["undo", "redo", "rewind"]
    midway: bool
    reason: Label = ""
    asked_by: Name | None = None
    dice_changed: bool = False


class Forked(Event, frozen=True, tag="forked"):
    """The commits before this one are copies from another encounter, which has its own future."""

    encounter: Id
    midway: bool


class UndoAsked(Event, frozen=True, tag="undo_asked"):
    seat: Name
    to: Seq
    reason: Label = ""


class UndoDeclined(Event, frozen=True, tag="undo_declined"):
    seat: Name


class PlayedOn(Event, frozen=True, tag="played_on"):
    pass


class PaceSet(Event, frozen=True, tag="pace_set"):
    """No period is a pause."""

    period_ms: Millis | None


class KeyPledged(Event, frozen=True, tag="key_pledged"):
    """A new dice epoch, bound to a key by the key's SHA-256."""

    epoch: Count
    pledge: Hex


class Salted(Event, frozen=True, tag="salted"):
    seat: Name
    salt: Hex


class KeyRevealed(Event, frozen=True, tag="key_revealed"):
    epoch: Count
    key: Hex


class Draw(Record, frozen=True, array_like=True):
    roller: Name
    purpose: Id
    sides: Sides
    face: Number
    source: Source


class DiceDrawn(Event, frozen=True, tag="dice_drawn"):
    """Every die of the commit, in order. The first that an epoch rolls closes it to salts."""

    draws: tuple[Draw, ...]


LogCommand = Undo | Redo | Rewind | DeclineUndo | PlayOn | FreshDice | Salt | SetPace | Pause
LogEvent = (
    Rewound
    | Forked
    | UndoAsked
    | UndoDeclined
    | PlayedOn
    | PaceSet
    | KeyPledged
    | Salted
    | KeyRevealed
    | DiceDrawn
)
