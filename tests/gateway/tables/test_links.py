"""A link that was revoked never works again."""

import asyncio
import shutil

from fightlog.store import copy_store, opened
from fightlog_schemas.tables import Invite, OpenRecord, Revoke, Unseat
from tests.gateway.sockets import begun, refusal_of, soon, token_of
from tests.servers import Server


async def test_a_recovered_backup_issues_no_link_that_was_issued_before(sqlite_url, tmp_path):
    async def tokens_issued(server):
        commands = Revoke("Bram"), Revoke("Bram"), Invite("Ada")
        tables = [await server.host.manage(table.id, command) for command in commands]
        return {token_of(one, command.seat) for one, command in zip(tables, commands, strict=True)}

    backup = f"sqlite:///{tmp_path / 'backup.db'}"
    async with Server(sqlite_url) as server:
        table = await server.found()
        async with opened(backup) as target:
            await copy_store(server.store, target)
        issued = await tokens_issued(server)
    async with Server(backup) as recovered:
        assert len(issued | await tokens_issued(recovered)) == 6


async def test_whoever_was_shut_out_stays_out_though_the_store_loses_that(own_redis, tmp_path):
    async with Server(own_redis.url) as server:
        party = await begun(server)
        await party.gm.manage(OpenRecord(party.table.live))
        shutil.copytree(own_redis.folder, tmp_path / "earlier")
        for command in (Revoke("Bram"), Unseat("Wren"), OpenRecord(party.table.live, False)):
            table = await party.gm.manage(command)

        own_redis.kill()
        shutil.copytree(tmp_path / "earlier", own_redis.folder, dirs_exist_ok=True)
        await asyncio.to_thread(own_redis.start)
        assert (await soon(party.gm.signal())).table
        for seat in ("Bram", "Wren"):
            assert (await refusal_of(server.join(party.table, seat))).reason == "unauthorised"
        assert await server.host.tables() == (table,)
