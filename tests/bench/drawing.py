"""How long the page takes over an update, with 100 combatants: python -m tests.bench.drawing"""

import asyncio
import re
from importlib.resources import files
from pathlib import Path
from random import Random
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from fightlog.files.rulesets import installed
from fightlog_clients.choosing import choose
from tests.browser.devices import Devices
from tests.browser.screens import FLAGS, Room
from tests.servers import Server

FIGHTS = 4
MOST_UPDATES = 40
BURST_LINES = 20
DRAWING = ("ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def crowd():
    """The toll at Gannet Ford, with 95 deserters in place of 4."""
    text = (files("fightlog.rulesets.candlebre") / "samples/toll.toml").read_text(encoding="utf-8")
    places = [[18 + number % 10, number // 10 * 2] for number in range(95)]
    text = text.replace("width = 20\nheight = 12", "width = 30\nheight = 20")
    return re.sub(r"count = 4\nplaces = .*", f"count = 95\nplaces = {places}", text)


async def updates(room, seat, random):
    """For each command: its lines, and the main thread's CPU ms in drawing and in all."""
    clients = {name: await room.client(name) for name in ("GM", *room.players)}
    screen = await room.screen(seat)
    session = await screen.page.context.new_cdp_session(screen.page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent():
        await screen.page.evaluate(PAINTED)
        answer = await session.send("Performance.getMetrics")
        ms = {metric["name"]: metric["value"] * 1000 for metric in answer["metrics"]}
        return len(clients[seat].lines), sum(ms[name] for name in DRAWING), ms["TaskDuration"]

    for _ in range(MOST_UPDATES):
        moves = [(one, choose(one.view.offers, random)) for one in clients.values()]
        if not (moves := [move for move in moves if move[1]]):
            break
        client, offer = random.choice(moves)
        before = await spent()
        await client.take(offer)
        for one in clients.values():
            await one.recall(1)
        await asyncio.sleep(0.1)  # Polling the page for the update would add to its bill.
        yield [now - then for now, then in zip(await spent(), before, strict=True)]
    await screen.page.close()


async def main(folder):
    (source := folder / "crowd.toml").write_text(crowd(), encoding="utf-8")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=which("chromium"), args=FLAGS) as browser,
        Server(f"sqlite:///{folder / 'log.sqlite3'}", installed().values()) as server,
    ):
        for seat in ("GM", "Bram"):
            rows = []
            for seed in range(FIGHTS):
                async with await Room(Devices(browser), server).open(source) as room:
                    rows += [row async for row in updates(room, seat, Random(seed))]
            for kind, burst in (("ordinary", False), ("burst", True)):
                some = [row for row in rows if (row[0] > BURST_LINES) == burst]
                _, drawing, whole = (sorted(column) for column in zip(*some, strict=True))
                print(
                    f"{seat}, {len(some)} {kind} updates: drawing {median(drawing):.1f} ms, "
                    f"p90 {drawing[len(some) * 9 // 10]:.1f} ms; in all {median(whole):.1f} ms"
                )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
