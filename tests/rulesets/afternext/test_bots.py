import pytest
from msgspec.structs import replace

from fightlog.conformance import CHECKS, sample_opening
from fightlog.rehearsal import simulate
from fightlog.rulesets.afternext import RULESET
from fightlog_schemas.board import Door, Grid
from tests.rulesets.afternext.builders import ROAD, fighter, ogre
from tests.rulesets.bot_fights import winners

SAMPLE = sample_opening(RULESET, "toll-bridge")
WALLED = Grid(14, 8, ((7, 0, 7, 3), (7, 4, 7, 8)), (Door((7, 3, 7, 4)),))


def with_options(opening=SAMPLE, **options):
    return replace(opening, options=RULESET.options(**options))


def on(board):
    unplaced = tuple(replace(recruit, place=None) for recruit in SAMPLE.recruits)
    return replace(SAMPLE, board=board, recruits=unplaced)


# Between them these take every option off its default, and use every kind of map.
VARIANTS = {
    "rolled saves, rerolls that crit, no map": with_options(
        on(None), saves="rolled", stamina_spend="reroll", stamina_can_crit=True
    ),
    "simultaneous, active defense, overflow": with_options(
        simultaneous=True, active_defense=True, overflow=True
    ),
    "plus ten, open targets, ties fail, a grid": with_options(
        on(WALLED), stamina_spend="plus_ten", open_targets=True, ties_succeed=False
    ),
}


def favourite(fight, by):
    return max(fight.view(by).offers, key=lambda offer: offer.weight).label


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_conforms_under_every_option_and_on_every_map(variant, check):
    check(RULESET, VARIANTS[variant], 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_bots_finish_under_every_option_and_on_every_map(variant):
    assert simulate(RULESET, VARIANTS[variant], 2).fight.sides_down


@pytest.mark.slow
def test_200_bot_fights_all_end_and_either_side_can_win():
    assert 50 < winners(RULESET, SAMPLE, 200)["party"] < 170


def test_a_bot_prefers_its_best_weapon_that_reaches(fight):
    bram = fighter(at="Gate", weapons=["dagger", "greatsword", "sling"])
    assert favourite(fight.given([bram], [ogre(at="Yard")], zones=ROAD), "Bram").endswith("sword")
    assert favourite(fight.given([bram], [ogre(at="Crypt")], zones=ROAD), "Bram").endswith("Sling")


def test_a_bot_with_nobody_in_reach_closes_in(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Crypt")], zones=ROAD)
    assert favourite(fight, "Bram") == "Close in"


def test_a_bot_would_rather_wake_a_friend_than_attack(fight):
    bram = fighter(powers=[{"name": "Mend", "heals": 4}])
    fight.given([bram, fighter("Cora", gauges={"vitality": 0})], [ogre()])
    assert favourite(fight, "Bram") == "Mend"
