import re

import pytest
from playwright.async_api import expect

from tests.browser.screens import MARKUP

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = f"""
ruleset = "candlebre"
party = [{{ name = "Bram", hp = 6, ac = 10, weapons = ["longsword"] }}]
foes = [{{ name = "{MARKUP}", hp = 6, ac = 10, weapons = ["mace"] }}]
"""


@pytest.fixture
def limits():
    """As they ship."""
    return {}


async def test_the_gm_forecasts_the_fight_and_compares_an_option(room, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    await room.open(tmp_path / "duel.toml")
    gm = await room.screen("GM")
    panel = gm.page.get_by_role("dialog", name="Forecast")
    await gm.tap("Forecast")
    # Its workers give way to every other test that is running.
    await expect(panel.get_by_role("status")).to_have_text("Done.", timeout=120_000)
    for words in (re.compile(r"\d\d0 runs from #1"), "The party wins", "Bots are not people."):
        await expect(panel).to_contain_text(words)
    await expect(panel.get_by_role("rowheader")).to_have_text(["Bram", MARKUP])

    await panel.get_by_label("Runs", exact=True).first.select_option(label="200")
    await panel.get_by_label("Compare").select_option(label="Ties succeed")
    await panel.get_by_role("button", name="Run").click()
    await expect(panel).to_contain_text("the chance moves", timeout=120_000)
    await expect(panel.locator("h3")).to_have_text(["Ties succeed: yes", "Ties succeed: no"])
    await expect(panel).to_contain_text("200 runs from #1", timeout=120_000)
    await (await room.client("GM")).act({"type": "begin"})
    await expect(panel.get_by_role("status")).to_contain_text("moved on", timeout=120_000)
    await gm.axe()


async def test_unfinished_runs_are_no_verdict(room, tmp_path):
    rooted = DUEL.replace("ac = 10", "ac = 10, speed_ft = 0") + "grid = { width = 20, height = 3 }"
    (tmp_path / "standoff.toml").write_text(rooted)
    await room.open(tmp_path / "standoff.toml")
    gm = await room.screen("GM")
    panel = gm.page.get_by_role("dialog", name="Forecast")
    await gm.tap("Forecast")
    await expect(panel).to_contain_text("runs did not finish", timeout=120_000)
    await expect(panel).not_to_contain_text("wins")
    await expect(panel.get_by_label("Compare")).not_to_contain_text("Default iMod")


async def test_the_difficulty_follows_the_preparations_and_only_the_gm_has_it(room, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL.replace('"Bram", hp = 6', '"Bram", hp = 600'))
    await room.open(tmp_path / "duel.toml")
    gm, bram, client = await room.screen("GM"), await room.screen("Bram"), await room.client("GM")
    line = gm.page.get_by_role("group", name="Difficulty")
    await expect(line).to_contain_text("Easy: the party won every run", timeout=120_000)
    giant = {"name": "Giant", "hp": 900, "ac": 30, "attack_bonus": 30, "damage": "700"}
    await client.act({"type": "improvise", **giant})
    await expect(line).not_to_contain_text("Easy")
    await expect(line).to_contain_text("Overwhelming: the party won no run", timeout=120_000)
    await expect(bram.page.get_by_role("group", name="Difficulty")).to_have_count(0)

    await line.get_by_role("button").click()
    panel = gm.page.get_by_role("dialog", name="Forecast")
    await expect(panel).to_contain_text("Overwhelming: the party won no run", timeout=120_000)
    await client.act({"type": "begin"})
    await expect(line).to_have_count(0)
