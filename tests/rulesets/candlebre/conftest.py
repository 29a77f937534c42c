import pytest

from tests.rulesets.candlebre.builders import Arena


@pytest.fixture
def fight():
    return Arena()
