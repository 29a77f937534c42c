"""Numbers and text for a terminal."""

import sys
from typing import Annotated

import msgspec
import typer

from fightlog_clients.wording import harmless, with_dice, working, written

__all__ = ["AsJson", "harmless", "print_json", "print_warning", "with_dice", "working", "written"]

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def print_warning(warning: str) -> None:
    print(f"warning: {harmless(warning)}", file=sys.stderr)
