import pytest

from fightlog.scene.commands.sheets import MOST_CREATED, sheet_to_edit
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import (
    CreateCharacter,
    EditSheet,
    Rename,
    SetGauge,
    SetPortrait,
    SetSecrecy,
)
from tests.scene.brawls import brawl
from tests.table import seat
from tests.toy import Sheet

PICTURE = "a" * 64


def test_an_edit_is_told_in_words_to_its_owner_and_the_gm():
    table = brawl().when(EditSheet("Bram", Sheet(20, might=5), 0), "Bram")

    assert table.story("Bram") == table.story() == ["Bram edits Bram's sheet: might from 3 to 5."]
    assert table.story("Wren") == []


@pytest.mark.parametrize(
    ("had", "new_maximum", "has"), [(15, 30, 25), (15, 10, 5), (2, 10, 1), (0, 30, 0)]
)
def test_an_edit_keeps_the_wounds_but_neither_fells_nor_raises(had, new_maximum, has):
    table = brawl().when(SetGauge("Bram", "hp", had))

    hp = table.when(EditSheet("Bram", Sheet(new_maximum), 0))["Bram"].gauges["hp"]

    assert (hp.value, hp.maximum) == (has, new_maximum)


def test_an_edit_of_an_old_revision_or_of_nothing_is_refused():
    table = brawl().when(EditSheet("Bram", Sheet(21), 0))

    assert table.refuses(EditSheet("Bram", Sheet(22), 0), "has changed", "Bram").reason == "stale"
    table.refuses(EditSheet("Bram", Sheet(21), table.seq), "changes nothing", "Bram")


@pytest.mark.parametrize("whose", ["Wren", "Ogre"])
def test_a_player_neither_reads_nor_edits_anothers_sheet(whose):
    table = brawl()

    for edit in (EditSheet(whose, Sheet(1), 0), Rename(whose, "X"), SetPortrait(whose, PICTURE)):
        table.refuses(edit, "not yours", "Bram")
    with pytest.raises(Refusal, match="not yours"):
        sheet_to_edit(table.fight, seat("Bram"), table.ids[whose])


def test_editing_a_foe_under_an_alias_tells_the_players_nothing():
    table = brawl().when(SetSecrecy("Ogre", alias="A shape", health="unshown"))
    card = table.card("Ogre", "Bram")

    for edit in (
        EditSheet("Ogre", Sheet(99), 0),
        Rename("Ogre", "Zog"),
        SetPortrait("Ogre", PICTURE),
    ):
        assert table.when(edit).story() != []
        assert table.story("Bram") == []
        assert table.card("Ogre", "Bram") == card


def test_a_new_character_starts_beside_the_party_and_is_its_makers():
    table = brawl(grid={"width": 20, "height": 20})

    table.when(CreateCharacter(" Tam ", Sheet(9)), "Kit")

    tam, bram = table["Tam"], table["Bram"]
    assert (tam.player, tam.side, table.gauge("Tam")) == ("Kit", "party", 9)
    assert max(abs(a - b) for a, b in zip(tam.place, bram.place, strict=True)) == 1


def test_no_player_can_fill_the_fight_and_no_spectator_can_join_it():
    table, another = brawl(), CreateCharacter("Tam", Sheet(9))
    for _ in range(MOST_CREATED):
        table.when(another, "Kit")

    table.refuses(another, "Ask the GM", "Kit")
    assert table.refuses(another, None, "spectator").reason == "unauthorised"
