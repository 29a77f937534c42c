import pytest

from fightlog.rulesets.afternext.commands import Recover, Stanch, TakeSecondWind
from fightlog.rulesets.afternext.events import (
    ArmorChecked,
    Attacked,
    BeganBleeding,
    Died,
    Tended,
    Waited,
)
from fightlog_schemas.scene_commands import End
from fightlog_schemas.scene_events import SidesDown
from tests.rulesets.afternext.builders import (
    acts,
    attack,
    due,
    fighter,
    health,
    keys,
    new_round,
    ogre,
    rows,
    set_to,
    turn_of,
    wait,
)
from tests.table import RULING, Saw, becomes, loses


def with_cora_down(fight, wounds, constitution=14, **file):
    gauges = {"vitality": 0, "wounds": wounds}
    cora = fighter("Cora", scores={"constitution": constitution}, gauges=gauges)
    return fight.given([fighter(), cora], [ogre()], **file)


def end_round(fight):
    return fight.when(wait("Bram")).when(wait("Ogre"))


@pytest.mark.parametrize(("overflow", "wounds"), [(False, 14), (True, 10)])
def test_damage_past_the_last_vitality_wounds_only_with_overflow(fight, overflow, wounds):
    """AN-10"""
    fight.given([fighter()], [ogre(gauges={"vitality": 2})], options={"overflow": overflow})
    fight.when(attack(), dice=[11])
    assert health(fight, "Ogre") == (0, wounds)
    assert fight["Ogre"].down


def test_damage_to_the_unconscious_goes_to_wounds(fight):
    """AN-10, AN-11"""
    with_cora_down(fight, 14).when(wait("Bram")).when(attack("Ogre", "Cora"), dice=[8])
    fight.then(
        acts("Ogre"),
        Saw(Attacked, "Ogre", "Cora", verdict="hit"),
        loses("Cora", 8, "wounds"),
        Saw(BeganBleeding, "Cora"),
        loses("Cora", 1, "wounds"),
        new_round("Bram"),
    )
    assert "Cora loses 8 Wounds." in fight.story()


@pytest.mark.parametrize(
    ("wounds", "of", "state"), [(7, 14, "Stable"), (6, 14, "Bleeding out"), (7, 15, "Bleeding out")]
)
def test_the_unconscious_bleed_only_below_half_wounds(fight, wounds, of, state):
    """AN-11"""
    assert rows(with_cora_down(fight, wounds, of), "Cora", "Bram")["State"] == state
    assert health(end_round(fight), "Cora") == (0, wounds - (state != "Stable"))


def test_the_conscious_do_not_bleed(fight):
    """AN-11"""
    fight.given([fighter(gauges={"wounds": 6})], [ogre()])
    assert health(end_round(fight), "Bram") == (18, 6)


def test_bleeding_to_no_wounds_is_death(fight):
    """AN-11"""
    end_round(with_cora_down(fight, 1)).then(
        acts("Ogre"),
        Saw(Waited, "Ogre"),
        loses("Cora", 1, "wounds"),
        Saw(Died, "Cora"),
        new_round("Bram"),
    )
    fight.when(set_to("Cora", "vitality", 5))
    assert rows(fight, "Cora")["State"] == "Dead"


def test_a_critical_can_kill_someone_with_vitality_left(fight):
    """AN-11"""
    fight.given([fighter()], [ogre(gauges={"wounds": 3})]).when(attack(), dice=[20, 1, 5])
    fight.then(
        RULING,
        acts("Bram"),
        Saw(Attacked, "Bram", "Ogre", verdict="critical"),
        loses("Ogre", 8, "vitality"),
        Saw(ArmorChecked, "Ogre"),
        loses("Ogre", 8, "wounds"),
        Saw(Died, "Ogre"),
        Saw(SidesDown, ("foes",)),
        new_round("Bram"),
    )
    assert fight.fight.sides_down == ("foes",)


