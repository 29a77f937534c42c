"""What every frame is built on, and the answers that any request may get."""

from msgspec import Struct

from fightlog_schemas.base import Id, Record
from fightlog_schemas.refusals import Reason


class ToServer(Record, frozen=True, tag_field="type"):
    """A frame that a client sends."""


class ToClient(Struct, frozen=True, tag_field="type"):
    """A frame that the server sends."""


class Request(ToServer, frozen=True):
    """A frame that gets exactly one `Response` with the same id. The client makes the id."""

    id: Id


class Done(ToClient, frozen=True, tag="done"):
    """The answer to a request that has nothing to bring back."""

    id: Id


class Refused(ToClient, frozen=True, tag="refused"):
    """With no id, it answers a frame that had none that could be read."""

    id: Id | None
    reason: Reason
    message: str
