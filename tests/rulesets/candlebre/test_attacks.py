import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.combat.rolls import DICE_CHAIN, step_up
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.scene_commands import EndCondition
from fightlog_schemas.scene_events import ConditionEnded
from tests.rulesets.candlebre.builders import BLADE, BOW, FIELD, acts, hero, ogre
from tests.table import ANSWERED, TICK, Saw, loses


@pytest.mark.parametrize(
    ("ties", "dice", "hp"), [(True, [10, 4], 93), (True, [9], 100), (False, [10], 100)]
)
def test_an_attack_hits_when_it_meets_the_ac(fight, ties, dice, hp):
    """CB-17, ALL-1"""
    assert fight.still(options={"ties_succeed": ties}).attack(*dice).gauge("Ogre") == hp


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "total"),
    [
        ([], ["Restrained"], [3, 8], 13),
        (["Poisoned"], [], [18, 8], 13),
        (["Poisoned", "Frightened"], ["Prone"], [8], 13),
        (["Blessed"], [], [4, 3], 12),
    ],
)
def test_conditions_change_the_roll_and_opposite_edges_cancel(fight, mine, theirs, dice, total):
    """CB-17"""
    fight.still([hero(conditions=mine)], [ogre(conditions=theirs)])
    fight.attack(*dice).then(TICK, acts("Bram"), Saw(d20.Attacked, roll=total))


@pytest.mark.parametrize(("at", "dice"), [(6, [8]), (1, [18, 8]), (12, [18, 8])])
def test_a_shot_has_disadvantage_at_long_range_or_beside_a_foe(fight, at, dice):
    fight.still([hero(at=[0, 0], weapons=[BOW])], [ogre(at=[at, 0])], grid=FIELD)
    fight.act("Bram", "Bow", dice=dice, manner=("from_square",)).then(
        TICK, Saw(ev.Strode), acts("Bram"), Saw(d20.Attacked, roll=13)
    )


def test_a_shot_beyond_long_range_is_held(fight):
    fight.still([hero(at=[0, 0], weapons=[BOW])], [ogre(at=[13, 0])], grid=FIELD)
    fight.act("Bram", "Bow", dice=[], manner=("from_square",))
    assert fight.timeline() == [("Bram", 1, "Bow on Ogre from 0, 0 (held)")]


def test_the_rest_of_a_sequence_turns_on_another_foe(fight):
    fight.still([hero(attacks=2)], [ogre(hp=5), ogre("Rat")]).attack(15, 4, 15, 4)
    fight.then(
        TICK,
        acts("Bram"),
        Saw(d20.Attacked, target="Ogre"),
        loses("Ogre", 7),
        Saw(d20.Collapsed, "Ogre"),
        Saw(d20.Attacked, target="Rat"),
        loses("Rat", 7),
    )


@pytest.mark.parametrize(
    ("defence", "magical", "lost"),
    [
        ({"resistances": ["Slashing"]}, False, 3),
        ({"immunities": ["slashing"]}, False, 0),
        ({"vulnerabilities": ["slashing"]}, False, 14),
        ({"resistances": ["fire"]}, False, 7),
        ({"resistances": ["piercing and slashing from nonmagical weapons"]}, False, 3),
        ({"resistances": ["piercing and slashing from nonmagical weapons"]}, True, 7),
    ],
)
def test_defences_go_by_the_type_of_damage(fight, defence, magical, lost):
    """CB-17"""
    fight.still([hero(weapons=[BLADE | {"magical": magical}])], [ogre(**defence)])
    assert fight.attack(15, 4).gauge("Ogre") == 100 - lost


def test_each_part_of_the_damage_has_its_own_type(fight):
    flaming = BLADE | {"bonus": 1, "extra_damage": [{"dice": "1d6", "damage_type": "fire"}]}
    fight.still([hero(weapons=[flaming])], [ogre(resistances=["fire"])])
    assert fight.attack(9, 4, 6).gauge("Ogre") == 100 - 8 - 3


