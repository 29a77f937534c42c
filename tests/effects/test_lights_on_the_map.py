"""A light or an aura is drawn only where it makes a difference."""

import pytest

from tests.effects.builders import one

GLOW = """
[[trait]]
name = "Glow"
zone = { shape = "burst", size_ft = 10, follows = true, light = "bright" }
"""


@pytest.mark.parametrize(("light", "drawn"), [("bright", []), ("dark", ["Glow"])])
def test_a_light_is_drawn_only_on_a_map_that_is_not_bright(fight, light, drawn):
    fight.start(
        [one("Al", "Glow")], [one("Orc")], GLOW, grid={"width": 9, "height": 9, "light": light}
    )
    assert [zone.name for zone in fight.ruleset.effects.display.zones(fight.fight)] == drawn
