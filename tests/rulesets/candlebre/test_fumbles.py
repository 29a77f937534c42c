import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from tests.rulesets.candlebre.builders import BLADE, acts, fighter, hero, ogre
from tests.table import TICK, Saw, becomes, loses


def test_the_other_attacks_are_made_before_a_fumble_takes_effect(fight):
    """CB-21"""
    fight.still([hero(attacks=3)]).attack(1, 15, 4, 20, 4).then(
        TICK,
        acts("Bram"),
        Saw(d20.Attacked, outcome="fumble"),
        Saw(d20.Attacked, outcome="hit"),
        loses("Ogre", 7),
        Saw(d20.Attacked, outcome="critical"),
        Saw(ev.BoonTaken, "Bram", "explode"),
        loses("Ogre", 18),
        Saw(ev.Fumbled, "Bram"),
        Saw(ev.SetBack, "Bram"),
        becomes("Bram", "Off-Balance"),
    )


def test_a_later_natural_one_only_misses_whatever_the_bonus(fight):
    """CB-21"""
    fight.still([hero(attacks=2)], [ogre(ac=2)]).attack(15, 4, 1).then_nothing(ev.Fumbled)
    fight.then(
        TICK,
        acts("Bram"),
        Saw(d20.Attacked, outcome="hit"),
        loses("Ogre", 7),
        Saw(d20.Attacked, outcome="miss"),
    )


@pytest.mark.parametrize(("stacks", "delay"), [(True, 13), (False, 11)])
def test_a_fumble_slows_the_next_plan_and_any_change_to_it(fight, stacks, delay):
    """CB-22, CB-4"""
    fight.still(
        [hero(weapons=[BLADE, "longsword"])],
        [ogre(), ogre("Rat")],
        options={"fumble_stacks": stacks},
    )
    fumbled = fight.attack(1).seq
    fight.plan("Bram", "Longsword", d6=3).then(Saw(ev.Declared, delay=delay))
    assert fumbled in [term.seq for term in fight.events(ev.Declared)[0].delay.terms]
    fight.plan("Bram", "Longsword", "Rat", d6=3).then(Saw(ev.Declared, delay=delay))
    fight.until(delay).step([2]).plan("Bram", "Longsword", d6=3).then(Saw(ev.Declared, delay=5))


def test_a_fumbler_stays_off_balance_until_acting_again(fight):
    """CB-22, CB-29"""
    assert fight.still().attack(1).until(9).conditions("Bram") == ["Off-Balance"]
    assert fight.attack(2).conditions("Bram") == []


TABLE = {
    "dice": "1d6",
    "rows": [
        {"up_to": 3, "text": "A stumble.", "delay_ticks": 1},
        {
            "up_to": 5,
            "text": "Down in the mud.",
            "damage": "1d4",
            "effects": [{"condition": "prone"}],
        },
    ],
}


def test_the_gms_fumble_table_takes_the_place_of_the_quick_rule(fight):
    """CB-23"""
    fight.still(options={"fumble_table": TABLE}).attack(1, 3).then(
        TICK,
        acts("Bram"),
        Saw(d20.Attacked, "Bram", "Ogre", "fumble"),
        Saw(ev.Fumbled, "Bram"),
        Saw(ev.TableRolled, text="A stumble."),
        Saw(ev.SetBack, "Bram"),
    )
    assert fight.conditions("Bram") == []
    fight.plan("Bram").then(Saw(ev.Declared, delay=2))
    fight.step().step([1, 6, 2])
    assert (fight.gauge("Bram"), fight.conditions("Bram")) == (38, ["Prone"])


def test_the_gms_critical_table_takes_the_place_of_the_maximum_and_the_boon(fight):
    """CB-23"""
    fight.still([fighter(gauges={"spirit_tokens": 0})], options={"critical_table": TABLE}).attack(
        20, 5, 4, 2
    )
    assert (fight.gauge("Ogre"), fight.conditions("Ogre")) == (100 - 8 - 2, ["Prone"])


def one_row(**row):
    return {"critical_table": {"dice": "1d2", "rows": [{"up_to": 2, "text": "Ouch.", **row}]}}


def test_the_delays_of_two_rows_add_up(fight):
    """CB-23"""
    fight.still([hero(attacks=2)], options=one_row(delay_ticks=3)).attack(20, 1, 1, 20, 1, 1)
    fight.plan("Ogre", target="Bram", d6=1).then(Saw(ev.Declared, delay=7))


def test_the_blow_that_unbalances_does_not_also_topple(fight):
    """CB-23, CB-30"""
    fight.still(options=one_row(effects=[{"condition": "Off-Balance"}])).attack(20, 1, 1)
    assert fight.conditions("Ogre") == ["Off-Balance"]


def test_a_fumble_leaves_the_attacker_off_balance_and_slow(fight):
    """CB-22"""
    fight.still([hero()], [ogre()]).attack(1)
    fight.then(
        TICK,
        acts("Bram"),
        Saw(d20.Attacked, "Bram", "Ogre", "fumble"),
        Saw(ev.Fumbled, "Bram"),
        Saw(ev.SetBack, "Bram"),
        becomes("Bram", "Off-Balance"),
    )
