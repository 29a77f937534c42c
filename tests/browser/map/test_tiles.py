"""A map's picture under fog, as those who may not have all of it see it."""

import asyncio

import pytest
from PIL import Image
from playwright.async_api import expect

from fightlog_schemas.board import Backdrop
from fightlog_schemas.map_commands import PaintFog, SetBackdrop, SetFog
from fightlog_schemas.scene_commands import Begin
from tests.browser.history.panel import downloaded
from tests.pictures import BLUE, GREEN, RED, colour_at, opened, painted, saved

pytestmark = pytest.mark.asyncio(loop_scope="session")

PIXEL = """(map, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
    return { x: Math.floor(point.x), y: Math.floor(point.y), width: 1, height: 1 };
}"""


async def sees(screen, colour, square):
    """Waits for it near the square's corner, which a token leaves bare."""
    async with asyncio.timeout(15):
        while True:
            clip = await screen.page.locator("svg.map").evaluate(PIXEL, [n + 0.15 for n in square])
            if colour_at(opened(await screen.page.screenshot(clip=clip)), (0, 0)) == colour:
                return


@pytest.mark.screenshots
async def test_exploring_does_not_flash_and_the_replay_has_the_map(room, tmp_path):
    await room.open("toy")
    gm, watcher = await room.client("GM"), await room.screen("Spectators")
    picture = painted((400, 300), RED, (GREEN, (150, 0, 200, 50)), (BLUE, (200, 0, 250, 50)))
    backdrop = Backdrop(await gm.upload_picture(saved(picture)), 50)
    for command in (SetFog(True), SetBackdrop(backdrop), Begin(), PaintFog(False, ((3, 0, 1, 1),))):
        await gm.act(command)
    await sees(watcher, GREEN, (3, 0))

    held = asyncio.Queue()
    await watcher.page.route("**/pictures/*", held.put, times=1)
    await gm.act(PaintFog(False, ((4, 0, 1, 1),)))
    request = await asyncio.wait_for(held.get(), 15)
    await sees(watcher, GREEN, (3, 0))
    await request.continue_()
    await sees(watcher, BLUE, (4, 0))
    await expect(watcher.page.locator(".backdrop image")).to_have_count(1)

    await watcher.tap("Look back")
    await watcher.tap("Receipt and downloads")
    replay = await downloaded(watcher, "The replay", tmp_path / "replay.html")
    assert replay.read_text("utf-8").count("data:image/webp") == 1
    assert backdrop.picture not in replay.read_text("utf-8")
    await watcher.page.goto(replay.as_uri())
    await watcher.page.get_by_role("slider").press("End")
    await sees(watcher, BLUE, (4, 0))


@pytest.mark.screenshots
async def test_a_picture_is_turned_for_players_as_the_gms_browser_turns_it(room):
    await room.open("toy")
    client = await room.client("GM")
    gm, watcher = await room.screen("GM"), await room.screen("Spectators")
    exif = Image.Exif()
    exif[0x0112] = 3
    for kind, colour, square in (
        ("JPEG", GREEN, (4, 5)),
        ("PNG", BLUE, (4, 5)),
        ("WEBP", GREEN, (3, 0)),
    ):
        picture = saved(painted((400, 300), RED, (colour, (150, 0, 200, 50))), kind, exif=exif)
        await client.act(SetBackdrop(Backdrop(await client.upload_picture(picture), 50)))
        await client.act({"type": "show_scene"})
        for screen in (gm, watcher):
            await sees(screen, colour, square)
