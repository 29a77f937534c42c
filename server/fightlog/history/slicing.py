"""Work that pauses often, so that a long log does not hold up the rest of a server."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]

PART_BYTES = 1024 * 1024
"""A long answer is cut into parts once it passes this size."""
_SLICE_LENGTH = 256


def finish(work: Work[T]) -> T:
    """Do it all, with no pause."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def filter_in_slices(items: Sequence[T], keep: Callable[[T], bool]) -> Work[list[T]]:
    kept: list[T] = []
    for start in range(0, len(items), _SLICE_LENGTH):
        kept += filter(keep, items[start : start + _SLICE_LENGTH])
        yield
    return kept
