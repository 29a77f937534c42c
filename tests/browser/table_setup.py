"""The gestures of setting a table, at Home and in the GM's panel alike."""

from playwright.async_api import expect

from tests.browser.editors import dialog, press
from tests.browser.screens import DESKTOP, HOST, Screen


async def at_home(room, device=DESKTOP):
    address = room.server.address.replace("127.0.0.1", HOST)
    return await room.visit(f"{address}/home#{room.server.key}", device)


async def opened_by(screen, button):
    """The tab that this button opens."""
    async with screen.page.context.expect_page() as opening:
        await button.click()
    opened = Screen(await opening.value)
    await expect(opened.connection).to_have_text("Connected")
    return opened


def row(screen, name):
    """A seat or a fight."""
    return screen.page.locator(".row-list > li").filter(
        has=screen.page.get_by_text(name, exact=True)
    )


def button(within, label):
    return within.get_by_role("button", name=label)


async def shown_link(within):
    await button(within, "Show link").click()
    return await within.locator("input[readonly]").input_value()


async def plan(screen, title, *picks, verb):
    """Fills in the open dialog for a new fight."""
    form = dialog(screen)
    for pick in picks:
        await form.get_by_role("radio", name=pick).check()
    await expect(button(form, verb)).to_be_enabled()
    await form.get_by_label("Fight", exact=True).fill(title)
    await button(form, verb).click()
    await expect(screen.page.locator(".new-fight")).to_have_count(0)


async def add_from_bestiary(gm, name):
    await gm.tap("Bestiary")
    await dialog(gm).locator("[type=search]").fill(name)
    await press(dialog(gm), name)
    await press(dialog(gm), f"Add {name}")
    await expect(gm.card(name)).to_be_attached()
    await gm.tap("Close")


async def playing(screen, title):
    await expect(screen.page.get_by_role("heading", level=1)).to_have_text(title)


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
