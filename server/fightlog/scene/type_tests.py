"""Telling quickly whether an event is of one of several kinds."""

from collections.abc import Callable
from functools import lru_cache


def any_of(*kinds: type) -> Callable[[type], bool]:
    """A test of an event's type that is one look-up, where `isinstance` would try each kind."""
    return lru_cache(1024)(lambda kind: issubclass(kind, kinds))
