import pytest
from msgspec.structs import replace

from fightlog.conformance import CHECKS, sample_opening
from fightlog.rehearsal import simulate
from fightlog.rulesets.notdnd import RULESET
from fightlog.rulesets.notdnd.options import Options
from fightlog_schemas.board import Door, Grid, Zone, Zones
from fightlog_schemas.log import DiceDrawn
from tests.rulesets.bot_fights import winners

BELL = sample_opening(RULESET, "bell")
WALLED = Grid(10, 6, walls=((5, 0, 5, 2), (5, 3, 5, 6)), doors=(Door((5, 2, 5, 3), open=True),))
VARIANTS = {
    "house values": replace(BELL, options=Options(defence_base=9, short_rest_percent=0)),
    "walls": replace(BELL, board=WALLED),
    "zones": replace(BELL, board=Zones((Zone("Stair", ("Loft",)), Zone("Loft")))),
}


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_conforms_under_other_options_and_on_maps(variant, check):
    check(RULESET, VARIANTS[variant], 3)


@pytest.mark.slow
def test_two_hundred_bot_fights_all_end_and_either_side_can_win():
    assert 100 < winners(RULESET, BELL, 200)["party"] < 190


def test_no_die_in_a_whole_fight_is_a_foes():
    """ND-10"""
    rehearsal = simulate(RULESET, BELL, seed=1)
    pages = rehearsal.history.replay(1, rehearsal.history.head.seq)
    drawn = [e for page in pages for e in page.commit.events if isinstance(e, DiceDrawn)]
    rollers = {draw.roller for event in drawn for draw in event.draws}
    assert {rehearsal.fight.combatants[roller].side for roller in rollers} == {"party"}