@pytest.mark.parametrize(("face", "wounds"), [(14, 5), (15, 6)])
def test_a_healing_check_of_15_stops_the_bleeding(fight, face, wounds):
    """AN-11"""
    with_cora_down(fight, 6).take("stanch/{Bram}", "Bram", dice=[face])
    fight.then(
        acts("Bram"),
        Saw(Tended, "Bram", "Cora", face, passed=face == 15),
        becomes("Cora", "Stabilized") if face == 15 else (),
        turn_of("Ogre"),
    )
    assert health(fight.when(wait("Ogre")), "Cora") == (0, wounds)


def test_fresh_wounds_start_the_bleeding_again(fight):
    """AN-11"""
    cora = fighter("Cora", gauges={"vitality": 0, "wounds": 6}, conditions=["Stabilized"])
    fight.given([fighter(), cora], [ogre(weapons=["unarmed"])]).when(wait("Bram"))
    fight.when(attack("Ogre", "Cora"), dice=[8])
    assert health(fight, "Cora") == (0, 6 - 4 - 1)


def test_only_the_bleeding_can_be_stanched(fight):
    with_cora_down(fight, 7).refuses(Stanch(combatant="Bram", target="Cora"), "not bleeding")


def test_a_bleeding_can_be_stopped_after_the_fight(fight):
    with_cora_down(fight, 6).when(End()).take("stanch/{Bram}", "Bram", dice=[15])
    assert rows(fight, "Cora")["State"] == "Stable"


def test_a_foes_bleeding_is_as_secret_as_its_health(fight):
    fight.given([fighter()], [ogre(gauges={"vitality": 0, "wounds": 3})])
    assert "Ogre is bleeding out." in [notice.text for notice in fight.view().notices]
    assert fight.view("Bram").notices == ()


def test_a_second_wind_takes_the_turn_heals_a_quarter_and_comes_once(fight):
    """AN-7"""
    fight.given([fighter(gauges={"vitality": 2, "wounds": 9})], [ogre()])
    fight.take("second_wind/{Bram}", "Bram")
    assert (*health(fight, "Bram"), fight.gauge("Bram", "stamina")) == (7, 9, 13)
    assert due(fight) == ["Ogre"]
    fight.when(wait("Ogre")).refuses(TakeSecondWind(combatant="Bram"), "has had a second wind")
    assert "second_wind" not in keys(fight, "Bram")


def test_stamina_heals_outside_a_fight_and_wakes_the_unconscious(fight):
    """AN-7"""
    with_cora_down(fight, 6).take("stanch/{Bram}", dice=[15])
    fight.refuses(Recover("Cora"), "until the fight is over", "Cora")
    fight.when(End()).take("recover/{Cora}", "Cora").take("recover/{Cora}", "Cora")
    assert (*health(fight, "Cora"), fight.gauge("Cora", "stamina")) == (10, 6, 12)
    assert not fight["Cora"].down
    assert fight.conditions("Cora") == []


@pytest.mark.parametrize(
    ("gauges", "why"),
    [({}, "full Vitality"), ({"vitality": 1, "stamina": 0}, "no Stamina"), ({"wounds": 0}, "dead")],
)
def test_stamina_is_not_spent_on_healing_that_cannot_happen(fight, gauges, why):
    fight.given([fighter(gauges=gauges)], begin=False).refuses(Recover("Bram"), why, "Bram")


def test_the_gm_can_change_the_house_values_of_healing_and_bleeding(fight):
    house = {"heal_percent": 50, "bleed_wounds": 2, "healing_dc": 10}
    assert health(end_round(with_cora_down(fight, 6, options={"house": house})), "Cora") == (0, 4)
    fight.take("stanch/{Bram}", "Bram", dice=[10]).then(
        acts("Bram"), Saw(Tended, passed=True), becomes("Cora", "Stabilized"), turn_of("Ogre")
    )
    assert health(fight.when(End()).when(Recover("Cora")), "Cora") == (9, 4)


def test_the_unconscious_can_be_attacked_but_no_bot_does_it(fight):
    """AN-10"""
    assert "finish" not in keys(with_cora_down(fight, 0).when(wait("Bram")), "GM")
    assert with_cora_down(fight, 14).when(wait("Bram")).offer("finish/{Ogre}").weight == 0
    assert health(fight.take("finish/{Ogre}", dice=[8]), "Cora") == (0, 14 - 8 - 1)
    assert "Cora loses 1 Wound." in fight.story()
