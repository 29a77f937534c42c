"""Grapples, Dodge, Disengage, Ready, and the conditions that 5e gives more than a modifier."""

import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, Rest
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.scene_commands import End, EndCondition, Put
from tests.rulesets.candlebre.builders import BOW, CALM, FIELD, hero, ogre

RULES = """
[[action]]
name = "Coil"
range_ft = 10
dc = 14
values = { reach = 10 }
do = [{ apply = "Grappled" }]

[[action]]
name = "Roar"
range_ft = 100
do = [{ apply = "Frightened" }]

[[action]]
name = "Beguile"
do = [{ apply = "Charmed" }]

[[action]]
name = "Drain"
do = [{ apply = "Exhausted" }]
"""


def facing(fight, gap=1, bram=(), grid=FIELD, **keys):
    party = [hero(at=[2, 2], reactions=CALM, **dict(bram))]
    foes = [
        ogre(at=[2 + gap, 2], reactions=CALM, features=["Coil", "Roar", "Drain", "Beguile"], **keys)
    ]
    return fight.still(party, foes, grid=grid, rules=RULES)


def grappling(fight):
    return facing(fight).act("Bram", None, deed="grapple", dice=[11, 10])


@pytest.mark.parametrize(("dice", "held"), [([11, 10], ["Grappled"]), ([10, 10], [])])
def test_a_grapple_must_beat_the_resistance(fight, dice, held):
    """CB-38"""
    assert facing(fight).act("Bram", None, deed="grapple", dice=dice).conditions("Ogre") == held


@pytest.mark.parametrize(("dice", "held"), [([11, 10], []), ([10, 10], ["Grappled"])])
def test_an_escape_must_beat_the_grappler(fight, dice, held):
    assert grappling(fight).act("Ogre", "Escape", None, dice).conditions("Ogre") == held


@pytest.mark.parametrize(("die", "held"), [(11, []), (10, ["Grappled"])])
def test_an_escape_from_a_monster_is_against_its_dc(fight, die, held):
    facing(fight, gap=2).act("Ogre", "Coil", "Bram")
    assert fight.act("Bram", "Escape", None, [die]).conditions("Bram") == held


def test_a_grapple_ends_with_the_grappler_stunned(fight):
    assert grappling(fight).afflict("Bram", "Stunned").conditions("Ogre") == []


def test_a_grapple_ends_out_of_reach(fight):
    assert grappling(fight).when(Put("Ogre", (4, 2))).conditions("Ogre") == []


@pytest.mark.parametrize("deed", ["shove", "grapple"])
def test_nobody_shoves_or_grapples_one_two_sizes_larger(fight, deed):
    facing(fight, size=3).refuses(Declare("Bram", target="Ogre", deed=deed), "too large")
    assert not [one for one in fight.view("Bram").offers if one.key.startswith(deed)]


def test_anyone_can_dodge(fight):
    """CB-39"""
    facing(fight).act("Bram", None, None, deed="dodge").attack(18, 2, who="Ogre", target="Bram")
    assert fight.events(d20.Attacked)[0].outcome == "miss"


@pytest.mark.parametrize("disengages", [True, False])
def test_who_disengages_walks_off_unprovoked(fight, disengages):
    """CB-39"""
    fight.still([hero(at=[2, 2])], [ogre(at=[3, 2])], grid=FIELD)
    if disengages:
        fight.act("Bram", None, None, deed="disengage")
    fight.when(Declare("Bram", deed="move", to=(0, 2)), "Bram").step()
    assert bool(fight.events(ev.ReactionRolled)) != disengages


def test_a_readied_blow_waits_for_a_foe_to_come_in_reach(fight):
    """CB-40"""
    facing(fight, gap=3).take("ready/{Bram}", "Bram", [1]).until(4)
    assert (fight["Bram"].place, fight.gauge("Ogre")) == ((2, 2), 100)
    fight.when(Declare("Ogre", deed="move", to=(3, 2))).step().step([15, 4])
    assert fight.gauge("Ogre") == 93


def test_the_frightened_come_no_nearer_but_can_leave(fight):
    facing(fight, gap=5).act("Ogre", "Roar", "Bram").plan("Bram").until(5)
    assert fight["Bram"].place == (2, 2)
    fight.when(Declare("Bram", deed="move", to=(0, 2)), "Bram").until(7)
    assert fight["Bram"].place == (0, 2)


