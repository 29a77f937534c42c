"""Stepping through a fight, searching it, and playing on from an earlier moment."""

import pytest
from playwright.async_api import expect

from fightlog_schemas.log import Rewind
from fightlog_schemas.scene_commands import Narrate, RollFreely, SetGauge
from tests.browser.history.panel import LURKER, panel, position, restore
from tests.browser.screens import MARKUP
from tests.scene.brawls import OGRE, brawl, land_punch

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_spectator_steps_plays_finds_and_links_while_the_fight_goes_on(room):
    fight = brawl(OGRE, LURKER)
    first = land_punch(fight, face=1).seq
    fight.when(RollFreely("d20", secret=True))
    spoken = fight.when(Narrate("Thunder.")).seq
    land_punch(fight, "Ogre", "Wren")
    await restore(room, fight)
    gm, watcher = await room.client("GM"), await room.screen("Spectators")
    keys = watcher.page.keyboard

    await watcher.tap("Pause")
    await watcher.reaches(await gm.act(Narrate("Lightning.")))
    await expect(watcher.story).not_to_contain_text("Lightning")
    await watcher.tap("Back to live")

    await keys.press("f")
    await expect(watcher.page.get_by_label("Words to find")).to_be_focused()
    await watcher.tap("Damage")
    found = panel(watcher).locator(".line p")
    await expect(found).to_contain_text(["Wren loses", "Ogre loses"])
    await watcher.page.get_by_label("Involving").select_option(label="Bram")
    await expect(found).to_contain_text(["Ogre loses 4 HP"])
    await expect(found).to_have_count(1)
    await watcher.axe()
    await found.click()
    await watcher.tap("Go to this moment")
    await expect(position(watcher)).to_have_text(f"#{first}")

    await keys.press("m")
    await keys.press(".")
    await expect(position(watcher)).to_have_text(f"#{spoken}")  # The secret roll is no stop.
    await watcher.page.get_by_label("Speed").select_option("8")
    await watcher.tap("Play from here")
    await expect(position(watcher)).to_have_text("Live")

    await watcher.page.reload()
    await watcher.tap("Look back")
    await watcher.page.get_by_label("Go to beat").fill("0")
    await keys.press("Enter")
    await expect(position(watcher)).to_have_text("#1")
    await watcher.tap(f"#{first}")
    await watcher.tap("Copy link")
    await watcher.page.get_by_label("Go to beat").fill("")
    await keys.press("ControlOrMeta+v")
    link = await watcher.page.get_by_label("Go to beat").input_value()
    assert "#" not in link

    wren = await room.screen("Wren")
    await wren.visit(link)
    await expect(position(wren)).to_have_text(f"#{first}")
    await expect(wren.page.locator(".top-bar")).to_contain_text("Wren")


async def test_the_gm_browses_what_was_undone_as_any_seat_and_asks_what_if(room):
    fight = brawl(OGRE, LURKER)
    before = fight.seq
    hurt = fight.when(SetGauge("Bram", "hp", 3)).seq
    fight.when(Rewind(before, reason=MARKUP)).when(SetGauge("Wren", "hp", 2))
    await restore(room, fight)
    client, gm, bram = await room.client("GM"), await room.screen("GM"), await room.screen("Bram")
    original = client.cursor.encounter

    await gm.tap("Look back")
    await gm.tap("Undone")
    await expect(panel(gm)).to_contain_text(f"The GM rewound to #{before}{MARKUP}")
    await expect(panel(gm).locator("s")).to_contain_text("Bram now has 3")
    await gm.tap("What changed")
    await expect(panel(gm).get_by_role("row").last).to_have_text("HP3 of 2020 of 20")
    await panel(gm).get_by_label("Back", exact=True).click()
    await gm.tap("See it before")
    await expect(gm.card("Bram")).to_contain_text("3/20")

    await gm.tap("Moments")
    await gm.page.get_by_label("See it as").select_option("Wren")
    await expect(gm.card("Zzyzx")).to_have_count(0)
    await expect(gm.card("Bram")).to_contain_text("3/20")
    await gm.page.get_by_label("See it as").select_option("GM")
    await expect(gm.card("Zzyzx")).to_be_visible()
    await gm.axe()

    record = await client.export(original)
    await gm.tap("What if")
    await gm.tap(f"Play on from #{hurt}")
    await expect(bram.page.get_by_role("heading", level=1)).to_contain_text("What if")
    await expect(bram.card("Bram")).to_contain_text("3/20")
    await expect(position(gm)).to_have_text("Live")
    assert await client.export(original) == record

    await bram.tap("Story")
    await bram.tap("Look back")
    await bram.tap("Receipt and downloads")
    await expect(bram.page.locator(".receipts")).to_contain_text(f"to #{len(record)} ")
    await bram.visit(room.link("Bram").replace("#", f"?fight={original}&at={hurt}#"))
    await expect(bram.page.get_by_role("alert")).to_contain_text("a moment of another fight")
    await gm.visit(room.link("GM").replace("#", f"?fight={original}&at={before}#"))
    await expect(gm.page.locator(".banner")).to_contain_text("An earlier fight")
    await expect(position(gm)).to_have_text(f"#{before}")


async def test_a_long_story_shows_earlier_lines_as_the_reader_scrolls_up(room):
    fight = brawl(OGRE)
    for number in range(70):
        fight.when(Narrate(f"Verse {number}."))
    await restore(room, fight)
    watcher = await room.screen("Spectators")
    scroller = watcher.page.locator(".story")
    await expect(watcher.story.locator(".line")).to_have_count(50)

    await scroller.evaluate("(story) => story.scrollTo({ top: -story.scrollHeight })")
    await expect(watcher.story).to_contain_text("Verse 0.")
    await expect(watcher.story).to_have_attribute("aria-live", "off")

    await watcher.tap("One step back")
    await expect(watcher.line("Verse 68.")).to_be_in_viewport()
    await expect(watcher.story.locator(".line")).to_have_count(50)
