import tomllib

import pytest

from fightlog.conformance import CHECKS, sample_opening
from fightlog.rulesets.fudge6e import RULESET
from fightlog.rulesets.fudge6e.sheet.sheet import Penalty
from tests.rulesets.bot_fights import winners
from tests.rulesets.fudge6e.builders import opening

VARIANTS = {
    "modifiers and levels": {"stats": "modifiers", "advancement": "levels"},
    "separate reactions and ties that fail": {"reactions": "separate", "ties_succeed": False},
    "fudge damage and no map": {"damage": "fudge"},
}


def variant(name):
    """The dragon, read again under other options, by a party with XP to spend."""
    file = tomllib.loads(RULESET.samples["dragon"].read_text(encoding="utf-8"))
    if name.endswith("no map"):
        del file["grid"]
        for entry in (*file["party"], *file["foes"]):
            del entry["at"]
    party = [entry | {"gauges": {"xp": 900}} for entry in file.pop("party")]
    return opening(party, file.pop("foes"), options=VARIANTS[name], **file)


def test_the_samples_are_the_authors_two_fights():
    """F6-15, F6-17"""
    assert list(RULESET.samples) == ["dragon", "goblins"]
    foes = [
        (foe.sheet.boxes, foe.sheet.tn, foe.sheet.one_on_one_tn, foe.sheet.minor, foe.sheet.major)
        for sample in RULESET.samples
        for foe in sample_opening(RULESET, sample).recruits
        if foe.side == "foes"
    ]
    assert foes == [
        (100, 10, None, Penalty(delay_ticks=5), Penalty(wounds=3)),
        (100, 7, 5, Penalty(delay_ticks=3), Penalty(wounds=1)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("name", VARIANTS)
def test_it_conforms_under_each_option_and_with_no_map(name, check):
    check(RULESET, variant(name), 1)


@pytest.mark.slow
def test_200_bot_fights_all_end_and_the_dragon_is_a_contest():
    dragon = winners(RULESET, sample_opening(RULESET, "dragon"), 120)
    assert min(dragon["foes"], dragon["party"]) >= 24
    assert winners(RULESET, sample_opening(RULESET, "goblins"), 80)["party"] >= 72
