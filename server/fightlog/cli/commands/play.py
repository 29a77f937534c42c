"""`fightlog play`"""

import asyncio
from typing import Annotated

import typer

from fightlog_clients.terminal.session import run_terminal


def play(
    link: Annotated[str, typer.Argument(envvar="FIGHTLOG_LINK", help="A seat's link, in quotes.")],
) -> None:
    """Take a seat in this terminal: the story as it happens, and offers by number."""

    asyncio.run(run_terminal(link))
