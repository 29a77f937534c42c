"""A GM prepares an evening's fights, and the party goes from one to the next."""

import pytest
from playwright.async_api import expect

from tests.browser.editors import edit, field, submit, write_entry
from tests.browser.screens import MARKUP
from tests.browser.table_setup import (
    add_from_bestiary,
    at_home,
    button,
    opened_by,
    plan,
    playing,
    row,
)
from tests.browser.turns import finish_fight

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTES = f"The bear comes in on the third bell. {MARKUP}"


def party_health(client):
    cards = client.view.cards.values()
    return {card.name: card.meters[0] for card in cards if card.side == "party"}


async def test_the_second_of_three_fights_begins_with_the_wounds_and_the_new_spell(room):
    await room.open("candlebre")
    home, isolde = await at_home(room), await room.screen("Isolde")
    await home.tap("New fight")
    await plan(home, "The road", "Nothing", verb="Save for later")
    gm = await opened_by(home, button(row(home, "The road"), "Arrange"))
    await add_from_bestiary(gm, "Wolf")

    await home.tap("More for The road")
    await home.tap("Duplicate")
    await home.tap("More for The road (copy)")
    await field(row(home, "The road (copy)"), "Title").fill("The den")
    await home.page.keyboard.press("Enter")
    await home.tap("New fight")
    await plan(home, "The chapel", "The drowned chapel", verb="Save for later")
    await home.page.close()

    await gm.tap("Table")
    await gm.tap("Fights")
    await button(row(gm, "The den"), "Arrange").click()
    await playing(gm, "The den")
    await add_from_bestiary(gm, "Bear")
    await gm.select("Bear")
    await gm.tap("Hold back")
    await gm.page.locator("summary", has_text="Private notes").click()
    await gm.page.get_by_label("Private notes").fill(NOTES)
    await gm.tap("Table")
    await button(row(gm, "The road"), "Start").click()
    await playing(isolde, "The road")

    form = await edit(isolde, "Isolde")
    spell = {"Name": "Frost lance", "Range (ft)": "300", "Damage": "2d6"}
    entry = await write_entry(form, "Weapons, spells and abilities", spell)
    await field(entry, "Kind").select_option(label="Spell")
    await submit(isolde)

    await gm.tap("Begin the fight")
    # These wounds are more than there is time to heal.
    for name in room.players:
        await gm.select(name)
        await gm.page.get_by_label("Amount of HP").fill("15")
        await gm.tap("Damage")
        await expect(gm.page.get_by_label("Amount of HP")).to_have_value("")
    clients = {seat: await room.client(seat) for seat in ("GM", *room.players)}
    await finish_fight(clients)
    await expect(isolde.story).to_contain_text("The fight is over.")
    after_the_road = party_health(clients["GM"])
    assert any(health.value < health.maximum for health in after_the_road.values())

    room.forgive_outage()
    await room.server.stop()
    await room.server.start()
    await gm.tap("Table")
    await button(row(gm, "The den"), "Start").click()
    for screen in (gm, isolde):
        await playing(screen, "The den")
        for name, health in after_the_road.items():
            await expect(screen.card(name)).to_contain_text(f"{health.value}/{health.maximum}")

    await expect(gm.page.get_by_label("Private notes")).to_have_value(NOTES)
    await gm.tap("Begin the fight")
    await expect(isolde.page.locator(".actions")).to_contain_text("Frost lance")
    assert "bear" not in (await isolde.page.locator("body").text_content()).casefold()
    async with gm.counting_taps() as counted:
        await gm.tap("Bring in Wave 1")
    assert counted.taps == 1
    await expect(isolde.card("Bear")).to_be_attached()
