import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.scene_commands import EndCondition
from tests.rulesets.candlebre.builders import acts, caster, hero
from tests.table import TICK, Saw, loses


def felled(fight, **file):
    return fight.still([hero(), caster("healing word")], **file).set("Bram", 0)


def death_saves(fight, *faces):
    for face in faces:
        fight.until(fight.fight.now + 5).step([face])
    return fight


@pytest.mark.parametrize(
    ("faces", "conditions"),
    [((10, 9, 10, 10), ["Stable"]), ((9, 10, 9, 9), ["Dead"]), ((1, 9), ["Dead"])],
)
def test_the_dying_save_every_six_ticks_until_they_are_stable_or_dead(fight, faces, conditions):
    """CB-17"""
    assert death_saves(felled(fight), *faces).conditions("Bram") == conditions
    fight.until(fight.fight.now + 5).step([])


def test_the_gm_can_change_how_often(fight):
    felled(fight, options={"death_save_ticks": 1}).step([10]).then(
        TICK, Saw(d20.DeathSaveTallied, "Bram", 1, 0)
    )


def test_a_natural_twenty_gets_up_with_one_hp(fight):
    assert (death_saves(felled(fight), 20).gauge("Bram"), fight.conditions("Bram")) == (
        1,
        ["Prone"],
    )


def test_healing_raises_the_dying_who_then_need_a_plan(fight):
    """CB-17"""
    felled(fight).act("Isolde", "Healing Word", "Bram", [2])
    assert (fight.gauge("Bram"), fight.timeline()) == (5, [])
    assert fight.ids["Bram"] in fight.view().waiting


def test_a_wound_while_down_is_a_failure_and_a_critical_is_two(fight):
    felled(fight).attack(15, 2, 1, who="Ogre", target="Bram").then(
        TICK,
        acts("Ogre"),
        Saw(d20.Attacked, "Ogre", "Bram", "hit"),
        loses("Bram", 4),
        Saw(d20.DeathSaveTallied, failures=1),
    )
    assert fight.attack(16, 2, 1, who="Ogre", target="Bram").conditions("Bram") == ["Dead"]
    fight.refuses(Declare("Isolde", "Healing Word", "Bram"), "is dead")


@pytest.mark.parametrize(("damage", "conditions"), [(7, ["Dead"]), (6, [])])
def test_massive_damage_kills_outright(fight, damage, conditions):
    fight.still([hero(hp=5)]).attack(15, damage, who="Ogre", target="Bram")
    assert fight.conditions("Bram") == conditions


def test_foes_make_no_death_saves(fight):
    assert fight.still().set("Ogre", 0).until(5).step([]).timeline() == []


def test_a_blessing_helps_a_death_save(fight):
    """CB-17"""
    felled(fight).afflict("Bram", "Blessed").until(5).step([8, 2])
    fight.then(TICK, Saw(d20.DeathSaveTallied, "Bram", 1, 0, 10))


def test_ending_stable_starts_the_saves_afresh(fight):
    death_saves(felled(fight), 10, 9, 10, 10).when(EndCondition("Bram", "Stable"))
    death_saves(fight, 9).then(TICK, Saw(d20.DeathSaveTallied, "Bram", 0, 1))


def test_someone_who_came_to_the_fight_stable_can_start_dying(fight):
    fight.still([hero(gauges={"hp": 0}, conditions=["Stable"]), hero("Wren")])
    fight.when(EndCondition("Bram", "Stable"))
    death_saves(fight, 9).then(TICK, Saw(d20.DeathSaveTallied, "Bram", 0, 1))


def test_only_a_spell_that_raises_the_dead_is_offered_for_them(fight):
    fight.still([caster("Revivify", "cure wounds"), hero()]).set("Bram", 0).afflict("Bram", "Dead")
    fight.refuses(Declare("Isolde", "Cure Wounds", "Bram"), "is dead")
    fight.take("use/{Isolde}/Revivify", "Isolde", [1]).until(7)
    assert (fight.gauge("Bram"), fight.conditions("Bram")) == (1, ["Prone"])
