"""Fights that are prepared ahead, put away, and deleted."""

import pytest
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from fightlog.store import Unavailable
from fightlog_schemas.board import Grid
from fightlog_schemas.scene_commands import Begin, Remove, SetGauge
from fightlog_schemas.tables import Delete, Draft, Duplicate, PutAway, Rename, Switch
from tests.gateway.sockets import eventually, id_of, refusal_of, say
from tests.servers import Server


async def drafted(server, party):
    table = await party.gm.manage(Draft(Raw(encode(server.opening()))))
    return table.encounters[-1].id


def names(client):
    return sorted(card.name for card in client.view.cards.values())


async def test_a_draft_is_arranged_unseen_and_starts_with_the_party_as_it_then_is(server, party):
    gm, bram, draft = party.gm, party.bram, await drafted(server, party)
    await gm.watch(draft)
    await gm.act(Remove(id_of(gm, "Ogre")))
    await gm.act(say("Unheard"))
    assert "draft" in (await refusal_of(gm.act(Begin()))).message
    await gm.watch()
    await gm.act(SetGauge(id_of(gm, "Bram"), "hp", 7))
    assert [listed.id for listed in bram.table.encounters] == [party.table.live]

    table = await gm.manage(Switch(draft))
    await eventually(lambda: bram.cursor.encounter == table.live)
    assert names(bram) == ["Bram", "Rat 1", "Rat 2", "Wren"]
    assert bram.view.cards[id_of(bram, "Bram")].meters[0].value == 7
    assert b"Unheard" not in b"".join(await gm.export(table.live))


async def test_a_played_fight_is_duplicated_as_it_stood_before_it_began(party):
    gm, before = party.gm, names(party.gm)
    await gm.act(Remove(id_of(gm, "Ogre")))
    copy = (await gm.manage(Duplicate(party.table.live))).encounters[-1]
    assert (copy.title, copy.draft) == ("A brawl (copy)", True)
    assert (await gm.manage(Rename("Again", copy.id))).encounters[-1].title == "Again"
    await gm.watch(copy.id)
    assert (names(gm), gm.view.phase) == (before, "preparing")


async def test_only_what_was_saved_whole_and_is_not_live_is_deleted(server, party):
    gm, first = party.gm, party.table.live
    saved = gm.cursor.hash
    for command in (Delete(first, saved), PutAway(first)):
        assert "playing that one" in (await refusal_of(gm.manage(command))).message
    await gm.act(say("One more thing"))
    last = gm.cursor.hash
    second = (await server.host.prepare(party.table.id, server.opening())).live
    assert "Save it again" in (await refusal_of(gm.manage(Delete(first, saved)))).message

    await gm.watch(first)
    table = await gm.manage(Delete(first, last))
    assert [listed.id for listed in table.encounters] == [second] == [gm.cursor.encounter]
    assert await server.store.streams("encounter/") == [f"encounter/{second}"]
    assert await server.store.kept("secret/") == [f"secret/{second}"]
    await server.stop()
    await server.start()
    assert await server.host.tables() == (table,)


async def test_a_reused_request_id_deletes_no_other_tables_encounter(server, party):
    other = await server.found()
    await server.host.manage(party.table.id, Rename("Fridays"), "used")
    await server.host.manage(party.table.id, Delete(other.live, "0" * 64), "used")
    assert len(await server.host.export(other.live)) == 1


async def test_a_deletion_leaves_the_gm_at_work_and_is_finished_if_the_store_falters(
    server, party, monkeypatch
):
    gm, first, last = party.gm, party.table.live, party.gm.cursor.hash
    await server.host.prepare(party.table.id, server.opening())
    draft = (await gm.manage(Duplicate(first))).encounters[-1].id
    await gm.watch(draft)
    drop, failures = server.store.drop, [Unavailable("Away.")]

    async def failing_once(stream):
        if failures:
            raise failures.pop()
        await drop(stream)

    monkeypatch.setattr(server.store, "drop", failing_once)
    await gm.manage(Delete(first, last))
    assert f"encounter/{first}" not in await server.store.streams("encounter/")
    assert gm.cursor.encounter == draft


@pytest.mark.parametrize("limit", ["wall_squares", "walls", "map_squares", "combatants"])
async def test_a_draft_stored_under_other_limits_can_be_copied_and_started(sqlite_url, limit):
    async with Server(sqlite_url) as server:
        table, grid = await server.found(), Grid(12, 12, ((0, 10, 9, 10), (0, 11, 9, 11)))
        opening = Raw(encode(replace(server.opening(), board=grid)))
        draft = (await server.host.manage(table.id, Draft(opening))).encounters[-1].id
    async with Server(sqlite_url, **{limit: 1}) as server:
        gm = await server.join(table, "GM")
        await gm.manage(Duplicate(draft))
        await gm.manage(Switch(draft))
        assert gm.view.board.walls == grid.walls
        assert (await refusal_of(gm.manage(Draft(opening)))).reason == "too_large"
