import asyncio

import pytest
from msgspec.structs import replace

from fightlog.gateway.clock import WakeableSleep
from fightlog.gateway.encounters import autoplay, live_clock
from fightlog.gateway.encounters.autoplay import BOT_DELAY_S
from fightlog.store import Unavailable
from fightlog_schemas.log import Pause, PlayOn, SetPace, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import HandOver, SetGauge, SetTimeout
from tests.gateway.sockets import (
    Tampered,
    begun,
    caught_up,
    commits_of,
    eventually,
    id_of,
    punch,
    say,
    soon,
)
from tests.servers import Server
from tests.toy import TOY, Beat, Punch


class Clock:
    """The timers' time, which stands still until a test moves it."""

    def __init__(self):
        self.now_s = 0.0
        self.sleeps = []

    def new_sleep(self):
        self.sleeps.append(ManualSleep())
        return self.sleeps[-1]

    async def passes(self, seconds):
        """Returns when every timer has done what was due, and is asleep again."""
        await self.quiet()
        self.now_s += seconds
        for one in self.sleeps:
            if one.until_s is not None and one.until_s <= self.now_s:
                one.wake()
        await self.quiet()

    async def quiet(self):
        await eventually(lambda: all(one.is_quiet for one in self.sleeps))


class ManualSleep(WakeableSleep):
    def __init__(self):
        super().__init__()
        self.task, self.until_s, self.asleep = None, None, False

    @property
    def is_quiet(self):
        return self.task and (self.task.done() or (self.asleep and not self._woken.is_set()))

    async def until(self, until_s=None):
        self.task, self.until_s, self.asleep = asyncio.current_task(), until_s, True
        await super().until()
        self.asleep = False


@pytest.fixture(autouse=True)
def clock(request, monkeypatch):
    clock = Clock()
    if "real_time" not in request.node.name:
        for module in (live_clock, autoplay):
            monkeypatch.setattr(module, "now_s", lambda: clock.now_s)
            monkeypatch.setattr(module, "WakeableSleep", clock.new_sleep)
    return clock


async def made_by(server, party, cause):
    """The seat and the command of each commit with this cause."""
    commits = [c for c in await commits_of(server, party.table) if c["cause"] == cause]
    return [(commit["by"]["seat"], commit["command"]["type"]) for commit in commits]


async def six_for_bram(party):
    """Leaves Bram with a prompt to answer."""
    await party.gm.act(punch(party.gm, "Bram"), faces=[1])
    await party.gm.act(Beat(), faces=[6])
    assert party.gm.view.prompts


TICK, PAUSE = ("GM", "beat"), ("GM", "pause")


async def test_the_clock_and_a_bot_run_in_real_time(party):
    await party.gm.act(HandOver(id_of(party.gm, "Ogre"), bot=True))
    await party.gm.act(SetPace(100))
    view = await soon(party.bram.until(lambda view: view.timeline.entries))
    assert view.timeline.entries[0].combatant == id_of(party.gm, "Ogre")
    await soon(party.bram.until(lambda view: view.timeline.now >= 3))


async def test_a_tick_is_due_a_period_after_the_last_however_late_that_was(server, party, clock):
    await party.gm.act(SetPace(1000))
    for seconds, ticks in [(0.75, 0), (0.5, 1), (0.5, 1), (0.25, 2)]:
        await party.bram.act(say("Talk moves no tick."))
        await clock.passes(seconds)
        assert await made_by(server, party, "pace") == [TICK] * ticks


async def test_the_clock_waits_for_an_answer_and_does_not_race_afterwards(server, party, clock):
    await six_for_bram(party)
    await party.gm.act(SetPace(1000))
    await clock.passes(60)
    assert await made_by(server, party, "pace") == []
    await party.bram.take(party.bram.view.offers[0])
    for seconds, ticks in [(0, 1), (0.5, 1), (0.5, 2)]:
        await clock.passes(seconds)
        assert await made_by(server, party, "pace") == [TICK] * ticks


@pytest.mark.parametrize("stop", [Pause(), Undo()])
async def test_a_pause_or_an_undo_stops_the_clock(server, party, clock, stop):
    await party.gm.act(say("Something to undo"))
    await party.gm.act(SetPace(1000))
    await (party.bram if stop == Pause() else party.gm).act(stop)
    await clock.passes(60)
    assert await made_by(server, party, "pace") == []


async def test_the_clock_pauses_when_the_gms_last_socket_leaves(server, party, clock):
    other = await server.join(party.table, "GM")
    await party.gm.act(SetPace(1000))
    await party.gm.close()
    await clock.passes(1)
    await other.close()
    await soon(party.bram.until(lambda view: view.timeline.period_ms is None))
    await clock.passes(60)
    assert await made_by(server, party, "pace") == [TICK, PAUSE]


async def test_the_clock_is_paused_after_the_only_server_restarts(sqlite_url, clock):
    async with Server(sqlite_url, wrap=Tampered) as server:
        party = await begun(server)
        await party.gm.act(SetPace(1000))
        server.store.faults += [away] * 10  # As in a crash, the GM's leaving is never stored.
        await server.stop()
        await server.start()
        await soon(party.gm.until(lambda view: view.timeline.period_ms is None))
        await clock.passes(60)
        assert await made_by(server, party, "pace") == [PAUSE]


