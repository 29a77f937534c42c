"""The spectators' delay, on a wall clock that only the test moves."""

import json

import pytest

from fightlog.gateway import clock
from fightlog.gateway.clock import WakeableSleep, now_s
from fightlog.gateway.tables import commit_draft, members, spectator_delay
from fightlog_schemas.tables import DelaySpectators
from tests.gateway.sockets import Bare, begun, caught_up, eventually, refusal_of, say, soon


class ShortSleep(WakeableSleep):
    async def until(self, until_s=None):
        await super().until(now_s() + 0.01)


class Wall:
    now_ms = 1_800_000_000_000

    def passes(self, seconds):
        self.now_ms += seconds * 1000


@pytest.fixture
def wall(monkeypatch):
    wall = Wall()
    for module in (clock, commit_draft, members, spectator_delay):
        monkeypatch.setattr(module, "now_ms", lambda: wall.now_ms)
    monkeypatch.setattr(spectator_delay, "WakeableSleep", ShortSleep)
    return wall


@pytest.fixture
async def delayed(wall, nodes):
    """A fight that began 100 s ago, with a delay of 60, and a spectator who has seen it begin."""
    party = await begun(nodes.one)
    await party.gm.manage(DelaySpectators(60))
    party.wren = wren = await nodes.other.join(party.table, "Wren")
    await eventually(lambda: "GM" in wren.present.seats)  # The nodes now hear each other.
    await caught_up(party.gm, wren)
    wall.passes(100)
    party.server, party.spectator = nodes.other, await nodes.other.join(party.table, "Spectators")
    return party


def has_heard(client, text):
    return any(text in line.text for line in client.lines)


async def test_each_line_and_ping_comes_when_it_is_old_enough(delayed, wall):
    gm, spectator = delayed.gm, delayed.spectator
    await gm.act(say("First"))
    await gm.ping((1, 1))
    wall.passes(30)
    await gm.act(say("Second"))
    await gm.ping((2, 2))
    wall.passes(30)
    assert (await soon(spectator.signal())).place == (1, 1)
    assert (has_heard(spectator, "First"), has_heard(spectator, "Second")) == (True, False)
    wall.passes(30)
    assert (await soon(spectator.signal())).place == (2, 2)
    assert spectator.cursor == gm.cursor


async def test_nothing_that_a_spectator_asks_or_claims_tells_of_the_present(delayed):
    server, table = delayed.server, delayed.table
    seq = await delayed.gm.act(say("Spoiler"))
    assert (await refusal_of(delayed.spectator.recall(seq))).reason == "not_found"
    cursor = {"encounter": table.live, "seq": seq, "hash": delayed.gm.cursor.hash}
    await server.stop()
    await server.start()
    bare = await Bare.seated(server, table, "Spectators", cursor)
    assert bare.first["cursor"]["seq"] == seq - 1
    await bare.ask(bare.act(say("Hi")))
    await bare.ask({"type": "export", "id": "e", "encounter": table.live})
    assert "Spoiler" not in json.dumps(bare.frames)


async def test_showing_everyone_is_delayed_too_and_a_restart_strands_nobody(delayed, wall, nodes):
    seq = await delayed.gm.act(say("Look"))
    await delayed.gm.pull(seq)
    wall.passes(30)
    await delayed.gm.pull(None)
    wall.passes(30)
    assert (await soon(delayed.spectator.signal())).at == seq
    await nodes.restart()
    late = await nodes.other.join(delayed.table, "Spectators")
    assert (await soon(late.signal())).at == seq
    wall.passes(30)
    assert (await soon(late.signal())).at is None


async def test_a_switch_is_delayed_too(delayed, wall):
    table = await delayed.server.host.prepare(delayed.table.id, delayed.server.opening())
    late = await delayed.server.join(table, "Spectators")
    assert late.table.live == late.cursor.encounter == delayed.table.live
    await eventually(lambda: delayed.gm.cursor.encounter == table.live)
    await caught_up(delayed.gm, delayed.bram, delayed.wren)
    wall.passes(60)
    await eventually(lambda: late.cursor == delayed.spectator.cursor == delayed.gm.cursor)
    assert late.table.live == table.live


async def test_ending_the_delay_catches_up_and_a_longer_one_goes_back(delayed):
    gm, spectator = delayed.gm, delayed.spectator
    await gm.act(say("Now"))
    await gm.manage(DelaySpectators(0))
    await eventually(lambda: has_heard(spectator, "Now"))
    await gm.manage(DelaySpectators(600))
    await eventually(lambda: spectator.table.live is None)


async def test_a_crowd_that_is_still_being_told_moves_to_the_present_with_no_gap(delayed):
    crowd = [await Bare.seated(delayed.server, delayed.table, "Spectators") for _ in range(30)]
    seq = await delayed.gm.act(say("Now"))
    await delayed.gm.manage(DelaySpectators(0))
    for spectator in crowd:
        held = spectator.first["cursor"]["seq"]
        while held < seq:
            patch = await spectator.next("patch")
            assert patch["since"] == held
            held = patch["cursor"]["seq"]
