import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, Provoke
from fightlog_schemas.scene_commands import End, EndCondition, Remove
from fightlog_schemas.scene_events import ConditionEnded, GaugeSet
from tests.rulesets.candlebre.builders import (
    BLADE,
    FIELD,
    WARD,
    acts,
    caster,
    hero,
    ogre,
    room,
)
from tests.table import ANSWERED, TICK, Saw, becomes

SLOTS = "1st_level_slots_left"


def test_a_spell_attack_uses_the_casting_score_and_adds_nothing_to_damage(fight):
    """CB-17"""
    assert (
        fight.still([caster("fire bolt")]).act("Isolde", "Fire Bolt", dice=[10, 6]).gauge("Ogre")
        == 94
    )


@pytest.mark.parametrize(("save", "hp", "conditions"), [(12, 97, ["Mocked"]), (13, 100, [])])
def test_vicious_mockery_needs_a_failed_save(fight, save, hp, conditions):
    """CB-17"""
    fight.still([caster("vicious mockery")]).act("Isolde", "Vicious Mockery", dice=[3, save])
    assert (fight.gauge("Ogre"), fight.conditions("Ogre")) == (hp, conditions)


def test_mockery_spoils_one_attack(fight):
    fight.still([caster("vicious mockery")], [ogre(attacks=2)]).act(
        "Isolde", "Vicious Mockery", dice=[3, 1]
    )
    fight.attack(18, 2, 3, who="Ogre", target="Isolde").then(
        TICK,
        acts("Ogre"),
        Saw(d20.Attacked, roll=7),
        Saw(ConditionEnded, "Ogre", "Mocked"),
        Saw(d20.Attacked, roll=8),
    )


def test_a_burst_rolls_once_catches_friends_and_stops_at_walls(fight):
    """CB-17"""
    party = [caster("fireball", at=[0, 1]), hero(at=[7, 1])]
    fight.still(party, [ogre(at=[9, 1]), ogre("Rat", at=[10, 1])], grid=room())
    fight.act("Isolde", "Fireball", dice=[*[3] * 7, 4, 13, 12])
    assert [fight.gauge(name) for name in ("Isolde", "Bram", "Ogre", "Rat")] == [40, 28, 75, 100]


@pytest.mark.parametrize(
    ("spell", "dice", "burnt"),
    [("Burning Hands", 3, ["Ogre", "Aside"]), ("Lightning Bolt", 8, ["Ogre", "Far"])],
)
def test_cones_and_lines_run_from_the_caster(fight, spell, dice, burnt):
    foes = [ogre(at=[2, 5]), ogre("Aside", at=[3, 6]), ogre("Far", at=[12, 5])]
    fight.still([caster(spell, at=[0, 5])], foes, grid=FIELD).act(
        "Isolde", spell, dice=[1] * (dice + 2)
    )
    assert [name for name in ("Ogre", "Aside", "Far") if fight.gauge(name) < 100] == burnt


def test_with_no_map_the_caster_says_whom_an_area_catches(fight):
    fight.still([caster("burning hands")], [ogre(), ogre("Rat"), ogre("Bat")])
    fight.act("Isolde", "Burning Hands", dice=[1] * 5, also=("Bat",))
    assert [fight.gauge(name) for name in ("Ogre", "Rat", "Bat")] == [97, 100, 97]


def test_uses_are_spent_as_the_action_happens_from_a_shared_pool(fight):
    """CB-17"""
    fight.still([caster("magic missile", WARD, uses={"1st-level slots": 1})])
    assert fight.plan("Isolde", "Magic Missile").gauge("Isolde", SLOTS) == 1
    assert fight.until(2).step([1, 1, 1]).gauge("Ogre") == 94
    fight.refuses(Declare("Isolde", "Ward"), "no use of Ward left")


def test_a_plan_lapses_when_a_reaction_takes_its_last_use(fight):
    fight.still([caster(WARD, "magic missile", uses={"1st-level slots": 1})]).plan(
        "Isolde", "Magic Missile"
    )
    fight.when(Provoke("Isolde", "Ogre"), dice=[14]).answer("use-1", "Isolde").then(
        ANSWERED,
        Saw(ev.Reacted, "Isolde", "Ogre", "Ward"),
        Saw(GaugeSet, "Isolde", "1st_level_slots_left"),
        becomes("Isolde", "Shielded"),
        Saw(ev.PlanDropped, why="spent"),
    )


