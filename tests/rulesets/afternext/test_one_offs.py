import pytest
from msgspec.structs import replace

from fightlog.rulesets.afternext.commands import OneOff
from fightlog.rulesets.afternext.sheet.library import UNARMED
from fightlog_schemas.scene_commands import EditSheet
from tests.rulesets.afternext.builders import attack, due, fighter, health, ogre, wait


def kick(**keys):
    return OneOff(**{"combatant": "Bram", "name": "Kick", "target": "Ogre", **keys})


@pytest.mark.parametrize(("face", "vitality", "conditions"), [(11, 25, ["Prone"]), (10, 30, [])])
def test_a_one_off_attack_is_played_as_a_weapons(fight, face, vitality, conditions):
    """ALL-6, AN-14"""
    fight.given([fighter()], [ogre()])

    fight.take("one_off/{Bram}", "Bram", [face], name="Kick", damage=4, condition="Prone")

    assert fight.story("spectator")[0] == (
        "Bram makes up a one-off, Kick: takes the action, an attack roll, 4 damage, "
        "Prone for 1 round."
    )
    assert (fight.gauge("Ogre", "vitality"), fight.conditions("Ogre")) == (vitality, conditions)
    assert due(fight) == ["Ogre"]


@pytest.mark.parametrize(("face", "vitality"), [(8, 24), (7, 30)])
def test_a_one_off_can_be_rolled_against_a_save(fight, face, vitality):
    """AN-2"""
    fight.given([fighter()], [ogre()]).when(kick(roll="reflex", damage=6), "Bram", [face])

    assert fight.gauge("Ogre", "vitality") == vitality


def test_a_one_off_that_takes_the_move_leaves_the_action(fight):
    """AN-19"""
    fight.given([fighter()], [ogre()]).when(kick(takes="move", roll="none", damage=2), "Bram", [])

    assert (health(fight, "Ogre"), due(fight)) == ((28, 14), ["Bram"])
    fight.refuses(kick(takes="move"), "only one move", "Bram")
    assert due(fight.when(attack(), "Bram", [2])) == ["Ogre"]


def test_a_sealed_one_off_waits_for_the_reveal(fight):
    """AN-22"""
    fight.given([fighter()], [ogre()], options={"simultaneous": True})
    fight.refuses(kick(takes="move"), "whole of its turn", "Bram")

    assert fight.when(kick(roll="none", damage=2), "Bram").story("spectator") == [
        "Bram has declared."
    ]
    assert health(fight.when(wait("Ogre")), "Ogre") == (28, 14)


def test_a_sealed_attack_comes_to_nothing_once_its_weapon_is_off_the_sheet(fight):
    fight.given([fighter()], [ogre()], options={"simultaneous": True})
    fight.when(attack(weapon="longsword"), "Bram")

    bram = fight["Bram"]
    fight.when(EditSheet("Bram", replace(bram.sheet, weapons=(UNARMED,)), bram.revision), "Bram")

    assert "Bram does nothing." in fight.when(wait("Ogre"), dice=[]).story()


@pytest.mark.parametrize(
    ("keys", "saying"),
    [({"heals": 3}, "no damage and no roll"), ({"target": "Bram"}, "themselves")],
)
def test_a_one_off_that_cannot_be_played_says_why(fight, keys, saying):
    fight.given([fighter()], [ogre()]).refuses(kick(**keys), saying, "Bram")
