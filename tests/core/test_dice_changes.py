"""Whenever the same roll could show another face, everyone is told."""

import pytest
from msgspec.structs import replace

from fightlog.core.processor import CommandProcessor, Submission
from fightlog.scene.lines.build import describe_commit, lines_for
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.enquiries import ListRewinds
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import FreshDice, KeyRevealed, Redo, Rewind, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import End, RollFreely
from tests.history.asking import enquire
from tests.scene.brawls import brawl, land_punch
from tests.toy import TOY


def announcements(lines):
    return sum(line.text.startswith("Fresh dice") and not line.undoable for line in lines)


def loop_on(history, secret, limits=LIMITS):
    return CommandProcessor(history, secret, lambda: (0, "0" * 32), limits)


def propose(processor, command):
    return list(processor.propose(Submission(GM, None, 0, command)))


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([End()], 1),
        ([End(), Undo()], 1),
        ([End(), Undo(fresh_dice=True)], 1),
        ([End(), Undo(), End()], 1),
        ([End(), Rewind(2)], 1),
        ([FreshDice()], 1),
        ([FreshDice(), Undo()], 1),
        ([Undo()], 0),
        ([End(), Undo(), Redo()], 0),
        ([End(), Undo(), RollFreely("d6"), Undo()], 0),
    ],
    ids=repr,
)
def test_a_change_of_dice_is_told_once_and_nothing_else_is(commands, expected):
    table = land_punch(brawl())
    for command in commands:
        table.when(command)
    assert announcements(table.lines("spectator")) == expected


def test_the_list_of_rewinds_says_that_undoing_the_end_brought_fresh_dice():
    table = brawl().when(End()).when(Undo())
    assert enquire(table, ListRewinds()).retractions[0].fresh_dice


@pytest.mark.parametrize("command", [RollFreely("d6"), End()], ids=repr)
def test_a_restored_log_tells_of_its_fresh_dice_once(command):
    (applied,) = propose(loop_on(brawl().rehearsal.history, b"another server's"), command)
    assert announcements(lines_for(SPECTATOR, describe_commit(TOY, applied))) == 1


def test_a_fork_tells_of_its_fresh_dice():
    history = brawl().rehearsal.history
    applied = loop_on(history.up_to(2), b"the fork's").fork_from(loop_on(history, b"first"), "e1")
    assert announcements(lines_for(SPECTATOR, describe_commit(TOY, applied))) == 1


def test_a_full_log_can_still_reveal_the_key_of_its_rolls_once():
    history = brawl().rehearsal.history
    processor = loop_on(history, b"secret")
    history.add(*propose(processor, RollFreely("d6")))
    full = replace(processor, limits=replace(LIMITS, events=history.head.events))

    (applied,) = propose(full, FreshDice())

    assert isinstance(applied.commit.events[0], KeyRevealed)
    history.add(applied)
    with pytest.raises(Refusal, match="log is full"):
        propose(full, FreshDice())
