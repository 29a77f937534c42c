import pytest

from tests.effects.builders import EffectsTable
from tests.effects.plain_game import BY_TICKS


@pytest.fixture
def fight():
    return EffectsTable(BY_TICKS)
