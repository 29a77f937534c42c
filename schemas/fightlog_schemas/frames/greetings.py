"""A socket's first frames: a seat's, the host's or a guest's."""

from typing import Annotated

from msgspec import Meta

from fightlog_schemas.base import Actor, Id, Name, Seq, Shown
from fightlog_schemas.frames.base import Request, ToClient, ToServer
from fightlog_schemas.frames.play import Cursor, Vantage
from fightlog_schemas.invitations import Closing, GuestSecret, JoinRequestView, OfferedCharacter
from fightlog_schemas.tables import TableView

Secret = Annotated[str, Meta(max_length=200)]

LINK_REFUSED = 4401
"""The close code for a bad or revoked link. Reconnecting will not help."""


class Sizes(Shown, frozen=True):
    """The most that this socket may send: in a frame, with an opening, and as a whole upload."""

    frame_bytes: Seq = 0
    opening_bytes: Seq = 0
    picture_bytes: Seq = 0
    file_bytes: Seq = 0


class Hello(ToServer, frozen=True, tag="hello"):
    """A seat's first frame. With a cursor, the client still holds the view at that commit.

    A client that is `paced` is sent `pending` and `held`, which keep a slow link usable.
    """

    token: Secret
    cursor: Cursor | None = None
    vantage: Vantage = Vantage()
    paced: bool = False


class Seated(ToClient, frozen=True, tag="seated"):
    """The answer to `hello`, sent again whenever the table or the vantage changes."""

    you: Actor
    table: TableView
    vantage: Vantage = Vantage()
    sizes: Sizes = Sizes()


class HostHello(ToServer, frozen=True, tag="host_hello"):
    key: Secret
    paced: bool = False


class Welcomed(ToClient, frozen=True, tag="welcomed"):
    """The answer to `host_hello`."""

    sizes: Sizes = Sizes()


class GuestHello(ToServer, frozen=True, tag="guest_hello"):
    """The first frame of someone who holds an invitation. The client makes the `secret`."""

    invitation: Secret
    secret: GuestSecret
    paced: bool = False


class Lobby(ToClient, frozen=True, tag="lobby"):
    """The answer to `guest_hello`, sent again whenever it changes. It is all that a guest sees.

    `table` is a name. `characters` are free, and those that are `played` have a seat to return to.
    `request` is the guest's latest, which is waiting unless it is `closed`.
    """

    table: str
    characters: tuple[OfferedCharacter, ...]
    played: tuple[OfferedCharacter, ...]
    request: JoinRequestView | None
    closed: Closing | None


class AskToJoin(Request, frozen=True, tag="ask_to_join"):
    """With no `character`, the guest will make their own.

    One who is `returning` asks for the seat that plays the `character`, or else has their `name`.
    """

    name: Name
    character: Id | None = None
    returning: bool = False


class StopAsking(Request, frozen=True, tag="stop_asking"):
    pass


GuestRequest = AskToJoin | StopAsking


class Admitted(ToClient, frozen=True, tag="admitted"):
    """The token of a guest's seat. It is their socket's last frame."""

    token: str
