"""An exported log, loaded on another server to play on."""

from random import Random

import pytest

from fightlog.files.rulesets import installed
from fightlog.verify import verify
from fightlog_clients.channel import new_id
from fightlog_clients.choosing import choose
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Begin, End
from tests.gateway.sockets import Bare, caught_up, refusal_of, say
from tests.servers import Server


async def seat_all(server, table):
    return {seat.name: await server.join(table, seat.name) for seat in table.seats}


async def play(clients, random):
    for _ in range(8):
        await caught_up(*clients)
        choices = ((client, choose(client.view.offers, random)) for client in clients)
        client, offer = next(choice for choice in choices if choice[1])
        await client.take(offer)
    await caught_up(*clients)


@pytest.mark.parametrize("game", installed())
async def test_from_sqlite_to_redis_every_commit_looks_the_same_and_play_goes_on(
    game, sqlite_url, redis_url
):
    rulesets, random = [installed()[game]], Random(1)
    async with (
        Server(sqlite_url, rulesets) as old,
        Server(redis_url, rulesets, key="another host's own key") as new,
    ):
        table = await old.found(old.opening(game))
        were = await seat_all(old, table)
        await were["GM"].act(Begin())
        await play(were.values(), random)
        await were["GM"].act(Undo())
        record = await old.host.export(table.live)

        restored = await new.host.restore(record)

        are = await seat_all(new, restored)
        assert are.keys() == were.keys()
        for seat in are:
            for seq in range(1, len(record) + 1, 1 if seat in ("GM", "Spectators") else 5):
                was, now = await were[seat].recall(seq), await are[seat].recall(seq)
                assert (now.view, now.lines) == (was.view, was.lines)
        await play(are.values(), random)
        await are["GM"].act(End())
        whole = await new.host.export(restored.live)
        assert whole[: len(record)] == record
        verdict = verify(rulesets[0], whole)
        assert verdict.warnings == []
        assert verdict.rolls_checked


async def test_a_log_longer_than_a_page_comes_whole(server, party):
    for _ in range(600):
        await party.gm.act(say("The rain goes on. " * 50))
    record = await server.host.export(party.table.live)
    restored = await server.host.restore(record, party.table.id, switch=False)
    assert restored.live == party.table.live
    assert await server.host.export(restored.encounters[-1].id) == record


async def test_a_broken_log_is_never_half_loaded(server, party):
    record = await server.host.export(party.table.live)
    refusal = await refusal_of(server.host.restore([*record[:2], record[2][:30]]))
    assert "broken at seq 3" in refusal.message
    assert len(await server.store.streams("encounter/")) == len(await server.host.tables()) == 1


async def test_a_log_with_a_page_missing_is_not_restored(server, party):
    record = [stored.decode() for stored in await server.host.export(party.table.live)]
    gm = await Bare.seated(server, party.table, "GM")

    async def upload(after, commits):
        return await gm.ask(
            {"type": "upload_log", "id": new_id(), "after": after, "commits": commits}
        )

    async def restore():
        command = {"type": "restore", "commits": len(record)}
        return await gm.ask({"type": "manage", "id": new_id(), "command": command})

    assert (await upload(0, record[:1]))["seq"] == 1
    assert (await upload(2, record[2:]))["reason"] == "stale"
    await upload(0, record[:-1])
    assert (await restore())["reason"] == "stale"
    assert len(await server.store.streams("encounter/")) == 1
    await upload(0, record)
    assert len((await restore())["tables"][0]["encounters"]) == 2


async def test_a_log_past_the_limit_is_refused(sqlite_url):
    async with Server(sqlite_url, log_bytes=500) as server:
        record = await server.host.export((await server.found()).live)
        assert (await refusal_of(server.host.restore(record))).reason == "too_large"


@pytest.mark.parametrize("lines", [["[" + "0," * 9001 + "0]"], ["0"] * 9001], ids=["one", "many"])
async def test_a_log_of_too_many_values_is_refused_before_it_is_decoded(sqlite_url, lines):
    async with Server(sqlite_url, frame_values=3000) as server:
        gm = await Bare.seated(server, await server.found(), "GM")
        refused = await gm.ask({"type": "upload_log", "id": "a", "after": 0, "commits": lines})
        assert refused.get("reason") == "too_large"
