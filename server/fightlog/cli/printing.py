"""What commands print: text that cannot steer the terminal, JSON, warnings and progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from fightlog_clients.formatting import terminal_safe


def print_text(*rows: str, end: str = "\n") -> None:
    print(terminal_safe("\n".join(rows)), end=end)


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def print_note(text: str) -> None:
    """To standard error, which a script does not read."""
    print(terminal_safe(text), file=sys.stderr)


def warn(*warnings: str) -> None:
    for warning in warnings:
        print_note(f"warning: {warning}")


@contextmanager
def upload_progress(name: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share to. One line of a terminal shows it, until the end."""
    shown = ""

    def show(share: float) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            shown = f"Sending {terminal_safe(name)[:50]}: {share:.0%}"
            print(f"\r{shown} ", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
