"""The overlay, as streaming software loads it."""

import pytest
from playwright.async_api import expect

from fightlog_schemas import tables
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Begin, Rename, RollFreely, SetGauge
from tests.browser.encounters import KEEP
from tests.browser.screens import MARKUP
from tests.gateway.sockets import id_of, punch

pytestmark = pytest.mark.asyncio(loop_scope="session")

ALPHA = """async (bytes) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return canvas.getImageData(0, 0, 1, 1).data[3];
}"""


def address(room, query="", seat="Spectators"):
    return room.link(seat).replace("/#", f"/overlay{query}#")


def panel(screen, name):
    return screen.page.get_by_role("region", name=name)


async def is_transparent(screen, x, y):
    clip = {"x": x, "y": y, "width": 1, "height": 1}
    picture = await screen.page.screenshot(clip=clip, omit_background=True)
    return await screen.page.evaluate(ALPHA, list(picture)) == 0


@pytest.mark.screenshots
async def test_the_overlay_shows_what_spectators_see_through_a_switch_and_a_restart(room):
    await room.open(KEEP)
    gm, overlay = await room.client("GM"), await room.blank()
    await overlay.page.emulate_media(color_scheme="dark")
    await overlay.page.goto(address(room))
    await expect(overlay.token("Bram")).to_be_visible()
    assert "#" not in overlay.page.url
    assert await is_transparent(overlay, 1400, 500)
    assert not await is_transparent(overlay, 40, 100)

    await gm.act(Begin())
    await gm.act(punch(gm, "Bram"), [2])
    await gm.act(SetGauge(id_of(gm, "Bram"), "hp", 7))
    await gm.act(Rename(id_of(gm, "Wren"), MARKUP))
    await gm.act(RollFreely("1d20+3"), [17])
    await gm.act(RollFreely("1d6", secret=True), [5])
    await gm.ping((2, 2))
    await expect(overlay.page.locator(".ping")).to_have_text("GM")
    await expect(panel(overlay, "Timeline")).to_contain_text("Bram punches Ogre")
    await expect(panel(overlay, "Health")).to_contain_text("7/20")
    await expect(panel(overlay, "Health")).to_contain_text(MARKUP)
    await expect(panel(overlay, "Latest roll")).to_contain_text("Roll 17 +3 makes 20")
    assert "Zzyzx" not in await overlay.page.content()
    await overlay.axe()
    await gm.act(Undo())
    await gm.act(Undo())
    await expect(panel(overlay, "Latest roll")).to_contain_text("Bram winds up")

    await room.server.stop()
    await expect(overlay.page.get_by_role("status")).to_have_text("Reconnecting…")
    await room.server.start()
    await expect(overlay.page.get_by_role("status")).to_have_count(0)
    room.forgive_outage()

    table = await room.server.host.prepare(room.table.id, room.server.opening("notdnd"))
    await expect(panel(overlay, "Timeline")).to_have_text("The drowned bell")
    await room.server.host.manage(table.id, tables.Rename("What if", table.live))
    await expect(panel(overlay, "Timeline")).to_have_text("What if")
    await expect(overlay.page.get_by_role("region")).to_have_count(2)

    await overlay.page.goto(address(room, "?panels=stakes"))
    gm = await room.client("GM")
    await gm.act(Begin())
    await gm.take(next(offer for offer in gm.view.offers if offer.command["type"] == "call"))
    await expect(overlay.page.get_by_role("region")).to_contain_text("must roll")

    await room.server.host.manage(room.table.id, tables.Revoke("Spectators"))
    await expect(overlay.page.get_by_role("main")).to_have_text(
        "This link is mistyped or was revoked."
    )


@pytest.mark.screenshots
async def test_an_overlay_with_a_wrong_link_says_why_and_shows_nothing_else(room):
    await room.open(KEEP)
    overlay = await room.blank()
    for link, saying in (
        (address(room).partition("#")[0], "lacks its token"),
        (address(room, "?panels=Map,+helth"), "no panel called “helth”"),
        (address(room, "?theme=light", "GM"), "secrets on stream"),
    ):
        await overlay.page.goto(link)
        await expect(overlay.page.get_by_role("status")).to_contain_text(saying)
        await expect(overlay.page.get_by_role("region")).to_have_count(0)
