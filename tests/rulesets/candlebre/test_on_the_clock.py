"""How 5e's turns, bonus actions, slots and lairs fall on the clock."""

import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.scene_commands import Put
from tests.rulesets.candlebre.builders import CALM, FIELD, caster, hero, ogre

RULES = """
[[spell]]
name = "Spark"
level = 0
do = [{ damage = 1 }]

[[spell]]
name = "Lance"
level = 2
values = { extra = 0 }
choices = [{ name = "Barbed", imod = 3, values = { extra = 10 }, do = [{ apply = "Prone" }] }]
do = [{ damage = "slot + extra" }]

[[spell]]
name = "Rite"
level = 1
casting_time = "1 minute"
do = [{ damage = 1 }]

[[action]]
name = "Rockfall"
takes = "lair"
range_ft = 100
do = [{ damage = 2 }]

[[action]]
name = "Trip"
do = [{ delay = 4 }]

[[feature]]
name = "Quick"
modifiers = [
  { roll = "delay", add = -1 },
  { stat = "attacks", add = 1 },
  { stat = "critical_range", add = 1 },
]
"""


def dodging(fight, **file):
    return fight.still([hero(abilities=["dodge"])], **file).until(9).act("Bram", "Dodge", None)


@pytest.mark.parametrize(("options", "ends_at"), [({}, 16), ({"round_ticks": 10}, 20)])
def test_a_dodge_at_ten_ends_at_sixteen_whatever_its_user_does(fight, options, ends_at):
    """CB-32"""
    assert dodging(fight, options=options).attack(2).until(ends_at - 1).conditions("Bram") == [
        "Dodging"
    ]
    assert fight.step().conditions("Bram") == []


def test_a_dodge_ends_as_its_user_is_paralysed(fight):
    """CB-32"""
    assert dodging(fight).until(12).afflict("Bram", "Paralyzed").conditions("Bram") == ["Paralyzed"]


def healer(fight, **file):
    party = [caster("healing word", "fire bolt", at=[0, 0]), hero(at=[2, 0], gauges={"hp": 10})]
    return fight.still(party, [ogre(at=[5, 5], reactions=CALM)], grid=FIELD, **file)


def word(how):
    return Declare("Isolde", "Healing Word", "Bram", bonus=how)


@pytest.mark.parametrize("command", [word("alone"), UseFeature("Isolde", "Healing Word", "Bram")])
def test_a_bonus_action_alone_comes_on_the_next_tick_once_in_any_six(fight, command):
    """CB-33"""
    healer(fight).when(command, "Isolde", [])
    assert fight.timeline() == [("Isolde", 1, "Healing Word on Bram")]
    assert fight.step([2]).gauge("Bram") == 15
    fight.until(6).refuses(command, "has had a bonus action")
    assert fight.step().when(command, "Isolde").step([2]).gauge("Bram") == 20


def test_a_bonus_action_can_ride_with_the_declared_action(fight):
    """CB-33"""
    healer(fight).plan("Isolde", "Fire Bolt").when(word("riding"), "Isolde", []).until(2)
    assert fight.step([2, 4]).story()[:2] == [
        "Isolde attacks Ogre with Fire Bolt: a miss.",
        "Isolde casts Healing Word on Bram.",
    ]


def test_a_bonus_action_whose_target_has_gone_out_of_range_costs_nothing(fight):
    """CB-33"""
    healer(fight).when(word("alone")).when(Put("Bram", (20, 0))).step([])
    assert fight.story() == ["Isolde drops the bonus action: it is out of range."]
    assert fight.gauge("Isolde", "1st_level_slots_left") == 3
    fight.refuses(word("alone"), "out of the range")
    fight.refuses(Declare("Isolde", "Fire Bolt", "Ogre", bonus="alone"), "not a bonus action")


@pytest.mark.parametrize(
    ("spell", "options", "imod"),
    [
        ("Spark", {}, 5),
        ("Lance", {}, 7),
        ("Lance", {"spell_imod": 2, "imod_per_spell_level": 3}, 8),
        ("Lance", {"imods": {"lance": 1}}, 1),
        ("Rite", {}, 60),
        ("Fireball", {}, 9),
        ("Magic Missile", {}, 4),
    ],
)
def test_a_spells_imod_is_five_and_its_level_or_its_casting_time(fight, spell, options, imod):
    """CB-35"""
    fight.still([caster(spell)], rules=RULES, options=options)
    assert fight.plan("Isolde", spell, d6=2).due("Isolde") == imod


def test_a_slot_and_a_choice_change_the_numbers_the_steps_and_the_imod(fight):
    """CB-36"""
    fight.still([caster("Lance", uses={"4th-level slots": 1})], rules=RULES)
    fight.take("use/{Isolde}/Lance", "Isolde", [2], slot=4, choice="Barbed")
    assert fight.story() == ["Isolde plans: Lance (Barbed, at level 4) on Ogre, at tick 12."]
    assert (fight.until(12).gauge("Ogre"), fight.conditions("Ogre")) == (86, ["Prone"])
    fight.refuses(Declare("Isolde", "Lance", "Ogre", slot=4), "no use of Lance left")
    fight.refuses(Declare("Isolde", "Lance", "Ogre", choice="Blunt"), "are: Barbed")


def test_a_lair_acts_on_every_sixth_tick(fight):
    """CB-37"""
    fight.still(foes=[ogre(features=["Rockfall"])], rules=RULES)
    assert [fight.until(tick).gauge("Bram") for tick in (5, 6, 11, 12)] == [40, 38, 38, 36]


def test_use_feature_declares_an_action_with_its_delay(fight):
    fight.still([caster("Spark")], rules=RULES).afflict(
        "Ogre", "Marked", lasts="until_acts", until_acts="Isolde"
    )
    fight.when(UseFeature("Isolde", "Spark", "Ogre"), "Isolde", [1])
    assert (fight.due("Isolde"), fight.conditions("Ogre")) == (4, ["Marked"])
    assert (fight.until(4).gauge("Ogre"), fight.conditions("Ogre")) == (99, [])


def test_a_standing_order_uses_a_packs_action(fight):
    claw = '[[action]]\nname = "Claw"\ndo = [{ attack = "melee", hit = [{ damage = "9d6" }] }]'
    assert (
        fight.given([hero()], [ogre(features=["Claw"])], rules=claw).status("Ogre").plan.action
        == "Claw"
    )


def test_a_delay_moves_the_declared_action_or_else_the_next(fight):
    fight.still([hero(features=["Trip"])], rules=RULES).act("Bram", "Trip")
    assert fight.plan("Ogre", target="Bram").due("Ogre") == 6
    assert fight.act("Bram", "Trip").due("Ogre") == 10


def test_modifiers_reach_the_delay_the_number_of_attacks_and_the_band(fight):
    fight.still([hero(features=["Quick"])], rules=RULES).plan("Bram", d6=2).step([19, 1, 2])
    assert [one.outcome for one in fight.events(d20.Attacked)] == ["critical", "miss"]
    assert len(fight.events(ev.Acted)) == 1
