import json
import signal
import socket
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.asyncio.client import connect

from fightlog.files.rulesets import installed
from fightlog_clients import Client
from fightlog_clients.channel import socket_url
from tests.gateway.sockets import Bare, say, soon
from tests.servers import ServerProcess, demo_server

__all__ = ["demo_server"]

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.mark.cold_start
async def test_the_demo_prints_links_that_work_and_the_same_ones_after_a_restart(demo_server):
    server, links = demo_server, demo_server.links
    for path in ("/healthz", "/"):
        with build_opener(ProxyHandler({})).open(server.address + path) as answer:
            assert answer.status == 200
    roles = []
    for seat, link in links.items():
        async with Client(link) as client:
            assert client.you.seat == seat
            roles.append(client.you.role)
            assert client.you.role == "spectator" or any(
                c.yours for c in client.view.cards.values()
            )
    assert roles == ["gm", *["player"] * (len(links) - 2), "spectator"]
    assert "player" in roles

    async with Client(links["GM"]) as gm:
        samples = [game.id for game in installed().values() for _ in game.samples]
        assert sorted(encounter.ruleset for encounter in gm.table.encounters) == samples
        assert gm.view.ruleset == "candlebre"
        await gm.act(say("Remember me"))
    printed = server.printed
    server.kill()
    server.start()
    assert server.printed == printed
    async with Client(links["GM"]) as gm:
        assert "Remember me" in gm.lines[-1].text

    logged = server.log.read_text()
    assert "joined" in [json.loads(line)["event"] for line in logged.splitlines()]
    for private in [server.host_key, *(link.partition("#")[2] for link in links.values())]:
        assert private not in logged


@not_on_windows
@pytest.mark.parametrize("asked", ["SIGINT", "SIGTERM"])
async def test_a_signal_stops_it_cleanly_whoever_is_connected(tmp_path, asked):
    with (
        ServerProcess(tmp_path / "home", "--demo", "notdnd") as server,
        socket.create_connection(("127.0.0.1", server.port)),  # It never asks for anything.
    ):
        gm = Bare(await connect(socket_url(server.address), proxy=None, max_size=None))
        await gm.send({"type": "hello", "token": server.links["GM"].partition("#")[2]})
        assert [e["ruleset"] for e in (await gm.next())["table"]["encounters"]] == ["notdnd"]
        server.process.send_signal(getattr(signal, asked))
        assert await soon(gm.close_code()) == 1001
        server.process.communicate(timeout=8)
        assert server.process.returncode == 0
    assert "Traceback" not in server.log.read_text()
    assert list((server.home / "servers").iterdir()) == []
    assert not (server.home / "fightlog.db-wal").exists()
    assert (server.home / "host.key").stat().st_mode & 0o077 == 0
