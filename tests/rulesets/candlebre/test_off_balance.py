import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from tests.rulesets.candlebre.builders import BOW, Arena, hero, ogre, room
from tests.table import Saw


def test_off_balance_adds_two_to_the_next_delay_and_moves_nothing_already_scheduled(fight):
    """CB-29"""
    fight.still().plan("Bram", d6=2).afflict("Bram", "off-balance")
    assert fight.due("Bram") == 2
    assert fight.step().step([2]).conditions("Bram") == []
    fight.plan("Bram", d6=1).then(Saw(ev.Declared, delay=3))
    fight.until(4).step([2]).plan("Bram", d6=1).then(Saw(ev.Declared, delay=1))


def test_an_ability_can_unbalance_its_user_or_its_target(fight):
    """CB-29"""
    fight.still([hero(abilities=["wild swing", "feint"])])
    assert fight.act("Bram", "Wild Swing", dice=[2]).conditions("Bram") == ["Off-Balance"]
    fight.act("Bram", "Feint", dice=[2])
    assert (fight.conditions("Bram"), fight.conditions("Ogre")) == ([], ["Off-Balance"])


@pytest.mark.parametrize(
    ("sheet", "needs"),
    [
        ({"scores": {"dexterity": 18}}, 15),
        ({"scores": {"dexterity": 18}, "saves": ["dexterity"], "proficiency": 3}, 12),
        ({"scores": {"dexterity": 8}}, 16),
    ],
)
def test_a_melee_hit_on_the_unbalanced_calls_for_a_check_that_dexterity_never_helps(sheet, needs):
    """CB-30"""
    for face, falls in ((needs, False), (needs - 1, True)):
        fight = Arena().still(foes=[ogre(conditions=["Off-Balance"], **sheet)]).attack(15, 4, face)
        assert ("Prone" in fight.conditions("Ogre")) == falls


def test_an_arrow_knocks_nobody_over(fight):
    """CB-30"""
    fight.still([hero(weapons=[BOW])], [ogre(conditions=["Off-Balance"])])
    fight.act("Bram", "Bow", dice=[15, 4]).then_nothing(d20.Tested)


@pytest.mark.parametrize(
    ("at", "conditions", "dice", "place", "prone"),
    [
        (5, ["Off-Balance"], [11, 10], (5, 1), True),
        (5, ["Off-Balance"], [10, 10], (5, 1), False),
        (5, [], [11, 10], (6, 1), False),
        (9, [], [11, 10], (9, 1), False),
    ],
    ids=["fells the unbalanced", "a tie", "pushes the steady", "but not through a wall"],
)
def test_a_shove_is_a_contest(fight, at, conditions, dice, place, prone):
    """CB-30"""
    fight.still([hero(at=[at - 1, 1])], [ogre(at=[at, 1], conditions=conditions)], grid=room())
    fight.act("Bram", None, dice=dice, deed="shove")
    assert (fight["Ogre"].place, "Prone" in fight.conditions("Ogre")) == (place, prone)


@pytest.mark.parametrize("condition", ["Poisoned", "Exhausted"])
def test_what_hinders_any_check_hinders_the_check_to_stay_upright(fight, condition):
    """CB-17, CB-30"""
    fight.still(foes=[ogre(conditions=["Off-Balance", condition])]).attack(15, 4, 20, 14)
    assert "Prone" in fight.conditions("Ogre")


def test_being_unbalanced_again_costs_no_more(fight):
    """CB-29"""
    fight.still(foes=[ogre(), ogre("Rat")]).afflict("Bram", "Off-Balance").plan("Bram")
    fight.afflict("Bram", "Off-Balance").plan("Bram", target="Rat").then(Saw(ev.Declared, delay=3))


def test_a_shove_names_its_target_and_a_bot_seldom_prefers_it():
    fight = Arena().still().afflict("Ogre", "Off-Balance")

    shove, blade = (fight.offer(key, "Bram").weight for key in ("shove/{Bram}", "use/{Bram}/Blade"))

    assert 0 < shove < blade / 5
    assert fight.afflict("Ogre", "Prone").offer("shove/{Bram}", "Bram").weight == 0
    assert fight.take("shove/{Bram}", "Bram", [1]).story() == ["Bram plans: Shove Ogre, at tick 5."]
