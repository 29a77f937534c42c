"""The SQLite file: its layout, and how it is made, recognised and locked."""

import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

from fightlog.store.contract import InUse, StoreError

APPLICATION_ID = int.from_bytes(b"Fite")
LAYOUT = 1
LOCK_WAIT_S = 0.25

_TABLES = f"""
BEGIN;
CREATE TABLE streams (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE commits (
    stream TEXT NOT NULL,
    seq INTEGER NOT NULL,
    hash TEXT NOT NULL,
    command_key TEXT,
    stored BLOB NOT NULL,
    PRIMARY KEY (stream, seq)
);
CREATE UNIQUE INDEX commands ON commits (stream, command_key) WHERE command_key IS NOT NULL;
CREATE TABLE kept (key TEXT PRIMARY KEY, value BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {LAYOUT};
COMMIT;
"""


def connect(path: Path, read_only: bool = False) -> sqlite3.Connection:
    """The only connection to the file, which stays locked until it is closed."""
    try:
        with ExitStack() as on_failure:
            name = f"{path.absolute().as_uri()}?mode=ro" if read_only else _created(path)
            db = sqlite3.connect(name, timeout=LOCK_WAIT_S, isolation_level=None, uri=read_only)
            on_failure.callback(db.close)
            _prepare(db, path, read_only)
            on_failure.pop_all()
            return db
    except OSError as error:
        raise StoreError(f"Cannot open {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            why = f"{path} is in use by another program, such as a Fightlog server."
            raise InUse(why) from error
        if error.sqlite_errorname == "SQLITE_NOTADB":
            raise _not_ours(path) from error
        raise StoreError(f"Cannot open {path}: {error}.") from error


def _created(path: Path) -> Path:
    # Absolute, so that SQLite never takes the name for a URI.
    path = path.absolute()
    # A file that exists is left alone: closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
    return path


def _prepare(db: sqlite3.Connection, path: Path, read_only: bool) -> None:
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    # Nothing is written until the file is known to be ours, or blank.
    application, layout, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    blank = (application, layout, tables) == (0, 0, 0)
    if not blank and application != APPLICATION_ID:
        raise _not_ours(path)
    if layout > LAYOUT:
        raise StoreError(f"{path} was written by a newer Fightlog. Upgrade to open it.")
    if read_only:
        return
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA journal_mode = WAL")
    # Either script takes the write lock, which exclusive mode never gives back.
    db.executescript(_TABLES if blank else "BEGIN IMMEDIATE; COMMIT;")


def _not_ours(path: Path) -> StoreError:
    return StoreError(f"{path} is not a Fightlog database.")
