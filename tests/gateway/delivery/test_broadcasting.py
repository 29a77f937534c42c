import asyncio
import json
import socket
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from fightlog.gateway.delivery import broadcaster, subscribers
from fightlog_clients import bot
from fightlog_schemas.board import Grid
from fightlog_schemas.combatants import Recruit, Secrecy
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Add, RollFreely, SetGauge
from tests.gateway.sockets import (
    Bare,
    Gate,
    Tampered,
    assert_shows,
    begun,
    caught_up,
    commits_of,
    eventually,
    folded,
    id_of,
    punch,
    say,
    soon,
)
from tests.servers import Server
from tests.toy import Beat, Sheet


async def test_bots_fight_to_the_end_and_every_seat_holds_a_fresh_fold_of_the_log(server):
    table = await server.found()
    clients = [await server.join(table, seat.name) for seat in table.seats]
    await soon(asyncio.gather(*(bot.play(client, Random(1)) for client in clients)))
    await caught_up(*clients)
    history = folded(await server.host.export(table.live))
    assert history.head.state.sides_down
    for client in clients:
        assert_shows(client, history)


async def test_an_undone_attack_stays_in_the_story_struck_through(server, party):
    before = party.bram.view.timeline
    seq = await party.bram.act(punch(party.bram, "Bram"))
    await party.gm.until(lambda view: view.seq == seq)
    marker = await party.gm.act(Undo())
    view = await soon(party.bram.until(lambda view: view.marker))
    assert (view.timeline, view.undone) == (before, ((seq, marker),))
    assert any(line.seq == seq for line in party.bram.lines)
    assert_shows(party.bram, folded(await server.host.export(party.table.live)))


async def test_fifty_commits_land_while_clients_join_with_no_gap_and_no_duplicate(server, party):
    talking = asyncio.gather(*(party.gm.act(say(str(number))) for number in range(50)))
    joiners = []
    while not talking.done():
        joiners.append(await Bare.seated(server, party.table, "Spectators"))
    last = max(await talking)
    assert any(joiner.first["cursor"]["seq"] < last for joiner in joiners)
    for joiner in joiners:
        while (held := joiner.frames[-1]["cursor"]["seq"]) < last:
            assert (await joiner.next())["since"] == held
        said = [line["text"] for frame in joiner.frames[1:] for line in frame["lines"]]
        assert [text.split()[-1] for text in said[-50:]] == [str(n) for n in range(50)]
        assert len(said) == len(set(said))


async def test_nothing_is_shown_before_it_is_stored_and_the_patch_precedes_the_answer(store_url):
    async with Server(store_url, wrap=Tampered) as server:
        party = await begun(server)
        wren = await Bare.seated(server, party.table, "Wren")
        server.store.faults.append(gate := Gate())
        await wren.send(wren.act(say("Wait for it")))
        await soon(gate.reached.wait())
        recalled = await party.gm.recall(party.gm.cursor.seq)
        assert "Wait for it" not in str((party.gm.lines, recalled))
        gate.opened.set()
        await wren.answer()
        assert [frame["type"] for frame in wren.frames[2:]] == ["present", "patch", "accepted"]


async def test_a_command_resent_after_the_socket_dropped_applies_once(server, party):
    first = await Bare.seated(server, party.table, "Wren")
    frame = first.act(say("Once"))
    await first.send(frame)
    await soon(party.gm.until(lambda _: "Once" in party.gm.lines[-1].text))
    first.socket.transport.abort()
    second = await Bare.seated(server, party.table, "Wren")
    seq = party.gm.cursor.seq
    assert await second.ask(frame) == {"type": "accepted", "id": frame["id"], "seq": seq}
    assert len(await commits_of(server, party.table)) == seq


@pytest.mark.parametrize("since", ["an undo", "a switch", "a restart", "a ban on physical dice"])
async def test_a_resent_command_gets_its_first_answer_whatever_has_happened(server, party, since):
    await party.gm.manage({"type": "allow_physical_dice", "allowed": True})
    wren = await Bare.seated(server, party.table, "Wren")
    frame = wren.act(to_builtins(punch(party.gm, "Wren")), faces=[2])
    answer = await wren.ask(frame)
    assert answer["type"] == "accepted"
    if since == "an undo":
        await party.gm.act(Undo())
    elif since == "a switch":
        await server.host.prepare(party.table.id, server.opening())
    elif since == "a restart":
        await server.stop()
        await server.start()
        wren = await Bare.seated(server, party.table, "Wren")
    else:
        await party.gm.manage({"type": "allow_physical_dice", "allowed": False})
    assert await wren.ask(frame) == answer
    assert [c["id"] for c in await commits_of(server, party.table)].count(frame["id"]) == 1


