"""A backup is a SQLite store at rest. Its header tells it from a store that is put to use."""

import asyncio
import re
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from pathlib import Path

from fightlog.store.contract import Store, StoreError
from fightlog.store.sqlite.file import APPLICATION_ID
from fightlog.store.sqlite.store import open_sqlite
from fightlog.store.urls import closed_after

_DATABASE = re.compile(rb"SQLite format 3\0|REDIS\d{4}|VALKEY\d{3}")
_SQLITE_JOURNAL = re.compile(r"(.+)-(?:wal|shm|journal)", re.IGNORECASE)
_REDIS_JOURNAL = re.compile(r".+\.aof(?:\.manifest)?")
# Offsets are from https://sqlite.org/fileformat.html#the_database_header.
_HEADER_BYTES = 100
_WRITE_VERSION, _NO_WAL = slice(18, 19), b"\1"
_APPLICATION_ID = slice(68, 72)


@asynccontextmanager
async def new_backup(path: Path) -> AsyncIterator[Store]:
    """An empty store to fill. The file appears whole, or not at all."""
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        async with closed_after(open_sqlite(partial)) as store:
            yield store
        await asyncio.to_thread(_end_wal_mode, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def opened_backup(path: Path) -> AbstractAsyncContextManager[Store]:
    """A store's own file will do too, but may have a write-ahead log to take in."""
    return closed_after(open_sqlite(path, read_only=is_backup(path)))


def is_backup(path: Path) -> bool:
    """Opening a file as a store turns its write-ahead log on, and so ends this."""
    header = _header(path)
    is_ours = header[_APPLICATION_ID] == APPLICATION_ID.to_bytes(4)
    return is_ours and header[_WRITE_VERSION] == _NO_WAL


def is_store_file(path: Path) -> bool:
    """Whether it is a database, or has the name of one's journal, even with no file there yet.

    Any database counts, since a new store's `application_id` is still in its write-ahead log.
    Do not ask about a store that this process has open: closing a file drops the locks on it.
    """
    journal = _SQLITE_JOURNAL.fullmatch(path.name)
    if journal and _DATABASE.match(_header(path.with_name(journal[1]))):
        return True
    if _REDIS_JOURNAL.fullmatch(path.name):
        return path.exists()
    return bool(_DATABASE.match(_header(path))) and not is_backup(path)


def _header(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_HEADER_BYTES)
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def _end_wal_mode(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path.absolute())) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise StoreError(f"The backup cannot be written: {error}.") from error
