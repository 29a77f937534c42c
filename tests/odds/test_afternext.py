from itertools import product
from operator import attrgetter

import pytest

from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.commands import CallCheck, CallSave, UsePower
from fightlog.rulesets.afternext.offers.odds import Question
from fightlog_schemas.log import Rewind
from tests.odds.counting import d, played, possible, reply, shares, told, weigh
from tests.rulesets.afternext.builders import ASK, attack, fighter, ogre, wait
from tests.table import Table, seat

VERDICT = attrgetter("verdict")


def battle(bram=None, foe=None, **options):
    return Table(RULESET).given([bram or fighter()], [foe or ogre()], options=options)


def verdicts_with_stamina(fight, dice):
    """Bram is asked, and spends whenever keeping the roll would miss."""
    start = fight.seq
    for first, *more in product(*dice):
        pages = fight.rehearsal.send(seat("Bram"), fight._with_ids(attack()), [first])
        for answer, faces in (("keep", ()), ("spend", more)):
            if fight.fight.prompts:
                pages = fight.rehearsal.propose(seat("Bram"), reply(fight, answer, "Bram"), faces)
            events = (step.event for page in pages for step in page.steps)
            verdict = next(e.verdict for e in events if isinstance(e, ev.Attacked))
            if verdict != "miss":
                break
        yield verdict
        fight.when(Rewind(start))


@pytest.mark.parametrize("options", [{}, {"ties_succeed": False}])
def test_an_attack(options):
    fight = battle(**options)
    counted = played(fight, attack(), [d(20)], ev.Attacked, VERDICT, "Bram")
    assert told(*weigh(fight, attack())) == counted
    assert told(*weigh(fight, attack(), "Bram"), "Defense 15") == counted
    if not options:
        assert possible(Question(bonus=4, defense=15).chances()) == counted


@pytest.mark.parametrize(
    ("spend", "shield", "dice"),
    [("replace", 2, 1), ("replace", 8, 1), ("plus_ten", 8, 1), ("reroll", 2, 2)],
)
def test_stamina_spent_on_any_miss(spend, shield, dice):
    fight = battle(fighter(policy=ASK), ogre(shield=shield), stamina_spend=spend)
    _, helped = weigh(fight, attack())
    counted = shares(verdicts_with_stamina(fight, [d(20)] * dice))
    assert told(helped) == counted
    if spend == "replace":
        assert possible(Question(bonus=4, defense=13 + shield, score=16).chances()) == counted


def test_stamina_spent_by_a_policy():
    fight = battle(fighter(policy={"spend": "auto", "up_to": 5}))
    assert told(*weigh(fight, attack())) == played(fight, attack(), [d(20)], ev.Attacked, VERDICT)


def test_keeping_a_roll_or_paying_for_another():
    fight = battle(fighter(policy=ASK), stamina_spend="reroll").when(attack(), "Bram", [6])
    keep, spend = (reply(fight, key, "Bram") for key in ("keep", "spend"))
    assert weigh(fight, keep, "Bram")[0].brief == "Hit at Defense 10 or less"
    assert told(*weigh(fight, keep)) == played(fight, keep, [], ev.Attacked, VERDICT)
    counted = played(fight, spend, [d(20)], ev.Attacked, VERDICT, "Bram")
    assert told(*weigh(fight, spend)) == told(*weigh(fight, spend, "Bram"), "Defense 15") == counted


def test_an_attack_on_a_rolled_defense():
    fight, blow = battle(active_defense=True).when(wait("Bram"), "Bram"), attack("Ogre", "Bram")

    def verdict(faces):
        pages = fight.rehearsal.propose(seat("GM"), fight._with_ids(blow), faces)
        events = (step.event for page in pages for step in page.steps)
        return next(event.verdict for event in events if isinstance(event, ev.Attacked))

    assert told(*weigh(fight, blow)) == shares(map(verdict, product(d(20), d(20))))


@pytest.mark.parametrize(
    ("saves", "words"),
    [("static", ("takes hold", "resisted")), ("rolled", ("fails to save", "saves"))],
)
def test_a_power_and_a_hazard(saves, words):
    glare = {"name": "Glare", "save": "will", "damage": 2}
    fight = battle(fighter(powers=[glare]), saves=saves)
    for command in (
        UsePower(combatant="Bram", power="Glare", targets=("Ogre",)),
        CallSave("will", 14),
    ):
        counted = played(fight, command, [d(20)], ev.SaveSettled, lambda e: words[e.saved])
        assert told(*weigh(fight, command)) == counted


@pytest.mark.parametrize("disclosure", ["open", "secret"])
def test_a_check(disclosure):
    fight, command = battle(), CallCheck("strength", 12, "Bram", disclosure)
    counted = played(
        fight, command, [d(20)], ev.Checked, lambda e: "success" if e.passed else "failure"
    )
    assert told(*weigh(fight, command)) == counted