async def away(append):
    raise Unavailable("Away.")


async def test_the_timers_go_on_after_an_outage(sqlite_url, clock):
    async with Server(sqlite_url, wrap=Tampered) as server:
        party = await begun(server)
        await party.gm.act(HandOver(id_of(party.gm, "Bram"), bot=True))
        await party.gm.act(SetPace(1000))
        server.store.faults += [away] * 2
        await clock.passes(1)
        assert len(await commits_of(server, party.table)) == party.gm.cursor.seq
        await clock.passes(1)
        assert await made_by(server, party, "pace") == [TICK]
        assert await made_by(server, party, "bot") == [("Bram", "punch")]


async def test_two_nodes_make_each_tick_once(redis_url, clock):
    async with Server(redis_url) as one, Server(redis_url) as other:
        party = await begun(one)
        watcher = await other.join(party.table, "Spectators")
        await party.gm.act(SetPace(1000))
        for _ in range(5):
            await caught_up(party.gm, watcher)
            await clock.passes(1)
        assert await made_by(one, party, "pace") == [TICK] * 5


async def test_a_clock_whose_step_fails_is_paused(sqlite_url, clock, caplog):
    async with Server(sqlite_url, [replace(TOY, beat=lambda fight: 1 / 0)]) as server:
        party = await begun(server)
        await party.gm.act(SetPace(1000))
        await clock.passes(1)
        assert await made_by(server, party, "pace") == [PAUSE]
        assert "ZeroDivisionError" in caplog.text


async def test_a_bot_moves_and_answers_for_its_combatant_in_that_seat(server, party, clock):
    await six_for_bram(party)
    for name in ("Bram", "Ogre"):
        await party.gm.act(HandOver(id_of(party.gm, name), bot=True))
    await clock.passes(BOT_DELAY_S / 2)
    assert await made_by(server, party, "bot") == []
    await clock.passes(BOT_DELAY_S)
    assert await made_by(server, party, "bot") == [("Bram", "answer"), ("GM", "punch")]
    await clock.passes(BOT_DELAY_S)
    assert (await made_by(server, party, "bot"))[2:] == [("Bram", "punch")]


async def test_a_time_out_takes_the_heaviest_offer_whatever_others_do(server, party, clock):
    await party.gm.act(punch(party.gm, "Wren"))
    await party.gm.act(SetTimeout(30))
    await clock.passes(29)
    await party.gm.act(SetGauge(id_of(party.gm, "Bram"), "hp", 5))
    await party.bram.act(say("Let me think."))
    await clock.passes(0.5)
    assert await made_by(server, party, "timeout") == []
    await clock.passes(0.5)
    assert await made_by(server, party, "timeout") == [("Bram", "punch")]
    await soon(party.bram.until(lambda _: "timeout" in party.bram.lines[-1].marks))


async def test_a_time_out_gives_a_prompt_its_default_and_then_waits_anew(server, party, clock):
    await six_for_bram(party)
    await party.gm.act(HandOver(id_of(party.gm, "Wren"), ""))
    await party.gm.act(SetTimeout(30))
    await clock.passes(30)
    (answer,) = [c for c in await commits_of(server, party.table) if c["cause"] == "timeout"]
    assert (answer["by"]["seat"], answer["command"]["reply"]) == ("Bram", "gloat")
    await clock.passes(29)
    assert len(await made_by(server, party, "timeout")) == 1


async def test_no_bot_or_timeout_acts_after_an_undo_until_somebody_plays_on(server, party, clock):
    await party.gm.act(HandOver(id_of(party.gm, "Ogre"), bot=True))
    await party.gm.act(SetTimeout(5))
    await party.gm.act(SetTimeout(50))
    await party.gm.act(Undo())
    await clock.passes(60)
    assert len(await commits_of(server, party.table)) == party.gm.view.marker
    await party.gm.act(PlayOn())
    await clock.passes(5)
    assert len(await made_by(server, party, "bot")) == 1
    assert len(await made_by(server, party, "timeout")) == 2


async def test_a_fight_does_not_play_itself_in_an_empty_room(server, party, clock):
    await party.gm.act(SetTimeout(5))
    await party.gm.close()
    await party.bram.close()
    await eventually(lambda: all(one.until_s is None for one in clock.sleeps))
    await clock.passes(60)
    await server.join(party.table, "GM")
    await clock.passes(4)
    assert await made_by(server, party, "timeout") == []
    await clock.passes(1)
    assert len(await made_by(server, party, "timeout")) == 2


async def test_a_refused_bot_waits_for_the_fight_to_change(sqlite_url, clock):
    tries = []

    def decide(draft, actor, command):
        tries.append(command)
        raise Refusal("illegal", "Not today.")

    async with Server(sqlite_url, [replace(TOY, decide=decide)]) as server:
        party = await begun(server)
        await party.gm.act(HandOver(id_of(party.gm, "Ogre"), bot=True))
        for _ in range(3):
            await clock.passes(60)
        assert [type(command) for command in tries] == [Punch]
        await party.gm.act(say("And now?"))
        await clock.passes(60)
        assert len(tries) == 2
