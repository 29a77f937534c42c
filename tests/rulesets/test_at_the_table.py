"""What the pages rely on, over a whole sample fight of each ruleset."""

from collections import defaultdict
from functools import cache

import pytest

from fightlog.conformance import sample_opening
from fightlog.files.rulesets import installed
from fightlog.rehearsal import simulate
from fightlog_schemas.base import SPECTATOR
from fightlog_schemas.scene_events import GaugeChanged

each_ruleset = pytest.mark.parametrize("name", installed())


@cache
def played(name):
    ruleset = installed()[name]
    return simulate(ruleset, sample_opening(ruleset, next(iter(ruleset.samples))), seed=3)


def views(name, actor):
    rehearsal = played(name)
    return (rehearsal.view(actor, seq) for seq in range(1, rehearsal.history.head.seq + 1))


@cache
def a_players_offers(name):
    return [offer for view in views(name, played(name).seats()[1]) for offer in view.offers]


@each_ruleset
def test_an_action_keeps_its_key_so_that_its_last_choices_are_kept(name):
    keys = defaultdict(set)
    for offer in a_players_offers(name):
        if offer.weight and offer.group == "action":
            keys[repr(offer.command)].add(offer.key)

    assert keys
    assert [own for own in keys.values() if len(own) > 1] == []


@pytest.mark.parametrize(
    ("name", "policies"),
    [
        ("afternext", {"Stamina and dice"}),
        ("candlebre", {"Standing order", "Reactions", "Roll my own dice"}),
        ("fudge6e", {"Reactions"}),
    ],
)
def test_standing_policies_are_marked(name, policies):
    assert {offer.label for offer in a_players_offers(name) if offer.policy} == policies


@pytest.mark.parametrize(
    ("name", "words"),
    [("afternext", "Stamina?"), ("fudge6e", "Major:"), ("notdnd", "On a failure")],
)
def test_spectators_see_what_is_at_stake_while_a_roll_is_open(name, words):
    def shows_stakes(view):
        return any(notice.stakes and words in notice.text for notice in view.notices)

    assert any(map(shows_stakes, views(name, SPECTATOR)))
    assert not shows_stakes(played(name).view(SPECTATOR))


@each_ruleset
def test_both_sides_are_named_as_the_source_of_the_harm_that_they_do(name):
    history, sides = played(name).history, set()
    for page in history.replay(1, history.head.seq):
        for step in page.steps:
            if isinstance(loss := step.event, GaugeChanged) and loss.lost:
                everyone = step.after.combatants
                is_harm = everyone[loss.combatant].gauges[loss.gauge].vital
                if is_harm and loss.amount.terms[0].label != "bleeding":
                    sides.add(everyone[loss.source].side)

    assert sides == {"party", "foes"}
