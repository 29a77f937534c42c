"""Players and spectators can fetch the revealed squares of a map's picture, and no others."""

import re

import pytest
from PIL import Image

from fightlog_schemas.board import Backdrop, Grid
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import PaintFog, SetBoard, SetFog
from fightlog_schemas.tables import DelaySpectators
from tests.gateway.delivery.test_fog_in_frames import all_that_can_be_asked
from tests.gateway.sockets import Bare, begun, caught_up, fetch, refusal_of
from tests.gateway.tables.test_spectator_delay import wall  # noqa: F401
from tests.pictures import GREEN, RED, colour_at, opened, painted, saved
from tests.servers import Server

PX = 64
CELLAR = saved(painted((21 * PX, 21 * PX), RED, (GREEN, (0, 0, 2 * PX, 2 * PX))))
FIRST_ROOM = {(0, 0): GREEN, (1, 0): GREEN, (0, 1): GREEN, (1, 1): GREEN}


async def fogged(server):
    party = await begun(server)
    party.picture = await party.gm.upload_picture(CELLAR)
    for command in (
        SetFog(True),
        SetBoard(Grid(20, 20, backdrop=Backdrop(party.picture, PX))),
        PaintFog(False, ((0, 0, 2, 2),)),
    ):
        party.seq = await party.gm.act(command)
    await caught_up(party.gm, party.bram)
    return party


def tile_ids_in(frames):
    return set(re.findall(r'"([0-9a-f]{32}_[^"]+)"', frames))


async def squares_of(server, tiles):
    """The colour of each square that these tiles show."""
    shown = {}
    for tile in tiles:
        image = opened((await fetch(server, f"/pictures/{tile.picture}")).body.encode("latin-1"))
        for x in range(tile.side):
            for y in range(tile.side):
                if image.crop((x * PX, y * PX, (x + 1) * PX, (y + 1) * PX)).getbbox():
                    middle = (x + 0.5) * PX, (y + 0.5) * PX
                    shown[tile.x + x, tile.y + y] = colour_at(image, middle)
    return shown


@pytest.mark.parametrize("seat", ["Bram", "Spectators"])
async def test_nothing_that_can_be_asked_leads_past_the_fog(sqlite_url, seat):
    async with Server(sqlite_url) as server:
        party = await fogged(server)
        outsider = await Bare.seated(server, party.table, seat)
        reached = await all_that_can_be_asked(outsider, party.seq)
        assert party.picture[:12] not in reached
        [tile] = party.bram.view.tiles
        assert tile_ids_in(reached) == {tile.picture}
        assert await squares_of(server, [tile]) == FIRST_ROOM


async def test_with_no_fog_what_overhangs_the_grid_is_still_kept_back(sqlite_url):
    async with Server(sqlite_url) as server:
        party = await fogged(server)
        seq = await party.gm.act(SetFog(False))
        await caught_up(party.gm, party.bram)
        outsider = await Bare.seated(server, party.table, "Spectators")
        assert party.picture not in await all_that_can_be_asked(outsider, seq)
        assert set(await squares_of(server, party.bram.view.tiles)) == {
            (x, y) for x in range(20) for y in range(20)
        }


@pytest.mark.parametrize("margin_px", [0, PX])
async def test_a_picture_that_lay_bare_before_the_fog_cannot_be_recalled(sqlite_url, margin_px):
    async with Server(sqlite_url) as server:
        party = await begun(server)
        picture = await party.gm.upload_picture(CELLAR)
        for command in (
            SetBoard(Grid(20, 20, backdrop=Backdrop(picture, PX, margin_px))),
            SetBoard(Grid(20, 20, backdrop=Backdrop(picture, PX))),
            SetFog(True),
            PaintFog(False, ((0, 0, 2, 2),)),
            SetFog(False),
            Undo(),
        ):
            seq = await party.gm.act(command)
        await caught_up(party.gm, party.bram)
        reached = await all_that_can_be_asked(await Bare.seated(server, party.table, "Bram"), seq)
        assert tile_ids_in(reached) == {tile.picture for tile in party.bram.view.tiles}


