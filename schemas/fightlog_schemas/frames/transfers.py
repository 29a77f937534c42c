"""Whatever is too long for one frame, and keeping a slow link usable."""

from typing import Annotated

from msgspec import Meta

from fightlog_schemas.base import Id, PictureId, Seq
from fightlog_schemas.frames.base import Request, ToClient

LARGEST_PAGE_BYTES = 1024 * 1024

SLOWEST_BYTES_PER_S = 4000
"""A link that carries less than this cannot be told from a dead one."""


class Knock(Request, frozen=True, tag="knock"):
    """Answered by `done`. A browser cannot see the socket's own pings, so a quiet page asks."""


class Pending(ToClient, frozen=True, tag="pending"):
    """Keep waiting: a request is still being read or worked on, or the next frame is this long."""

    next_bytes: Seq = 0


class Held(ToClient, frozen=True, tag="held"):
    """The answer is `size` bytes of JSON, for this socket to `collect`."""

    id: Id
    size: Seq


class Collect(Request, frozen=True, tag="collect"):
    """Ask for part of an answer that is `held`, from `offset` bytes into it."""

    answer: Id
    offset: Seq
    most_bytes: Annotated[int, Meta(ge=4, le=LARGEST_PAGE_BYTES)]


class Collected(ToClient, frozen=True, tag="collected"):
    """Part of a held answer, as far as the byte offset `reached`."""

    id: Id
    text: str
    reached: Seq


class UploadPicture(Request, frozen=True, tag="upload_picture"):
    """A picture, or with `more` a page of one. `offset` counts the bytes already sent."""

    data: bytes
    offset: Seq = 0
    more: bool = False


class Uploaded(ToClient, frozen=True, tag="uploaded"):
    """The picture is stored, and served at `pictures/` and this SHA-256."""

    id: Id
    picture: PictureId


class UploadFile(Request, frozen=True, tag="upload_file"):
    """A page of a file of `size` bytes, which this socket's errands can then name."""

    name: Annotated[str, Meta(min_length=1, max_length=255)]
    size: Seq
    data: bytes
    offset: Seq = 0


class UploadLog(Request, frozen=True, tag="upload_log"):
    """The lines of an exported log that follow commit `after`, for a `restore` to come."""

    after: Seq
    commits: tuple[str, ...]


class Export(Request, frozen=True, tag="export"):
    """Ask for the stored commits that follow `after`, a page at a time.

    It is for the host and the GM, and for players once the record is open.
    """

    encounter: Id
    after: Seq = 0


class Exported(ToClient, frozen=True, tag="exported"):
    """Commits exactly as they are stored. An empty page is the end."""

    id: Id
    commits: tuple[str, ...]
