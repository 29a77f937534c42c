"""Icons, themes and soft fog, as a page draws them."""

import io
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.gateway.sockets import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIGHT = """
ruleset = "candlebre"
party = [{ name = "Ada", class = "wizard", hp = 9, ac = 12, at = [1, 4], conditions = ["Prone"] }]
foes = [
  { creature = "wolf", count = 2, places = [[3, 1], [3, 6]] },
  { creature = "troll", alias = "A shape", at = [3, 3] },
]
fog = { rows = ["......", "......", "......", "......", "......", "......", "......", "......"] }

[grid]
width = 12
height = 8
theme = "ice"
scenery = ["....~~~~", "....TT$$"]
lights = [{ at = [5, 4] }]
"""
DRAWN = re.compile(r"^[Mm].{50}")


@pytest.fixture
def fight(tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT)
    return tmp_path / "fight.toml"


@pytest.mark.screenshots
async def test_a_player_sees_icons_and_numbers_and_nothing_through_the_fog(room, fight):
    await room.open(fight)
    ada = await room.visit(room.link("Ada"))
    for name, icon in {"Ada": "falling", "Wolf 2": "wolf-head", "A shape": "hooded-figure"}.items():
        await expect(ada.token(name).locator(f"[data-icon={icon}]")).to_have_attribute("d", DRAWN)
    await expect(ada.token("Wolf 2").locator(".numeral")).to_have_text("2")

    # Neither the lamp's glow nor the trees' overhang may show on a covered square.
    shot = Image.open(io.BytesIO(await ada.page.locator(".floor").screenshot())).convert("RGB")
    side = shot.width / 12
    covered = shot.crop((round(6 * side) + 2, 3, round(9 * side), round(5 * side)))
    assert len(covered.getcolors(1 << 24)) == 1
    edge, clear = (sum(shot.getpixel((int(x * side), int(7.5 * side)))) for x in (5.9, 5.4))
    assert sum(covered.getpixel((0, 0))) < edge < clear


async def test_the_gm_picks_a_theme_and_paints_a_path(room, fight):
    await room.open(fight)
    gm, client = await room.screen("GM"), await room.client("GM")
    await gm.tap("Set up")
    await gm.page.get_by_role("radio", name="Desert").check()
    await gm.tap("Save the map")
    await gm.tap("Draw")
    await gm.tap("Scenery")
    await gm.page.get_by_label("What to paint").select_option("Path")
    await gm.tap_square(2, 2)
    await eventually(lambda: client.view.board.scenery[2:] == ("..=",))
    assert client.view.board.theme == "desert"
