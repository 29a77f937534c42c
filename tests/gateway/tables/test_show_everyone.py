"""Show everyone is the table's state: on one node, and across two."""

import pytest

from fightlog_schemas.frames import Pulled
from fightlog_schemas.scene_commands import RollFreely
from fightlog_schemas.tables import Switch
from tests.gateway.sockets import Bare, begun, refusal_of, say, soon


@pytest.fixture
async def shown(nodes):
    party = await begun(nodes.one)
    party.seq = await party.gm.act(RollFreely("d20"))
    await party.gm.act(say("Later"))
    await party.gm.pull(party.seq, 0)
    return party


@pytest.mark.parametrize("seat", ["GM", "Wren", "Spectators"])
async def test_whoever_joins_late_is_shown_it_too(nodes, shown, seat):
    late = await nodes.other.join(shown.table, seat)
    assert await soon(late.signal()) == Pulled(shown.table.live, shown.seq, 0, again=True)


async def test_it_outlasts_a_restart_and_so_does_going_back_to_live(nodes, shown):
    live = shown.table.live
    await nodes.restart()
    gm = await nodes.one.join(shown.table, "GM")
    assert (await soon(gm.signal())).at == shown.seq
    await gm.pull(None)
    await nodes.restart()
    wren = await nodes.other.join(shown.table, "Wren")
    assert await soon(wren.signal()) == Pulled(live, None, again=True)


async def test_a_switch_ends_it(nodes, shown):
    await nodes.one.host.prepare(shown.table.id, nodes.one.opening())
    await shown.gm.manage(Switch(shown.table.live))
    wren = await nodes.one.join(shown.table, "Wren")
    assert (await soon(wren.signal())).at is None


async def test_a_change_to_the_table_does_not_show_it_again(nodes, shown):
    wren = await Bare.seated(nodes.other, shown.table, "Wren")
    await shown.gm.manage({"type": "invite", "seat": "Ada"})
    await shown.gm.pull(None)
    assert [(await wren.next("pulled"))["at"] for _ in range(2)] == [shown.seq, None]


async def test_a_fight_that_is_not_live_cannot_be_shown(nodes, shown):
    await nodes.one.host.prepare(shown.table.id, nodes.one.opening())
    await shown.gm.watch(encounter=shown.table.live)
    assert "Only the live fight" in (await refusal_of(shown.gm.pull(1))).message
