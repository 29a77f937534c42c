"""The GM puts out the light."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIGHT = """
ruleset = "candlebre"
grid = { width = 12, height = 8, lights = [{ at = [6, 2] }] }
party = [{ name = "Ada", hp = 9, at = [3, 4], ac = 12 }]
foes = [{ name = "Orc", hp = 9, ac = 12, at = [9, 5] }]
"""


async def test_a_dark_map_shows_its_lights_to_the_players(room, tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT)
    await room.open(tmp_path / "fight.toml")
    gm, ada = await room.visit(room.link("GM")), await room.visit(room.link("Ada"))
    await gm.page.get_by_role("button", name="Draw").click()
    await gm.page.get_by_label("Light", exact=True).select_option("dark")
    await expect(ada.page.locator(".gloom.dark circle")).to_have_count(1)
