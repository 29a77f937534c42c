"""Creating characters and editing sheets, in forms that know no ruleset."""

import pytest
from playwright.async_api import expect

from fightlog_schemas.reference import GetSheet
from fightlog_schemas.scene_commands import Begin, EditSheet
from fightlog_schemas.tables import Invite
from tests.browser.editors import (
    card_of,
    edit,
    field,
    press,
    submit,
    write_character,
    write_entry,
)
from tests.browser.screens import MARKUP
from tests.gateway.sockets import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

NEEDED = {
    "afternext": ({"Class": "fighter"}, "Weapons", "Vitality"),
    "candlebre": ({"Class": "fighter", "HP": "12", "AC": "16"}, "Weapons", "HP"),
    "fudge6e": ({}, "Weapons", "HP"),
    "notdnd": ({"HP": "12"}, None, "HP"),
}
"""What a character must have, any list of weapons to pick from, and the field for its health."""


@pytest.mark.parametrize("ruleset", NEEDED)
async def test_a_gm_creates_a_character_whose_player_edits_it_on_a_phone(room, ruleset):
    needed, arms, health = NEEDED[ruleset]
    await room.open(ruleset)
    seat = room.players[0]
    client, gm = await room.client("GM"), await room.screen("GM")
    form = await write_character(gm)
    for label, text in {"Name": "Yrsa", **needed}.items():
        await field(form, label).fill(text)
    await field(form, "Played by").select_option(label=seat)
    if arms:
        await press(form, f"Add to {arms}")
        weapon = await form.locator(".picker li strong").first.inner_text()
        await form.locator(".picker li button").first.click()
    else:
        await write_entry(form, "Attacks", {"Name": (weapon := "Cleaver"), "Damage": "1d6"})
    await submit(gm, "Create")

    await eventually(lambda: card_of(client, "Yrsa"))
    assert card_of(client, "Yrsa").player == seat
    assert weapon in str(card_of(client, "Yrsa").sections)

    player = await room.screen(seat)
    form = await edit(player, "Yrsa")
    await field(form, health).fill("77")
    await field(form, "Name").fill("Yrsa the Bold")
    await submit(player)
    await eventually(lambda: card_of(client, "Yrsa the Bold"))
    assert card_of(client, "Yrsa the Bold").meters[0].maximum == 77
    await expect(gm.line("sheet").last).to_contain_text("Yrsa")


async def test_a_wizard_learns_a_spell_and_declares_it(room):
    await room.open("candlebre")
    gm, isolde = await room.client("GM"), await room.screen("Isolde")
    form = await edit(isolde, "Isolde")
    spell = {"Name": "Frost lance", "Range (ft)": "300", "Damage": "2d"}
    entry = await write_entry(form, "Weapons, spells and abilities", spell)
    await field(entry, "Kind").select_option(label="Spell")
    await press(entry, "Frost lance")
    await press(form, "Save")

    # The refusal opens the entry again, at the field that is wrong.
    await expect(field(entry, "Damage")).to_be_focused()
    await expect(entry.get_by_role("alert")).to_contain_text("Cannot roll")
    await field(entry, "Damage").fill("2d6")
    await submit(isolde)

    await gm.act(Begin())
    await isolde.page.locator(".tabs button").first.click()
    await isolde.tap("Frost lance")
    await expect(isolde.line("Frost lance").last).to_contain_text("Isolde plans")


