"""How many a server lets in, what it says of itself, and what it lets go of."""

import asyncio
import gc
import weakref

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.metrics import scraping_token
from fightlog.gateway.tables import registry
from tests.gateway.sockets import Bare, begun, eventually, fetch, refusal_of, say, soon
from tests.servers import Server


async def test_a_seat_and_the_spectators_each_have_a_cap(sqlite_url):
    async with Server(sqlite_url, seat_sockets=2, spectators=1) as server:
        party = await begun(server)
        for seat, cause in [("Bram", "open in 2 pages"), ("Spectators", "as many spectators")]:
            last = await server.join(party.table, seat)
            assert cause in (await refusal_of(server.join(party.table, seat))).message
            await last.close()
            await party.gm.act(say("Room for one"))
            await server.join(party.table, seat)


async def test_the_last_places_are_kept_for_those_who_play(sqlite_url):
    async with Server(sqlite_url, sockets=10) as server:
        party = await begun(server)
        for _ in range(6):
            await server.join(party.table, "Spectators")
        assert "no room" in (await refusal_of(server.join(party.table, "Spectators"))).message
        await party.gm.act(say("Wren is late"))
        await server.join(party.table, "Wren")
        with pytest.raises(InvalidStatus, match="503"):
            await Bare.open(server)
        assert (await fetch(server, "/healthz")).status == 200


async def test_a_connection_that_asks_for_nothing_is_dropped(sqlite_url):
    async with Server(sqlite_url, hello_ms=500) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET / HT")
        assert await soon(reader.read()) == b""
        writer.close()


async def test_an_idle_table_leaves_memory_and_comes_back_whole(sqlite_url, monkeypatch):
    monkeypatch.setattr(registry, "EVICT_EVERY_S", 0.01)
    alive, opened = weakref.WeakSet(), Encounter.__init__
    monkeypatch.setattr(Encounter, "__init__", lambda *a: alive.add(a[0]) or opened(*a))
    async with Server(sqlite_url, idle_ms=200) as server:
        idle, busy = await begun(server), await begun(server)
        for client in (idle.gm, idle.bram):
            await client.close()

        def in_memory():
            gc.collect()
            return {encounter.id for encounter in alive}

        await eventually(lambda: in_memory() == {busy.table.live})
        assert (await server.join(idle.table, "GM")).view == idle.gm.view


async def test_a_node_is_ready_only_while_its_store_answers(own_redis):
    async with Server(own_redis.url) as server:
        assert (await fetch(server, "/readyz")).status == 200
        own_redis.kill()
        statuses = [(await fetch(server, path)).status for path in ("/readyz", "/healthz")]
        assert statuses == [503, 200]
        await asyncio.to_thread(own_redis.start)
        assert (await fetch(server, "/readyz")).status == 200


async def test_a_draining_node_takes_nobody_new(sqlite_url):
    async with Server(sqlite_url, drain_s=2) as server:
        stopping = asyncio.create_task(server.stop())
        await eventually(lambda: not server.host.connected)
        assert (await fetch(server, "/readyz")).status == 503
        with pytest.raises(InvalidStatus, match="503"):
            await Bare.open(server)
        await stopping


async def test_the_metrics_count_members_commands_and_refusals(server, party):
    async def counts():
        bearer = f"Authorization: Bearer {scraping_token(server.key)}"
        scraped = await fetch(server, "/metrics", header=bearer)
        families = text_string_to_metric_families(scraped.body)
        return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}

    before = await counts()
    await server.join(party.table, "Spectators")
    await party.gm.act(say("Counted"))
    await refusal_of(party.gm.act({"type": "nonsense"}))
    after = await counts()
    for name in [
        ("fightlog_guests", "spectator"),
        ("fightlog_command_seconds_count",),
        ("fightlog_refusals_total", "malformed"),
    ]:
        assert after[name] - before.get(name, 0) == 1
