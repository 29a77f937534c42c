"""The one suite that every ruleset passes, on each of its sample fights."""

import pytest

from fightlog.conformance import CHECKS, sample_opening
from fightlog.files.rulesets import installed
from tests.toy import TOY

FIGHTS = [
    pytest.param(ruleset, sample, id=f"{ruleset.id}/{sample}")
    for ruleset in (TOY, *installed().values())
    for sample in ruleset.samples
]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(("ruleset", "sample"), FIGHTS)
def test_it_conforms(ruleset, sample, check, seed):
    check(ruleset, sample_opening(ruleset, sample), seed)
