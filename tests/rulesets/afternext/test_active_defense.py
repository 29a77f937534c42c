import pytest

from fightlog.rulesets.afternext.events import Attacked
from tests.rulesets.afternext.builders import (
    ASK,
    acts,
    attack,
    fighter,
    health,
    new_round,
    ogre,
    spends_stamina,
    turn_of,
    wait,
)
from tests.table import ANSWERED, Saw, loses

ACTIVE = {"active_defense": True}


def ogre_attacks(fight, dice, **bram):
    fight.given([fighter(**bram)], [ogre()], options=ACTIVE).when(wait("Bram"))
    return fight.when(attack("Ogre", "Bram"), dice=dice)


@pytest.mark.parametrize(("face", "lost"), [(14, 0), (13, 8), (3, 12)])
def test_an_attacked_player_rolls_for_the_10_of_defense(fight, face, lost):
    """AN-21"""
    ogre_attacks(fight, [10, face]).then(
        acts("Ogre"),
        Saw(Attacked, attack=15, defense=face + 2),
        loses("Bram", lost, "vitality") if lost else (),
        new_round("Bram"),
    )
    assert health(fight, "Bram") == (18 - lost, 14)


def test_stamina_on_the_defense_uses_dexterity_and_no_damage_comes_first(fight):
    """AN-6, AN-21"""
    assert health(ogre_attacks(fight, [8, 3], policy=ASK), "Bram") == (18, 14)
    fight.answer("spend", "Bram").then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=13, defense=14, verdict="miss"),
        new_round("Bram"),
    )


def test_a_defense_that_is_good_enough_raises_no_question(fight):
    """AN-6, AN-21"""
    ogre_attacks(fight, [2, 6], policy=ASK).then(
        acts("Ogre"), Saw(Attacked, verdict="miss"), new_round("Bram")
    )


def test_a_natural_1_needs_no_defense(fight):
    ogre_attacks(fight, [1]).then(
        acts("Ogre"), Saw(Attacked, defense=None, verdict="miss"), new_round("Bram")
    )


def test_monsters_and_the_unconscious_keep_their_static_defense(fight):
    """AN-21"""
    fight.given([fighter(), fighter("Cora", gauges={"vitality": 0})], [ogre()], options=ACTIVE)
    fight.when(attack(), "Bram", dice=[2]).then(
        acts("Bram"), Saw(Attacked, defense=15), turn_of("Ogre")
    )
    fight.when(attack("Ogre", "Cora"), dice=[2]).then(
        acts("Ogre"), Saw(Attacked, defense=10), new_round("Bram")
    )
