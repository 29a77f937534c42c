"""Files, pictures and logs that come a page at a time. They are one socket's, and go with it."""

from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from fightlog.files.documents import require_within_limit
from fightlog.gateway.http.pictures import check_picture_size, media_type
from fightlog.gateway.transfers.spool import Owner, Spool, SpoolFile
from fightlog_schemas.frames import Accepted, UploadFile, UploadLog, UploadPicture
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

MOST_FILES = 100
SIGNATURE_BYTES = 16
"""Enough of a picture to tell its kind."""
READ_BYTES = 1024 * 1024
FRAMES_A_COMMIT = 3
"""A commit holds its command and then the events that repeat it, so it may outgrow a frame."""


def _start_again() -> Refusal:
    return Refusal("stale", "Part of the upload was lost. Send it again from the start.")


class _ChunkedUpload:
    """One upload. A page that is refused drops all that came before."""

    def __init__(self, spool: Spool, owner: Owner, limits: Limits) -> None:
        self._spool = spool
        self._limits = limits
        self._owner = owner
        self._file: SpoolFile | None = None

    def close(self) -> None:
        if self._file:
            self._file.delete()
        self._file = None

    async def _append(self, offset: int, data: bytes, expected_bytes: int = 0) -> SpoolFile:
        """A page at offset 0 starts another."""
        try:
            if offset == 0:
                self.close()
                self._file = SpoolFile(self._spool, self._owner, expected_bytes)
            if self._file is None or self._file.size != offset:
                raise _start_again()
            await self._file.append(data)
        except Refusal:
            self.close()
            raise
        return self._file


class FileUploads(_ChunkedUpload):
    """It keeps twice the largest file, and lets go of the oldest to make room."""

    def __init__(self, spool: Spool, owner: Owner, limits: Limits) -> None:
        super().__init__(spool, owner, limits)
        self._arriving: tuple[str, int] | None = None
        self._whole: dict[str, SpoolFile] = {}

    @property
    def paths(self) -> Mapping[str, Path]:
        """The files that have come, by name, for requests to read as often as they need."""
        return {name: file.path for name, file in self._whole.items()}

    async def take(self, page: UploadFile) -> None:
        self._forget(page.name)  # So that no request reads an older file in its place.
        require_within_limit(page.name, page.size, self._limits)
        if page.offset + len(page.data) > page.size:
            raise Refusal("malformed", f"{page.name} runs past its size of {page.size:,} bytes.")
        if self._arriving != (page.name, page.size):
            self._arriving = page.name, page.size
            self.close()
        spare = 2 * self._limits.file_bytes - page.size
        while len(self._whole) >= MOST_FILES or sum(f.size for f in self._whole.values()) > spare:
            self._forget(next(iter(self._whole)))
        file = await self._append(page.offset, page.data, page.size)
        if file.size == page.size:
            self._whole[page.name], self._file = file, None

    def clear(self) -> None:
        self.close()
        for name in list(self._whole):
            self._forget(name)

    def _forget(self, name: str) -> None:
        if file := self._whole.pop(name, None):
            file.delete()


class PictureUpload(_ChunkedUpload):
    async def take(self, page: UploadPicture, most_bytes: int) -> bytes | None:
        """Returns the picture once it is whole. What is no picture is refused at its first page."""
        try:
            check_picture_size(page.offset + len(page.data), most_bytes)
        except Refusal:
            self.close()
            raise
        if page.offset == 0 and len(page.data) >= SIGNATURE_BYTES:
            media_type(page.data)
        file = await self._append(page.offset, page.data)
        if page.more:
            return None
        try:
            return await file.read()
        finally:
            self.close()


class LogUpload(_ChunkedUpload):
    """Its lines are only counted as they come, since a fold would hold them all in memory."""

    _commits = 0

    @property
    def size(self) -> int:
        return self._file.size if self._file else 0

    async def take(self, page: UploadLog) -> Accepted:
        """Answers with the seq that the log has reached."""
        self._check_values(page.commits)
        commits = [line.encode() for line in map(str.strip, page.commits) if line]
        if page.after != self._commits or not page.after:
            self.close()
        if page.after and not self._file:
            raise _start_again()
        if not (page.after or commits):
            raise Refusal("malformed", "The log holds no commits.")
        # JSON may be spread over lines, but can hold no NUL.
        if any(b"\0" in stored for stored in commits):
            raise Refusal("malformed", "That is not a log: it is not text.")
        data, reached = b"".join(stored + b"\0" for stored in commits), page.after + len(commits)
        if self.size + len(data) - reached > (most := self._limits.log_bytes):
            self.close()
            raise Refusal("too_large", f"This server takes a log of at most {most:,} bytes.")
        await self._append(self.size, data)
        self._commits = reached
        return Accepted(page.id, reached)

    def _check_values(self, lines: tuple[str, ...]) -> None:
        """Decoding a commit cannot be interrupted, and its cost goes by values more than bytes."""
        most = FRAMES_A_COMMIT * self._limits.frame_values
        if len(lines) > most or any(line.count(",") > most for line in lines):
            self.close()
            why = f"A commit, or a page of them, may hold at most {most:,} values."
            raise Refusal("too_large", why)

    async def batches(self) -> AsyncIterator[list[bytes]]:
        """The commits that have come, some at a time."""
        rest = b""
        for offset in range(0, self.size, READ_BYTES):
            assert self._file
            *commits, rest = (rest + await self._file.read(offset, READ_BYTES)).split(b"\0")
            if commits:
                yield commits
