"""Lifting commits of an earlier format as they are read. Their stored bytes never change."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from fightlog_schemas.log import FORMAT

Json = dict[str, Any]
Migration = Callable[[Json], None]
"""Changes a commit's JSON, in place, to what the next format would have stored."""
Migrations = Mapping[int, Migration]
"""By the format that each starts from."""


class _Versioned(msgspec.Struct):
    format: int


VERSIONED = msgspec.json.Decoder(_Versioned)
_CURRENT = b'{"format":%d,' % FORMAT


def format_of(stored: bytes) -> int:
    return FORMAT if stored.startswith(_CURRENT) else VERSIONED.decode(stored).format


def lift(stored: bytes, migrations: Migrations) -> bytes:
    """The commit as today's types can read it. Its `format` still says how it was made."""
    if not migrations or (first := format_of(stored)) > max(migrations):
        return stored
    due = [migrations[version] for version in sorted(migrations) if version >= first]
    commit = msgspec.json.decode(stored)
    try:
        for migrate in due:
            migrate(commit)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise msgspec.DecodeError(f"it is not a commit of format {first}") from error
    return msgspec.json.encode(commit)


class CommitDecoder:
    """Reads a commit of this format or of any earlier one."""

    def __init__(self, commit_type: Any, migrations: Migrations) -> None:
        self._decoder = msgspec.json.Decoder(commit_type)
        self._migrations = migrations

    def decode(self, stored: bytes, /) -> Any:
        return self._decoder.decode(lift(stored, self._migrations))
