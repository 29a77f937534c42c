from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from fightlog.conformance import CHECKS, sample_opening
from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rehearsal.bot_fight import BotFight
from fightlog.rehearsal.runs import run_key
from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre.options import Options
from fightlog.scene.decider import opening_type
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.limits import LIMITS
from tests.files.importing import read_sample
from tests.rulesets.bot_fights import winners
from tests.rulesets.candlebre.builders import hero, ogre, room

TABLE = {"dice": "1d4", "rows": [{"up_to": 4, "text": "Ouch.", "damage": "1d4", "delay_ticks": 2}]}
OTHER_VALUES = {
    "ties_succeed": False,
    "redeclare_guard": False,
    "fumble_stacks": False,
    "critical_needs": "total",
    "critical_modifier_twice": False,
    "fumble_table": TABLE,
    "critical_table": TABLE,
    "standing_up_ticks": 1,
    "death_save_ticks": 1,
}


def losers(opening, seeds):
    return Counter(simulate(RULESET, opening, seed).fight.sides_down for seed in seeds)


@pytest.mark.slow
@pytest.mark.parametrize("sample", RULESET.samples)
def test_a_hundred_bot_fights_all_end_and_either_side_can_win(sample):
    won = winners(RULESET, sample_opening(RULESET, sample), 100)
    assert won["foes"] >= 5
    assert won["party"] >= 50


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms_with_every_option_turned_and_no_map(check):
    opening = sample_opening(RULESET, "chapel")
    recruits = tuple(replace(recruit, place=None) for recruit in opening.recruits)
    options = msgspec.convert(OTHER_VALUES, Options)
    check(RULESET, replace(opening, options=options, board=None, recruits=recruits), 1)


@pytest.mark.parametrize("seed", range(4))
def test_the_lair_plays_to_its_end_with_no_question_for_the_gm(seed):
    start = Rehearsal(RULESET, sample_opening(RULESET, "lair")).fight
    bots = BotFight(RULESET, start, 1, run_key(seed, 0), LIMITS)
    while not bots.fight.sides_down:
        assert len(bots.steps) < 5000
        bots.send(*bots.next_move())
        assert all(
            bots.fight.combatants[one.combatant].player for one in bots.fight.prompts.values()
        )


def test_bots_finish_on_the_walled_map_with_every_option_turned():
    opening = replace(
        sample_opening(RULESET, "chapel"), options=msgspec.convert(OTHER_VALUES, Options)
    )
    assert losers(opening, [1]).total() == 1


def test_the_sample_party_can_meet_the_oni_and_four_hobgoblins(samples):
    creatures = {
        one.name: one for one in read_sample(samples / "5e-database-monsters.json").creatures
    }
    opening = sample_opening(RULESET, "toll")
    foes = [
        Recruit(
            one.name,
            "foes",
            RULESET.adopt(one, Options()),
            size=one.size,
            definitions=one.definitions,
        )
        for one in (creatures["Oni"], *[creatures["Hobgoblin"]] * 4)
    ]
    assert losers(replace(opening, recruits=(*opening.recruits[:4], *foes)), [1]).total() == 1


@pytest.mark.parametrize("foe", [{}, {"size": 2}, {"presence": "hidden", "speed_ft": 0}])
def test_bots_find_a_foe_that_a_door_shuts_in(fight, foe):
    fight.given(
        [hero()], [ogre(at=[12, 5], hp=10, **foe)], grid=room() | {"width": 15}, begin=False
    )
    opening = msgspec.json.decode(fight.pages[0].commit.command)
    assert losers(msgspec.convert(opening, opening_type(RULESET)), range(3)).total() == 3
