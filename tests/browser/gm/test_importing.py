"""Dropping files on the GM's page, and saving from it."""

import io
from statistics import mean

import pytest
from msgspec.structs import replace
from PIL import Image, ImageFilter
from playwright.async_api import expect

from fightlog_schemas.scene_commands import UseDoor
from fightlog_schemas.tables import Invite
from tests.browser.editors import card_of, dialog, drop, field, press
from tests.browser.gm_screen import find
from tests.browser.screens import MARKUP
from tests.files.importing import FILES, ours
from tests.gateway.sockets import eventually
from tests.packs.homebrew import OURS

pytestmark = pytest.mark.asyncio(loop_scope="session")

ALONG_THE_WALLS = """(walls) => {
    const [length, toScreen] = [walls.getTotalLength(), walls.getScreenCTM()];
    const at = (_, n) => walls.getPointAtLength(length * n / 400).matrixTransform(toScreen);
    walls.parentElement.setAttribute("visibility", "hidden");
    return [toScreen.a, Array.from({ length: 400 }, at).map(({ x, y }) => [x, y])];
}"""


async def test_a_gm_sets_up_a_fight_from_files_and_saves_the_party(room):
    room.table = await room.server.found(replace(room.server.opening("candlebre"), recruits=()))
    client, gm = await room.client("GM"), await room.screen("GM")
    form = dialog(gm)
    await drop(gm, "party.csv", "Name,HP\nZoë,3".encode("cp1252"))
    await expect(form.locator(".fault")).to_contain_text("set the encoding to UTF-8")

    roster = (
        (FILES / "party.csv").read_bytes().replace(b"Marsh hound", MARKUP.replace(";", "").encode())
    )
    await drop(gm, "party.csv", roster)
    await expect(form.get_by_role("listitem").nth(1)).to_contain_text('"Katana" is not a known')
    await expect(form.get_by_role("listitem").last).to_contain_text("<img src=x")
    await gm.axe()
    await form.get_by_role("checkbox", name="Ilse").uncheck()
    await press(form, "Keep 3, and add 4 to the fight")
    await expect(form.locator(".news")).to_contain_text("Added 4 to the fight.")
    await eventually(lambda: len(client.view.cards) == 4)
    assert card_of(client, "Zoë Brântôme").player == "Seat 1"
    assert "Seat 1" in [seat.name for seat in client.table.seats]

    async with gm.page.expect_download() as downloading:
        await press(form, "Save the party")
    saved = await downloading.value
    await drop(gm, saved.suggested_filename, (await saved.path()).read_bytes())
    await press(form, "Add 1 to the fight")
    await eventually(lambda: len(client.view.cards) == 5)

    await drop(gm, "hut.png", ours("hut.dd2vtt").picture, "image/png")
    await field(form, "Squares across").fill("12")
    await expect(form).to_contain_text("12 \N{MULTIPLICATION SIGN} 8 squares")
    await press(form, "Use this map")
    await eventually(lambda: client.view.board.backdrop)
    assert client.view.board.backdrop.pixels_per_square == 5

    await gm.tap("Bestiary")
    await form.get_by_role("searchbox").fill("ilse")
    await expect(form.get_by_role("region", name="Preview")).to_contain_text("only text")


async def test_players_who_were_invited_first_are_given_imported_characters(room):
    room.table = await room.server.found(replace(room.server.opening("candlebre"), recruits=()))
    client = await room.client("GM")
    for seat in ("Seat 1", "Seat 2"):
        await client.manage(Invite(seat))
    gm = await room.screen("GM")
    form = dialog(gm)
    await drop(gm, "party.csv", b"Name,HP,Level,Count\nHound,9,,2\nBram,20,3,1\nWren,15,3,1")
    await form.get_by_label("Bram is played by").select_option("Seat 1")
    await press(form, "Keep 3, and add 4 to the fight")
    await eventually(lambda: len(client.view.cards) == 4)
    assert [card.player for card in client.view.cards.values()] == [None, None, "Seat 1", "Wren"]
    assert "Bram" not in [seat.name for seat in client.table.seats]

    await press(form, "Close")
    await gm.select("Wren")
    await find(gm, "Hand to a player")
    await gm.page.locator(".field .chips").get_by_role("button", name="Seat 2").click()
    await gm.send()
    await eventually(lambda: card_of(client, "Wren").player == "Seat 2")


@pytest.mark.screenshots
async def test_the_sample_maps_walls_lie_on_its_picture_and_its_door_blocks_sight(room, samples):
    opening = room.server.opening("candlebre")
    bram, foe = opening.recruits[0], replace(opening.recruits[-1], name="Lurker", secrecy=None)
    across_the_door = replace(bram, place=(3, 2)), replace(foe, place=(6, 1), size=1)
    room.table = await room.server.found(replace(opening, recruits=across_the_door))
    client, player = await room.client("GM"), await room.client(bram.player)
    gm = await room.screen("GM")
    await gm.tap("Files")
    await dialog(gm).locator("[type=file]").set_input_files(samples / "sample-map.dd2vtt")
    await press(dialog(gm), "Use this map")
    await expect(dialog(gm)).to_be_hidden()

    await client.act({"type": "show_scene"})
    await eventually(lambda: player.view.board and player.view.board.doors)
    assert card_of(player, "Lurker") is None
    await client.act(UseDoor(0, open=True))
    await eventually(lambda: card_of(player, "Lurker"))

    # With our own walls hidden, the picture is darker where they were than a little way off.
    await gm.page.locator(".backdrop image").evaluate("(image) => image.decode()")
    side, points = await gm.page.locator("path.walls").evaluate(ALONG_THE_WALLS)
    shot = Image.open(io.BytesIO(await gm.page.screenshot())).convert("L")
    # A probe that falls on a grid line or between two planks must not read as a wall.
    shot = shot.filter(ImageFilter.BoxBlur(side / 12))

    def lightness(right, down):
        return mean(shot.getpixel((x + right * side, y + down * side)) for x, y in points)

    beside = [lightness(*off) for far in (-1, -0.3, 0.3, 1) for off in ((far, 0), (0, far))]
    assert lightness(0, 0) < 0.9 * min(beside)


async def test_a_gm_keeps_a_pack_adds_it_to_the_fight_and_removes_it(room):
    room.table = await room.server.found(room.server.opening("notdnd"))
    client, gm = await room.client("GM"), await room.screen("GM")
    form = dialog(gm)
    await drop(gm, "ours.toml", OURS.replace('type = "cold"', 'type = "colt"').encode())
    await expect(form.locator(".fault")).to_contain_text("Did you mean cold?")
    await drop(gm, "ours.toml", OURS.encode())
    await expect(form).to_contain_text("When you hit")
    await gm.axe()
    await press(form, "Keep, and add to the fight")
    await eventually(lambda: "drop_rule" in [offer.key for offer in client.view.offers])
    await press(form, "Remove")
    await expect(form.get_by_role("list", name="Kept packs")).to_have_count(0)

    await gm.page.keyboard.press("Escape")
    await find(gm, "Write or paste a rule")
    await gm.page.get_by_role("textbox", name="Its TOML").fill(OURS.replace("Bitter", "Mild"))
    await gm.page.locator(".offer.open button.primary").click()
    await eventually(lambda: "Mild cold is now in force" in str(client.lines))
