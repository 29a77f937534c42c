"""Whispers, notes, waves, corrections, group orders, and a fight saved as an opening."""

import pytest

from fightlog.core.processor import CommandProcessor
from fightlog.rehearsal import Rehearsal
from fightlog.scene.commands.roster import as_opening
from fightlog.scene.lines.build import describe_commit, lines_for
from fightlog_schemas import scene_commands as cmd
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import Rewind, Undo
from tests.scene.brawls import OGRE, brawl, land_punch
from tests.toy import TOY, Beat, Punch

IMP = {"name": "Imp", "hp": 5}
GRID = {"width": 9, "height": 9}


def test_a_whisper_reaches_its_two_seats_and_the_gm():
    table = brawl().when(cmd.CreateCharacter("Tam", {"hp": 9}), "Kit")

    table.when(cmd.Whisper("Kit", "Run."), "Bram")

    heard = ["Bram whispers to Kit (the GM can read it): Run."]
    assert [table.story(by) for by in ("Bram", "Kit", "GM")] == [heard] * 3
    assert [table.story(by) for by in ("Wren", "spectator")] == [[], []]


def test_the_seat_that_runs_a_foe_is_not_offered_as_a_listener():
    table = brawl().when(cmd.HandOver("Ogre", "Traitor"))

    listeners = table.offer("whisper", "Bram").fields[0].choices

    assert [choice.value for choice in listeners] == ["GM", "Wren"]


def test_notes_are_the_gms_alone():
    table = brawl().when(cmd.SetNotes("The well is a mimic."))

    assert table.view().notes == "The well is a mimic."
    assert (table.view("Bram").notes, table.story("Bram")) == ("", [])
    assert table.refuses(cmd.SetNotes("Mine."), "GM", "Bram").reason == "unauthorised"


def test_a_wave_is_unknown_until_one_tap_brings_it_in():
    table = brawl(OGRE, IMP | {"presence": "hidden"})
    table.when(cmd.HoldWave("Ambush", combatants=("Imp",)))

    assert [(one.name, one.members) for one in table.view().reserves] == [("Ambush", ("Imp",))]
    assert (table.view("Bram").reserves, table.story("Bram")) == ((), [])
    assert table.take("call_wave/Ambush").story("Bram") == []
    assert (table["Imp"].secrecy.presence, table.view().reserves) == ("hidden", ())
    table.refuses(cmd.CallWave("Ambush"), "No wave called Ambush")


def test_a_wave_comes_back_with_its_wounds_and_as_near_to_its_place_as_it_can():
    table = brawl(OGRE, IMP | {"at": [8, 8]}, grid=GRID).when(cmd.SetGauge("Imp", "hp", 2))
    table.when(cmd.HoldWave("Later", combatants=("Imp",))).when(cmd.Put("Ogre", (8, 8)))

    assert table.when(cmd.CallWave("Later")).story("Bram") == ["Imp joins."]
    assert table.gauge("Imp") == 2
    assert table["Imp"].place in [(7, 7), (7, 8), (8, 7)]


def test_a_correction_cites_the_old_commit_and_changes_only_the_present():
    table = land_punch(brawl(), face=4)
    blow = table.seq

    table.when(cmd.Correct(blow, "Cover", (cmd.SetGauge("Ogre", "hp", 3, "add"),)))

    assert (table.gauge("Ogre"), table.view().undone) == (24 - 7 + 3, ())
    assert {(line.cites, "ruling" in line.marks) for line in table.lines()} == {(blow, True)}
    assert table.story("Bram") == [f"The GM corrects #{blow}: “Cover”"]


def test_a_correction_of_the_hidden_alone_is_hidden_too():
    table = brawl().when(cmd.SetSecrecy("Ogre", "hidden"))

    table.when(cmd.Correct(1, "The ogre is asleep", (cmd.AddCondition("Ogre", "Asleep"),)))

    assert table.story("Bram") == []


@pytest.mark.parametrize(
    ("correction", "saying"),
    [
        (cmd.Correct(99, "Why"), "from 1 to 2"),
        (cmd.Correct(1, " "), "needs a reason"),
        (cmd.Correct(1, "Why", (cmd.EndCondition("Ogre", "Dazed"),)), "no condition called"),
    ],
)
def test_a_correction_that_cannot_stand_says_why(correction, saying):
    brawl().refuses(correction, saying)


