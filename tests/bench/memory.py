"""What one seat can make a server hold and send: by huge rolls, uploads and stalled downloads."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.json import encode

from fightlog_clients import Client, Host
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import RollFreely
from tests.bench.figures import rounded, short_of
from tests.padded_picture import padded_picture
from tests.servers import ServerProcess

MIB = 1024 * 1024
TARGETS = {"rolls_mib": 16, "join_mib": 0.5, "uploads_mib": 32, "downloads_mib": 160}


def measure():
    figures = {}
    for trial in rolls, uploads, downloads:
        with TemporaryDirectory() as home, ServerProcess(home, "--demo", "candlebre") as server:
            figures |= asyncio.run(trial(server))
    return {name: rounded(figure) for name, figure in figures.items()}


def resident_mib(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


async def rolls(server):
    """A player sends 600 rolls of 1000d1000, and then the GM joins."""
    link = next(link for seat, link in server.links.items() if seat not in ("GM", "Home"))
    async with Client(link) as player:
        before, accepted = resident_mib(server), 0
        for _ in range(600):
            with suppress(Refusal):
                await player.act(RollFreely("1000d1000"))
                accepted += 1
        async with Client(server.links["GM"]) as gm:
            join_mib = len(encode((gm.view, gm.lines))) / MIB
        grown = resident_mib(server) - before
    return {"rolls_accepted": accepted, "rolls_mib": grown, "join_mib": join_mib}


async def uploads(server):
    """Three of the GM's tabs each send two files of 99 MiB."""
    async with AsyncExitStack() as stack:
        tabs = [await stack.enter_async_context(Client(server.links["GM"])) for _ in range(3)]
        before = resident_mib(server)
        for tab in tabs:
            for name in "a.json", "b.json":
                await tab.upload_file(name, bytes(99 * MIB))
        return {"uploads_mib": resident_mib(server) - before}


async def downloads(server):
    """Twenty readers ask for a picture of 30 MiB, and stop reading."""
    async with Host(server.address, server.host_key) as host, AsyncExitStack() as stack:
        picture = await host.upload_picture(padded_picture(30 * MIB))
        before = resident_mib(server)
        for _ in range(20):
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            stack.callback(writer.close)
            writer.write(f"GET /pictures/{picture} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert b" 200 " in await reader.readline()
        return {"downloads_mib": resident_mib(server) - before}


def table(figures):
    return "\n".join(f"{name:>16}  {figure}" for name, figure in figures.items())


def misses(figures):
    for name, target in TARGETS.items():
        yield from short_of(name, figures[name], target, at_most=True)