async def test_once_its_map_is_replaced_a_picture_is_recalled_only_as_it_was_sent(sqlite_url):
    async with Server(sqlite_url) as server:
        party = await begun(server)
        picture = await party.gm.upload_picture(CELLAR)
        sent = set()
        for command in (
            SetBoard(Grid(4, 4, backdrop=Backdrop(picture, PX))),
            SetFog(True),
            SetBoard(Grid(20, 20, backdrop=Backdrop(picture, PX))),
            PaintFog(False, ((0, 0, 2, 2),)),
            SetBoard(Grid(8, 8)),
            SetFog(False),
        ):
            seq = await party.gm.act(command)
            await caught_up(party.gm, party.bram)
            sent |= {tile.picture for tile in party.bram.view.tiles}
        reached = await all_that_can_be_asked(await Bare.seated(server, party.table, "Bram"), seq)
        assert tile_ids_in(reached) == sent
        assert len(sent) == 2


async def test_an_id_with_any_part_changed_fetches_nothing(sqlite_url):
    async with Server(sqlite_url) as server:
        [tile] = (await fogged(server)).bram.view.tiles
        parts = tile.picture.split("_")
        for n in range(len(parts)):
            for other in ("8", "8.0", "f" * 32, "nan", "-1", ""):
                forged = "_".join([*parts[:n], other, *parts[n + 1 :]])
                assert (await fetch(server, f"/pictures/{forged}")).status == 404
        assert (await fetch(server, f"/pictures/{parts[0]}")).status == 404


async def test_one_more_square_changes_one_tile_and_history_keeps_the_old(sqlite_url):
    async with Server(sqlite_url) as server:
        party = await fogged(server)
        await party.gm.act(PaintFog(False, ((19, 19, 1, 1),)))
        await caught_up(party.gm, party.bram)
        before = set(party.bram.view.tiles)
        await party.gm.act(PaintFog(False, ((2, 0, 1, 1),)))
        await caught_up(party.gm, party.bram)
        [new] = set(party.bram.view.tiles) - before
        assert await squares_of(server, [new]) == FIRST_ROOM | {(2, 0): RED}
        past = await party.bram.recall(party.seq)
        assert await squares_of(server, past.view.tiles) == FIRST_ROOM


async def test_a_tile_is_served_by_a_node_that_never_saw_its_table(redis_url):
    async with Server(redis_url) as here, Server(redis_url) as there:
        assert await squares_of(there, (await fogged(here)).bram.view.tiles) == FIRST_ROOM


async def test_a_delayed_spectator_gets_the_tiles_of_their_own_time(sqlite_url, wall):  # noqa: F811
    async with Server(sqlite_url) as server:
        party = await fogged(server)
        await party.gm.manage(DelaySpectators(60))
        wall.passes(100)
        await party.gm.act(SetFog(False))
        spectator = await server.join(party.table, "Spectators")
        assert await squares_of(server, spectator.view.tiles) == FIRST_ROOM


async def test_a_picture_that_an_earlier_release_stored_has_tiles(server):
    tiles = (await fogged(server)).bram.view.tiles
    [handle] = await server.store.kept("picture-handle/")
    await server.store.forget(handle)
    await server.stop()
    await server.start()
    assert await squares_of(server, tiles) == FIRST_ROOM


async def test_a_script_that_still_sets_secret_is_obeyed(sqlite_url):
    async with Server(sqlite_url) as server:
        party = await fogged(server)
        backdrop = {"picture": party.picture, "pixels_per_square": 50, "secret": True}
        await party.gm.act({"type": "set_backdrop", "backdrop": backdrop})
        assert party.gm.view.board.backdrop == Backdrop(party.picture, 50)


async def test_a_picture_too_large_to_decode_is_refused(sqlite_url):
    async with Server(sqlite_url) as server:
        gm = (await begun(server)).gm
        refusal = await refusal_of(gm.upload_picture(saved(Image.new("1", (10_001, 10_000)))))
        assert "too many pixels" in refusal.message
        assert await server.store.kept("picture") == []
