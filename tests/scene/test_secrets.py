import msgspec
import pytest

from fightlog_schemas.prompts import Answer
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import (
    AddCondition,
    HandOver,
    Put,
    RollFreely,
    SetGauge,
    SetSecrecy,
    UseDoor,
)
from tests.scene.brawls import BRAM, OGRE, brawl, land_punch
from tests.table import Table, seat
from tests.toy import TOY, Punch

MARKER = "Zyxxaroth"
LURKER = {"name": MARKER, "hp": 9, "presence": "hidden"}


def all_that_reached(table, by):
    views = [table.view(by, at) for at in range(1, table.seq + 1)]
    return msgspec.json.encode((views, table.rehearsal.lines(seat(by)))).decode()


@pytest.mark.parametrize("by", ["Bram", "spectator"])
def test_a_hidden_foe_is_in_no_view_line_or_offer(by):
    table = brawl(OGRE, LURKER, grid={"width": 9, "height": 9})
    table.when(AddCondition("Bram", "Cursed", "until_acts", until_acts=MARKER))
    table.when(Put(MARKER, (0, 0))).when(SetGauge(MARKER, "hp", 3))

    assert land_punch(table, MARKER, "Bram").story(by)[1] == "Someone punches Bram."

    reached = all_that_reached(table, by)
    assert MARKER not in reached
    assert table.ids[MARKER] not in reached
    assert MARKER in all_that_reached(table, "GM")


def test_a_hidden_foe_is_refused_just_as_nobody_is():
    table = brawl(OGRE, LURKER)
    for target in (MARKER, "nobody"):
        refusal = table.refuses(Punch("Bram", target), "^There is no such combatant.$", by="Bram")
        assert refusal.reason == "not_found"


def test_ambushers_leave_no_entry_and_no_count():
    table = brawl(OGRE, LURKER | {"count": 3})
    before = table.view("Bram")
    for number in (1, 2, 3):
        assert table.when(Punch(f"{MARKER} {number}", "Bram")).lines("Bram") == []
    assert msgspec.structs.replace(table.view("Bram"), seq=before.seq) == before


def test_scrubbing_back_shows_what_the_player_saw_then():
    table = land_punch(brawl(OGRE, LURKER), MARKER, "Wren")
    then, seen, prepared = table.seq, table.view("Bram"), table.rehearsal.lines(seat("Bram"))

    table.when(SetSecrecy(MARKER, presence="shown"))

    assert table.story("Bram") == [f"{MARKER} comes into view."]
    assert table.view("Bram", at=then) == seen
    assert table.rehearsal.lines(seat("Bram"))[:-1] == prepared


def test_players_are_not_told_that_only_a_hidden_foe_still_stands():
    alone, backed = (land_punch(brawl(OGRE | {"hp": 1}, *more)) for more in ([], [LURKER]))
    assert alone.story("Bram") == backed.story("Bram")
    assert alone.view("Bram").notices == backed.view("Bram").notices == ()


def test_an_alias_stands_in_cards_lines_prompts_and_refusals():
    table = land_punch(brawl({"name": MARKER, "hp": 30, "alias": "A crone"}), target=MARKER, face=6)
    assert "Press A crone" in [offer.label for offer in table.view("Bram").offers]
    table.refuses(Punch(MARKER, "Bram"), "A crone is not yours", by="Bram")
    assert MARKER not in all_that_reached(table, "Bram")


def test_who_plays_a_foe_is_a_secret():
    table = brawl().when(HandOver("Ogre", "Wren"))
    assert (table.card("Ogre", "Bram").player, table.card("Ogre", "Wren").player) == (None, "Wren")


def test_a_seat_is_not_named_after_a_secret():
    table = Table(TOY).given([{"name": MARKER, "hp": 9, "alias": "Stable boy"}], [OGRE])
    assert MARKER not in all_that_reached(table, "spectator")
    with pytest.raises(Refusal, match="needs a `player`"):
        Table(TOY).given([LURKER], [OGRE])


def test_a_foe_can_be_listed_but_not_located():
    table = brawl(OGRE | {"presence": "unlocated", "at": [3, 3]}, grid={"width": 9, "height": 9})
    assert (table.card("Ogre", "Bram").place, table.card("Ogre").place) == (None, (3, 3))


@pytest.mark.parametrize(
    ("health", "meters", "heard"),
    [("exact", [(11, "")], 1), ("words", [(None, "bloodied")], 0), ("unshown", [], 0)],
)
def test_health_is_exact_in_words_or_unshown(health, meters, heard):
    table = brawl(OGRE | {"health": health}).when(SetGauge("Ogre", "hp", 11))
    assert [(meter.value, meter.words) for meter in table.card("Ogre", "Bram").meters] == meters
    assert len(table.lines("Bram")) == heard


def test_a_foes_sheet_and_plan_are_the_gms_but_the_partys_are_public():
    table = brawl().when(Punch("Ogre", "Bram"), dice=[1]).when(Punch("Bram", "Ogre"), dice=[2])
    view = table.view("spectator")
    assert [bool(card.sections) for card in view.cards.values()] == [True, True, False]
    assert [entry.text for entry in view.timeline.entries] == ["punches", "punches Ogre"]


def test_a_secret_roll_is_the_gms_alone():
    table = brawl().when(RollFreely("d20", secret=True))
    assert (table.lines("Bram"), table.lines()[0].marks) == ([], ("secret",))
    table.refuses(RollFreely("d20", secret=True), "Only the GM", by="Bram")


def test_a_prompt_goes_to_its_owner_and_the_rest_see_who_is_awaited():
    table = land_punch(brawl(), face=6)
    (prompt,) = table.view("Bram").prompts
    assert table.view("Wren").prompts == ()
    assert table.ids["Bram"] in table.view("Wren").waiting
    table.refuses(Answer(prompt.id, "press"), "No such question", by="Wren")
    table.refuses(Answer(prompt.id, "flee"), "gloat, press", by="Bram")


def test_players_see_a_foe_only_while_the_party_can():
    grid = {"width": 6, "height": 1, "doors": [{"along": [3, 0, 3, 1]}]}
    table = Table(TOY).given([BRAM | {"at": [0, 0]}], [OGRE | {"at": [5, 0]}], grid=grid)
    assert "Ogre" not in all_that_reached(table, "Bram")
    table.refuses(UseDoor(0, True), "within your reach", by="Bram")

    table.when(Put("Bram", (2, 0))).when(UseDoor(0, True), by="Bram")
    assert table.story("Bram") == ["A door opens.", "Ogre comes into view."]

    table.when(UseDoor(0, False))
    assert table.view("Bram").roster == (table.ids["Bram"],)
