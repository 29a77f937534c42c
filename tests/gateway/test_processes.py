"""The processes that read files."""

import asyncio
import os
import signal

import pytest

from fightlog.files.rulesets import installed
from fightlog.gateway.processes import MOST_WORKERS, Workers
from fightlog_schemas import home
from fightlog_schemas import reference as ask
from tests.files.importing import FILES
from tests.gateway.sockets import refusal_of, soon
from tests.servers import Server


@pytest.fixture
async def workers():
    workers = Workers(60_000)
    yield workers
    await workers.close()


async def test_a_worker_is_used_again_until_it_has_been_idle(workers):
    first = await workers.run("a", os.getpid)
    with pytest.raises(RuntimeError, match="invalid literal"):
        await workers.run("a", int, "a bug")
    assert await workers.run("b", os.getpid) == first != os.getpid()
    await workers.end_idle(0)
    assert await workers.run("a", os.getpid) != first


async def test_one_table_cannot_take_every_worker(workers):
    endless = [asyncio.create_task(workers.run("a", signal.pause)) for _ in range(MOST_WORKERS)]
    await asyncio.sleep(0)
    assert await soon(workers.run("b", abs, -1)) == 1
    for task in endless:
        task.cancel()
    assert await soon(workers.run("a", abs, -2)) == 2


async def test_a_worker_that_dies_fails_one_call(workers):
    assert (await refusal_of(workers.run("a", os._exit, 1))).reason == "unavailable"
    assert await workers.run("a", abs, -1) == 1


async def test_a_call_that_takes_too_long_is_refused():
    workers = Workers(1)
    assert (await refusal_of(workers.run("a", signal.pause))).reason == "too_large"
    await workers.close()


@pytest.mark.cold_start
async def test_the_server_never_parses_an_upload_itself(sqlite_url, monkeypatch):
    async with Server(sqlite_url, installed().values()) as server:
        gm = await server.join(await server.found(server.opening("notdnd")), "GM")
        monkeypatch.delattr("fightlog.files.documents.Document.text")
        for name in "party.csv", "open5e-v2.json", "hut.dd2vtt":
            await gm.upload_file(name, (FILES / name).read_bytes())
        await gm.upload_file("a.toml", b"ruleset='notdnd'\n[[party]]\nroster='party.csv'")
        assert (await gm.consult(ask.PreviewFile("hut.dd2vtt"))).grid.width == 6
        assert (await gm.consult(ask.ShelveFile("open5e-v2.json"))).count == 1
        assert (await gm.consult(ask.MusterFile("party.csv", (ask.Summons(0, "party"),)))).recruits
        assert (await gm.arrange(home.DrawUp(home.FromFiles(("a.toml", "party.csv"))))).opening
