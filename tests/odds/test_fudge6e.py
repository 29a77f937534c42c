import pytest

from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.commands import BreakAway, CallFor, Unleash
from fightlog.rulesets.fudge6e.offers.odds import Question
from tests.odds.counting import FUDGE, played, possible, reply, told, weigh
from tests.rulesets.fudge6e.builders import hero, scene, stab

DICE = [FUDGE] * 4


def tier(event):
    return event.roll.tier


def pooled(**options):
    skills = {name: {"points": 8, "stat": "dexterity"} for name in ("finesse", "melee", "dodge")}
    return scene(hero(skills=skills, pools={"dexterity": 9}), **options)


@pytest.mark.parametrize("spend", [0, 1, 2, 4, 9])
def test_each_tier_as_points_are_spent(spend):
    fight, command = pooled(), stab(spend=spend)
    counted = played(fight, command, DICE, ev.Attacked, tier, "Bram")
    assert told(*weigh(fight, command, "Bram")) == counted
    assert possible(Question(modifier=8 + spend, tn=10).chances()) == counted
    assert told(*weigh(fight, stab(), "Bram"), f"Spend {min(spend, 6)}") == counted


def test_a_reaction_where_ties_fail():
    fight = pooled(ties_succeed=False).when(BreakAway("Dragon"))
    answer = reply(fight, "strike/0", "Bram", number=2)
    assert told(*weigh(fight, answer, "Bram")) == played(
        fight, answer, DICE, ev.Attacked, tier, "Bram"
    )


@pytest.mark.parametrize("call", [Unleash("Dragon", "Breath"), CallFor("save", "dodge", 9)])
def test_a_save_as_the_gm_calls_for_it_and_as_it_is_rolled(call):
    fight = pooled()
    (gms,) = weigh(fight, call)
    answer = reply(fight.when(call), "roll", "Bram")
    counted = played(fight, answer, DICE, ev.Tested, tier, "Bram")
    assert told(gms) == told(*weigh(fight, answer, "Bram")) == counted
