"""Nothing that the GM types is lost or cut short."""

import pytest
from playwright.async_api import expect

from fightlog_schemas.scene_commands import Begin, SetNotes
from tests.browser.encounters import KEEP
from tests.browser.screens import Screen

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def notes_on(screen):
    await screen.page.locator("summary", has_text="Private notes").click()
    return screen.page.get_by_label("Private notes")


async def test_notes_survive_a_reload_a_refusal_another_screen_and_an_undo(room):
    await room.open(KEEP)
    gm, elsewhere = await room.screen("GM"), await room.client("GM")
    await elsewhere.act(Begin())
    box = await notes_on(gm)
    await box.fill("The well is a mimic.")
    await gm.page.reload()
    await expect(await notes_on(gm)).to_have_value("The well is a mimic.")

    await box.fill("A bell\x07")
    await box.blur()
    await expect(gm.page.get_by_role("alert").filter(has_text="cannot be read")).to_be_visible()
    await expect(box).to_have_value("A bell\x07")

    await box.fill("x" * 2001)
    await expect(
        gm.page.get_by_text("Use at most 2,000 characters. This has 2,001.")
    ).to_be_visible()

    await box.fill("Mine.")
    await elsewhere.act(SetNotes("Theirs."))
    await gm.tap("Keep both")
    await elsewhere.until(lambda view: view.notes == "Theirs.\n\nMine.")

    await gm.say("Ready?")
    await gm.tap("Undo")
    await expect(gm.story.locator("s")).to_have_text(["The fight begins."])
    await expect(box).to_have_value("Theirs.\n\nMine.")

    # Two tabs share the notes that are being typed.
    async with await gm.page.context.new_page() as page:
        other = await Screen(page).visit(room.link("GM"))
        theirs = await notes_on(other)
        await box.fill("x" * 2001)
        await expect(theirs).to_have_value("x" * 2001)


async def test_words_past_the_limit_stay_in_their_box_and_are_not_sent(room):
    await room.open(KEEP)
    gm = await room.screen("GM")
    box = gm.page.get_by_label("Table talk")
    await box.focus()
    await gm.page.keyboard.insert_text("x" * 2001)
    await gm.page.keyboard.press("Enter")
    await expect(box).to_have_value("x" * 2001)
    await expect(box).to_have_js_property(
        "validationMessage", "Use at most 2,000 characters. This has 2,001."
    )

    # The server counts characters, where a browser would count each of these as two.
    await gm.say("🎲" * 2000)
    await expect(gm.line("GM: ")).to_contain_text(["🎲" * 2000])
