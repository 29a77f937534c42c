"""Backups of a store that changes while it is read."""

import asyncio
from hashlib import sha256
from itertools import count

from fightlog.gateway.requests.backup import back_up
from fightlog.store import EMPTY, copy_store, opened
from fightlog_schemas.tables import Delete
from tests.gateway.sockets import refusal_of, soon
from tests.servers import Server
from tests.store.commits import entry


class Interrupted:
    """A store with which something happens just before one of the calls that it is given."""

    def __init__(self, store, at, happening):
        self.store, self.calls_left, self.happening = store, at, happening

    def __getattr__(self, name):
        async def call(*arguments):
            self.calls_left -= 1
            if self.calls_left == 0:
                await self.happening()
            return await getattr(self.store, name)(*arguments)

        return call


async def test_a_fight_that_is_deleted_at_any_point_of_a_backup_is_whole_or_absent(
    server, tmp_path
):
    table, outcomes = await server.found(), set()
    doomed = {}

    async def delete():
        await server.host.manage(table.id, Delete(doomed["id"], doomed["hash"]))

    for at in count(1):
        listed = (await server.host.prepare(table.id, server.opening(), switch=False)).encounters
        fight = listed[-1].id
        log = await server.host.export(fight)
        doomed.update(id=fight, hash=sha256(log[-1]).hexdigest())
        store = Interrupted(server.store, at, delete)
        await back_up(store, tmp_path / f"{at}.db")
        if store.calls_left > 0:
            break
        async with Server(f"sqlite:///{tmp_path / f'{at}.db'}") as copy:
            [copied] = await copy.host.tables()
            is_listed = fight in {one.id for one in copied.encounters}
            assert await copy.store.read(f"encounter/{fight}") == (log if is_listed else [])
            assert bool(await copy.store.fetch(f"secret/{fight}")) == is_listed
            outcomes.add(is_listed)
    assert outcomes == {True, False}


async def test_a_table_that_cannot_be_read_is_still_saved_with_its_fights(sqlite_url, tmp_path):
    async with opened(sqlite_url) as store:
        await store.append("table/ab12", EMPTY, [entry(1, b"not JSON")])
        await store.append("encounter/cd34", EMPTY, [entry(1, b"opened")])
        await store.keep("secret/cd34", b"key")
        assert await back_up(store, tmp_path / "friday.db") == 2
    async with opened(f"sqlite:///{tmp_path / 'friday.db'}") as copy:
        assert await copy.fetch("secret/cd34") == b"key"


async def test_a_node_that_was_already_running_serves_nothing_of_an_unfinished_recovery(
    sqlite_url, redis_url
):
    async with Server(sqlite_url) as old, Server(redis_url) as node:
        tables = [await old.found(), await old.found()]
        stalled, append = asyncio.Event(), node.store.append

        async def stalling(stream, *more):
            if stream == f"table/{max(table.id for table in tables)}":
                stalled.set()
                await resumed.wait()
            await append(stream, *more)

        resumed, node.store.append = asyncio.Event(), stalling
        recovery = asyncio.create_task(copy_store(old.store, node.store, last="table/"))
        await soon(stalled.wait())
        for request in (node.host.tables, node.found):
            assert (await refusal_of(request())).reason == "unavailable"
        resumed.set()
        await recovery
        assert {one.id for one in await node.host.tables()} == {one.id for one in tables}
