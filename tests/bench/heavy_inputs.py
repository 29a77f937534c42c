"""The costliest things that one table can ask for. Each founds a `BusyTable`, and is in INPUTS."""

import asyncio
import json
from random import Random

import pytest
from msgspec.structs import replace

from fightlog.core.conversion import as_type
from fightlog.files.encounters.reading import opening_of
from fightlog.files.rulesets import installed
from fightlog.rulesets.candlebre.commands import GiveOrder, Run
from fightlog_schemas.board import Door, Fog, Grid
from fightlog_schemas.encounters import EncounterFile
from fightlog_schemas.enquiries import ReportFight
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import PaintFog, ResizeGrid
from fightlog_schemas.reference import PreviewFile, SearchBestiary, ShelveFile
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, OrderGroup, Put, SetTimeout, UseDoor
from fightlog_schemas.tables import Duplicate, Fork
from tests.files.importing import FILES

SIDE = LIMITS.map_squares
STRIPES = Fog(150, tuple(("#" if y % 4 else ".") * SIDE for y in range(SIDE)))
"""It cuts a long wall into the most pieces."""


def opening(party=2, foes=2, players=1, **more):
    def entry(name):
        return {"name": name, "hp": 9999, "ac": 14, "weapons": ["mace"]}

    heroes = [entry(f"Hero {n}") | ({} if n < players else {"player": ""}) for n in range(party)]
    written = {"ruleset": "candlebre", "party": heroes, "foes": [entry("Foe") | {"count": foes}]}
    file = as_type(written, EncounterFile, "The input")
    return replace(opening_of(file, installed()["candlebre"], {}), **more)


def scattered(count, length, side=SIDE):
    random = Random(0)
    starts = [(random.uniform(0, side), random.uniform(0, side)) for _ in range(count)]
    return tuple(
        (x, y, x + random.uniform(-length, length), y + random.uniform(-length, length))
        for x, y in starts
    )


def crossing(count):
    random = Random(0)
    ends = [(random.uniform(0, SIDE), random.uniform(0, SIDE)) for _ in range(count)]
    return tuple((0, a, SIDE, b) if n % 2 else (a, 0, b, SIDE) for n, (a, b) in enumerate(ends))


def ids(client, side):
    return tuple(card.id for card in client.view.cards.values() if card.side == side)


async def explore(busy, grid):
    await busy.found(opening(board=grid, fog=STRIPES))
    gm, player = busy.gm, await busy.join("Hero 0")
    await player.until(lambda view: not view.dice.wants_salt)
    await gm.act(Begin())
    await gm.act(Put(ids(gm, "party")[0], (30, 30)))
    await gm.act(PaintFog(True, ((0, 0, SIDE, SIDE // 2),) * 5000))
    if grid.doors:
        await gm.act(UseDoor(0, True))
    await gm.act(GiveOrder(ids(gm, "party"), "go", to=(SIDE - 1, SIDE - 1)))
    await gm.act(ResizeGrid(SIDE - 1, SIDE))
    await gm.act(Undo())
    await player.recall(gm.cursor.seq - 3)
    await gm.ping((1, 1))


async def long_walls(busy):
    await explore(busy, Grid(SIDE, SIDE, crossing(LIMITS.wall_squares // SIDE - 1)))


async def many_walls(busy):
    await explore(busy, Grid(SIDE, SIDE, scattered(LIMITS.walls, 7)))


async def heaped_walls(busy):
    await explore(busy, Grid(SIDE, SIDE, scattered(LIMITS.walls, 7, side=40)))


async def many_doors(busy):
    doors = tuple(Door((x, y, x, y + 1)) for x in range(0, SIDE, 2) for y in range(SIDE))
    everywhere = tuple((x, y) for x in range(SIDE) for y in range(SIDE))
    await explore(busy, Grid(SIDE, SIDE, doors=doors, difficult=everywhere))


async def refused_openings(busy):
    await busy.found(plain := opening())
    bulk = LIMITS.frame_values - 5000
    hero = replace(plain.recruits[0], sheet={"hp": 1, "ac": 1, "actions": [{"name": "Wait"}]})
    for too_much in (
        {"board": Grid(SIDE, SIDE, crossing(4000)), "fog": STRIPES},
        {"board": Grid(SIDE, SIDE, crossing(LIMITS.walls)), "fog": STRIPES},
        {"board": Grid(SIDE, SIDE, ((0, 0, 1, 1),) * (bulk // 4))},
        {"fog": Fog(0, ("",) * bulk)},
        {"fog": Fog(0, ("",) * 5_000_000)},
        {"recruits": (hero,) * (bulk // 15)},
    ):
        with pytest.raises(Refusal):
            await busy.host.prepare(busy.table.id, replace(plain, **too_much))


async def great_battle(busy):
    half, grid = LIMITS.combatants // 2, Grid(SIDE, SIDE, scattered(500, 5))
    await busy.found(opening(half, half, LIMITS.players, board=grid, fog=Fog(150)))
    gm = busy.gm
    players = await asyncio.gather(*(busy.join(f"Hero {n}") for n in range(8)))
    await gm.act(SetTimeout(600))
    await gm.act(Begin())
    party, foes = ids(gm, "party"), ids(gm, "foes")
    await gm.act(OrderGroup(tuple(Put(who, (n % 50, n // 50)) for n, who in enumerate(party))))
    await gm.act(GiveOrder(foes))
    await gm.act(GiveOrder(party))
    await gm.act(Run())
    await players[0].recall(gm.cursor.seq - 1)
    await gm.enquire(ReportFight())
    await gm.manage(Duplicate(busy.table.live))
    await gm.manage(Fork(busy.table.live, gm.cursor.seq - 1))
    await busy.host.restore(await busy.host.export(busy.table.live))


async def large_import(busy):
    await busy.found(opening())
    sample = json.loads((FILES / "5e-database.json").read_bytes())[0]
    monsters = [sample | {"name": f"Monster {n}"} for n in range(20_000)]
    await busy.gm.upload_file("monsters.json", json.dumps(monsters).encode())
    for query in PreviewFile("monsters.json"), ShelveFile("monsters.json"), SearchBestiary():
        await busy.gm.consult(query)


INPUTS = (
    long_walls,
    many_walls,
    heaped_walls,
    many_doors,
    refused_openings,
    great_battle,
    large_import,
)
