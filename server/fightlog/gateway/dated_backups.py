"""Backups that a server takes of a SQLite store by itself, in a folder beside it."""

import asyncio
import os
import re
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from fightlog.core.chain import digest
from fightlog.core.migrations import format_of
from fightlog.gateway.clock import now_ms, now_s
from fightlog.gateway.logs import log
from fightlog.store import StoreError
from fightlog.store.sqlite.store import SqliteStore, open_sqlite
from fightlog.store.urls import closed_after
from fightlog_schemas.backups import DatedBackup
from fightlog_schemas.limits import Limits
from fightlog_schemas.log import FORMAT
from fightlog_schemas.refusals import Refusal

PART_BYTES = 512 * 1024
SPARE_BYTES = 64 * 1024 * 1024
"""A backup must leave this much of the disk for play."""

_BEFORE_UPGRADE = "-before-upgrade"
_NAME = re.compile(rf"\d{{4}}-\d\d-\d\d(?:({_BEFORE_UPGRADE})|-set-aside-\d+)?\.db")
_CHECKS_A_PERIOD = 12
_RESTS_A_COPY = 100
_FILE_CLOCK_LAG_S = 0.02
"""A file's time is that of the kernel's latest tick, so a write can seem this much older."""


class DatedBackups:
    """Each day of play has one file, which is brought up to date as play goes on."""

    def __init__(
        self, store: SqliteStore, copy_to: Callable[[Path], Awaitable[object]], limits: Limits
    ) -> None:
        self.folder = store.file.with_name(f"{store.file.name}.backups")
        self.problem: str | None = None
        """Why the latest attempt failed, if it did."""
        self._store = store
        self._copy_to = copy_to
        self._limits = limits
        self._copying = asyncio.Lock()
        self._last_taken: Path | None = None

    def listed(self) -> list[DatedBackup]:
        """The newest first."""
        found = []
        for path in self.folder.glob("*.db"):
            with suppress(OSError):
                if named := _NAME.fullmatch(path.name):
                    stat = path.stat()
                    found.append(DatedBackup(path.name, stat.st_size, _ms(stat), bool(named[1])))
        return sorted(found, key=lambda one: (one.made_ms, not one.before_upgrade), reverse=True)

    async def take_before_upgrade(self) -> None:
        """The release that wrote the store cannot read what this one adds to it."""
        latest = await self._store.last_written()
        if latest is None or not _is_of_earlier_format(latest):
            return
        if not any(one.before_upgrade and self._is_current(one) for one in self.listed()):
            await self._take(_BEFORE_UPGRADE)

    async def keep_taking(self) -> None:
        period_ms, took_s = self._limits.backup_ms, 0.0
        while True:
            # A very large store is copied less often, so that play keeps the disk.
            await asyncio.sleep(max(period_ms / 1000 / _CHECKS_A_PERIOD, took_s * _RESTS_A_COPY))
            started_s = now_s()
            if all(abs(now_ms() - one.made_ms) >= period_ms for one in self.listed()):
                with suppress(Refusal):
                    await self.bring_up_to_date()
            took_s = now_s() - started_s

    async def bring_up_to_date(self) -> None:
        async with self._copying:
            if not any(map(self._is_current, self.listed())) and await self._store.last_written():
                await self._take()

    def read(self, name: str, made_ms: int, offset: int) -> bytes:
        """`made_ms` keeps a reader from joining parts of two versions of today's file."""
        with suppress(OSError):
            if _NAME.fullmatch(name):
                with (self.folder / name).open("rb") as file:
                    if _ms(os.fstat(file.fileno())) == made_ms:
                        file.seek(offset)
                        return file.read(PART_BYTES)
        raise Refusal("stale", "That backup has been replaced by a newer one. Try again.")

    async def _take(self, suffix: str = "") -> None:
        path, started_ns = self.folder / f"{date.today()}{suffix}.db", now_ms() * 1_000_000
        await asyncio.sleep(_FILE_CLOCK_LAG_S)  # Now no write that we miss can seem to be before.
        try:
            self._make_room()
            if path != self._last_taken and path.exists() and not await self._goes_on_from(path):
                names = (path.with_stem(f"{date.today()}-set-aside-{n}") for n in count(1))
                path.rename(next(one for one in names if not one.exists()))
            await self._copy_to(path)
            self._last_taken = path
            # Whatever was stored while it was being copied is newer than the backup.
            os.utime(path, ns=(started_ns, started_ns))
            self._drop_oldest(path.name)
        except (OSError, StoreError, Refusal) as error:
            why = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            self.problem = f"No backup could be made in {self.folder}. {why}"
            log.error("backup failed", why=self.problem)
            raise Refusal("unavailable", self.problem) from error
        self.problem = None
        log.info("backed up", file=str(path))

    async def _goes_on_from(self, backup: Path) -> bool:
        """Not so once the store has been replaced, as by recovering an earlier day."""
        try:
            async with closed_after(open_sqlite(backup, read_only=True)) as earlier:
                heads = await earlier.heads()
        except StoreError:
            return False
        for stream, head in heads.items():
            if [*map(digest, await self._store.read(stream, head.seq - 1, 1))] != [head.hash]:
                return False
        return True

    def _make_room(self) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_kill in self.folder.glob(".*.partial*"):
            left_by_a_kill.unlink()
        needed = sum(one.st_size for one in self._store_files()) + SPARE_BYTES
        if shutil.disk_usage(self.folder).free < needed:
            raise StoreError(f"It needs {needed // 2**20:,} MiB of free disk.")

    def _drop_oldest(self, newest: str) -> None:
        """The one just made stays, whatever its size and whatever the clock has said before."""
        total = 0
        for place, one in enumerate(sorted(self.listed(), key=lambda one: one.name != newest), 1):
            total += one.size_bytes
            if place > 1 and (place > self._limits.backups or total > self._limits.backup_bytes):
                (self.folder / one.name).unlink()

    def _is_current(self, backup: DatedBackup) -> bool:
        changed_ms = max(map(_ms, self._store_files()), default=0)
        return changed_ms < backup.made_ms <= now_ms()

    def _store_files(self) -> list[os.stat_result]:
        """Merely opening the store makes an empty write-ahead log."""
        file = self._store.file
        paths = file, file.with_name(f"{file.name}-wal")
        return [stat for path in paths if path.exists() and (stat := path.stat()).st_size]


def _ms(stat: os.stat_result) -> int:
    return stat.st_mtime_ns // 1_000_000


def _is_of_earlier_format(stored: bytes) -> bool:
    try:
        return format_of(stored) < FORMAT
    except ValueError:
        return False  # One damaged commit must not keep every table from being served.