async def test_two_seats_may_use_the_same_id(server, party):
    seats = [await Bare.seated(server, party.table, name) for name in ("Wren", "Bram")]
    first, second = [await seat.ask(seat.act(say("Hi"), id="1")) for seat in seats]
    assert second["seq"] == first["seq"] + 1


async def test_a_client_that_returns_gets_one_patch_with_what_it_missed(server, party):
    cursor = to_builtins(party.bram.cursor)
    await party.gm.act(say("One"))
    await party.gm.act(say("Two"))
    missed = (await Bare.seated(server, party.table, "Bram", cursor)).first
    assert (missed["type"], missed["since"]) == ("patch", cursor["seq"])
    assert [line["text"].split()[-1] for line in missed["lines"]] == ["One", "Two"]
    nothing = (await Bare.seated(server, party.table, "Bram", missed["cursor"])).first
    assert (nothing["type"], nothing["operations"], nothing["lines"]) == ("patch", [], [])


async def test_a_cursor_that_is_wrong_or_far_behind_gets_a_snapshot(server, party, monkeypatch):
    monkeypatch.setattr(broadcaster, "MOST_MISSED", 1)
    old = to_builtins(party.bram.cursor)
    await party.gm.act(say("One"))
    await party.gm.act(say("Two"))
    now = to_builtins(party.gm.cursor)
    wrong = [{"hash": "0" * 64}, {"encounter": "other"}, {"seq": 999}, {"seq": 0}, old]
    for change in wrong:
        seat = await Bare.seated(server, party.table, "Bram", now | change)
        assert (seat.first["type"], seat.first["cursor"]) == ("snapshot", now)


async def test_a_hidden_foe_is_in_no_frame_that_a_player_gets(server, party):
    wren = await Bare.seated(server, party.table, "Wren")
    lurker = Recruit("Zzyzx", "foes", Sheet(9), secrecy=Secrecy("hidden"))
    await party.gm.act(Add((lurker,)))
    hidden = id_of(party.gm, "Zzyzx")
    await party.gm.act(SetGauge(hidden, "hp", 3))
    last = await party.gm.act(RollFreely("d20", secret=True))
    recall = {"type": "recall", "id": "r", "encounter": wren.encounter, "at": last - 1}
    assert (await wren.ask(recall))["type"] == "recalled"
    patches = [frame for frame in wren.frames if frame["type"] == "patch"]
    assert [(patch["cursor"]["seq"], patch["lines"]) for patch in patches] == [
        (seq, []) for seq in range(last - 2, last + 1)
    ]
    returned = await Bare.seated(server, party.table, "Wren", wren.first["cursor"])
    joined = await Bare.seated(server, party.table, "Wren")
    heard = json.dumps([wren.frames, returned.frames, joined.frames])
    assert "Zzyzx" not in heard
    assert hidden not in heard


async def test_a_recall_is_what_the_seat_saw_at_the_time(party):
    then, lines = party.bram.view, list(party.bram.lines)
    await party.bram.act(punch(party.bram, "Bram"))
    await party.gm.act(Beat())
    recalled = await party.bram.recall(then.seq)
    assert (recalled.view, list(recalled.lines)) == (then, lines)


async def test_a_stalled_client_is_dropped_and_the_table_plays_on(sqlite_url, caplog):
    async with Server(sqlite_url, buffer_bytes=20_000) as server:
        party = await begun(server)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", server.port))
        stalled = await Bare.seated(server, party.table, "Spectators", sock=narrow)
        stalled.socket.transport.pause_reading()
        for _ in range(2000):
            await party.gm.act(RollFreely("1000d6"))
            if "stalled client dropped" in caplog.text:
                break
        assert "stalled client dropped" in caplog.text
        stalled.socket.transport.resume_reading()
        assert await stalled.close_code() is None
        await caught_up(party.gm, party.bram)


