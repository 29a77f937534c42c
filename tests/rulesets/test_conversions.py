"""A 5e fight comes out much the same in every game."""

import pytest

from fightlog.files.rulesets import installed
from fightlog.rehearsal.runs import Start, play_run
from fightlog_schemas.limits import LIMITS
from tests.table import Table

RUNS = 10
FIGHTER = """
[[creature]]
name = "Bram"
hp = 44
ac = 18
classes = [{ name = "Fighter", level = 5 }]
scores = { strength = 18, dexterity = 12, constitution = 14 }
attacks = [{ name = "Longsword", bonus = 7, damage = "1d8+4", damage_type = "slashing" }]
"""


@pytest.mark.parametrize("game", installed())
@pytest.mark.parametrize(("foe", "winner"), [("Goblin", "party"), ("Young Green Dragon", "foes")])
def test_a_level_5_fighter_beats_a_goblin_and_loses_to_a_young_dragon(game, foe, winner):
    ruleset = installed()[game]
    table = Table(ruleset).given([{"creature": "Bram"}], [{"creature": foe}], False, FIGHTER)
    runs = (play_run(ruleset, Start(table.fight, 1), 0, number, LIMITS) for number in range(RUNS))
    assert sum(run.ending == winner for run in runs) >= RUNS - 1
