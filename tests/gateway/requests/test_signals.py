"""Who is there, and what passes between seats unlogged: on one node, and across two."""

import pytest

from fightlog_schemas.combatants import Recruit, Secrecy
from fightlog_schemas.frames import Nudged, Present, Pulled
from fightlog_schemas.scene_commands import Add, RollFreely
from tests.gateway.sockets import Bare, begun, caught_up, eventually, refusal_of, say, soon
from tests.toy import Sheet


@pytest.fixture
async def apart(nodes):
    """The GM and Bram on one node. Wren and a spectator are on another, if there are two."""
    party = await begun(nodes.one)
    party.wren = await nodes.other.join(party.table, "Wren")
    party.spectator = await nodes.other.join(party.table, "Spectators")
    party.all = party.gm, party.bram, party.wren, party.spectator
    everyone = Present(("Bram", "GM", "Wren"), 1)
    await eventually(lambda: party.gm.present == party.wren.present == everyone)
    await caught_up(*party.all)
    return party


async def test_a_nudge_reaches_its_player_alone_while_they_are_there(apart):
    await apart.gm.nudge("wren")
    assert await soon(apart.wren.signal()) == Nudged()
    await apart.gm.pull(1)
    for other in (apart.bram, apart.spectator):
        assert await soon(other.signal()) == Pulled(apart.table.live, 1)

    await apart.wren.close()
    await eventually(lambda: apart.gm.present.seats == ("Bram", "GM"))
    assert "not connected" in (await refusal_of(apart.gm.nudge("Wren"))).message
    assert apart.spectator.present == Present((), 0)


async def test_a_ping_on_a_hidden_foe_stays_with_the_gm(apart):
    lurker = Recruit("Lurker", "foes", Sheet(9), place=(7, 5), secrecy=Secrecy("hidden"))
    await apart.gm.act(Add((lurker,)))
    await apart.gm.ping((7, 5))
    await apart.bram.ping((7, 5))
    assert (await soon(apart.gm.signal())).secret
    for client in apart.all:
        ping = await soon(client.signal())
        assert (ping.by.seat, ping.place, ping.secret) == ("Bram", (7, 5), False)
    assert (await refusal_of(apart.bram.ping((8, 0)))).reason == "not_found"


async def test_a_pull_opens_a_line_only_for_those_who_read_it(apart):
    for secret, line in [(False, 0), (True, None)]:
        seq = await apart.gm.act(RollFreely("d20", secret=secret))
        await apart.gm.pull(seq, 0)
        assert (await soon(apart.gm.signal())).line == 0
        assert await soon(apart.wren.signal()) == Pulled(apart.table.live, seq, line)
    assert (await refusal_of(apart.gm.pull(seq + 1))).reason == "not_found"


async def test_the_gm_can_borrow_a_players_eyes_and_nobody_else_can(party):
    await party.gm.act(Add((Recruit("Lurker", "foes", Sheet(9), secrecy=Secrecy("hidden")),)))
    await caught_up(party.gm, party.bram)
    own = party.gm.view
    assert (await party.gm.recall(own.seq, "Bram")).view == party.bram.view != own
    await party.gm.watch(seat="bram")
    assert party.gm.view == party.bram.view
    await party.gm.watch()
    assert party.gm.view == own
    for asked in (party.bram.watch(seat="GM"), party.bram.recall(own.seq, "GM")):
        assert (await refusal_of(asked)).reason == "unauthorised"


async def test_players_may_export_only_while_the_record_is_open(server, party):
    live = party.table.live
    spectator = await server.join(party.table, "Spectators")
    await party.gm.act(say("For the record"))
    await party.gm.manage({"type": "open_record", "encounter": live})
    assert await party.bram.export(live) == await party.gm.export(live)
    assert (await refusal_of(spectator.export(live))).reason == "unauthorised"
    await party.gm.manage({"type": "open_record", "encounter": live, "open": False})
    assert (await refusal_of(party.bram.export(live))).reason == "unauthorised"


async def test_a_knock_is_answered(server, party):
    bare = await Bare.seated(server, party.table, "Spectators")
    assert await bare.ask({"type": "knock", "id": "k"}) == {"type": "done", "id": "k"}
