"""From a fresh install to a friend at the table."""

import pytest
from playwright.async_api import expect

from tests.browser.screens import PHONE
from tests.cli.test_alone import on_a_terminal
from tests.gateway.sockets import eventually
from tests.servers import ServerProcess
from tests.sharing.programs import programs

__all__ = ["programs"]

pytestmark = pytest.mark.asyncio(loop_scope="session")

AS_SAFARI = """{
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    const isTapping = () => window.event?.type === "click" && window.event.isTrusted;
    navigator.clipboard.write = (items) => isTapping() ? write(items) : Promise.reject();
    document.execCommand = () => false;
}"""
"""It copies only during the tap itself."""


async def test_one_command_and_four_clicks_put_an_invitation_on_the_clipboard(
    room, programs, tmp_path
):
    programs.install("cloudflared")
    (opened := tmp_path / "opened").touch()
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    settings = programs.environment | {"BROWSER": str(browser), "CI": ""}
    home, friend = await room.blank(), await room.blank(PHONE)
    # Chromium allows this unasked, but its headless shell does not.
    await home.page.context.grant_permissions(["clipboard-write"])

    with on_a_terminal(ServerProcess(tmp_path / "home", environment=settings).environment):
        await eventually(lambda: opened.read_text().endswith("\n"))
        await home.visit(opened.read_text().strip())
        await home.page.evaluate(AS_SAFARI + ";null")
        async with home.counting_taps() as counted:
            await home.tap("Try a sample")
            await expect(home.button("Set the table")).to_be_enabled()
            await home.tap("Set the table")
            await home.tap("Play online")
            await expect(home.page.get_by_text("Online", exact=True)).to_be_visible()
            await home.tap("Copy an invitation")
            await expect(home.button("Copied")).to_be_visible()
        assert counted.taps == 4
        await home.page.context.grant_permissions(["clipboard-read"])
        link = await home.page.evaluate("navigator.clipboard.readText()")
        assert link.startswith("https://")

        await friend.page.goto(programs.through(link))
        await friend.page.get_by_label("Your name").fill("Sam")
        await friend.page.get_by_role("radio").first.check()
        await friend.tap("Ask to join")
        await home.tap("Admit")
        await expect(friend.page.get_by_role("banner")).to_contain_text("Connected · Sam")
        for screen in home, friend:
            await screen.page.close()
