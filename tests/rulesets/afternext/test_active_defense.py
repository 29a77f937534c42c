import pytest

from fightlog.rulesets.afternext.events import Attacked
from tests.rulesets.afternext.cast import ASK, attack, fighter, health, ogre, wait
from tests.table import Saw

ACTIVE = {"active_defense": True}


def ogre_attacks(fight, dice, **bram):
    fight.given([fighter(**bram)], [ogre()], options=ACTIVE).when(wait("Bram"))
    return fight.when(attack("Ogre", "Bram"), dice=dice)


@pytest.mark.parametrize(("face", "lost"), [(14, 0), (13, 8), (3, 12)])
def test_an_attacked_player_rolls_for_the_10_of_defense(fight, face, lost):
    """AN-21"""
    ogre_attacks(fight, [10, face]).then(Saw(Attacked, attack=15, defense=face + 2))
    assert health(fight, "Bram") == (18 - lost, 14)


def test_stamina_on_the_defense_uses_dexterity_and_no_damage_comes_first(fight):
    """AN-6, AN-21"""
    assert health(ogre_attacks(fight, [8, 3], policy=ASK), "Bram") == (18, 14)
    fight.answer("spend", "Bram").then(Saw(Attacked, attack=13, defense=14, verdict="miss"))


def test_a_defense_that_is_good_enough_raises_no_question(fight):
    """AN-6, AN-21"""
    ogre_attacks(fight, [2, 6], policy=ASK).then(Saw(Attacked, verdict="miss"))


def test_a_natural_1_needs_no_defense(fight):
    ogre_attacks(fight, [1]).then(Saw(Attacked, defense=None, verdict="miss"))


def test_monsters_and_the_unconscious_keep_their_static_defense(fight):
    """AN-21"""
    fight.given([fighter(), fighter("Cora", gauges={"vitality": 0})], [ogre()], options=ACTIVE)
    fight.when(attack(), dice=[2]).then(Saw(Attacked, defense=15))
    fight.when(attack("Ogre", "Cora"), dice=[2]).then(Saw(Attacked, defense=10))
