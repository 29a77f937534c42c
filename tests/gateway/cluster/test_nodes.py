"""Nodes that come and go, and a Redis that comes back with less than it had."""

import asyncio
import shutil
from contextlib import suppress

import pytest

from fightlog.core.chain import digest
from fightlog.gateway.cluster import pubsub
from fightlog.store import Entry, Head
from fightlog_schemas.frames import Lost
from fightlog_schemas.log import Redo, SetPace
from tests.gateway.sockets import (
    Bare,
    Tampered,
    assert_shows,
    begun,
    caught_up,
    eventually,
    folded,
    refusal_of,
    say,
    soon,
)
from tests.servers import Server


@pytest.fixture
async def paced(redis_url, monkeypatch):
    """A running clock, with the GM and Bram on node `one` and Wren on `other`."""
    monkeypatch.setattr(pubsub, "HEARTBEAT_S", 0.25)
    async with Server(redis_url) as one, Server(redis_url) as other:
        party = await begun(one)
        party.one, party.other = one, other
        party.wren = await other.join(party.table, "Wren")
        await eventually(lambda: "Wren" in party.gm.present.seats)
        await party.gm.act(SetPace(100))
        await soon(party.wren.until(lambda view: view.timeline.period_ms == 100))
        yield party


async def ticks_on(client, ticks):
    until = client.view.timeline.now + ticks
    await soon(client.until(lambda view: view.timeline.now >= until))


async def test_the_clock_goes_on_while_the_gm_is_on_any_node(paced):
    second = await paced.other.join(paced.table, "GM")
    await ticks_on(second, 2)
    await second.close()
    await ticks_on(paced.wren, 15)
    await paced.gm.close()
    await soon(paced.wren.until(lambda view: view.timeline.period_ms is None))


async def test_the_clock_goes_on_for_a_gm_who_moves_from_a_stopped_node(paced):
    await paced.one.stop()
    await paced.other.join(paced.table, "GM")
    await eventually(lambda: paced.wren.present.seats == ("GM", "Wren"))
    await ticks_on(paced.wren, 5)


async def test_the_clock_pauses_for_a_gm_who_does_not_come_back(paced):
    await paced.one.stop()
    await soon(paced.wren.until(lambda view: view.timeline.period_ms is None))
    assert paced.wren.present.seats == ("Wren",)


async def test_when_the_store_loses_commits_everyone_goes_back_and_the_gm_is_told(
    own_redis, tmp_path
):
    async with Server(own_redis.url) as server:
        party = await begun(server)
        gm, bram, live = party.gm, party.bram, party.table.live
        spectator = await server.join(party.table, "Spectators")
        shutil.copytree(own_redis.folder, tmp_path / "earlier")
        seq = await bram.act(say("Doomed"))
        await caught_up(gm, bram, spectator)

        own_redis.kill()
        shutil.copytree(tmp_path / "earlier", own_redis.folder, dirs_exist_ok=True)
        await asyncio.to_thread(own_redis.start)
        assert await soon(bram.signal()) == Lost(live, "Bram", seq)
        lost = await soon(gm.signal())
        assert (lost.encounter, lost.seq) == (live, seq)

        assert await soon(gm.act(say("Instead"))) == seq
        await caught_up(gm, bram, spectator)
        history = folded(await server.host.export(live))
        for client in (gm, bram, spectator):
            assert_shows(client, history)


class Distant(Tampered):
    """So far away that any other node has written by the time that it answers."""

    async def read(self, *arguments, **options):
        await asyncio.sleep(0.02)
        return await self.store.read(*arguments, **options)

    async def append(self, *arguments):
        await asyncio.sleep(0.02)
        await self.store.append(*arguments)


async def test_a_seat_gets_its_turn_though_another_node_writes_without_a_pause(redis_url):
    async def chatter(client):
        while not is_over:
            await client.act(say("And another thing"))

    async with Server(redis_url) as busy, Server(redis_url, wrap=Distant) as distant:
        party, is_over = await begun(busy), False
        wren = await distant.join(party.table, "Wren")
        await caught_up(party.gm, wren)
        chattering = asyncio.gather(chatter(party.gm), chatter(party.bram))
        try:
            await soon(wren.act(say("If I may")))
            assert (await refusal_of(wren.act(Redo()))).reason == "out_of_turn"
        finally:
            is_over = True
            await chattering
        await caught_up(party.gm, wren)
        history = folded(await busy.host.export(party.table.live))
        assert sum(b"If I may" in stored for stored in history.stored) == 1
        assert_shows(wren, history)


async def test_nobody_waits_on_a_node_that_cannot_read_a_later_releases_commit(
    sqlite_url,
):
    async with Server(sqlite_url) as server:
        table = await server.found()
        gm = await Bare.seated(server, table, "GM")
        head, stored = Head(gm.first["cursor"]["seq"], gm.first["cursor"]["hash"]), b'{"format":99}'
        entry = Entry(head.seq + 1, digest(stored), stored, None)
        await server.store.append(f"encounter/{table.live}", head, [entry])
        assert await gm.close_code() == 1013


class Deaf(Tampered):
    """It misses one cancellation, as redis-py can before Python 3.12."""

    is_telling = False

    async def publish(self, *arguments):
        if not self.is_telling:
            self.is_telling = True
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
        return await self.store.publish(*arguments)


async def test_a_node_stops_though_the_store_misses_a_cancellation(redis_url):
    async with Server(redis_url, wrap=Deaf) as server:
        await server.join(await server.found(), "GM")
        await eventually(lambda: server.store.is_telling)
        await soon(server.stop())
