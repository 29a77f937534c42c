"""Importing a creature whose name is taken."""

import pytest
from playwright.async_api import expect

from tests.browser.editors import dialog, drop, press
from tests.gateway.libraries import bring, listed

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_namesakes_are_both_kept_unless_the_gm_chooses_and_the_hosts_always_is(room):
    await room.open("notdnd")
    client, gm = await room.client("GM"), await room.screen("GM")
    await bring(client, "Baron,200")
    form = dialog(gm)
    await drop(gm, "foes.csv", b"Name,HP,Side,Count\nBaron,5,foes,300\nBaron's hound,9,foes,300")
    await expect(form).to_contain_text("Your Baron has 200 HP")
    await gm.axe()
    await press(form, "Keep 2, and add 600 to the fight")
    await expect(form.locator(".fault")).to_contain_text("at most 500 combatants")
    assert await listed(client, "baron") == [("Baron", 200, "table")], "A refusal kept nothing."

    await form.get_by_role("checkbox", name="Add to this fight").uncheck()
    await press(form, "Keep 2 in my bestiary")
    await expect(form.locator(".news")).to_contain_text("Filed Baron as Baron (2).")

    await drop(gm, "foes.csv", b"Name,HP\nBaron,210")
    await form.get_by_label("already has a different Baron").select_option("Replace mine")
    await press(form, "Keep 1 (replacing 1), and add 1")
    await expect(form.locator(".news")).to_contain_text("Replaced 1 of yours.")
    assert (await listed(client, "baron"))[:2] == [
        ("Baron", 210, "table"),
        ("Baron (2)", 5, "table"),
    ]

    # The host's creature is listed beside the table's, and cannot be removed.
    await press(form, "Close")
    await bring(room.server.host, "Zealot,187")
    await bring(client, "Zealot,53")
    await gm.tap("Bestiary")
    await form.get_by_role("searchbox").fill("zealot")
    preview = form.get_by_role("region", name="Preview")
    await expect(preview).to_contain_text("53")
    await expect(preview).to_contain_text("Remove from my library")
    await press(form, "Zealot Host's")
    await expect(preview).to_contain_text("187")
    await expect(preview).not_to_contain_text("Remove from my library")
