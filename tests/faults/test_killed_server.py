"""A whole fight on a real server, which is killed in the middle of it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress
from random import Random

import pytest

from fightlog.files.logs import read_log, write_log
from fightlog.files.rulesets import installed
from fightlog_clients import bot
from fightlog_clients.choosing import choose
from fightlog_schemas.log import Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import SetGauge
from tests.faults.deployment import ROOMY, until
from tests.gateway.sockets import assert_shows, caught_up, soon

RAIDERS = """
[[foes]]
creature = "oni"
at = [15, 5]

[[foes]]
creature = "hobgoblin"
count = 4
at = [13, 4]
"""


@pytest.fixture
def encounter(request, tmp_path, store_url):
    """The sample fight on one store, and an oni with four hobgoblins on the other."""
    if store_url.startswith("sqlite"):
        return "candlebre"
    monsters = request.getfixturevalue("samples") / "5e-database-monsters.json"
    sample = next(iter(installed()["candlebre"].samples.values())).read_text("utf-8")
    path = tmp_path / "oni.toml"
    bestiary = f"bestiary = {json.dumps(str(monsters))}\n"
    path.write_text(bestiary + re.split(r"(?m)^\[\[foes]]", sample)[0] + RAIDERS, "utf-8")
    return path


def has_an_attack(commits):
    return any(e["type"] == "attacked" for stored in commits for e in json.loads(stored)["events"])


async def play_to_an_attack(gm, players, random):
    """One command at a time, so that the last is the one that did it. Gives the view before it."""
    while True:
        await caught_up(gm, *players)
        before = gm.view
        seat = next(c for c in (*players, gm) if any(offer.weight for offer in c.view.offers))
        seq = await seat.take(choose(seat.view.offers, random))
        if has_an_attack((await gm.export(gm.cursor.encounter))[seq - 1 :]):
            return before


@asynccontextmanager
async def bots_playing(clients):
    """They play on while the block runs, and then to the end of the fight."""
    async with asyncio.timeout(120), asyncio.TaskGroup() as bots:
        for seed, client in enumerate(clients):
            bots.create_task(bot.play(client, Random(seed)))
        yield


async def test_a_fight_survives_an_undo_a_reconnect_and_a_kill(deployment, store_url, encounter):
    server = await deployment.serve(store_url, *ROOMY)
    party = await deployment.party(server, encounter=encounter)
    gm, players, clients = party.gm, party.players, party.clients
    assert (len(players), len(gm.view.cards), party.spectator.you.role) == (4, 9, "spectator")

    before = await soon(play_to_an_attack(gm, players, Random(1)))
    await caught_up(*clients)
    await gm.act(Undo())
    assert (gm.view.cards, gm.view.timeline) == (before.cards, before.timeline)
    await caught_up(*clients)

    async with bots_playing(clients):
        players[0].drop_connection()
        await gm.until(lambda view: players[0].sockets == 2 and view.seq > view.marker + 5)
        server.kill()
        assert gm.view.phase == "fighting"
        await until(lambda: not any(client.connected for client in clients))
        await asyncio.to_thread(server.start)
        # The rest of the fight need not be long.
        for foe in [card for card in gm.view.cards.values() if card.side == "foes"]:
            with suppress(Refusal):
                await gm.act(SetGauge(foe.id, "hp", max(foe.meters[0].value - 1, 0), "subtract"))
    await party.check(server)

    [stored] = (await party.logs(server)).values()
    write_log(deployment.folder / "fight.jsonl", stored)
    _, history = read_log(deployment.folder / "fight.jsonl", installed())
    assert (history.head.state.phase, bool(history.head.state.sides_down)) == ("ended", True)
    ((first, last),) = gm.view.undone
    assert has_an_attack(history.stored[first - 1 : last])
    for client in clients:
        assert_shows(client, history, party.ruleset)
