from msgspec.structs import replace

from fightlog_schemas.combatants import Recruit
from fightlog_schemas.scene_commands import Add, HandOver, SetGauge, SetSecrecy
from fightlog_schemas.tables import AllowPhysicalDice, Invite, Revoke, Switch
from tests.gateway.sockets import (
    Bare,
    caught_up,
    eventually,
    id_of,
    punch,
    refusal_of,
    say,
    token_of,
)
from tests.servers import Server
from tests.toy import TOY, Sheet


def played_by(opening, *players):
    recruits = [Recruit(f"Hero {n}", "party", Sheet(9), name) for n, name in enumerate(players)]
    return replace(opening, recruits=tuple(recruits))


async def test_only_the_gm_is_shown_tokens_and_the_fights_to_come(server, party):
    table = await server.host.prepare(party.table.id, server.opening(), switch=False)
    await party.bram.act(say("Anything new?"))
    await caught_up(party.gm, party.bram)
    assert party.gm.table == table
    assert [seat.name for seat in table.seats] == ["GM", "Spectators", "Bram", "Wren"]
    assert all(seat.token.startswith(table.id) for seat in table.seats)
    assert len(table.encounters) == 2
    assert [seat.token for seat in party.bram.table.seats] == [None] * 4
    assert [encounter.id for encounter in party.bram.table.encounters] == [party.table.live]


async def test_an_invited_player_can_join_and_a_name_is_taken_in_any_case(server, party):
    table = await party.gm.manage(Invite(" Ísa "))
    assert (await server.join(table, "Ísa")).you.seat == "Ísa"
    for name in ["ÍSA", "gm", "spectators", " "]:
        assert (await refusal_of(party.gm.manage(Invite(name)))).reason == "illegal"


async def test_players_are_matched_to_their_seats_in_any_letter_case(server):
    table = await server.found(played_by(server.opening(), "Ana", "ANA", "gm", "Bo"))
    assert [seat.name for seat in table.seats] == ["GM", "Spectators", "Ana", "Bo"]
    gm = await server.join(table, "GM")
    await gm.act(HandOver(id_of(gm, "Hero 3"), "ana"))
    await gm.act(Add((Recruit("Dog", "party", Sheet(3), "bO"),)))
    assert [card.player for card in gm.view.cards.values()] == ["Ana", "Ana", None, "Ana", "Bo"]
    refusal = await refusal_of(gm.act(HandOver(id_of(gm, "Dog"), "Cara")))
    assert "no seat called Cara" in refusal.message


async def test_an_encounter_that_cannot_be_opened_leaves_nothing_in_the_store(store_url):
    async with Server(store_url, players=2, combatants=3) as server:
        opening = server.opening()
        bad = [
            (played_by(opening, "A", "B", "C"), "too_large"),
            (played_by(opening, "A", "A", "A", "A"), "too_large"),
            (played_by(opening, "Spectators"), "illegal"),
            (replace(opening, ruleset="chess"), "not_found"),
            (replace(opening, options={"cheat": True}), "malformed"),
        ]
        for faulty, reason in bad:
            assert (await refusal_of(server.found(faulty))).reason == reason
        assert await server.store.streams("") == []


async def test_revoking_closes_the_seats_sockets_and_gives_it_a_new_link(server, party):
    sockets = [await Bare.seated(server, party.table, "Wren") for _ in range(2)]
    table = await party.gm.manage(Revoke("wren"))
    assert [await socket.close_code() for socket in sockets] == [4401, 4401]
    assert all(token_of(table, "Wren") not in str(socket.frames) for socket in sockets)
    assert (await refusal_of(server.join(party.table, "Wren"))).reason == "unauthorised"
    assert (await server.join(table, "Wren")).you.seat == "Wren"
    assert await party.bram.act(say("Still here"))
    assert (await refusal_of(party.gm.manage(Revoke("Nobody")))).reason == "not_found"


async def test_a_revoked_gm_is_not_told_the_new_link(server, party):
    gm = await Bare.seated(server, party.table, "GM")
    await gm.send({"type": "manage", "id": "1", "command": {"type": "revoke", "seat": "GM"}})
    assert await gm.close_code() == 4401
    (table,) = await server.host.tables()
    assert token_of(table, "GM") not in str(gm.frames)


async def test_every_open_socket_follows_a_switch_there_and_back(server, party):
    watcher = await server.join(party.table, "Spectators")
    clients, left_at = (party.gm, party.bram, watcher), party.gm.view
    await server.host.prepare(party.table.id, replace(server.opening(), title="Round two"))
    await eventually(lambda: all(client.view.title == "Round two" for client in clients))
    await party.bram.act(say("Where are we?"))
    await party.gm.manage(Switch(party.table.live))
    await caught_up(*clients)
    assert party.gm.view == left_at
    assert (await refusal_of(party.gm.manage(Switch("nowhere")))).reason == "not_found"


