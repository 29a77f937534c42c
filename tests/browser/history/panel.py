"""What the tests of the history panel share."""

from pathlib import Path

from playwright.async_api import expect

LURKER = {"name": "Zzyzx", "hp": 9, "presence": "hidden"}


async def restore(room, fight):
    """Puts a rehearsed fight on the room's server."""
    room.table = await room.server.host.restore(fight.rehearsal.history.stored)


def panel(screen):
    return screen.page.locator(".history-panel")


def headline(screen):
    return panel(screen).locator(".headline")


def position(screen):
    return screen.page.locator(".scrubber .position")


async def ask_why(screen, text):
    await screen.story.get_by_text(text).last.click()
    await expect(headline(screen)).to_contain_text(text)


async def downloaded(screen, label, path):
    async with screen.page.expect_download() as download:
        await screen.tap(label)
    await (await download.value).save_as(path)
    return Path(path)
