"""Each command is decided again, and what people did by hand is listed."""

import pytest
from msgspec.structs import replace

from fightlog.conformance.random_play import moves, play
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.verify import Note, verify
from fightlog_schemas.base import GM
from fightlog_schemas.log import FreshDice, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Correct, RollFreely, SetGauge
from tests.scene.brawls import brawl, land_punch
from tests.toy import TOY
from tests.verify.forging import edited, event_of, rechained


@pytest.mark.parametrize("game", installed())
def test_random_play_with_undo_upon_undo_proves_whole(game):
    ruleset = installed()[game]
    rehearsal = Rehearsal(ruleset, read_encounter(game, installed()), seed=2)
    for move in moves(rehearsal, seed=2):
        play(rehearsal, move)
    rehearsal.send(GM, FreshDice())
    report = verify(ruleset, rehearsal.history.stored)
    assert (report.warnings, report.rolls_unchecked) == ([], 0)
    assert report.rolls_checked
    assert report.rewinds


def test_a_result_that_was_altered_with_its_dice_left_alone_is_warned_of():
    table = land_punch(brawl())

    def soften(commit):
        event_of(commit, "gauge_changed")["value"] += 1

    report = verify(TOY, rechained(edited(table.rehearsal.history.stored, table.seq, soften)))
    assert [note.seq for note in report.warnings] == [table.seq]
    assert "another value" in report.warnings[0].text


def test_a_rule_that_has_changed_since_is_a_warning_and_no_failure():
    def forbid(draft, actor, command):
        raise Refusal("illegal", "No brawling.")

    stored = land_punch(brawl()).rehearsal.history.stored
    report = verify(replace(TOY, decide=forbid), stored)
    assert report.commits == len(stored)
    assert Note(3, "Today's rules would not allow this. No brawling.") in report.warnings


def test_a_step_that_was_left_out_is_warned_of():
    table = land_punch(brawl())
    blow = table.seq
    stored = table.when(RollFreely("1")).rehearsal.history.stored
    report = verify(TOY, rechained([*stored[: blow - 1], *stored[blow:]]))
    assert report.warnings == [
        Note(blow, "Today's rules would take another step before this command.")
    ]


def test_entered_dice_rulings_and_rewinds_are_listed():
    table = brawl().when(RollFreely("d20"), "Bram", dice=[20]).when(SetGauge("Ogre", "hp", 3))
    report = verify(TOY, table.when(Undo(reason="Wrong ogre")).rehearsal.history.stored)
    assert report.entered == [Note(3, "Bram's free d20 entered as 20")]
    assert [(note.seq, "Ogre" in note.text) for note in report.rulings] == [(4, True)]
    assert report.rewinds == [Note(5, "GM: undo to #3. Wrong ogre")]


def test_a_ruling_is_listed_with_all_that_it_did():
    table = brawl().when(
        Correct(2, "Cover", (SetGauge("Ogre", "hp", 3), SetGauge("Bram", "hp", 1)))
    )
    (note,) = verify(TOY, table.rehearsal.history.stored).rulings
    assert all(word in note.text for word in ("Cover", "Ogre", "Bram"))
