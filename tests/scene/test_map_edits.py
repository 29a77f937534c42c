import pytest
from msgspec.structs import replace

from fightlog_schemas.board import Backdrop, Door, Features, Grid, Zone, Zones
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import (
    EditGrid,
    PaintFog,
    ResizeGrid,
    SetBackdrop,
    SetBoard,
    SetFog,
)
from fightlog_schemas.map_events import GridEdited
from tests.scene.brawls import BRAM, OGRE, brawl
from tests.table import RULING, Saw, Table
from tests.toy import TOY

WALL = (5, 0, 5, 6)
PICTURE = Backdrop("ab" * 32, 70)
EDITS = [
    ResizeGrid(12, 8),
    EditGrid(Features([(0, 3, 2, 3)])),
    SetBackdrop(PICTURE),
    SetFog(True),
    SetBoard(None),
]


def hall(**grid):
    party, foes = [BRAM | {"at": [1, 1]}], [OGRE | {"at": [8, 4], "size": 2}]
    return Table(TOY).given(party, foes, grid={"width": 10, "height": 6, **grid})


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: type(edit).__name__)
def test_an_edit_is_the_gms_alone_and_one_step_for_undo(edit):
    table = hall(walls=[WALL])
    before = table.fight
    assert table.refuses(edit, "GM", by="Bram").reason == "unauthorised"

    assert table.when(edit).fight != before
    assert table.lines()[0].marks[-1] == "secret"
    # What the players have seen is not unseen by an undo.
    assert replace(table.when(Undo()).fight, seen_as=before.seen_as) == before


@pytest.mark.parametrize("edit", EDITS[:-1], ids=lambda edit: type(edit).__name__)
def test_an_edit_of_a_grid_needs_one_and_must_change_it(edit):
    brawl().refuses(edit, "needs a grid")
    hall().when(edit).refuses(edit, "changes nothing")


def test_a_stroke_logs_only_what_it_changes():
    table = hall(walls=[WALL], difficult=[[0, 0]])
    backwards, no_length, new = (5, 6, 5, 0), (2, 2, 2, 2), (0, 3, 2, 3)
    drawn = Features([backwards, no_length, new, new], difficult=[(0, 0), (1, 0)])
    table.when(EditGrid(drawn, erase=Features([(9, 9, 9, 8)])))
    table.then(RULING, Saw(GridEdited, Features((new,), difficult=((1, 0),)), Features()))
    assert table.story() == ["The GM draws 1 wall and 1 difficult square."]


def test_a_wall_hides_a_foe_until_a_way_is_cut_through_it():
    table = hall().when(EditGrid(Features([WALL])))
    assert table.story("Bram") == ["Ogre is lost from view."]

    gate = Features([(5, 0, 5, 1), (5, 5, 5, 6)], [Door((5, 1, 5, 5), open=True)])
    assert table.when(EditGrid(gate, Features([WALL]))).story("Bram") == ["Ogre comes into view."]


def test_erasing_the_last_wall_shows_everyone():
    table = hall(walls=[WALL]).when(EditGrid(erase=Features([WALL])))
    assert table.card("Ogre", "Bram").place == (8, 4)


def test_shrinking_a_grid_erases_what_is_past_its_edge_and_brings_everyone_in():
    table = hall(walls=[[0, 3, 10, 3], [9, 0, 9, 2]], difficult=[[2, 2], [7, 2]])
    table.when(ResizeGrid(6, 6))
    assert table.fight.grid == Grid(6, 6, ((0, 3, 10, 3),), difficult=((2, 2),))
    assert (table["Bram"].place, table["Ogre"].place) == ((1, 1), (4, 4))


def test_a_grid_with_no_room_for_everyone_is_refused():
    hall().refuses(ResizeGrid(2, 2), "no room left")
    hall().refuses(SetBoard(Grid(1, 1)), "no room left")


def test_a_fight_goes_from_no_map_to_a_grid_to_zones_and_back():
    table = brawl().when(SetBoard(Grid(8, 4)))
    assert [table[name].place for name in ("Bram", "Wren", "Ogre")] == [(2, 2), (2, 1), (6, 2)]

    table.when(SetFog(True)).when(SetBoard(Zones((Zone("Gate", ("Yard",)), Zone("Yard")))))
    assert table.fight.fog is None
    assert [table.card(name, "Bram").place for name in ("Bram", "Ogre")] == ["Gate", "Yard"]

    assert table.when(SetBoard(None))["Ogre"].place is None


def test_those_in_a_zone_stay_there_when_it_is_renamed():
    table = brawl(OGRE | {"at": "Yard"}, zones=[{"name": n} for n in ("Gate", "Yard", "Roof")])
    zones = Zones((Zone("Gate"), Zone("Court"), Zone("Roof")))
    assert table.when(SetBoard(zones, {"Yard": "Court"}))["Ogre"].place == "Court"


@pytest.mark.parametrize(
    ("edit", "saying"),
    [
        (ResizeGrid(201, 5), "at most 200 x 200"),
        (SetBoard(Grid(5, 201)), "at most 200 x 200"),
        (EditGrid(Features([(0, 0, 1, n / 9999) for n in range(LIMITS.walls + 1)])), "20,000"),
        (EditGrid(Features(difficult=[(10, 0)])), r"\[10, 0\] is not a square"),
        (SetBoard(Zones((Zone("Gate"), Zone("Gate")))), "same name"),
        (SetBoard(Zones((Zone("Gate", ("Moat",)),))), "borders Moat, which is no zone"),
        (PaintFog(False, ((0, 0, 1, 1),)), "Turn the fog on first"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_that_cannot_be_is_refused(edit, saying):
    hall().refuses(edit, saying)
