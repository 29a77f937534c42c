"""`fightlog play`"""

import asyncio
from typing import Annotated

import typer


def play(
    link: Annotated[str, typer.Argument(envvar="FIGHTLOG_LINK", help="A seat's link, in quotes.")],
) -> None:
    """Take a seat in this terminal: the story as it happens, and offers by number."""
    # Imported late, so that the commands that need no sockets start quickly.
    from fightlog_clients.terminal.session import sit

    asyncio.run(sit(link))
