"""Uploads and downloads over a slow link, with play going on beside them."""

import asyncio
from hashlib import sha256
from math import inf

import pytest

from fightlog_clients import Client
from fightlog_clients.channel import new_id
from fightlog_clients.pacing import PAGE_S, Pacer
from fightlog_schemas.reference import ShelveFile
from tests.gateway.sockets import Bare, begun, eventually, say, soon, token_of
from tests.padded_picture import padded_picture
from tests.servers import Server
from tests.slow_link import SlowLink

PICTURE = padded_picture(500_000)
ROSTER = b"Name,HP,AC\nMoth,3,12\n" + b"\n" * 500_000


@pytest.fixture
async def slow(sqlite_url):
    """A party whose GM is at the far end of `link`."""
    async with Server(sqlite_url) as server, SlowLink(server.port) as link:
        party = await begun(server)
        party.server, party.link = server, link
        async with Client(link.through(server.host.links(party.table)["GM"])) as party.far:
            yield party


@pytest.fixture
def impatient(monkeypatch):
    """Both ends give up on silence within a second."""
    monkeypatch.setattr("fightlog.gateway.sockets.limits.CHECK_S", 0.05)
    monkeypatch.setattr("fightlog.gateway.sockets.connection.SILENT_S", 1.0)
    monkeypatch.setattr("fightlog_clients.silence.SILENT_S", 1.0)


async def overtakes(slow, transfer, direction):
    """A command that is sent in the middle of a transfer is done before it."""
    direction.bytes_per_s, start = 400_000, direction.carried
    task = asyncio.ensure_future(transfer)
    await eventually(lambda: direction.carried > start + 20_000)
    await slow.far.act(say("Meanwhile."))
    assert direction.carried < start + 300_000
    assert not task.done()
    return await soon(task)


async def talk_at_length(client):
    for _ in range(60):
        await client.act(say("🐉 ü " * 500))


@pytest.mark.parametrize("bytes_per_s", [8_000, 125_000, 1_000_000])
@pytest.mark.parametrize("round_trip_s", [0.01, 0.8])
def test_a_page_comes_to_hold_any_link_for_the_same_short_time(bytes_per_s, round_trip_s):
    pacer = Pacer()
    for _ in range(30):
        pacer.learn(round_trip_s + pacer.page_bytes / bytes_per_s)
    assert PAGE_S <= pacer.page_bytes / bytes_per_s <= 2 * PAGE_S


async def test_a_picture_shows_its_progress_and_lets_commands_past(slow):
    shares = []
    picture = await overtakes(slow, slow.far.upload_picture(PICTURE, shares.append), slow.link.up)
    assert picture == sha256(PICTURE).hexdigest()
    assert shares == sorted(shares)
    assert shares[0] < 0.05
    assert shares[-1] == 1


async def test_a_file_lets_commands_past(slow):
    await overtakes(slow, slow.far.upload_file("moths.csv", ROSTER), slow.link.up)
    await slow.far.consult(ShelveFile("moths.csv"))


async def test_a_log_lets_commands_past_in_both_directions(slow):
    await talk_at_length(slow.gm)
    await eventually(lambda: slow.far.cursor == slow.gm.cursor)
    log = await overtakes(slow, slow.far.export(slow.table.live), slow.link.down)
    assert log == await slow.server.host.export(slow.table.live)
    table = await overtakes(slow, slow.far.restore(log, switch=False), slow.link.up)
    assert await slow.server.host.export(table.encounters[-1].id) == log


@pytest.mark.parametrize("way", ["up", "down"])
async def test_a_transfer_outlasts_a_cut(slow, way):
    await talk_at_length(slow.gm)
    await eventually(lambda: slow.far.cursor == slow.gm.cursor)
    log, direction = await slow.server.host.export(slow.table.live), getattr(slow.link, way)
    direction.stops_at = direction.carried + 50_000
    both = asyncio.gather(slow.far.upload_picture(PICTURE), slow.far.export(slow.table.live))
    await eventually(lambda: direction.carried == direction.stops_at)
    await slow.link.cut()
    direction.stops_at = inf
    assert await soon(both) == [sha256(PICTURE).hexdigest(), log]


async def test_one_long_frame_in_either_direction_does_not_pass_for_silence(impatient, slow):
    await talk_at_length(slow.gm)
    await eventually(lambda: slow.far.cursor == slow.gm.cursor)
    sockets = slow.link.sockets
    slow.link.up.bytes_per_s = slow.link.down.bytes_per_s = 100_000
    recalled = await soon(slow.far.recall(slow.far.cursor.seq))
    assert recalled.lines[-1].text == slow.gm.lines[-1].text
    await soon(slow.far.weigh(*[say("🐉" * 2000)] * 24))
    assert slow.link.sockets == sockets


async def test_a_client_that_has_gone_silent_is_dropped(impatient, sqlite_url):
    async with Server(sqlite_url) as server:
        bare = await Bare.seated(server, await server.found(), "Bram")
        assert await bare.close_code() is None


async def test_a_client_that_does_not_ask_for_pacing_gets_every_answer_whole(slow):
    await talk_at_length(slow.gm)
    bare = await Bare.seated(slow.server, slow.table, "GM")
    page = await bare.ask({"type": "export", "id": new_id(), "encounter": slow.table.live})
    assert len(page["commits"]) == slow.gm.cursor.seq
    assert "pending" not in {frame["type"] for frame in bare.frames}


async def test_play_goes_on_while_a_file_is_read_and_the_page_is_told_to_wait(
    monkeypatch, sqlite_url
):
    read = asyncio.Event()

    async def slowly(*_):
        await read.wait()

    monkeypatch.setattr("fightlog.gateway.sockets.limits.CHECK_S", 0.05)
    monkeypatch.setattr("fightlog.gateway.requests.lookups.save", slowly)
    async with Server(sqlite_url) as server:
        table, gm = await server.found(), await Bare.open(server)
        server.callback(read.set)
        await gm.send({"type": "hello", "token": token_of(table, "GM"), "paced": True})
        gm.encounter = (await gm.next("snapshot"))["cursor"]["encounter"]
        await gm.send({"type": "consult", "id": "a", "query": {"type": "save_fight"}})
        assert (await gm.ask(gm.act(say("Meanwhile."))))["type"] == "accepted"
        await gm.next("pending")
        read.set()
        assert (await gm.answer())["id"] == "a"
