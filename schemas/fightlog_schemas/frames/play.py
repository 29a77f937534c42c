"""Following a fight, and acting in it."""

from typing import Any, Literal

from msgspec import UNSET, Raw, Struct, UnsetType

from fightlog_schemas.base import Faces, Hex, Id, Name, Seq, Shown
from fightlog_schemas.cues import Walk
from fightlog_schemas.frames.base import Request, ToClient
from fightlog_schemas.views import Line, View


class Cursor(Shown, frozen=True):
    """The last commit that a client has seen."""

    encounter: Id
    seq: Seq
    hash: Hex


class Vantage(Shown, frozen=True):
    """What a GM's socket follows: by default the live encounter, as the GM sees it."""

    encounter: Id | None = None
    seat: Name | None = None


class Watch(Request, frozen=True, tag="watch"):
    """The GM turns this socket to another encounter, or to another seat's view."""

    vantage: Vantage = Vantage()


class Snapshot(ToClient, frozen=True, tag="snapshot"):
    """The whole view and the latest lines, in place of whatever the client held."""

    cursor: Cursor
    view: View
    lines: tuple[Line, ...]


class Operation(Struct, frozen=True):
    """One step of an RFC 6902 patch."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any | UnsetType = UNSET


class Patch(ToClient, frozen=True, tag="patch"):
    """From the view at `since` to the view at the cursor, with the lines and walks between."""

    since: Seq
    cursor: Cursor
    operations: tuple[Operation, ...]
    lines: tuple[Line, ...]
    walks: tuple[Walk, ...] = ()


class Act(Request, frozen=True, tag="act"):
    """A command for the live encounter, with the latest marker that the sender knows of.

    With `seen`, the sender's latest commit, it is stale if it comes late to a changed fight.
    """

    encounter: Id
    marker: Seq
    command: Raw
    faces: Faces = ()
    seen: Seq | None = None


class Accepted(ToClient, frozen=True, tag="accepted"):
    """The command is durable, as commit `seq`. Its patch has already been sent."""

    id: Id
    seq: Seq