def test_the_dice_chain_ends_at_a_d30():
    """CB-18"""
    assert DICE_CHAIN == (3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30)
    assert [step_up(die) for die in (8, 16, 20, 30)] == [10, 20, 24, 30]


@pytest.mark.parametrize(
    ("reply", "dice", "total"), [("advantage", [3, 8], 13), ("step", [21, 4], 26)]
)
def test_the_helped_choose_advantage_or_a_bigger_die_for_one_attack(fight, reply, dice, total):
    """CB-19"""
    fight.still([hero(attacks=2), hero("Wren")]).act("Wren", None, "Bram", [], deed="help").attack()
    assert fight.replies("Bram") == ["Advantage", "Roll a d24"]
    fight.answer(reply, by="Bram", dice=[*dice, 2]).then(
        ANSWERED,
        Saw(d20.Attacked, roll=total),
        loses("Ogre", 7) if total >= 15 else (),
        Saw(d20.Attacked, roll=7),
        Saw(ConditionEnded, "Bram", "Helped"),
    )
    assert fight.conditions("Bram") == []


def test_a_helper_may_stand_by_the_foe_instead_of_the_ally(fight):
    """CB-19"""
    party = [hero(at=[0, 5], weapons=[BOW]), hero("Wren", at=[6, 5])]
    fight.still(party, [ogre(at=[5, 5])], grid=FIELD).plan("Bram", "Bow", d6=6)
    assert fight.act("Wren", None, "Bram", [], deed="help").conditions("Bram") == ["Helped"]


def test_a_player_who_rolls_their_own_dice_is_asked_for_each_roll(fight):
    fight.still().take("dice/{Bram}", by="Bram").attack()
    assert fight.view("Bram").prompts[0].text == "Blade at Ogre: roll to hit."
    fight.refuses(Declare("Bram", "Blade", "Ogre"), "middle of an action", by="Bram")
    fight.answer("roll", by="Bram", dice=[15]).answer("roll", by="Bram", dice=[4])
    assert (fight.gauge("Ogre"), fight.lines()[0].marks) == (93, ("entered",))


def test_players_see_when_a_foe_will_act_but_not_its_plan_or_its_ac(fight):
    fight.still(foes=[ogre(ac=17)]).plan("Ogre", target="Bram", d6=5)
    assert (fight.timeline("Bram"), fight.story("Bram")) == ([("Ogre", 5, "Acts")], [])
    fight.attack(2)
    assert [[working.label for working in fight.lines(by)[-1].sums] for by in ("Bram", "GM")] == [
        ["Attack"],
        ["Attack", "AC"],
    ]
    assert fight.card("Ogre", by="Bram").sections == ()


def test_a_foe_that_cannot_see_the_archer_does_not_spoil_the_shot(fight):
    """CB-17"""
    foes = [ogre(at=[5, 0]), ogre("Rat", at=[0, 1], conditions=["Blinded"])]
    fight.still([hero(at=[0, 0], weapons=[BOW])], foes, grid=FIELD).act("Bram", "Bow", dice=[8])
    fight.when(EndCondition("Rat", "Blinded")).afflict("Bram", "Hidden")
    fight.act("Bram", "Bow", dice=[2, 8]).then(
        TICK, acts("Bram"), Saw(ConditionEnded, "Bram", "Hidden"), Saw(d20.Attacked, roll=13)
    )


def test_the_unconscious_lie_prone_so_a_shot_from_afar_has_no_advantage(fight):
    """CB-17"""
    sleeper = ogre(at=[4, 0], conditions=["Unconscious"])
    fight.still([hero(at=[0, 0], weapons=[BOW])], [sleeper], grid=FIELD)
    fight.act("Bram", "Bow", dice=[2], manner=("from_square",)).then(
        TICK, Saw(ev.Strode), acts("Bram"), Saw(d20.Attacked, roll=7)
    )
