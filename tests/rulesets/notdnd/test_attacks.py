import pytest

from fightlog.rulesets.notdnd.commands import Exploit, Strike, Use, Withdraw
from fightlog.rulesets.notdnd.events import Overcome, Rolled
from fightlog_schemas.scene_commands import SetGauge
from fightlog_schemas.scene_events import GaugeChanged, GaugeSet, SidesDown
from tests.rulesets.notdnd.builders import (
    fighter,
    latest,
    make_the_call,
    notices,
    ogre,
    roll,
    scene,
)
from tests.table import Saw

BRIBE = {"name": "Offer it a goat", "ability": "charisma", "dc": 17, "failure": "it wants two"}
SMITE = {"name": "Smite", "uses": 1, "damage": "2d6"}


def attacked(**foe):
    return make_the_call(scene(foes=[ogre(**foe)]).take("attack/{Bram}/Longsword", "Bram"))


def test_an_attack_comes_to_the_gm_as_a_call_at_the_foes_ac():
    """ND-9, ALL-7"""
    fight = attacked()
    assert notices(fight) == [
        "Bram must roll Strength, DC 11, to attack Ogre with Longsword. "
        "On a failure: left open to Ogre's Club (2d8+4 damage)."
    ]
    roll(fight, 8, 5).then(Saw(Rolled, succeeded=True), Saw(GaugeChanged, "Ogre", amount=8))


def test_a_miss_lets_the_foe_do_its_harm_without_a_roll_of_its_own():
    """ND-10"""
    roll(attacked(), 7, 1, 2).then(Saw(Rolled, total=10), Saw(GaugeChanged, "Bram", amount=7))


def test_a_call_makes_the_dc_public_and_nothing_else():
    fight = scene(foes=[ogre(name="Oni", alias="Old woman", ac=17, openings=[BRIBE])])
    fight.take("attack/{Bram}/Longsword", "Bram")
    seen = repr((fight.view("Bram").offers, fight.card("Oni", "Bram"), fight.story("Bram")))
    for secret in ("DC 17", "'17'", "Club", "2d8", "wants two"):
        assert secret in repr(fight.view())
        assert secret not in seen
    make_the_call(fight)
    assert "DC 17, to attack Old woman" in notices(fight)[0]
    assert "Oni" not in repr((fight.view("Bram"), fight.lines("Bram")))


def test_the_last_target_is_the_next_default():
    fight = scene(foes=[ogre(), ogre("Troll")]).when(Strike("Bram", "Longsword", "Troll"), "Bram")
    roll(make_the_call(fight), 20, 1).take("attack/{Bram}/Longsword", "Bram")
    assert fight.story()[0] == "Bram means to attack Troll with Longsword."


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (Strike("Bram", "Axe", "Ogre"), "no attack called Axe"),
        (Strike("Bram", "Longsword", "Bram"), "someone else"),
        (Strike("Bram", "Longsword", "Lurker"), "no such combatant"),
        (Strike("Bram", "Longsword", "Corpse"), "is down"),
        (Exploit("Bram", "Tickle it", "Ogre"), "no opening called"),
        (Use("Bram", "Smite"), "needs a target"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(command, saying):
    foes = [ogre(), ogre("Lurker", presence="hidden"), ogre("Corpse", gauges={"hp": 0})]
    scene(fighter(powers=[SMITE]), foes=foes).refuses(command, saying, "Bram")


def test_attacks_wait_for_the_fight_to_begin():
    scene(begin=False).refuses(Strike("Bram", "Longsword", "Ogre"), "has not begun", "Bram")


def test_an_opening_can_overcome_a_foe_without_giving_away_its_hp():
    fight = make_the_call(scene(foes=[ogre(openings=[BRIBE])]).take("exploit/{Bram}", "Bram"))
    roll(fight, 17).then(
        Saw(Rolled, succeeded=True),
        Saw(Overcome, "Ogre"),
        Saw(GaugeSet, "Ogre", "hp"),
        Saw(SidesDown, ("foes",)),
    )
    assert fight.story("Bram") == [
        "Bram manages to offer it a goat (Ogre): 17 against DC 17.",
        "That is too much for Ogre.",
        "Ogre falls.",
    ]


def test_an_opening_with_harm_wears_a_foe_down():
    fight = scene(foes=[ogre(openings=[BRIBE | {"harm": "1d6"}])]).take("exploit/{Bram}", "Bram")
    assert roll(make_the_call(fight), 17, 4).gauge("Ogre") == 26


def test_a_class_ability_is_spent_by_the_roll_and_not_by_a_withdrawal():
    """ND-11"""
    fight, smite = scene(fighter(powers=[SMITE], hp=40)), Use("Bram", "Smite", "Ogre")
    make_the_call(fight.when(smite, "Bram")).when(Withdraw(latest(fight)), "Bram")
    assert fight.gauge("Bram", "smite") == 1
    roll(make_the_call(fight.when(smite, "Bram")), 1, 1, 1)
    fight.refuses(smite, "no use of Smite left", "Bram")


def test_healing_waits_for_nobody_and_raises_the_fallen():
    """ND-11"""
    healer = fighter("Isolde", powers=[{"name": "Cure", "heals": "1d8+1"}])
    fight = scene(healer, fighter()).when(SetGauge("Bram", "hp", 0))
    fight.take("use/{Isolde}/Cure", "Isolde", dice=[4])
    assert (fight.gauge("Bram"), fight["Bram"].down, fight.gauge("Isolde", "cure")) == (5, False, 0)


@pytest.mark.parametrize(("succeeds", "left"), [(True, 1), (False, 2)])
def test_any_other_class_ability_is_spent_if_the_gm_allows_it(succeeds, left):
    fight = scene(fighter(powers=[{"name": "War Cry", "uses": 2}]))
    fight.take("use/{Bram}/War Cry", "Bram").take("settle/1", succeeds=succeeds)
    assert fight.gauge("Bram", "war_cry") == left
