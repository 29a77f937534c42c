"""Nothing under fog is in any frame that a player or a spectator can come by."""

import json

import pytest
from msgspec import Raw
from msgspec.json import encode

from fightlog_clients.channel import new_id
from fightlog_schemas.board import Backdrop, Door, Features, Grid
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import EditGrid, PaintFog, SetBackdrop, SetBoard, SetFog
from fightlog_schemas.scene_commands import Begin, End, Put, UseDoor
from fightlog_schemas.tables import Draft, Switch
from tests.gateway.sockets import Bare, id_of
from tests.servers import Server

WALL, DOOR, LATER_WALL = (17.125, 0, 17.125, 5), (18.375, 1, 18.375, 2), (19.625, 0, 19.625, 3)
PICTURE = "c0ffee00" * 8
SECRETS = ["17.125", "18.375", "19.625", "[16, 7]", "[18, 8]", PICTURE, "Ogre"]
WHOLE_FIGHT = "search", "outline", "rewinds", "report", "story", "reel"


async def all_that_can_be_asked(bare, last):
    asks = [{"type": "export", "after": 0}]
    asks += ({"type": "enquire", "enquiry": {"type": kind}} for kind in WHOLE_FIGHT)
    for seq in range(1, last + 1):
        asks += [
            {"type": "recall", "at": seq},
            {"type": "recall", "at": seq, "seat": "GM"},
            {"type": "enquire", "enquiry": {"type": "why", "seq": seq}},
            {"type": "enquire", "enquiry": {"type": "compare", "first": 1, "second": seq}},
        ]
    answers = [await bare.ask({"id": new_id(), "encounter": bare.encounter} | ask) for ask in asks]
    assert "malformed" not in [answer.get("reason") for answer in answers]
    return json.dumps(bare.frames)


@pytest.mark.parametrize("seat", ["Bram", "Spectators"])
async def test_a_map_drawn_in_a_draft_and_covered_stays_the_gms(sqlite_url, seat):
    async with Server(sqlite_url) as server:
        table = await server.found()
        gm = await server.join(table, "GM")
        draft = (await gm.manage(Draft(Raw(encode(server.opening()))))).encounters[-1].id
        await gm.watch(draft)
        for command in (
            SetBoard(Grid(20, 10)),
            EditGrid(Features((WALL,), (Door(DOOR),), ((16, 7),))),
            SetBackdrop(Backdrop(PICTURE, 70)),
            Put(id_of(gm, "Ogre"), (15, 2)),
            SetFog(True),
            PaintFog(False, ((0, 0, 10, 10),)),
        ):
            await gm.act(command)
        await gm.manage(Switch(draft))
        await gm.watch()
        outsider = await Bare.seated(server, table, seat)

        await gm.ping((18, 8))
        for command in (
            Begin(),
            Put(id_of(gm, "Ogre"), (18, 8)),
            UseDoor(0, True),
            EditGrid(Features((LATER_WALL,))),
            Undo(),
            End(),
        ):
            last = await gm.act(command)

        reached = await all_that_can_be_asked(outsider, last)
        truth = await all_that_can_be_asked(await Bare.seated(server, table, "GM"), last)
        assert [secret for secret in SECRETS if secret in reached] == []
        assert [secret for secret in SECRETS if secret in truth] == SECRETS
