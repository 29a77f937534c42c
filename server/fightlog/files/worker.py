"""A worker process. It reads calls one at a time, and writes what each returned or raised.

It needs no watching: once its parent has gone, its input ends.
"""

import gc
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from fightlog_schemas.refusals import Refusal


class Failure(Struct, frozen=True):
    """`refusal` is None for a bug of ours. Pickling an exception would lose its `trace`."""

    refusal: Refusal | None
    trace: str


def main() -> None:
    # A ruleset under development may print, which must not pass for a result.
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.set_threshold(20_000, 10, 20)
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_outcome(*pickle.load(sys.stdin.buffer)), results)
            results.flush()


def _outcome(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except Exception as error:
        return Failure(error if isinstance(error, Refusal) else None, traceback.format_exc())
