"""The check that every rule test leans on."""

import pytest

from fightlog.d20.events import Attacked
from tests.rulesets.candlebre.builders import Arena, acts
from tests.table import TICK, Saw, loses

HIT = Saw(Attacked, "Bram", "Ogre", "hit")


@pytest.mark.parametrize(
    "expected",
    [
        pytest.param((TICK, acts("Bram"), HIT), id="a stray event"),
        pytest.param((TICK, HIT, acts("Bram"), loses("Ogre", 7)), id="another order"),
        pytest.param((TICK, acts("Bram"), HIT, loses("Ogre", 8)), id="another value"),
    ],
)
def test_then_takes_only_exactly_what_happened(expected):
    fight = Arena().still().attack(15, 4)
    fight.then(TICK, acts("Bram"), HIT, loses("Ogre", 7))
    with pytest.raises(AssertionError):
        fight.then(*expected)