def test_an_order_to_a_group_is_one_commit_and_one_undo():
    table = brawl(OGRE, IMP)
    before = table.fight

    table.when(cmd.OrderGroup((Punch("Ogre", "Bram"), Punch("Imp", "Wren"))), dice=[1, 2])

    assert (len(table.pages), len(table.fight.rules)) == (1, 2)
    assert table.when(Undo()).fight == before


def test_a_group_is_refused_whole_with_the_name_of_whoever_cannot_obey():
    table = brawl(OGRE, IMP).when(cmd.SetGauge("Imp", "hp", 0))

    table.refuses(cmd.OrderGroup((Punch("Ogre", "Bram"), Punch("Imp", "Bram"))), "^Imp: ")
    table.refuses(cmd.OrderGroup((Beat(),)), "must name a `combatant`")
    table.refuses(cmd.OrderGroup((Punch("Bram", "Ogre"),)), "GM", "Bram")


def test_two_of_a_group_can_change_places():
    table = brawl(OGRE | {"at": [0, 0]}, IMP | {"at": [1, 0]}, grid=GRID)

    table.when(cmd.OrderGroup((cmd.Put("Ogre", (1, 0)), cmd.Put("Imp", (0, 0)))))

    assert (table["Ogre"].place, table["Imp"].place) == ((1, 0), (0, 0))


def test_every_ruling_is_an_offer_to_the_gm_and_to_nobody_else():
    """ALL-3"""
    table = brawl(grid=GRID).when(cmd.AddCondition("Ogre", "Dazed"))

    def rulings(by):
        return {offer.command["type"] for offer in table.view(by).offers if offer.group == "ruling"}

    assert rulings("GM") >= {
        *("improvise", "remove", "set_secrecy", "put", "set_gauge"),
        *("add_condition", "end_condition", "grant_bonus", "hand_over"),
    }
    assert rulings("Bram") == set()
    assert table.offer("punch/{Bram}").weight == 0


def test_everyone_reads_why_a_step_was_undone_or_asked_back():
    table = brawl().when(Punch("Bram", "Ogre"), "Bram")

    assert table.when(Undo(reason="Wrong ogre"), "Bram").story("Wren") == [
        "Bram asks to take back their last command: “Wrong ogre”"
    ]
    assert table.when(Rewind(2, reason="Agreed")).story("spectator") == [
        "The GM grants Bram's request to undo: “Agreed”"
    ]


def test_everyone_is_told_where_a_fork_begins():
    history = brawl().rehearsal.history
    processor = CommandProcessor(history, b"secret", lambda: (0, "0" * 32), LIMITS)

    first, *_ = lines_for(
        SPECTATOR, describe_commit(TOY, processor.fork_from(processor, "original"))
    )

    assert (first.tone, first.undoable) == ("heading", False)
    assert "the original fight is untouched" in first.text


def test_a_fight_as_arranged_opens_afresh_with_none_of_the_arranging():
    table = brawl(OGRE, IMP, grid=GRID, begin=False)
    for command in (
        cmd.SetSecrecy("Ogre", alias="A shape"),
        cmd.Put("Ogre", (1, 1)),
        cmd.SetGauge("Bram", "hp", 7),
        cmd.AddCondition("Ogre", "Asleep"),
        cmd.HoldWave("Later", combatants=("Imp",)),
        cmd.SetNotes("Mind the well."),
    ):
        table.when(command)
    opening = as_opening(TOY, table.fight)

    fresh = Rehearsal(TOY, opening)

    assert as_opening(TOY, fresh.fight) == opening
    bram, _, ogre = fresh.fight.combatants.values()
    assert (bram.gauges["hp"].value, ogre.place, ogre.conditions[0].name) == (7, (1, 1), "Asleep")
    assert (fresh.view(GM).notes, len(fresh.view(GM).reserves)) == ("Mind the well.", 1)
    read = " ".join(line.text for line in fresh.lines(fresh.seats()[1]))
    assert "A shape" in [card.name for card in fresh.view(fresh.seats()[1]).cards.values()]
    assert not any(secret in read for secret in ("Ogre", "Imp", "Later", "well"))
