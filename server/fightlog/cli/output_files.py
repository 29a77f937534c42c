"""The one way in which a command writes a file that the user has named."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import Annotated

import typer

from fightlog.store import is_store_file
from fightlog_schemas.refusals import Refusal

Force = Annotated[
    bool, typer.Option("--force", help="Replace the file if it exists, unless it is a store.")
]


@contextmanager
def output_file(path: Path, force: bool, *, may_stream: bool = False) -> Iterator[Path]:
    """Gives an empty file, its owner's alone, which takes the name `path` once it is whole.

    With `may_stream`, a pipe or a terminal is given as it is.
    """
    try:
        if may_stream and (path.is_fifo() or path.is_char_device()):
            yield path
            return
        target = Path(os.path.realpath(path))
        _check(path, target, force)
        descriptor, name = mkstemp(".partial", ".", target.parent)
        os.close(descriptor)
        partial = Path(name)
        try:
            yield partial
            _sync(partial, os.O_RDWR)
            _check(path, target, force)  # The work may have taken a while.
            if not force:
                target.touch(0o600, exist_ok=False)  # Of two who race for a name, one fails.
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        if sys.platform != "win32":
            _sync(target.parent, os.O_RDONLY)
    except OSError as error:
        raise Refusal("unavailable", f"Cannot write {path}: {error.strerror}.") from None


def _check(path: Path, target: Path, force: bool) -> None:
    if not target.parent.is_dir():
        raise Refusal("not_found", f"There is no folder {path.parent}.")
    if is_store_file(target):
        raise Refusal("illegal", f"{path} belongs to a store, and is never replaced.")
    if target.exists() and not target.is_file():
        raise Refusal("illegal", f"{path} is not a file. Name a new file.")
    if target.exists() and not force:
        raise Refusal("illegal", f"{path} is there already. Name a new file, or add --force.")


def _sync(path: Path, mode: int) -> None:
    """The file may be about to be the only copy."""
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
