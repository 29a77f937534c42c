from collections import Counter
from hashlib import sha256

import pytest

from fightlog.core.epochs import keyed_face, salted_key
from fightlog.core.notation.tree import faces_of
from fightlog.core.processor import CommandProcessor, Submission
from fightlog_schemas.base import GM
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import DiceDrawn, FreshDice, KeyPledged, KeyRevealed, Rewind, Salt, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import End, Narrate, RollFreely
from fightlog_schemas.scene_events import RolledFreely
from tests.scene.brawls import brawl
from tests.toy import Beat, Punch


def rolled(table, notation="20d20", by="GM"):
    total = table.when(RollFreely(notation), by).events(RolledFreely)[0].total
    return [die.face for die in total.dice]


def salt(table, by, value):
    return table.when(Salt(table.view(by).dice.pledge, value * 32), by)


def test_undo_and_retry_throws_the_same_faces():
    table = brawl()
    first = rolled(table)
    table.when(Undo())
    assert rolled(table) == first
    assert rolled(table) != first


def test_other_peoples_rolls_do_not_shift_a_retry():
    table = brawl()
    first = rolled(table, by="Bram")
    table.when(Rewind(2))
    rolled(table, by="Wren")
    table.when(Punch("Bram", "Ogre"), by="Bram")
    assert rolled(table, by="Bram") == first


def test_a_low_roll_is_low_on_any_die():
    table = brawl()
    on_d20 = rolled(table)
    table.when(Undo())
    assert rolled(table, "20d10") == [(face + 1) // 2 for face in on_d20]


def test_fresh_dice_after_a_rewind_are_announced_to_everyone():
    table = brawl()
    first = rolled(table)
    table.when(Undo(fresh_dice=True))
    assert table.story("spectator") == ["The GM undoes a step.", "Fresh dice from here on."]
    assert rolled(table) != first


def test_fresh_dice_outlast_a_rewind():
    table = brawl().when(Beat()).when(FreshDice()).when(Undo())
    assert table.view().dice.number == 2


def test_anyone_can_recompute_the_rolls_once_the_fight_ends():
    table = brawl()
    pledge = table.view().dice.pledge
    salt(salt(table, "Bram", "a"), "Wren", "b")
    faces = rolled(table, by="Bram")

    key = bytes.fromhex(table.when(End()).events(KeyRevealed)[0].key)

    assert sha256(key).hexdigest() == pledge
    key = salted_key(key, ("a" * 32, "b" * 32))
    assert faces == [keyed_face(key, "Bram", "free", count, 20) for count in range(20)]
    assert table.view().dice.pledge != pledge


def test_a_salt_changes_the_dice_only_before_the_first_roll():
    plain, early, late = brawl(), salt(brawl(), "Bram", "a"), brawl()
    assert rolled(early) != rolled(plain)
    rolled(late)
    assert rolled(salt(late, "Bram", "a")) == rolled(plain)


def test_each_player_salts_an_epoch_once():
    table = brawl()
    pledge = table.view().dice.pledge
    assert table.view("Bram").dice.wants_salt
    assert not salt(table, "Bram", "a").view("Bram").dice.wants_salt
    table.refuses(Salt(pledge, "b" * 32), "once", by="Bram")
    table.when(FreshDice()).refuses(Salt(pledge, "b" * 32), "no longer in use", by="Wren")


def test_a_log_from_another_server_gets_fresh_dice_and_reveals_nothing():
    history = brawl().rehearsal.history
    processor = CommandProcessor(history, b"another secret", lambda: (0, "0" * 32), LIMITS)
    (applied,) = processor.propose(Submission(GM, "x", 0, RollFreely("d6")))
    assert [type(event) for event in applied.commit.events] == [KeyPledged, RolledFreely, DiceDrawn]


@pytest.mark.parametrize("sides", [2, 7, 20, "F"])
def test_keyed_faces_are_even(sides):
    faces = faces_of(sides)
    counts = Counter(
        keyed_face(b"key", "Bram", "attack", n, sides) for n in range(500 * len(faces))
    )
    assert set(counts) == set(faces)
    assert all(410 < count < 590 for count in counts.values())


@pytest.mark.parametrize(("by", "mark"), [("Bram", "entered"), ("GM", "overridden")])
def test_everyone_sees_that_a_die_was_entered(by, mark):
    table = brawl().when(Punch("Bram", "Ogre"), by, dice=[3])
    assert mark in table.lines("spectator")[0].marks


@pytest.mark.parametrize(("notation", "face"), [("d6", 7), ("d6", 0), ("dF", 2)])
def test_an_entered_face_must_be_on_the_die(notation, face):
    brawl().refuses(RollFreely(notation), f"not {face}", by="Bram", dice=[face])


def test_a_bad_face_in_a_later_automatic_step_voids_the_whole_command():
    table = brawl().when(Punch("Bram", "Ogre"), dice=[1])
    table.refuses(Beat(), "not 9", dice=[9])


def test_dice_entered_for_nothing_are_refused():
    brawl().refuses(Narrate("Hello"), "rolls none", by="Bram", dice=[4])


def test_a_players_faces_never_land_on_someone_elses_roll():
    table = brawl().when(Punch("Bram", "Ogre"), dice=[1]).when(Punch("Ogre", "Wren"), dice=[1])
    table.rehearsal.send(GM, Beat(), [6])
    with pytest.raises(Refusal, match="rolls none"):
        table.answer("gloat", by="Bram", dice=[1])


@pytest.mark.parametrize("notation", ["d1!", "(" * 900 + "1" + ")" * 900, "(" * 5000, "1001d6"])
def test_runaway_dice_are_refused_and_nothing_is_logged(notation):
    refusal = brawl().refuses(RollFreely(notation), ".")
    assert refusal.reason in ("malformed", "too_large")
