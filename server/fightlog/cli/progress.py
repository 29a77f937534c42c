"""Showing how much of an upload has gone."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fightlog.cli.printing import harmless


@contextmanager
def progress(name: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share to. One line of a terminal shows it, until the end."""
    shown = ""

    def show(share: float) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            shown = f"Sending {harmless(name)[:50]}: {share:.0%}"
            print(f"\r{shown} ", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
