"""News that is in no fight's log, and the requests that send it."""

from fightlog_schemas.base import Actor, Count, Id, Name, Seq
from fightlog_schemas.board import Place
from fightlog_schemas.frames.base import Request, ToClient


class Present(ToClient, frozen=True, tag="present"):
    """The seats that are connected, for the GM and the players."""

    seats: tuple[Name, ...]
    spectators: Count


class Nudge(Request, frozen=True, tag="nudge"):
    """The GM calls for a player's attention."""

    seat: Name


class Nudged(ToClient, frozen=True, tag="nudged"):
    pass


class Ping(Request, frozen=True, tag="ping"):
    """The GM or a player points at a place on the board. It is not logged."""

    encounter: Id
    place: Place


class Pinged(ToClient, frozen=True, tag="pinged"):
    """One that is `secret` would have given something away, so only the GM is sent it."""

    encounter: Id
    by: Actor
    place: Place
    secret: bool = False


class Pull(Request, frozen=True, tag="pull"):
    """The GM turns every page to a commit, or with none back to the present.

    `line` counts among those of the commit that this seat reads. Each page opens its Why.
    """

    encounter: Id
    at: Seq | None
    line: Count | None = None


class Pulled(ToClient, frozen=True, tag="pulled"):
    """The page should recall this commit, or with none return to the present.

    The latest is sent `again` to whoever joins.
    """

    encounter: Id
    at: Seq | None
    line: Count | None = None
    again: bool = False


class Lost(ToClient, frozen=True, tag="lost"):
    """The store no longer has a commit that `seat` was shown. It goes to that seat and the GM.

    With `table`, it was changes to the table that were lost, and `seq` counts in the table's own
    stream.
    """

    encounter: Id
    seat: Name
    seq: Seq
    table: bool = False


Signal = Present | Nudged | Pinged | Pulled | Lost
