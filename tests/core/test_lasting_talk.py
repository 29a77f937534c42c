"""Notes, whispers and table talk are no steps, and stand whatever is undone."""

import pytest

from fightlog_schemas import enquiries as ask
from fightlog_schemas.base import GM
from fightlog_schemas.log import Redo, Rewind, Rewound, Undo, UndoAsked
from fightlog_schemas.scene_commands import Narrate, RollFreely, SetNotes, Whisper
from tests.core.test_undo import pressed, struck
from tests.history.asking import enquire, texts
from tests.scene.brawls import brawl, land_punch
from tests.table import Saw
from tests.toy import Punch

NOTES = "The well is a mimic."
TALK = ["Wren: Careful!", "GM: The floor creaks.", "GM whispers to Bram: You hear breathing."]


def talked(table):
    table.when(Narrate("Careful!"), by="Wren").when(Narrate("The floor creaks."))
    table.rehearsal.send(GM, Whisper("Bram", "You hear breathing."))
    return table.when(SetNotes(NOTES))


def undone():
    return talked(land_punch(brawl())).when(Undo())


def rewound():
    return talked(land_punch(brawl())).when(Rewind(2))


def granted():
    table = talked(brawl().when(Punch("Bram", "Ogre"), by="Bram"))
    return table.when(Undo(), by="Bram").take("agree/Bram")


def redone():
    return talked(land_punch(brawl()).when(Undo())).when(Redo())


def undone_by_a_player():
    return talked(pressed()).when(Undo(), by="Bram")


@pytest.fixture(params=[undone, rewound, granted, redone, undone_by_a_player])
def table(request):
    table = request.param()
    table.then(Saw(Rewound))
    return table


def test_the_notes_stand_even_after_a_restart(table):
    assert table.view().notes == NOTES
    table.rehearsal.restart()
    assert table.view().notes == NOTES


def test_nothing_that_was_said_is_struck_through(table):
    assert not {*TALK, "The GM writes notes."} & {*struck(table)}


def test_a_search_finds_what_was_said_and_no_rewind_lists_it(table):
    assert texts(enquire(table, ask.SearchStory(kinds=("talk",)), "Bram").lines) == TALK
    for retraction in enquire(table, ask.ListRewinds()).retractions:
        assert not {*TALK} & {*texts(retraction.lines)}


def test_the_exported_story_keeps_what_was_said_in_public(table):
    story = enquire(table, ask.WriteStory(), "Wren").markdown
    assert [f"- {words}\n" in story for words in TALK] == [True, True, False]


def test_the_offline_replay_keeps_what_was_said_in_public(table):
    stills = enquire(table, ask.CutReel(), "Bram").stills
    said = [line.text for still in stills for line in still.lines if line.tone == "speech"]
    assert said == TALK[:2]


def test_an_export_shows_nothing_else_of_the_stretch_that_was_rewound():
    table = rewound()
    assert "##" not in enquire(table, ask.WriteStory()).markdown
    stills = enquire(table, ask.CutReel(), "Wren").stills
    assert [still.patch for still in stills if still.seq > 2] == [(), ()]


def test_undo_passes_over_talk_to_the_last_move():
    assert undone().gauge("Ogre") == 24


def test_a_rewind_does_not_bring_back_notes_that_were_rubbed_out():
    table = brawl(notes="Old plans.").when(SetNotes("")).when(Rewind(1))
    assert table.view().notes == ""


def test_notes_that_another_tab_has_changed_are_not_overwritten():
    table = brawl().when(SetNotes("From the laptop.", replaces=""))
    refusal = table.refuses(SetNotes("From the phone.", replaces=""), "changed elsewhere")
    assert refusal.reason == "stale"
    assert table.when(SetNotes("Both.", replaces="From the laptop.")).view().notes == "Both."


@pytest.mark.parametrize("roller", ["Bram", "Wren"])
def test_no_player_can_strike_a_free_roll_by_undoing_what_came_before(roller):
    pressed().when(RollFreely("d20"), by=roller).when(Undo(), by="Bram").then(Saw(UndoAsked))


@pytest.mark.parametrize("roller", ["Bram", "GM"])
def test_only_the_gm_can_strike_a_free_roll_by_redoing(roller):
    table = pressed().when(Undo(), by="Bram").when(RollFreely("d20"), by=roller)
    table.refuses(Redo(), "nothing to redo", by="Bram")
    table.when(Redo()).then(Saw(Rewound, how="redo"))