@pytest.mark.parametrize(("unseen", "reasons"), [(False, 1), (True, 0)])
def test_fear_hinders_only_while_its_source_is_in_sight(fight, unseen, reasons):
    facing(fight).act("Ogre", "Roar", "Bram")
    if unseen:
        fight.afflict("Ogre", "Invisible")
    roll = fight.attack(2, 2).events(d20.Attacked)[0].roll
    assert sum("Frightened" in term.label for term in roll.terms) == reasons


def test_the_charmed_cannot_aim_at_their_charmer(fight):
    facing(fight).attack(2).act("Ogre", "Beguile", "Bram")
    fight.refuses(Declare("Bram", "Blade", "Ogre"), "cannot be aimed")
    assert not [one for one in fight.view("Bram").offers if "Blade" in one.label]


def test_a_stat_block_brings_its_speeds_and_senses():
    block = StatBlock("Bat", 1, 12, speed_ft=5, speeds={"fly": 30}, senses={"blindsight": 60})
    sheet = RULESET.adopt(block, RULESET.options())
    assert (sheet.speed_ft, sheet.speeds.fly, sheet.senses.blindsight) == (5, 30, 60)


def drained(fight, times):
    facing(fight, bram={"hp": 41})
    for _ in range(times):
        fight.act("Ogre", "Drain", "Bram")
    return fight


@pytest.mark.parametrize(("level", "most_hp"), [(3, 41), (4, 20), (5, 20)])
def test_exhaustion_comes_in_levels(fight, level, most_hp):
    assert drained(fight, level).conditions("Bram") == [f"Exhausted {level}"]
    assert fight["Bram"].gauges["hp"].maximum == most_hp


def test_the_sixth_level_kills(fight):
    assert "Dead" in drained(fight, 6).conditions("Bram")


def test_a_long_rest_takes_off_one_level(fight):
    drained(fight, 4).when(End()).when(Rest("long"))
    assert (fight.conditions("Bram"), fight.gauge("Bram")) == (["Exhausted 3"], 41)


@pytest.mark.parametrize(
    ("keys", "condition", "squares"),
    [
        ({}, None, 3),
        ({"speeds": {"fly": 60}}, None, 12),
        ({}, "Swimming", 1),
        ({"speeds": {"swim": 60}}, "Underwater", 6),
        ({"speeds": {"climb": 20}}, "Climbing", 2),
    ],
)
def test_a_round_of_movement_over_difficult_ground(fight, keys, condition, squares):
    rough = FIELD | {"difficult": [[x, y] for x in range(20) for y in range(12)]}
    facing(fight, gap=25, bram=keys, grid=rough)
    if condition:
        fight.afflict("Bram", condition)
    fight.when(Declare("Bram", deed="move", to=(19, 2)), "Bram").until(6)
    assert fight["Bram"].place[0] == 2 + squares


def aloft(fight, **keys):
    facing(fight, bram={"speeds": {"fly": 30}, "weapons": [BOW], **keys})
    return fight.when(UseFeature("Bram", "Take off"), "Bram")


def test_no_blade_reaches_one_who_is_aloft(fight):
    aloft(fight).act("Ogre", "Blade", "Bram").then_nothing(d20.Attacked)


def test_a_flyer_falls_when_it_cannot_move_unless_it_hovers(fight):
    aloft(fight).afflict("Bram", "Restrained")
    assert fight.conditions("Bram") == ["Restrained", "Prone"]
    assert fight.gauge("Bram") < 40


def test_one_that_hovers_stays_up(fight):
    assert "Aloft" in aloft(fight, hovers=True).afflict("Bram", "Restrained").conditions("Bram")


@pytest.mark.parametrize("lands", [True, False])
def test_who_is_still_aloft_as_the_spell_ends_falls(fight, lands):
    facing(fight, bram={"spells": ["Fly"]}).act("Bram", "Fly", "Bram")
    fight.when(UseFeature("Bram", "Take off"), "Bram")
    if lands:
        fight.when(UseFeature("Bram", "Land"), "Bram")
    fight.when(EndCondition("Bram", "Concentrating"))
    assert (fight.conditions("Bram"), fight.gauge("Bram") == 40) == (["Prone"] * (not lands), lands)
