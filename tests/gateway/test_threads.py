"""However long one table's work takes, another table plays on meanwhile."""

import asyncio
import threading

import pytest
from msgspec.structs import replace

from fightlog.gateway.threads import WorkQueue
from fightlog_schemas.board import Fog
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.scene_commands import Narrate
from fightlog_schemas.tables import Duplicate, Fork
from tests.gateway.sockets import PATIENCE_S, begun, eventually, punch, refusal_of, soon
from tests.servers import Server
from tests.toy import TOY


class Snag:
    """Once it is set, the next call that it wraps lasts until it is released."""

    def __init__(self):
        self.is_set = self.is_holding = False
        self.released = threading.Event()

    def around(self, function):
        def snagged(*arguments):
            if self.is_set:
                self.is_set, self.is_holding = False, True
                self.released.wait(PATIENCE_S / 4)
                self.is_holding = False
            return function(*arguments)

        return snagged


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
    snag = Snag()
    ruleset = replace(TOY, **{hook: snag.around(getattr(TOY, hook))})
    async with Server(sqlite_url, [ruleset]) as server:
        slow, other = await begun(server), await begun(server)
        await plays_on(other.gm, snag, request_of(server, slow))


async def test_a_table_plays_on_while_another_reopens(sqlite_url):
    snag = Snag()
    async with Server(sqlite_url, [replace(TOY, evolve=snag.around(TOY.evolve))]) as server:
        slow = await server.found()
        await server.stop()
        await server.start()
        other = await begun(server)
        await plays_on(other.gm, snag, server.join(slow, "GM"))


async def test_an_opening_of_countless_values_is_refused_undecoded(sqlite_url):
    async with Server(sqlite_url) as server:
        countless = replace(server.opening(), fog=Fog(0, ("",) * 2 * LIMITS.frame_values))
        assert (await refusal_of(server.found(countless))).reason == "too_large"


async def plays_on(gm, snag, request):
    snag.is_set = True
    under_way = asyncio.ensure_future(request)
    await eventually(lambda: not snag.is_set)
    await soon(gm.act(Narrate("Meanwhile.")))
    was_holding = snag.is_holding
    snag.released.set()
    await soon(under_way)
    assert was_holding


async def test_a_job_whose_caller_gives_up_ends_before_the_next_starts():
    queue, snag = WorkQueue(), Snag()
    snag.is_set = True
    first = asyncio.create_task(queue.run(snag.around(lambda: None)))
    await eventually(lambda: snag.is_holding)
    first.cancel()
    second = asyncio.create_task(queue.run(lambda: snag.is_holding))
    await WorkQueue().run(lambda: None)
    await WorkQueue().run(lambda: None)
    snag.released.set()
    assert await soon(second) is False
    assert first.cancelled()


@pytest.mark.parametrize("lists", [{"recruits": (None,) * 501}, {"fog": Fog(0, (None,) * 10_001)}])
async def test_an_opening_is_refused_for_its_size_before_its_entries_are_read(sqlite_url, lists):
    async with Server(sqlite_url) as server:
        refusal = await refusal_of(server.found(replace(server.opening(), **lists)))
        assert refusal.reason == "too_large"
