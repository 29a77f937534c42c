"""The log: one small interface, on SQLite and on Redis."""

from fightlog.store.backup_files import is_backup, is_store_file, new_backup, opened_backup
from fightlog.store.contract import (
    EMPTY,
    Conflict,
    Duplicate,
    Entry,
    Head,
    InUse,
    Store,
    StoreError,
    Unavailable,
    Uncertain,
)
from fightlog.store.copying import copy_stream, copy_value, read_stream, write_stream
from fightlog.store.loading import copy_store, opened_whole, require_whole
from fightlog.store.urls import open_store, opened

__all__ = [
    "EMPTY",
    "Conflict",
    "Duplicate",
    "Entry",
    "Head",
    "InUse",
    "Store",
    "StoreError",
    "Unavailable",
    "Uncertain",
    "copy_store",
    "copy_stream",
    "copy_value",
    "is_backup",
    "is_store_file",
    "new_backup",
    "open_store",
    "opened",
    "opened_backup",
    "opened_whole",
    "read_stream",
    "require_whole",
    "write_stream",
]