def test_temporary_hp_go_first_and_do_not_add_up(fight):
    """CB-17"""
    fight.still([caster("false life")]).act("Isolde", "False Life", None, [2]).act(
        "Isolde", "False Life", None, [1]
    )
    assert fight.gauge("Isolde", "temporary_hp") == 6
    fight.attack(15, 5, who="Ogre", target="Isolde")
    assert (fight.gauge("Isolde", "temporary_hp"), fight.gauge("Isolde")) == (0, 38)


def blessed(fight):
    fight.still([caster("bless", "hold person"), hero(), hero("Wren")])
    return fight.act("Isolde", "Bless", "Bram", [], also=("Wren",))


def test_a_spell_on_several_lasts_its_time(fight):
    """CB-17"""
    assert blessed(fight).until(60).conditions("Wren") == ["Blessed"]
    assert fight.step().conditions("Wren") == fight.conditions("Isolde") == []


@pytest.mark.parametrize(("save", "conditions"), [(10, ["Blessed"]), (9, [])])
def test_damage_tests_concentration(fight, save, conditions):
    """CB-17"""
    assert (
        blessed(fight).attack(15, 4, save, who="Ogre", target="Isolde").conditions("Bram")
        == conditions
    )


@pytest.mark.parametrize(
    "ending",
    [
        lambda fight: fight.act("Isolde", "Hold Person", dice=[1]),
        lambda fight: fight.set("Isolde", 0),
        lambda fight: fight.afflict("Isolde", "Stunned"),
        lambda fight: fight.when(EndCondition("Isolde", "Concentrating")),
        lambda fight: fight.when(Remove("Isolde")),
        lambda fight: fight.when(End()),
    ],
)
def test_concentration_ends_with_a_new_spell_the_caster_or_the_fight(fight, ending):
    assert ending(blessed(fight)).conditions("Bram") == []


def test_the_paralyzed_lose_their_plan_and_fail_dexterity_saves(fight):
    fight.still([caster("hold person", "sacred flame")]).plan("Ogre", target="Isolde", d6=6)
    fight.act("Isolde", "Hold Person", dice=[1]).then(
        TICK,
        acts("Isolde"),
        Saw(GaugeSet, "Isolde", "2nd_level_slots_left"),
        becomes("Isolde", "Concentrating"),
        Saw(d20.Tested, "Ogre", "Wisdom save", False),
        becomes("Ogre", "Paralyzed"),
        Saw(ev.PlanDropped, "Ogre", "helpless"),
    )
    assert fight.act("Isolde", "Sacred Flame", dice=[5]).gauge("Ogre") == 95


def test_a_creature_immune_to_a_condition_does_not_get_it(fight):
    fight.still([caster("hold person")], [ogre(condition_immunities=["paralyzed"])])
    assert fight.act("Isolde", "Hold Person", dice=[1]).conditions("Ogre") == []


def test_an_attack_can_carry_a_save_against_its_effect(fight):
    bite = BLADE | {"save": "strength", "dc": 11, "effects": [{"condition": "Prone"}]}
    assert fight.still([hero(weapons=[bite])]).attack(15, 4, 8).conditions("Ogre") == []
    assert fight.attack(15, 4, 7).conditions("Ogre") == ["Prone"]


def test_a_burst_around_a_large_creature_reaches_as_far_on_every_side(fight):
    area = {"shape": "burst", "size_ft": 10}
    stamp = {"name": "Stamp", "aim": "self", "area": area, "damage": "5"}
    party = [hero(at=[3, 5]), hero("Wren", at=[8, 5]), hero("Odo", at=[9, 5])]
    fight.still(party, [ogre(at=[5, 5], size=2, abilities=[stamp])], grid=FIELD)
    fight.act("Ogre", "Stamp", None, [])
    assert [fight.gauge(name) for name in ("Bram", "Wren", "Odo", "Ogre")] == [35, 35, 40, 100]


def test_a_save_shows_the_damage_that_it_avoided(fight):
    fight.still([caster("sacred flame")]).act("Isolde", "Sacred Flame", dice=[7, 20])
    assert {one.label: one.total.value for one in fight.lines("Isolde")[-1].sums}[
        "Damage avoided"
    ] == 7
