"""Settling a dispute: why it happened, showing everyone, and putting it right."""

import re

import pytest
from playwright.async_api import expect

from fightlog.files.rulesets import installed
from fightlog_schemas.base import GM
from tests import disputes
from tests.browser.history.panel import (
    ask_why,
    headline,
    panel,
    position,
    restore,
)
from tests.browser.screens import MARKUP
from tests.rulesets.candlebre.builders import Arena, ogre

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("game", installed())
async def test_a_player_goes_from_the_line_to_its_cause_in_three_taps(room, game):
    fight, line, term, rule, cause = getattr(disputes, game)()
    await restore(room, fight)
    bram = await room.screen("Bram")

    async with bram.counting_taps() as counted:
        await bram.tap("Story")
        await ask_why(bram, line)
        await expect(panel(bram).locator(".rules")).to_contain_text(fight.ruleset.rules[rule].text)
        await panel(bram).get_by_role("row").filter(has_text=term).get_by_role("button").click()
        await expect(headline(bram)).to_contain_text(cause)
    assert counted.taps <= 3

    [seq] = (one.seq for one in fight.rehearsal.lines(GM) if one.text.startswith(cause))
    await expect(position(bram)).to_have_text(f"#{seq}")
    await expect(bram.story).not_to_contain_text(line)


async def test_the_gm_shows_everyone_why_and_then_corrects_the_line(room):
    fight, line, *_ = disputes.candlebre()
    await restore(room, fight)
    gm, bram, watcher = [await room.screen(seat) for seat in ("GM", "Bram", "Spectators")]

    await ask_why(gm, line)
    await gm.tap("Show everyone")
    for screen in (bram, watcher):
        await expect(headline(screen)).to_contain_text(line)
        await expect(position(screen)).to_have_text(f"#{fight.seq}")
    await expect(panel(bram)).to_contain_text(re.compile(r"15 AC.*17.*\u22122Off-Balance"))
    # What goes into the ogre's attack is the GM's to know.
    await expect(panel(gm)).to_contain_text("Strength")
    await expect(panel(watcher)).not_to_contain_text("Strength")
    await bram.axe()

    # A phone says why it has moved. A click fails on anything that the panel covers.
    banner = bram.page.locator(".banner")
    await expect(banner).to_contain_text(re.compile(f"The GM is showing the past.*#{fight.seq}"))
    await banner.get_by_role("button", name="Back to live").click()
    await expect(position(bram)).to_have_text("Live")
    await expect(banner).to_have_count(0)
    await gm.tap("Show everyone")
    await expect(headline(bram)).to_contain_text(line)

    await gm.tap("Correct this line")
    await expect(gm.page.get_by_label("Amount")).to_have_value("7")
    await gm.page.keyboard.type(MARKUP)
    await gm.axe()
    await gm.tap("Correct it")
    for said in (MARKUP, "Bram gains 7 HP"):
        await expect(panel(bram).locator(".corrections")).to_contain_text(said)
    await expect(watcher.card("Bram")).to_contain_text("33/40")

    await gm.tap("One step back")
    await expect(gm.page.locator(".looking-back")).to_contain_text(f"The table is at #{fight.seq}")
    await gm.tap("Back to live, everyone")
    await expect(watcher.card("Bram")).to_contain_text("40/40")
    await expect(panel(bram)).to_have_count(0)
    await expect(bram.story.locator("s")).to_have_count(0)

    await watcher.select("Bram")
    await watcher.tap("History")
    await expect(panel(watcher).locator(".state")).to_have_text(
        [re.compile(state) for state in (r"^40 of 40 \+7", "^33 of 40 \u22127", "^40 of 40#1")]
    )
    await panel(watcher).get_by_role("button", name="Off-Balance", exact=True).click()
    await expect(panel(watcher).locator(".gauge-changes")).to_contain_text("Bram fumbles")

    await panel(watcher).get_by_text("Bram fumbles").click()
    await panel(watcher).get_by_label("Back", exact=True).click()
    await expect(panel(watcher).get_by_role("button", pressed=True)).to_have_text("Off-Balance")


async def test_the_gm_corrects_one_of_two_equal_hits(room):
    fight = Arena().still(foes=[ogre(attacks=2)]).attack(15, 5, 15, 5, who="Ogre", target="Bram")
    await restore(room, fight)
    gm = await room.screen("GM")
    hits = gm.story.get_by_text("Ogre attacks Bram")

    await hits.last.click()
    await gm.tap("Correct this line")
    await expect(gm.page.get_by_label("Amount")).to_have_value("8")
    await gm.page.keyboard.type("Cover")
    await gm.tap("Correct it")
    await expect(panel(gm).locator(".corrections")).to_contain_text("Bram gains 8 HP")
    await expect(gm.card("Bram")).to_contain_text("32/40")

    await panel(gm).locator("ol.lines").get_by_text("Ogre attacks Bram").first.click()
    await expect(panel(gm).locator(".corrections")).to_have_count(0)

    await gm.select("Ogre")
    await expect(gm.card("Ogre")).to_contain_text("Players have already seen it as Ogre.")
