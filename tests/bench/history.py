"""Going back over a log: replaying it whole, and seeking, undoing and reopening in it."""

import asyncio
import gc
import json
import subprocess
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from fightlog.core.history import History
from fightlog_clients import Client, Host
from fightlog_schemas.log import Undo
from tests.bench import workload
from tests.bench.contenders import OURS, RIVALS, ROUNDS
from tests.bench.figures import as_table, medians, short_of
from tests.bench.installs import BASELINE, baseline
from tests.redis_server import RedisServer
from tests.servers import ServerProcess

SHORT, LONG = 10_000, 100_000
SETTLE_S = 3
"""No frame says when the checkpoints are stored. Too short a wait can only make us look worse."""


def replay(history):
    def rate(read):
        gc.collect()
        started = perf_counter()
        for stored in history.stored:
            read(stored)
        return history.head.events / (perf_counter() - started)

    folded = rate(History(history.decider).read)
    return {
        "decode_events_per_second": rate(history.decider.commits.decode),
        "replay_events_per_second": folded,
        "replay_ms": 1000 * history.head.events / folded,
    }


async def timed_ms(awaitable):
    started = perf_counter()
    await awaitable
    return 1000 * (perf_counter() - started)


async def restored(server, history):
    """Gives the GM's link, once the server has had the fight open and stored its checkpoints."""
    async with Host(server.address, server.host_key) as host:
        link = host.links(await host.restore(history.stored))["GM"]
    async with Client(link):
        await asyncio.sleep(SETTLE_S)
    return link


async def go_back(link, random):
    """As the GM's client feels it, on a server that has just started."""
    gm = Client(link)
    reopen_ms, seeks, undos = await timed_ms(gm.__aenter__()), [], []
    for _ in range(15):
        seeks.append(await timed_ms(gm.recall(random.randrange(1000, gm.cursor.seq))))
        await asyncio.sleep(2 * seeks[-1] / 1000)  # The rest that a server takes after a recall.
    for _ in range(15):
        undos.append(await timed_ms(gm.act(Undo())))
    await gm.close()
    return {"reopen_ms": reopen_ms, "seek_ms": median(seeks), "undo_ms": median(undos)}


def on_store(name, history):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="fightlog-bench-")))
        options = ["--limit", "commands_per_second=100000"]
        if name == "redis":
            options += "--store", stack.enter_context(RedisServer(folder / "redis")).url
        server = stack.enter_context(ServerProcess(folder / "home", *options))
        link = asyncio.run(restored(server, history))
        for seed in range(ROUNDS):
            server.kill()
            server.start()
            yield asyncio.run(go_back(link, Random(seed)))


_IN_BASELINE = """
import json, sys
from tests.bench import history, workload
history.ROUNDS, log = int(sys.argv[1]), workload.log_of(history.LONG)
print(json.dumps([history.replay(log) | one for one in history.on_store("sqlite", log)]))
"""


def in_baseline():
    """It has this scenario too, and its own client for its own views."""
    release = baseline()
    command = [release.python, "-c", _IN_BASELINE, str(ROUNDS)]
    return json.loads(subprocess.check_output(command, cwd=release.folder))


def measure():
    results = {}
    for events in (SHORT, LONG):
        history = workload.log_of(events)
        results[f"memory {events}"] = [replay(history) for _ in range(ROUNDS)]
        results |= {f"{name} {events}": list(on_store(name, history)) for name in OURS}
    if BASELINE in RIVALS:
        results[f"{BASELINE} {LONG}"] = in_baseline()
    return medians(results)


table = as_table


def misses(figures):
    decode, fold, whole_ms = (
        figures[key][f"memory {LONG}"]
        for key in ("decode_events_per_second", "replay_events_per_second", "replay_ms")
    )
    yield from short_of("events replayed a second", fold, decode / 3)
    if (then := f"{BASELINE} {LONG}") in figures["replay_ms"]:
        yield from short_of(f"replay_ms, for {then}", whole_ms, figures["replay_ms"][then], True)
        for store in {"sqlite"}.intersection(OURS):
            seek_ms = figures["seek_ms"]
            yield from short_of(
                f"seek_ms, for {then}", seek_ms[f"{store} {LONG}"], seek_ms[then], True
            )
    for key in ("seek_ms", "undo_ms", "reopen_ms"):
        for store in OURS:
            most = min(2 * figures[key][f"{store} {SHORT}"], whole_ms / 10)
            yield from short_of(f"{key} on {store}", figures[key][f"{store} {LONG}"], most, True)
