import pytest

from tests.effects.builders import EffectsTable
from tests.effects.plain_game import BY_TICKS, BY_TURNS


@pytest.fixture
def fight():
    return EffectsTable(BY_TICKS)


@pytest.fixture
def turns():
    return EffectsTable(BY_TURNS)
