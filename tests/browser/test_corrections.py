"""Correcting one of two lines that read alike."""

import pytest
from playwright.async_api import expect

from tests.browser.test_disputes import panel, resume
from tests.rulesets.candlebre.builders import Arena, ogre

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_gm_corrects_one_of_two_equal_hits(room):
    fight = Arena().still(foes=[ogre(attacks=2)]).attack(15, 5, 15, 5, who="Ogre", target="Bram")
    await resume(room, fight)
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