async def test_five_hundred_combatants_on_a_large_map_get_in_and_out(sqlite_url):
    async with Server(sqlite_url, buffer_bytes=20_000) as server:
        opening = server.opening()
        rats = tuple(Recruit(f"Rat {n}", "foes", Sheet(5)) for n in range(500 - 2))
        mud = tuple((x, y) for x in range(200) for y in range(200))
        board = Grid(200, 200, difficult=mud)
        opening = replace(opening, board=board, recruits=opening.recruits[:2] + rats)
        assert len(json.dumps(to_builtins(opening))) > server.limits.frame_bytes
        party = await begun(server, opening)
        await party.gm.manage({"type": "prepare", "opening": opening})
        await eventually(lambda: party.bram.cursor.encounter != party.table.live)
        assert len(party.gm.view.cards) == len(party.bram.view.cards) == 500


async def test_two_nodes_give_racing_seats_one_order(redis_url):
    async with Server(redis_url) as one, Server(redis_url) as other:
        party = await begun(one)
        wren = await other.join(party.table, "Wren")
        clients = party.gm, party.bram, wren
        seqs = await soon(asyncio.gather(*(c.act(say(str(n))) for n in range(8) for c in clients)))
        assert len(set(seqs)) == 24
        await caught_up(*clients)
        history = folded(await other.host.export(party.table.live))
        for client in clients:
            assert_shows(client, history)


async def test_a_switch_and_a_revocation_reach_another_node(redis_url):
    async with Server(redis_url) as one, Server(redis_url) as other:
        party = await begun(one)
        wren = await Bare.seated(other, party.table, "Wren")
        table = await one.host.prepare(party.table.id, one.opening())
        while (await wren.next())["type"] != "snapshot":
            pass
        assert wren.frames[-1]["cursor"]["encounter"] == table.live
        await party.gm.manage({"type": "revoke", "seat": "Wren"})
        assert await wren.close_code() == 4401


async def test_a_crowd_that_falls_behind_gets_merged_patches_and_every_line(
    sqlite_url, monkeypatch
):
    monkeypatch.setattr(subscribers, "BATCH_SOCKETS", 1)
    async with Server(sqlite_url) as server:
        party = await begun(server)
        crowd = [await server.join(party.table, "Spectators") for _ in range(60)]
        client = await Bare.seated(server, party.table, "Spectators")

        async def come_and_go():
            for _ in range(10):
                crowd.append(await server.join(party.table, "Spectators"))
                await crowd.pop(0).close()

        talk = (seat.act(say(str(n))) for n in range(30) for seat in (party.gm, party.bram))
        await soon(asyncio.gather(come_and_go(), *talk))
        await caught_up(party.gm, *crowd)
        history = folded(await server.host.export(party.table.live))
        for spectator in crowd:
            assert_shows(spectator, history)
        patches = [await client.next("patch")]
        while patches[-1]["cursor"]["seq"] < history.head.seq:
            patches.append(await client.next("patch"))
        assert len(patches) < sum(len(patch["lines"]) for patch in patches) == 60


async def test_a_crowd_steps_aside_for_a_command_but_is_told_though_it_never_ends(
    sqlite_url, monkeypatch
):
    monkeypatch.setattr(subscribers, "BATCH_SOCKETS", 1)
    rests = []
    monkeypatch.setattr(
        subscribers, "sleep", lambda seconds: rests.append(seconds) or asyncio.sleep(seconds)
    )
    async with Server(sqlite_url, wrap=Tampered) as server:
        party, other = await begun(server), await begun(server)
        crowd = [await server.join(party.table, "Spectators") for _ in range(10)]
        server.store.faults.append(gate := Gate())
        stuck = asyncio.create_task(other.gm.act(say("Wait for it")))
        await soon(gate.reached.wait())
        await party.gm.act(say("Meanwhile"))
        await caught_up(party.gm, *crowd)
        assert set(rests) == {subscribers.YIELD_S}

        gate.opened.set()
        await soon(stuck)
        await party.gm.act(say("Afterwards"))
        await caught_up(party.gm, *crowd)
        assert rests[-1] == 0
