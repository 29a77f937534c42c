"""However long one table's work takes, another table plays on meanwhile."""

import asyncio
import threading

import pytest
from msgspec.structs import replace

from fightlog.core.processor import Submission
from fightlog.gateway.context import ServerContext
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.threads import WorkQueue
from fightlog_schemas.base import GM
from fightlog_schemas.board import Fog
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.scene_commands import Narrate
from fightlog_schemas.tables import Duplicate, Fork
from tests.gateway.sockets import (
    PATIENCE_S,
    Gate,
    Tampered,
    begun,
    eventually,
    punch,
    refusal_of,
    soon,
)
from tests.servers import HOST_KEY, Server
from tests.toy import TOY


class Blocker:
    """Once it is set, the next call that it wraps lasts until it is released."""

    def __init__(self):
        self.is_set = self.is_holding = False
        self.released = threading.Event()

    def around(self, function):
        def blocked(*arguments):
            if self.is_set:
                self.is_set, self.is_holding = False, True
                self.released.wait(PATIENCE_S / 4)
                self.is_holding = False
            return function(*arguments)

        return blocked


def a_command(server, slow):
    return slow.gm.act(punch(slow.gm, "Bram"))


def joining(server, slow):
    return server.join(slow.table, "Wren")


def recalling(server, slow):
    return slow.gm.recall(2)


def opening(server, slow):
    return server.found()


def duplicating(server, slow):
    return slow.gm.manage(Duplicate(slow.table.live))


def forking(server, slow):
    return slow.gm.manage(Fork(slow.table.live, 2))


async def restoring(server, slow):
    await server.host.restore(await server.host.export(slow.table.live))


@pytest.mark.parametrize(
    ("hook", "request_of"),
    [
        ("decide", a_command),
        ("advance", a_command),
        ("describe", a_command),
        ("offers", a_command),
        ("offers", joining),
        ("offers", recalling),
        ("evolve", opening),
        ("evolve", duplicating),
        ("evolve", forking),
        ("evolve", restoring),
    ],
)
async def test_a_table_plays_on_during_anothers_long_work(sqlite_url, hook, request_of):
    blocker = Blocker()
    ruleset = replace(TOY, **{hook: blocker.around(getattr(TOY, hook))})
    async with Server(sqlite_url, [ruleset]) as server:
        slow, other = await begun(server), await begun(server)
        await plays_on(other.gm, blocker, request_of(server, slow))


async def test_a_table_plays_on_while_another_reopens(sqlite_url):
    blocker = Blocker()
    async with Server(sqlite_url, [replace(TOY, evolve=blocker.around(TOY.evolve))]) as server:
        slow = await server.found()
        await server.stop()
        await server.start()
        other = await begun(server)
        await plays_on(other.gm, blocker, server.join(slow, "GM"))


async def test_a_job_never_sees_a_commit_join_the_history(sqlite_url):
    async with Server(sqlite_url) as server:
        store, gate, blocker = Tampered(server.store), Gate(), Blocker()
        context = ServerContext(store, server.rulesets, server.limits, HOST_KEY)
        encounter = await Encounter.load(context, (await server.found()).live)
        store.faults.append(gate)
        command = asyncio.create_task(encounter.submit(Submission(GM, "a", 0, Narrate("Hello."))))
        await soon(gate.reached.wait())
        blocker.is_set = True
        job = asyncio.create_task(encounter.compute(blocker.around(lambda: encounter.head.seq)))
        await eventually(lambda: blocker.is_holding)
        gate.opened.set()
        await soon(store.wait(encounter.writer.stream, lambda: 1))
        await store.read(encounter.writer.stream)
        blocker.released.set()
        assert (await soon(job), await soon(command)) == (1, 2)


async def test_an_opening_of_countless_values_is_refused_undecoded(sqlite_url):
    async with Server(sqlite_url) as server:
        countless = replace(server.opening(), fog=Fog(0, ("",) * 2 * LIMITS.frame_values))
        assert (await refusal_of(server.found(countless))).reason == "too_large"


async def plays_on(gm, blocker, request):
    blocker.is_set = True
    under_way = asyncio.ensure_future(request)
    await eventually(lambda: not blocker.is_set)
    await soon(gm.act(Narrate("Meanwhile.")))
    was_holding = blocker.is_holding
    blocker.released.set()
    await soon(under_way)
    assert was_holding


async def test_a_job_whose_caller_gives_up_ends_before_the_next_starts():
    queue, blocker = WorkQueue(), Blocker()
    blocker.is_set = True
    first = asyncio.create_task(queue.run(blocker.around(lambda: None)))
    await eventually(lambda: blocker.is_holding)
    first.cancel()
    second = asyncio.create_task(queue.run(lambda: blocker.is_holding))
    await WorkQueue().run(lambda: None)
    await WorkQueue().run(lambda: None)
    blocker.released.set()
    assert await soon(second) is False
    assert first.cancelled()


@pytest.mark.parametrize("lists", [{"recruits": (None,) * 501}, {"fog": Fog(0, (None,) * 10_001)}])
async def test_an_opening_is_refused_for_its_size_before_its_entries_are_read(sqlite_url, lists):
    async with Server(sqlite_url) as server:
        refusal = await refusal_of(server.found(replace(server.opening(), **lists)))
        assert refusal.reason == "too_large"
