"""Whether a fight costs more as it goes on: after 500 commands, and after 50,000."""

import asyncio
import json
from statistics import median

from websockets.asyncio.client import connect

from fightlog_clients.channel import socket_url
from tests.bench.contenders import OURS, interleaved
from tests.bench.figures import as_table, medians, short_of

STRETCH = 200


async def snapshot_bytes(contender, table):
    """For the GM, who is shown the most."""
    async with connect(socket_url(contender.server.address), proxy=None, max_size=None) as socket:
        await socket.send(json.dumps({"type": "hello", "token": table["tokens"][0]}))
        return sum([len(await socket.recv(decode=False)) for _ in ("seated", "snapshot")])


def trial(contender):
    """One long fight. At each age, the CPU time is the median of five stretches of play."""
    [table] = contender.seat_tables(1)
    figures, played = {}, 0
    for age in (500, 50_000):
        contender.play([table], commands=age - played)
        figures[f"join_bytes_{age}"] = asyncio.run(snapshot_bytes(contender, table))
        stretches = [contender.play([table], commands=STRETCH)[2] for _ in range(5)]
        figures[f"cpu_ms_{age}"] = 1000 * median(stretches) / STRETCH
        played = age + 5 * STRETCH
    return figures


def measure():
    return medians(interleaved(OURS, trial))


table = as_table


def misses(figures):
    for what in ("join_bytes", "cpu_ms"):
        for store in OURS:
            early, late = (figures[f"{what}_{commands}"][store] for commands in (500, 50_000))
            yield from short_of(f"{what} late on {store}", late, 1.3 * early, at_most=True)
