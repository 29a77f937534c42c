"""One gesture sends one command, and a reload keeps a page where it was."""

import pytest
from msgspec import Raw
from msgspec.json import encode
from playwright.async_api import expect

from fightlog_schemas.scene_commands import Begin, RollFreely
from fightlog_schemas.tables import Draft
from tests.gateway.sockets import commits_of, say

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The page's clock is the test's, so a slow machine cannot pull two taps apart.
STOP_THE_CLOCK = "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 }); null"


async def middle(locator):
    await locator.scroll_into_view_if_needed()
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def times_sent(room, kind):
    commands = [commit["command"] or {} for commit in await commits_of(room.server, room.table)]
    return sum(command.get("type") == kind for command in commands)


async def test_the_second_click_of_a_double_click_sends_nothing(room):
    await room.open("toy")
    client, gm = await room.client("GM"), await room.screen("GM")
    await client.act(Begin())
    await expect(gm.button("Punch").first).to_be_visible()
    await gm.page.mouse.move(*await middle(gm.button("Punch").first))
    for count in (1, 2):
        await gm.page.mouse.down(click_count=count)
        await gm.page.mouse.up(click_count=count)
        await expect(gm.line("winds up")).not_to_have_count(0)
    await gm.say("Done")
    await expect(gm.line("Done")).to_be_visible()
    commits = await commits_of(room.server, room.table)
    assert [c["command"]["type"] for c in commits if c["by"]][2:] == ["punch", "narrate"]


async def test_nor_does_the_second_tap_of_a_double_tap(room):
    await room.open("toy")
    client, bram = await room.client("GM"), await room.screen("Bram")
    await client.act(Begin())
    await bram.page.evaluate(STOP_THE_CLOCK)
    await bram.page.evaluate("clicks = 0; document.onclick = () => { clicks += 1 }; null")
    await bram.page.evaluate("lifts = 0; document.onpointerup = () => { lifts += 1 }; null")
    point = await middle(bram.button("Punch").first)
    for _ in range(2):
        await bram.page.touchscreen.tap(*point)
        await expect(bram.line("winds up")).not_to_have_count(0)
    await bram.button("Story").tap()
    await expect(bram.line("winds up")).to_be_visible()
    assert await bram.page.evaluate("[lifts, clicks]") == [3, 2]
    assert await times_sent(room, "punch") == 1


async def test_heal_with_no_amount_does_not_change_what_enter_does(room):
    await room.open("toy")
    gm = await room.screen("GM")
    await gm.select("Bram")
    await gm.tap("Heal")
    await gm.select("Ogre")
    await gm.page.get_by_label("Amount of HP").fill("3")
    await gm.page.keyboard.press("Enter")
    await expect(gm.line("Ogre loses 3 HP")).to_be_visible()


async def test_a_reload_keeps_the_gm_in_the_draft_that_they_were_arranging(room):
    await room.open("toy")
    client, gm = await room.client("GM"), await room.blank()
    table = await client.manage(Draft(Raw(encode(room.server.opening("toy")))))
    await gm.visit(room.link("GM").replace("#", f"?encounter={table.encounters[-1].id}#"))
    await gm.page.reload()
    await expect(gm.page.locator(".banner")).to_contain_text("A draft")
    await gm.tap("Back to the table")
    await expect(gm.page.locator(".banner")).to_have_count(0)
    await gm.page.reload()
    await expect(gm.button("Begin the fight")).to_be_visible()


async def test_a_gm_who_reloads_can_still_bring_everyone_back_to_the_end_of_the_story(room):
    await room.open("toy")
    client = await room.client("GM")
    await client.act(Begin())
    for number in range(40):
        seq = await client.act(RollFreely("d20") if number % 2 else say("And then"))
    await client.act(say("The latest"))
    await client.pull(seq)
    gm, watcher = await room.screen("GM"), await room.screen("Spectators")
    await gm.page.reload()
    await expect(watcher.page.locator(".looking-back")).to_contain_text("The GM is showing")
    await watcher.line("And then").first.scroll_into_view_if_needed()
    await gm.tap("Back to live, everyone")
    await expect(watcher.line("The latest")).to_be_in_viewport()