async def test_two_people_editing_one_sheet_lose_nothing(room):
    await room.open("candlebre")
    client = await room.client("GM")
    gm, isolde = await room.screen("GM"), await room.screen("Isolde")
    theirs, mine = await edit(gm, "Isolde"), await edit(isolde, "Isolde")
    for form, hp, spell in (theirs, "30", "Fireball"), (mine, "40", "Bless"):
        await field(form, "HP").fill(hp)
        await press(form, "Add to Spells and features")
        await (
            form.get_by_role("group", name="Spells and features").locator("input").last.fill(spell)
        )
    await field(theirs, "Level").fill("6")
    await press(theirs, "Remove Shield")
    await submit(gm)

    await press(mine, "Save")
    await expect(mine.locator(".fault")).to_contain_text("changed this to 30")
    await expect(field(mine, "HP")).to_have_value("40")
    await expect(field(mine, "Level")).to_have_value("6")
    await submit(isolde)

    await eventually(lambda: card_of(client, "Isolde").meters[0].maximum == 40)
    rows = {row.label for section in card_of(client, "Isolde").sections for row in section.rows}
    assert {"Fireball", "Bless", "Fire Bolt"} <= rows
    assert "Shield" not in rows


@pytest.mark.screenshots
async def test_a_player_makes_their_own_character_with_a_portrait_and_markup_stays_text(room):
    await room.open("notdnd")
    room.table = await room.server.host.manage(room.table.id, Invite("Newcomer"))
    client, player = await room.client("GM"), await room.screen("Newcomer")
    photograph = {
        "name": "me.png",
        "mimeType": "image/png",
        "buffer": await player.page.screenshot(),
    }
    form = await write_character(player, "Create a character")
    await press(form, "Create")
    await expect(field(form, "Name")).to_be_focused()
    await expect(form.locator(".fault")).to_have_count(1)

    await field(form, "Name").fill(MARKUP)
    await field(form, "HP").fill("9")
    await write_entry(form, "Powers", {"Name": MARKUP, "What it does": MARKUP})
    await form.locator("[type=file]").set_input_files(photograph | {"buffer": b"no picture"})
    await expect(form.locator(".fault")).to_contain_text("me.png is not a picture")
    await player.axe()
    await form.locator("[type=file]").set_input_files(photograph)
    await expect(form.locator("img")).to_have_js_property("naturalWidth", 256)

    # Closing the dialog by mistake loses nothing.
    await player.page.keyboard.press("Escape")
    await write_character(player, "Create a character")
    await expect(form.locator(".entry .fold").last).to_have_text(MARKUP)
    await submit(player, "Create")

    await eventually(lambda: card_of(client, MARKUP))
    assert card_of(client, MARKUP).player == "Newcomer"
    assert card_of(client, MARKUP).portrait
    await player.tap("Roster")
    await expect(player.card(MARKUP)).to_be_visible()
    await expect(player.page.locator("img[src=x]")).to_have_count(0)


async def test_unsaved_work_outlives_its_tab_until_it_is_saved_or_discarded(room):
    await room.open("candlebre")
    client, gm = await room.client("GM"), await room.screen("GM")
    form = await write_character(gm)
    await field(form, "Name").fill("Yrsa")
    await write_entry(form, "Weapons", {"Name": "Half written"})
    await press(form, "Close")
    await edit(gm, "Isolde")
    await field(form, "HP").fill("40")
    await gm.page.evaluate("sessionStorage.clear()")  # As closing the tab does.
    await gm.page.reload()

    await write_character(gm)
    await expect(field(form, "Name")).to_have_value("Yrsa")
    await expect(form.locator(".entry")).to_contain_text("Half written")
    await press(form, "Discard")
    await write_character(gm)
    await expect(field(form, "Name")).to_have_value("")
    await press(form, "Cancel")

    # What somebody else has saved since the edit began is kept too.
    isolde = card_of(client, "Isolde").id
    saved = await client.consult(GetSheet(isolde))
    await client.act(EditSheet(isolde, saved.sheet | {"speed_ft": 35}, saved.revision))
    await edit(gm, "Isolde")
    await expect(field(form, "HP")).to_have_value("40")
    await submit(gm)
    await eventually(lambda: card_of(client, "Isolde").meters[0].maximum == 40)
    await edit(gm, "Isolde")
    await expect(field(form, "Speed (ft)")).to_have_value("35")
    await expect(form).not_to_contain_text("Not saved yet")
