import pytest

from fightlog.rulesets.notdnd.commands import OneOff, Settle
from fightlog_schemas.scene_commands import SetGauge
from tests.rulesets.notdnd.builders import fighter, latest, make_the_call, notices, roll, scene

DROP = {
    "name": "Drop the bell",
    "ability": "dexterity",
    "takes_rounds": 1,
    "damage": "2d6",
    "condition": "Stunned",
    "lasts_rounds": 2,
}


def test_a_one_off_comes_to_the_gm_as_a_call_that_states_its_terms():
    """ALL-6, ND-4"""
    fight = make_the_call(scene().take("one_off/{Bram}", "Bram", **DROP))

    assert notices(fight) == [
        "Bram must roll Dexterity, DC 13, to pull off “Drop the bell” on Ogre (2d6 damage, "
        "Stunned for 2 rounds, takes 1 round). On a failure: position is lost."
    ]
    roll(fight, 13, 3, 4)
    assert (fight.gauge("Ogre"), fight.fight.now) == (23, 1)
    assert fight["Ogre"].condition("Stunned").ends_at == 3


def test_a_failed_one_off_takes_its_time_and_does_nothing():
    fight = roll(make_the_call(scene().take("one_off/{Bram}", "Bram", **DROP)), 12)

    assert (fight.gauge("Ogre"), fight.conditions("Ogre"), fight.fight.now) == (30, [], 1)


def test_the_gm_can_let_a_one_off_raise_the_fallen_with_no_roll():
    fight = scene(fighter(), fighter("Wren")).when(SetGauge("Wren", "hp", 0))

    fight.when(OneOff("Bram", "Brandy", "Wren", heals="1d4"), "Bram")

    assert fight.when(Settle(latest(fight)), dice=[3]).gauge("Wren") == 3


@pytest.mark.parametrize(
    ("keys", "saying"),
    [
        ({"damage": "1d4", "heals": "1d4"}, "not both"),
        ({"heals": "lots"}, "Kick, `heals`"),
        ({"damage": "1d4", "target": "Bram"}, "someone else"),
    ],
)
def test_a_one_off_that_cannot_be_played_says_why(keys, saying):
    one_off = OneOff(**{"combatant": "Bram", "name": "Kick", "target": "Ogre", **keys})

    scene().refuses(one_off, saying, "Bram")
