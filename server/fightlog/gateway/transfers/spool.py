"""Private files on disk for what is on its way in or out, counted for each seat and the node."""

import asyncio
import os
import secrets
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from msgspec import Struct

from fightlog.gateway.logs import log
from fightlog_schemas.base import Actor
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

PREFIX = "fightlog-spool-"
SWEEP_S = 60
ABANDONED_S = 600
"""A running server touches its folder at every sweep, so one this old is a killed server's."""


class Owner(Struct, frozen=True):
    """A seat, whichever of its sockets asks. The host is the GM of no table."""

    table: str | None
    actor: Actor


class Spool:
    """Its folder is made under `parent` when first needed, and only this user can enter it."""

    def __init__(self, limits: Limits, parent: Path | None) -> None:
        self._limits = limits
        self._parent = parent or Path(gettempdir())
        self._folder: Path | None = None
        self._held_bytes: Counter[Owner] = Counter()
        self._total_bytes = 0

    def new_path(self) -> Path:
        if self._folder is None or not self._folder.is_dir():
            self._parent.mkdir(0o700, parents=True, exist_ok=True)
            self._folder = Path(mkdtemp(prefix=PREFIX, dir=self._parent))
        path = self._folder / secrets.token_hex(16)
        path.touch(0o600, exist_ok=False)
        return path

    def reserve(self, owner: Owner, size: int) -> None:
        limits, total = self._limits, self._total_bytes + size
        most = limits.gm_spool_bytes if owner.actor.role == "gm" else limits.player_spool_bytes
        if self._held_bytes[owner] + size > most:
            why = f"Your uploads, in all your tabs, may come to at most {most:,} bytes at once."
            raise Refusal("too_large", why)
        # The store may share the disk, and must never find it full of uploads.
        if total > min(limits.node_spool_bytes, shutil.disk_usage(self._parent).free):
            raise _no_room()
        self._held_bytes[owner] += size
        self._total_bytes = total

    def release(self, owner: Owner, size: int) -> None:
        self._total_bytes -= size
        self._held_bytes[owner] -= size
        if not self._held_bytes[owner]:
            del self._held_bytes[owner]

    async def run(self) -> None:
        try:
            while True:
                await asyncio.to_thread(self._sweep)
                await asyncio.sleep(SWEEP_S)
        finally:
            if self._folder:
                shutil.rmtree(self._folder, ignore_errors=True)

    def _sweep(self) -> None:
        with suppress(OSError):
            if self._folder:
                os.utime(self._folder)
        for folder in self._parent.glob(f"{PREFIX}*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > ABANDONED_S:
                    shutil.rmtree(folder)


class SpoolFile:
    """It is open only while in use, so it costs no descriptor and other processes can read it.

    The room for `expected_bytes` is taken at once, so that too large a file is refused at once.
    """

    def __init__(self, spool: Spool, owner: Owner, expected_bytes: int = 0) -> None:
        self.size = 0
        self.reserved_bytes = 0
        self._spool = spool
        self._owner = owner
        with _disk_failures_refused():
            self.path = spool.new_path()
        with self._deleted_on_failure():
            self._grow_to(expected_bytes)

    async def append(self, data: bytes) -> None:
        """If this fails, the file is deleted."""
        with self._deleted_on_failure():
            self._grow_to(self.size + len(data))
            await asyncio.to_thread(self._write, data)
        self.size += len(data)

    async def read(self, offset: int = 0, size: int = -1) -> bytes:
        with _disk_failures_refused():
            return await asyncio.to_thread(self._read, offset, size)

    def delete(self) -> None:
        self._spool.release(self._owner, self.reserved_bytes)
        self.reserved_bytes = 0
        with suppress(OSError):
            self.path.unlink()

    def _grow_to(self, size: int) -> None:
        if size > self.reserved_bytes:
            self._spool.reserve(self._owner, size - self.reserved_bytes)
            self.reserved_bytes = size

    def _write(self, data: bytes) -> None:
        with self.path.open("r+b") as file:  # Appending would make a deleted file anew.
            file.seek(self.size)
            file.write(data)

    def _read(self, offset: int, size: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(offset)
            return file.read(size)

    @contextmanager
    def _deleted_on_failure(self) -> Iterator[None]:
        try:
            with _disk_failures_refused():
                yield
        except BaseException:
            self.delete()
            raise


def _no_room() -> Refusal:
    return Refusal("unavailable", "The server has no room for that upload now. Try again later.")


@contextmanager
def _disk_failures_refused() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        log.warning("spool failed", error=str(error))
        raise _no_room() from None
