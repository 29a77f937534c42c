"""The backups that a server takes by itself, and the manual's way back to one."""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import pytest

from fightlog.gateway import dated_backups
from fightlog.gateway.requests.backup import back_up
from fightlog.store import EMPTY, is_backup
from fightlog_clients.channel import new_id
from fightlog_schemas.frames import BackupPart, BackupsListed, ListBackups, ReadBackup
from fightlog_schemas.refusals import Refusal
from tests.gateway.sockets import say
from tests.servers import Server
from tests.store.commits import entry

ROOT = Path(__file__).parents[2]
DAY_S = 24 * 3600


@pytest.fixture
def store(home):
    home.mkdir()
    return home / "fightlog.db"


@pytest.fixture
def folder(store):
    return store.with_name("fightlog.db.backups")


@pytest.fixture
def released_store(store):
    store.write_bytes(ZipFile(ROOT / "tests/golden/format-1.zip").read("store.sqlite"))
    return store


def serving(store, **limits):
    return Server(f"sqlite:///{store}", **limits)


def commits_in(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT stream, seq, stored FROM commits ORDER BY 1, 2").fetchall()


async def listed(server, up_to_date=False):
    return await server.host._ask(ListBackups(new_id(), up_to_date), BackupsListed)


def left_on_earlier_days(folder, days, size_bytes):
    folder.mkdir()
    for day in range(1, days + 1):
        path = folder / f"2020-01-{day:02}.db"
        path.write_bytes(bytes(size_bytes))
        os.utime(path, (day * DAY_S, day * DAY_S))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


async def test_a_server_backs_itself_up_as_play_goes_on(store, folder, monkeypatch):
    monkeypatch.setattr(dated_backups, "_RESTS_A_COPY", 0)
    today = folder / f"{date.today()}.db"
    async with serving(store, backup_ms=120) as server, asyncio.timeout(30):
        for tables in (1, 2):
            await server.found()
            while not (today.exists() and len(commits_in(today)) == 2 * tables):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    assert names_in(folder) == [today.name]
    assert is_backup(today)
    assert commits_in(today) == commits_in(store)
    assert (today.stat().st_mode & 0o077, folder.stat().st_mode & 0o077) == (0, 0)


async def test_a_commit_just_after_a_copy_begins_is_in_the_next(store, folder, monkeypatch):
    """A write is stamped with the kernel's latest tick, which may be 10 ms old."""

    async def overtaken(source, path):
        tick_ns = time.time_ns() - 10_000_000
        await back_up(source, path)
        if not await source.read("late"):
            await source.append("late", EMPTY, [entry(1, b"a")])
            for file in store, f"{store}-wal":
                os.utime(file, ns=(tick_ns, tick_ns))

    monkeypatch.setattr("fightlog.gateway.server.back_up", overtaken)
    async with serving(store) as server:
        await server.found()
        for _ in range(2):
            await listed(server, up_to_date=True)
    assert commits_in(folder / f"{date.today()}.db") == commits_in(store)


async def test_an_idle_store_pushes_out_no_older_backup(store, folder):
    async with serving(store) as server:
        assert (await listed(server, up_to_date=True)).backups == ()
        await server.found()
        os.utime(store, (0, 0))
        os.utime(f"{store}-wal", (0, 0))
        left_on_earlier_days(folder, 7, 1)
        await listed(server, up_to_date=True)
    assert names_in(folder) == [f"2020-01-{day:02}.db" for day in range(1, 8)]


@pytest.mark.parametrize(
    ("limits", "days_kept"),
    [({}, [4, 5, 6, 7, 8, 9]), ({"backup_bytes": 2_900_000}, [8, 9]), ({"backup_bytes": 1}, [])],
)
async def test_the_oldest_go_first_and_the_newest_and_other_files_stay(
    store, folder, limits, days_kept
):
    left_on_earlier_days(folder, 9, 1_000_000)
    (folder / "mine.db").touch()
    (folder / ".left-by-a-kill.partial").touch()
    async with serving(store, **limits) as server:
        await server.found()
        await listed(server, up_to_date=True)
    older = [f"2020-01-{day:02}.db" for day in days_kept]
    assert names_in(folder) == [*older, f"{date.today()}.db", "mine.db"]


async def test_a_failed_backup_is_reported_and_drops_nothing(store, folder, monkeypatch):
    left_on_earlier_days(folder, 9, 1)
    monkeypatch.setattr(dated_backups, "SPARE_BYTES", 2**60)
    async with serving(store) as server:
        await server.found()
        with pytest.raises(Refusal, match="of free disk"):
            await listed(server, up_to_date=True)
        answer = await listed(server)
    assert "No backup could be made" in answer.problem
    assert len(answer.backups) == 9


async def test_only_a_listed_backup_is_read_and_never_from_two_versions(store):
    async with serving(store) as server:

        def read(name, made_ms):
            return server.host._ask(ReadBackup(new_id(), name, made_ms, 0), BackupPart)

        await server.found()
        [first] = (await listed(server, up_to_date=True)).backups
        assert (await read(first.name, first.made_ms)).data.startswith(b"SQLite")
        await server.found()
        await listed(server, up_to_date=True)
        stores_time = store.stat().st_mtime_ns // 1_000_000
        for name, made_ms in (first.name, first.made_ms), ("../fightlog.db", stores_time):
            with pytest.raises(Refusal, match="replaced"):
                await read(name, made_ms)


def test_a_released_store_is_copied_once_before_any_command_adds_to_it(
    fightlog, released_store, folder
):
    before = commits_in(released_store)
    fightlog("new", "notdnd")
    fightlog("new", "notdnd")
    [backup] = folder.iterdir()
    assert backup.name == f"{date.today()}-before-upgrade.db"
    assert commits_in(backup) == before != commits_in(released_store)


def test_a_released_store_is_left_alone_if_it_cannot_be_copied(fightlog, released_store, folder):
    before = commits_in(released_store)
    folder.touch()
    assert "No backup could be made" in fightlog("new", "notdnd", refused=True)
    assert commits_in(released_store) == before


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_the_manuals_way_back(fightlog, home, store, folder, monkeypatch):
    async def back_up():
        async with serving(store) as server:
            await listed(server, up_to_date=True)

    table = fightlog("new", "notdnd", "--json")
    log = fightlog("export", table["live"])
    asyncio.run(back_up())
    store.write_bytes(b"What a failing disk left.")

    page = (ROOT / "docs/host/backups.md").read_text("utf-8").partition("### Going back")[2]
    *moves, recover = re.search(r"```sh\n(.*?)\n```", page, re.DOTALL)[1].splitlines()
    monkeypatch.chdir(home)
    subprocess.run(["sh", "-c", "\n".join(moves)], capture_output=True, check=False)
    fightlog(*re.sub(r"[\d-]{10}", str(date.today()), recover).split()[1:])
    assert fightlog("list", "--json", "--links") == {"tables": [table]}
    assert fightlog("export", table["live"]) == log


@pytest.mark.parametrize("way_back", ["an earlier copy", "a new store"])
async def test_playing_on_from_another_store_does_not_replace_todays_backup(
    store, folder, way_back
):
    today, earlier = folder / f"{date.today()}.db", store.with_name("earlier.db")
    async with serving(store) as server:
        gm = await server.join(await server.found(), "GM")
        await listed(server, up_to_date=True)
        shutil.copy(today, earlier)
        await gm.act(say("Only today's backup will have this."))
        os.utime(today, (0, 0))
        await listed(server, up_to_date=True)
    later_play = commits_in(today)
    store.unlink()
    if way_back == "an earlier copy":
        shutil.copy(earlier, store)
    for _restart in range(2):
        async with serving(store) as server:
            await server.found()
            os.utime(today, (DAY_S, DAY_S))
            await listed(server, up_to_date=True)
    assert names_in(folder) == [f"{date.today()}-set-aside-1.db", today.name]
    assert commits_in(folder / names_in(folder)[0]) == later_play
    assert commits_in(today) == commits_in(store)
