import pytest

from fightlog.core.history import CHECKPOINT_EVERY
from fightlog.core.processor import CommandProcessor, Submission
from fightlog_schemas.base import GM
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import DeclineUndo, PlayOn, Redo, Rewind, SetPace, Undo, UndoAsked
from fightlog_schemas.prompts import Answer
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import AddCondition, End, Narrate, Put, Remove, SetGauge
from tests.scene.brawls import brawl, land_punch
from tests.table import Saw
from tests.toy import Beat, Punch


def struck(table, by="GM"):
    undone = table.view(by).undone
    lines = table.rehearsal.lines(GM)
    return [x.text for x in lines if x.undoable and any(a <= x.seq <= b for a, b in undone)]


def pressed():
    """Bram's last command was an answer that rolled nothing."""
    return land_punch(brawl(), face=6).answer("press", by="Bram")


def test_an_undone_attack_stays_in_the_log_struck_through():
    table = land_punch(brawl())
    stored = list(table.rehearsal.history.stored)
    assert table.gauge("Ogre") == 17

    table.when(Undo())

    assert table.gauge("Ogre") == 24
    assert table.rehearsal.history.stored[:-1] == stored
    assert struck(table) == ["Bram punches Ogre.", "Ogre loses 7 HP."]
    live = table.rehearsal.history.head
    table.rehearsal.restart()
    assert table.rehearsal.history.head == live


def test_redo_brings_back_the_same_dice_and_the_same_choices():
    table = land_punch(brawl(), face=6).answer("press", by="Bram")
    before = table.fight

    table.when(Undo()).when(Undo())
    assert table.gauge("Ogre") == 24
    table.when(Redo()).when(Redo())

    assert table.fight == before
    assert struck(table) == []
    table.refuses(Redo(), "nothing to redo")


def test_a_new_command_ends_the_way_back():
    table = land_punch(brawl()).when(Undo()).when(Punch("Wren", "Ogre"))
    table.refuses(Redo(), "nothing to redo")


def test_talk_ends_neither_the_hold_nor_the_way_back():
    table = land_punch(brawl())
    table.when(Rewind(table.pages[0].commit.seq))
    table.when(Narrate("Wait"), by="Bram").when(Narrate("Let me look"))
    assert table.gauge("Ogre") == 24
    assert table.when(Redo()).gauge("Ogre") == 17


def test_undo_passes_over_a_players_talk():
    table = land_punch(brawl()).when(Narrate("Undo that!"), by="Wren")
    assert table.when(Undo()).gauge("Ogre") == 24


def test_undoing_two_moves_and_a_removal_restores_place_health_and_order():
    table = brawl(grid={"width": 9, "height": 9})
    table.when(SetGauge("Bram", "hp", 11)).when(Punch("Bram", "Ogre"), dice=[2])
    table.when(Punch("Ogre", "Bram"), dice=[2])
    before = table.view()

    table.when(Put("Bram", (0, 0))).when(Put("Bram", (1, 0))).when(Remove("Bram"))
    table.when(Undo()).when(Undo()).when(Undo())

    after = table.view()
    assert (after.cards, after.roster, after.timeline) == (
        before.cards,
        before.roster,
        before.timeline,
    )


def test_a_rewind_brings_back_an_expired_condition_with_the_same_time_left():
    table = brawl().when(AddCondition("Bram", "Dazed", "ticks", 7))
    for _ in range(6):
        table.when(Beat())
    at_six = table.seq
    assert table.when(Beat()).conditions("Bram") == []

    table.when(Rewind(at_six))

    assert (table.fight.now, table["Bram"].conditions[0].ends_at) == (6, 7)


def test_the_opening_cannot_be_undone():
    table = brawl().when(Undo())
    assert table.fight.phase == "preparing"
    table.refuses(Undo(), "nothing to undo")


@pytest.mark.parametrize("seq", [0, 3, 10**9])
def test_a_rewind_needs_a_commit_that_exists(seq):
    brawl().refuses(Rewind(seq), "runs from 1 to 2")


def test_nothing_advances_after_a_rewind_until_a_person_acts():
    table = land_punch(brawl())
    tick = table.pages[0].commit.seq

    table.when(Rewind(tick))
    table.rehearsal.restart()

    assert table.gauge("Ogre") == 24
    assert table.offer("play_on").weight > 0
    assert table.when(PlayOn(), dice=[2]).gauge("Ogre") == 19
    table.refuses(PlayOn(), "No rewind")


