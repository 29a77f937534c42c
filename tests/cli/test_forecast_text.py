"""A forecast claims no more than its runs show."""

from pathlib import Path

import pytest

from fightlog.cli.forecast_text import forecast_lines
from fightlog.conformance import sample_opening
from fightlog.rehearsal import Rehearsal
from fightlog.rehearsal.runs import CombatantResult, Run, Start
from fightlog.rehearsal.tally import Tally
from fightlog_schemas.forecasts import Outlook
from tests.toy import TOY

DUEL = """
ruleset = "candlebre"
party = [{ name = "Bram", hp = 12, ac = 14, weapons = ["longsword"] }]
foes = [{ name = "Thug", hp = 12, ac = 14, weapons = ["mace"] }]
"""
STANDOFF = DUEL.replace("ac = 14", "ac = 14, speed_ft = 0") + "grid = { width = 20, height = 3 }"


@pytest.fixture
def forecast(home, fightlog):
    def run(encounter, *flags, **how):
        Path("fight.toml").write_text(encounter)
        return fightlog("forecast", "fight.toml", "--runs", 4, "--cores", 1, *flags, **how)

    return run


def test_unfinished_runs_are_no_verdict(forecast):
    printed = forecast(STANDOFF, "--compare", "ties_succeed=false")
    assert "No verdict: 4 of 4 runs did not finish." in printed
    assert "Too few runs finished to compare the two." in printed
    assert "wins" not in printed


def test_the_chance_is_of_the_runs_that_finished():
    tally = Tally(Start(Rehearsal(TOY, sample_opening(TOY, "brawl")).fight, 1), "beat")
    results = (CombatantResult(False, False, (0,), (1,)),) * 5
    tally.add(Run(0, "party", 4, results, ""))
    tally.add(Run(1, "party", 4, results, ""))
    tally.add(Run(2, "unfinished", 90, results, "Stuck."))
    printed = "\n".join(forecast_lines(Outlook("Brawl", 0, (tally.forecast(),), None)))
    assert "The party wins 100.0% of the 2 runs that finished" in printed


def test_an_option_that_never_came_into_play_is_said_not_to_have(forecast):
    assert "it never came into play" in forecast(DUEL, "--compare", "standing_up_ticks=4")


def test_the_default_imod_is_compared_only_where_an_action_has_it(forecast):
    assert "has no bearing" in forecast(DUEL, "--compare", "default_imod=90", refused=True)
    untimed = DUEL.replace('"longsword"', '{ name = "Spade", damage = "1d8" }')
    assert "the chance moves" in forecast(untimed, "--compare", "default_imod=-9,90")


NEEDS_A_GM = """
ruleset = "candlebre"
party = [{ name = "Bram", hp = 12, ac = 14, weapons = ["longsword"], features = ["Hex", "Jab"] }]
trait = [{ name = "Hex", do = [{ gm = "Say what it does." }] }]
action = [{ name = "Jab", do = [{ damage = "1" }, { gm = "It may drop what it holds." }] }]
foes = [{ creature = "Thug", count = 3 }]

[[creature]]
name = "Thug"
hp = 2
ac = 10
traits = [{ name = "Sly", text = "It lies." }]
spells = ["Fire Bolt", "Wibble"]
"""


def test_a_forecast_says_what_it_could_not_play(forecast):
    printed = forecast(NEEDS_A_GM)
    assert "Played only in part: Jab (Bram)." in printed
    assert "Not played, as only a GM can settle it: Hex (Bram)." in printed
    assert "only text: Wibble (Thug 1 and 2 more), Sly (Thug 1 and 2 more)." in printed
    unplayed = forecast(NEEDS_A_GM, "--json")["unplayed"]
    assert unplayed[0] == {"name": "Hex", "why": "gm", "combatants": ["Bram"]}
