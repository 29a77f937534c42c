"""Every option that a comparison offers is applied."""

import pytest
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rehearsal.runs import play_run
from fightlog.rehearsal.variations import comparable_options, compared
from fightlog_schemas.forecasts import Variation
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.rulesets.afternext import builders
from tests.rulesets.candlebre.builders import hero, ogre
from tests.table import Table

MOST_RUNS = 30
SPECIAL_FIGHTS = {
    "stamina_can_crit": (
        [builders.fighter(scores={"strength": 20}, policy={"spend": "auto", "up_to": 19})],
        [builders.ogre()],
    ),
    "critical_needs": ([hero(ac=20)], [ogre(ac=20, hp=40)]),
    "spell_imod": ([hero(spells=["spirit guardians"])], [ogre()]),
    "death_save_ticks": ([hero(hp=9), hero("Cade", hp=9), hero("Ada", hp=90)], [ogre()]),
}
"""For the options that seldom come into play in a sample."""


def first_sample(ruleset):
    return sample_opening(ruleset, next(iter(ruleset.samples)))


DIALS = [
    pytest.param(ruleset, dial, id=f"{ruleset.id}/{dial.option}")
    for ruleset in installed().values()
    for dial in comparable_options(ruleset, first_sample(ruleset).options)
]


@pytest.mark.parametrize(("ruleset", "dial"), DIALS)
def test_each_option_on_offer_changes_some_run(ruleset, dial):
    if sides := SPECIAL_FIGHTS.get(dial.option):
        head = Table(ruleset).given(*sides).rehearsal.history.head
    else:
        head = Rehearsal(ruleset, first_sample(ruleset)).history.head
    other = next(v for v in dial.values if v != dial.value) if dial.values else dial.value + 6
    one, varied = compared(ruleset, head.state, head.seq, Variation(dial.option, other))
    assert any(
        play_run(ruleset, one, 0, number, LIMITS) != play_run(ruleset, varied, 0, number, LIMITS)
        for number in range(MOST_RUNS)
    )


def test_an_option_that_is_already_in_the_sheets_is_refused():
    ruleset = installed()["candlebre"]
    fight = Rehearsal(ruleset, first_sample(ruleset)).fight
    with pytest.raises(Refusal, match="no option `default_imod`"):
        compared(ruleset, fight, 1, Variation("default_imod", 2))


def test_an_option_is_offered_once_another_brings_it_into_play():
    ruleset = installed()["fudge6e"]
    separate = replace(first_sample(ruleset).options, reactions="separate")
    assert "reaction_ticks" in [dial.option for dial in comparable_options(ruleset, separate)]


@pytest.mark.parametrize("simultaneous", [False, True])
def test_the_kind_of_round_can_change_in_the_middle_of_one(simultaneous):
    ruleset = installed()["afternext"]
    opening = first_sample(ruleset)
    opening = replace(opening, options=replace(opening.options, simultaneous=simultaneous))
    history, other = (
        simulate(ruleset, opening, 1).history,
        Variation("simultaneous", not simultaneous),
    )
    for seq in range(2, 40, 3):
        _, varied = compared(ruleset, history.at(seq).state, seq, other)
        run = play_run(ruleset, varied, 0, 0, LIMITS)
        assert (seq, run.stalled) == (seq, "")