def test_a_rewind_pauses_the_live_pace_and_no_rewind_restarts_it():
    table = brawl().when(SetPace(1000)).when(Beat())
    running = table.seq
    assert table.when(Undo()).view().timeline.period_ms is None
    assert table.when(Rewind(running)).view().timeline.period_ms is None


def test_any_player_can_pause_and_only_the_gm_can_set_the_pace():
    table = brawl()
    table.refuses(SetPace(1000), "Only the GM", by="Bram")
    table.when(SetPace(1000)).take("pause", by="Bram")
    assert table.story("spectator") == ["Bram pauses the clock."]
    assert table.when(SetPace(500)).when(End()).view().timeline.period_ms is None


def test_a_command_made_before_a_rewind_is_stale():
    table = land_punch(brawl()).when(Undo())
    processor = CommandProcessor(table.rehearsal.history, b"secret", lambda: (0, "0" * 32), LIMITS)
    with pytest.raises(Refusal) as refused:
        list(processor.propose(Submission(GM, "late", 0, Undo())))
    assert refused.value.reason == "stale"


def test_an_answer_to_an_undone_prompt_does_not_fit_the_one_asked_again():
    table = land_punch(brawl(), face=6)
    undone = table.view("Bram").prompts[0].id
    table.when(Undo()).when(Beat(), dice=[6])
    table.refuses(Answer(undone, "press"), "No such question", by="Bram")


def test_a_player_takes_back_a_harmless_command_alone_and_can_redo_it():
    table = pressed().when(Undo(), by="Bram")
    assert struck(table) == ["Ogre loses 2 HP."]
    table.refuses(Redo(), "nothing to redo", by="Wren")
    assert struck(table.when(Redo(), by="Bram")) == []


def test_a_player_who_rolled_must_ask_and_the_gm_agrees_with_one_tap():
    table = brawl().when(Punch("Bram", "Ogre"), by="Bram")

    table.when(Undo(), by="Bram").then(Saw(UndoAsked, seat="Bram"))
    assert table.view().timeline.entries
    table.refuses(Undo(), "asked already", by="Bram")

    view = table.take("agree/Bram").view()
    assert (view.timeline.entries, view.notices) == ((), ())


def test_a_player_must_ask_once_someone_else_has_acted_and_the_gm_may_decline():
    table = pressed().when(Punch("Wren", "Ogre"), by="Wren")
    table.when(Undo(), by="Bram").then(Saw(UndoAsked, seat="Bram"))
    assert "what Wren did since" in table.offer("agree/Bram").hint
    table.when(DeclineUndo("Bram"))
    assert (struck(table), table.view().notices) == ([], ())


def test_a_request_lapses_when_its_player_plays_on():
    table = brawl().when(Punch("Bram", "Ogre"), by="Bram").when(Undo(), by="Bram")
    assert table.when(Narrate("Please?"), by="Bram").view().notices
    assert table.when(Punch("Bram", "Wren"), by="Bram").view().notices == ()


def test_a_player_must_ask_once_a_stand_in_has_moved():
    table = pressed()
    history = table.rehearsal.history
    processor = CommandProcessor(history, b"secret", lambda: (0, "0" * 32), LIMITS)
    for applied in processor.propose(Submission(GM, None, 0, Beat(), cause="timeout")):
        history.add(applied)
    table.when(Undo(), by="Bram").then(Saw(UndoAsked))


def test_a_player_must_ask_after_revealing_something():
    door = {"along": [1, 0, 1, 1]}
    table = brawl(grid={"width": 8, "height": 1, "doors": [door]}).when(Put("Bram", (0, 0)))
    table.take("use_door", by="Bram")
    table.when(Undo(), by="Bram").then(Saw(UndoAsked))


def test_a_player_cannot_rewind_or_take_fresh_dice():
    table = brawl().when(Narrate("Hello"), by="Bram")
    table.refuses(Rewind(1), "Only the GM", by="Bram")
    table.refuses(Undo(fresh_dice=True), "Only the GM", by="Bram")


def test_every_moment_of_a_long_log_with_rewinds_upon_rewinds_is_found_again():
    table = brawl()
    moments = []
    for number in range(3 * CHECKPOINT_EVERY):
        table.when(Rewind(table.seq - 3) if number % 7 == 6 else Beat())
        moments.append(table.rehearsal.history.head)
    table.rehearsal.restart()
    assert [table.rehearsal.history.at(snapshot.seq) for snapshot in moments] == moments
