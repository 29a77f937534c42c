"""`fightlog` with nothing after it."""

import asyncio
import os

from fightlog.cli import data_folder
from fightlog.cli.connect import running_server
from fightlog.cli.serve.browser import open_in_browser


def open_running_home() -> bool:
    """Says whether there was a server whose Home to open."""
    if (address := asyncio.run(_running_address())) is None:
        return False
    link = data_folder.home_link(address)
    print(f"Fightlog is already running.\nHome, for the host alone: {link}", flush=True)
    open_in_browser(link)
    return True


async def _running_address() -> str | None:
    async with running_server(None, os.environ.get("FIGHTLOG_STORE") or None) as host:
        return host.address if host else None
