from operator import attrgetter

import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import CallFor, Declare, GiveOrder, Provoke, Step
from fightlog.rulesets.candlebre.offers.odds import Question
from fightlog_schemas.scene_commands import AddCondition, GrantBonus
from tests.odds.counting import d, played, possible, reply, told, weigh
from tests.rulesets.candlebre.builders import BOW, FIELD, Arena, caster, hero, ogre

BLADE = Declare("Bram", "Blade", "Ogre")
OUTCOME = attrgetter("outcome")


def passed(event):
    return "success" if event.passed else "failure"


@pytest.mark.parametrize(
    ("sheet", "conditions", "dice"),
    [
        ({}, {}, [d(20)]),
        ({"primary_die": 30}, {}, [d(30)]),
        ({"primary_die": 12}, {"Bram": "Poisoned"}, [d(12), d(12)]),
        ({}, {"Bram": "Blessed"}, [d(20), d(4)]),
        ({}, {"Ogre": "Paralyzed"}, [d(20), d(20)]),
    ],
)
def test_an_attack(sheet, conditions, dice):
    fight = Arena().still([hero(**sheet)])
    for name, condition in conditions.items():
        fight.when(AddCondition(name, condition))
    fight.when(GrantBonus("Bram", "attack", "High ground", 1))
    (gms, _), (players, _) = weigh(fight, BLADE), weigh(fight, BLADE, "Bram")
    counted = played(fight.plan("Bram"), Step(), dice, d20.Attacked, OUTCOME)
    assert told(gms) == told(players, "AC 15") == counted


def test_the_command_lines_question():
    fight = Arena().still([hero(primary_die=24, critical_band=1)])
    fight.when(AddCondition("Ogre", "Prone")).plan("Bram")
    counted = played(
        fight, Step(), [d(24), d(24)], d20.Attacked, lambda e: e.outcome.replace("fumble", "miss")
    )
    assert possible(Question(die=24, bonus=5, ac=15, band=1, advantage=True).chances()) == counted


@pytest.mark.parametrize(("way", "dice"), [("advantage", [d(20), d(20)]), ("step", [d(24)])])
def test_help_as_advantage_or_as_a_die_step(way, dice):
    fight = Arena().still().when(AddCondition("Bram", "Helped"))
    beforehand = [told(odds) for odds in weigh(fight, BLADE)]
    answer = reply(fight.plan("Bram").step(), way)
    (odds,) = weigh(fight, answer, "Bram")
    counted = played(fight, answer, dice, d20.Attacked, OUTCOME, "Bram")
    assert told(odds, "AC 15") == counted
    assert counted in beforehand


@pytest.mark.parametrize("imod", [-1, 2, 9])
def test_when_an_action_falls_due(imod):
    fight = Arena().still().until(2)
    command = Declare("Bram", "Blade", "Ogre", imod=imod)
    counted = played(fight, command, [d(6)], ev.Declared, lambda event: str(event.due_at))
    assert told(weigh(fight, command)[-1]) == counted


def test_a_shot_is_weighed_from_where_it_will_be_taken():
    party, foes = [hero(weapons=[BOW], places=[[0, 0]])], [ogre(places=[[10, 0]])]
    fight = Arena().still(party, foes, grid=FIELD)
    walking, standing = (Declare("Bram", "Bow", "Ogre", to=to) for to in (None, (0, 0)))
    assert "1d20+5" in weigh(fight, walking)[0].title
    odds, _ = weigh(fight, standing)
    fight.when(standing, dice=[1])
    assert told(odds) == played(fight, Step(), [d(20), d(20)], d20.Attacked, OUTCOME)


def test_a_spell_that_is_saved_against():
    spell = {"name": "Glare", "imod": 2, "save": "wisdom", "damage": "4"}
    fight = Arena().still([caster(spell)], [ogre(scores={"wisdom": 16})])
    command = Declare("Isolde", "Glare", "Ogre")
    (gms, _), (players, _) = weigh(fight, command), weigh(fight, command, "Isolde")
    fight.when(command, dice=[1])
    counted = played(
        fight, Step(), [d(20)], d20.Tested, lambda e: "saves" if e.passed else "fails to save"
    )
    assert told(gms) == told(players, "+3") == counted


def test_a_shove():
    fight, command = Arena().still(), Declare("Bram", deed="shove", target="Ogre", imod=2)
    odds, _ = weigh(fight, command)
    fight.when(command, dice=[1])
    counted = played(
        fight, Step(), [d(20), d(20)], d20.Shoved, lambda e: "success" if e.landed else "failure"
    )
    assert told(odds) == counted


@pytest.mark.parametrize("test", ["athletics", "strength save"])
def test_a_called_roll(test):
    fight, command = Arena().still(), CallFor(test, 14, combatant="Bram")
    assert told(*weigh(fight, command)) == played(fight, command, [d(20)], d20.Tested, passed)


def test_a_reaction_and_its_blow():
    fight = Arena().still([hero(secondary_die=16, reactions={"enters": "ask"})])
    command = Provoke("Bram", "Ogre")
    assert told(*weigh(fight, command)) == played(
        fight, command, [d(16)], ev.ReactionRolled, passed
    )
    answer = reply(fight.when(command, dice=[16]), "use-0")
    assert told(*weigh(fight, answer)) == played(fight, answer, [d(16)], d20.Attacked, OUTCOME)


def test_an_order_to_a_group_has_the_odds_of_each_different_blow():
    fight = Arena().still(foes=[ogre(), ogre("Imp", scores={"strength": 8})])
    assert [odds.title for odds in weigh(fight, GiveOrder(("Ogre", "Imp"), "attack"))] == [
        "Blade at Bram, 1d20+5 against AC 15",
        "Blade at Bram, 1d20+1 against AC 15",
    ]
