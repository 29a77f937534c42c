"""Uploads wait on disk, privately, within each seat's and the node's room."""

import os
import tracemalloc
from base64 import b64encode
from stat import S_IMODE

import pytest

from fightlog.gateway.transfers.spool import PREFIX
from fightlog_clients.channel import new_id
from tests.gateway.sockets import Bare, begun, eventually, refusal_of
from tests.padded_picture import padded_picture
from tests.servers import Server

KB = 1000
PICTURE = padded_picture(30 * KB)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (path := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(path))
    return path


def spooled(folder):
    return list(folder.glob(f"{PREFIX}*/*"))


def page(kind, **keys):
    return {"type": f"upload_{kind}", "id": new_id(), **keys}


def first_page(size):
    return page("file", name=new_id(), size=size, data="")


def unfinished_picture():
    return page("picture", data=b64encode(PICTURE).decode(), more=True)


async def test_uploads_are_on_disk_and_not_in_memory(sqlite_url):
    async with Server(sqlite_url) as server:
        party, content = await begun(server), bytes(12_000 * KB)
        tracemalloc.start()
        await party.gm.upload_file("large.json", content)
        held_bytes, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert held_bytes < len(content) / 2


async def test_uploads_are_private_and_go_with_their_socket(sqlite_url, folder):
    async with Server(sqlite_url) as server:
        table = await server.found()
        log = [stored.decode() for stored in await server.host.export(table.live)]
        gm = await Bare.seated(server, table, "GM")
        for frame in first_page(0), first_page(9), unfinished_picture():
            assert (await gm.ask(frame))["type"] == "done"
        assert (await gm.ask(page("log", after=0, commits=log)))["seq"] == len(log)
        files = spooled(folder)
        assert [S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 4
        assert S_IMODE(files[0].parent.stat().st_mode) == 0o700

        gm.socket.transport.abort()
        await eventually(lambda: not spooled(folder))
        await server.host.upload_file("moths.csv", b"Name")
    assert list(folder.iterdir()) == []


async def test_what_a_killed_server_left_is_cleared_but_not_a_running_ones(sqlite_url, folder):
    killed, running, other = (folder / name for name in (f"{PREFIX}a", f"{PREFIX}b", "other"))
    for one in killed, running, other:
        one.mkdir()
        (one / "file").touch()
    for one in killed, other:
        os.utime(one, (0, 0))
    async with Server(sqlite_url):
        await eventually(lambda: not killed.exists())
    assert set(folder.iterdir()) == {running, other}


async def test_a_seats_tabs_share_its_room_and_take_none_from_other_seats(sqlite_url):
    async with Server(sqlite_url, gm_spool_bytes=100 * KB, player_spool_bytes=50 * KB) as server:
        party, others = await begun(server), await begun(server)
        for seat, frame in ("GM", lambda: first_page(60 * KB)), ("Bram", unfinished_picture):
            first, second = [await Bare.seated(server, party.table, seat) for _ in range(2)]
            assert (await first.ask(frame()))["type"] == "done"
            refused = await second.ask(frame())
            assert refused["reason"] == "too_large"
            assert "in all your tabs" in refused["message"]
        await party.gm.upload_picture(PICTURE)
        await others.bram.upload_picture(PICTURE)
        await others.gm.upload_file("moths.csv", bytes(100 * KB))


async def test_a_full_node_refuses_at_the_first_page_until_there_is_room(sqlite_url, folder):
    async with Server(sqlite_url, node_spool_bytes=100 * KB) as server:
        party, other = await begun(server), await Bare.seated(server, await server.found(), "GM")
        await other.ask(first_page(60 * KB))
        shares = []
        refusal = await refusal_of(party.gm.upload_file("a.csv", bytes(60 * KB), shares.append))
        assert (refusal.reason, shares, len(spooled(folder))) == ("unavailable", [], 1)

        await other.socket.close()
        await eventually(lambda: not spooled(folder))
        await party.gm.upload_file("a.csv", bytes(60 * KB))


async def test_a_disk_that_cannot_be_written_refuses_uploads_but_not_downloads(sqlite_url, folder):
    folder.rmdir()
    folder.touch()
    async with Server(sqlite_url) as server:
        party = await begun(server)
        assert (await refusal_of(party.gm.upload_picture(PICTURE))).reason == "unavailable"
        for _ in range(20):
            await party.gm.act({"type": "narrate", "text": "Rain. " * 333})
        assert len(await party.gm.export(party.table.live)) == party.gm.cursor.seq


async def test_pages_leave_the_seats_rate_to_its_play(sqlite_url):
    async with Server(sqlite_url, commands_per_second=10) as server:
        table = await server.found()
        tabs = [await Bare.seated(server, table, "GM") for _ in range(15)]
        for tab in tabs:
            assert (await tab.ask(first_page(9)))["type"] == "done"