async def test_the_party_is_carried_over_as_it_stands(server, party):
    await party.gm.act(SetGauge(id_of(party.gm, "Bram"), "hp", 7))
    await server.host.prepare(party.table.id, played_by(server.opening(), "Ana"), keep_party=True)
    await eventually(lambda: party.gm.cursor.encounter != party.table.live)
    cards = party.gm.view.cards.values()
    assert [(card.name, card.meters[0].value) for card in cards] == [("Bram", 7), ("Wren", 16)]
    assert "Ana" not in [seat.name for seat in party.gm.table.seats]


async def test_the_partys_secrets_are_carried_over_too(server, party):
    await party.gm.act(SetSecrecy(id_of(party.gm, "Wren"), presence="hidden"))
    await server.host.prepare(party.table.id, server.opening(), keep_party=True)
    await eventually(lambda: party.bram.cursor.encounter != party.table.live)
    assert [card.name for card in party.bram.view.cards.values() if card.side == "party"] == [
        "Bram"
    ]


async def test_a_party_is_not_carried_into_another_ruleset(sqlite_url):
    async with Server(sqlite_url, [TOY, replace(TOY, id="other")]) as server:
        table = await server.found()
        opening = replace(server.opening(), ruleset="other")
        refusal = await refusal_of(server.host.prepare(table.id, opening, keep_party=True))
        assert (refusal.reason, "from toy to other" in refusal.message) == ("illegal", True)


async def test_a_request_that_is_resent_founds_or_prepares_once(server):
    opening = server.opening()
    for _ in range(2):
        table = await server.host.found("Thursdays", opening, "one")
        await server.host.prepare(table.id, opening, request_id="two")
    assert len(await server.store.streams("table/")) == 1
    assert len(await server.store.streams("encounter/")) == 2


async def test_a_players_own_dice_need_the_gms_leave_and_the_gms_never_do(party):
    gm, bram = party.gm, party.bram
    await gm.act(punch(gm, "Ogre", "Bram"), faces=[3])
    assert (await refusal_of(bram.act(punch(bram, "Bram"), faces=[2]))).reason == "unauthorised"
    await gm.manage(AllowPhysicalDice(True))
    await bram.act(punch(bram, "Bram"), faces=[2])
    assert (bram.table.physical_dice, bram.lines[-1].marks) == (True, ("entered",))


async def test_links_outlast_a_change_of_host_key_but_cannot_be_shown_again(store_url):
    async with Server(store_url) as server:
        table = await server.found()
    async with Server(store_url, key="quite another host key") as server:
        gm = await server.join(table, "GM")
        assert {seat.token for seat in gm.table.seats} == {None}
        assert await server.join(await gm.manage(Revoke("Bram")), "Bram")


async def test_the_dice_are_the_same_after_a_restart(server, party):
    pledge = party.gm.view.dice.pledge
    await server.stop()
    await server.start()
    await party.bram.act(punch(party.bram, "Bram"))
    assert party.bram.view.dice.pledge == pledge


async def test_a_table_whose_ruleset_is_gone_says_so_and_can_move_on(sqlite_url):
    async with Server(sqlite_url) as server:
        table, opening = await server.found(), replace(server.opening(), ruleset="other")
    async with Server(sqlite_url, [replace(TOY, id="other")]) as server:
        assert "no ruleset called 'toy'" in (await refusal_of(server.join(table, "GM"))).message
        assert await server.host.export(table.live)
        await server.host.prepare(table.id, opening)
        assert (await server.join(table, "GM")).view.ruleset == "other"


async def test_a_long_log_is_exported_in_pages_exactly_as_stored(server, party, monkeypatch):
    monkeypatch.setattr("fightlog.gateway.requests.reading.PAGE_BYTES", 900)
    for number in range(5):
        await party.gm.act(say(f"Déjà vu {number} \u2028"))
    stored = await server.store.read(f"encounter/{party.table.live}")
    assert await party.gm.export(party.table.live) == stored
    assert (await refusal_of(server.host.export("nothing"))).reason == "not_found"


async def test_a_removed_seat_is_cut_off_and_its_link_stays_dead_if_the_name_returns(server, party):
    old = await Bare.seated(server, party.table, "Wren")
    await party.gm.watch(seat="Wren")
    table = await party.gm.manage({"type": "unseat", "seat": "wren"})
    assert party.gm.vantage.seat is None
    assert [seat.name for seat in table.seats] == ["GM", "Spectators", "Bram"]
    assert await old.close_code() == 4401
    await server.join(await party.gm.manage({"type": "invite", "seat": "Wren"}), "Wren")
    assert (await refusal_of(server.join(party.table, "Wren"))).reason == "unauthorised"
    assert (await refusal_of(party.gm.manage({"type": "unseat", "seat": "GM"}))).reason == "illegal"
