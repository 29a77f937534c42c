from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from fightlog.scene import travel
from fightlog.scene.board import Figure, Mover
from fightlog.scene.views.fog import grid_in_view
from fightlog_schemas.board import Backdrop, Door, Features, Fog, Grid
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import (
    EditGrid,
    PaintFog,
    ResizeGrid,
    SetBackdrop,
    SetBoard,
    SetFog,
)
from fightlog_schemas.scene_commands import CreateCharacter, Put, UseDoor
from tests.scene.board.drawing import draw
from tests.scene.brawls import BRAM, OGRE, WREN
from tests.table import Table
from tests.toy import TOY, Sheet

CELLAR = """
    +-+-+-+-+-+-+-+-+
    |. . .D. .|. . .|
    + + + + + +-+D+-+
    |. . .|. .|. ~ .|
    +-+-+-+ + + + + +
    |. . .|. .|. . .|
    + + + + + + + + +
    |. . .|. .D. . B|
    +-+-+-+-+-+-+-+-+
"""
NEAR_ROOM = (5, 1, 3, 3)
EVERYWHERE = (0, 0, 8, 4)


def cellar(sight_ft=0, revealed=NEAR_ROOM):
    """Bram is in the south-east room, and the ogre in the passage that it opens on."""
    grid = msgspec.to_builtins(draw(CELLAR)[0])
    party, foes = [BRAM | {"at": [5, 3]}], [OGRE | {"at": [3, 3]}]
    table = Table(TOY).given(party, foes, grid=grid, fog={"sight_ft": sight_ft})
    return table.when(PaintFog(False, (revealed,))) if revealed else table


def fog_of(table):
    return list(table.view("Bram").fog.rows)


def door_at(table, along, by="GM"):
    return [door.along for door in table.view(by).board.doors].index(along)


def test_new_fog_leaves_players_a_bare_grid_and_their_own_party():
    view = cellar(revealed=None).view("Bram")
    assert view.board == Grid(8, 4)
    assert [card.name for card in view.cards.values()] == ["Bram"]


@pytest.mark.parametrize("by", ["Bram", "spectator"])
def test_a_revealed_room_shows_its_own_walls_doors_and_ground_and_no_others(by):
    board = cellar().view(by).board
    assert [door.along for door in board.doors] == [(6, 1, 7, 1), (5, 3, 5, 4)]
    assert board.difficult == ((6, 1),)
    assert len(board.walls) == 10
    assert all(x >= 5 and y >= 1 for x, y, _, _ in board.walls)


def test_walls_and_doors_are_cut_where_they_run_under_the_fog():
    grid = Grid(6, 3, ((0, 1, 6, 1), (0, 0, 6, 3)), (Door((0, 0, 5, 0)),))
    seen = grid_in_view(grid, Fog(0, ("..####", "######", "######")))
    assert seen.walls == ((0, 0, 2, 1), (0, 1, 2, 1))
    assert seen.doors == (Door((0, 0, 2, 0)),)


def test_a_foe_in_plain_sight_is_unseen_while_its_square_is_covered():
    table = cellar()
    table.when(UseDoor(door_at(table, (5, 3, 5, 4)), True))
    assert table.ids["Ogre"] not in table.view("Bram").cards

    assert table.when(PaintFog(False, ((3, 3, 1, 1),))).story("Bram") == ["Ogre comes into view."]
    assert table.when(PaintFog(True, ((3, 3, 1, 1),))).story("Bram") == ["Ogre is lost from view."]
    assert table.when(SetFog(False)).story("Bram") == ["Ogre comes into view."]


def test_the_party_uncovers_what_it_sees_within_range_and_remembers_it():
    table = cellar(sight_ft=5, revealed=None)
    assert fog_of(table) == ["########", "########", "#####..#", "#####..#"]

    table.when(UseDoor(0, True), by="Bram").when(Put("Bram", (7, 1)))
    assert fog_of(table) == ["########", "######..", "#####...", "####...#"]


def test_a_player_cannot_peep_through_a_door_and_take_it_back():
    table = cellar(sight_ft=30, revealed=None)
    table.when(UseDoor(door_at(table, (5, 3, 5, 4), "Bram"), True), by="Bram")
    assert table.when(Undo(), by="Bram").story() == ["Bram asks to take back their last command."]


def test_players_number_only_the_doors_that_they_know():
    table = cellar()
    (choice,) = table.offer("use_door", "Bram").fields[0].choices
    assert (choice.value, choice.label) == (1, "Door 2, at 5, 3")
    table.when(UseDoor(1, True), by="Bram")
    assert [door.along for door in table.fight.grid.doors if door.open] == [(5, 3, 5, 4)]
    for unknown in (2, 99):
        table.refuses(UseDoor(unknown, True), "^There is no such door within your reach.$", "Bram")


def test_a_door_under_fog_opens_unheard():
    table = cellar().when(UseDoor(0, True))
    assert (table.story(), table.story("Bram")) == (["A door opens."], [])


def test_whatever_the_gm_does_under_the_fog_players_are_shown_nothing_new():
    random, table = Random(5), cellar()
    table.when(EditGrid(Features([(0, 2, 8, 2)]))).when(EditGrid(Features([(7, 2, 7, 3)])))
    before = table.view("Bram")

    def square():
        return random.randrange(3), random.randrange(4)

    shortened = EditGrid(Features([(2, 2, 8, 2)]), Features([(0, 2, 8, 2)]))
    edits = [shortened, EditGrid(erase=Features(doors=table.fight.grid.doors[:1]))]
    for n in range(1, 9):
        wall, door = (*square(), 3 + n / 10, 0), Door((*square(), 3, n / 10))
        edits += [EditGrid(Features([wall], [door], [square()])), Put("Ogre", (n % 3, n % 4))]
    for edit in edits:
        assert table.when(edit).lines("Bram") == []
        assert replace(table.view("Bram"), seq=before.seq) == before


def test_players_get_tiles_of_what_is_revealed_and_never_the_backdrop():
    picture = Backdrop("ab" * 32, 128)
    table = cellar(revealed=None).when(SetBackdrop(picture))
    assert table.view("Bram").tiles == ()
    for command, corners in [
        (PaintFog(False, ((0, 0, 1, 1),)), [(0, 0)]),
        (SetFog(False), [(0, 0), (4, 0)]),
    ]:
        view = table.when(command).view("Bram")
        assert (view.board.backdrop, [(t.x, t.y) for t in view.tiles]) == (None, corners)
    assert (table.view().board.backdrop, table.view().tiles) == (picture, ())


def test_new_squares_and_a_new_grid_start_covered():
    table = cellar(revealed=EVERYWHERE).when(ResizeGrid(9, 5))
    assert fog_of(table) == ["........#"] * 4 + ["#########"]
    assert fog_of(table.when(SetBoard(Grid(3, 2)))) == ["###", "###"]


def test_a_box_may_overhang_the_map():
    table = cellar(revealed=(6, 2, 50, 50))
    assert fog_of(table) == ["########", "########", "######..", "######.."]
    table.refuses(PaintFog(False, ((20, 0, 5, 5),)), "changes nothing")


def test_a_new_character_starts_beside_the_party_and_sees_no_other_room():
    table = cellar(sight_ft=30, revealed=None)
    before = fog_of(table)
    table.when(CreateCharacter("Odo", Sheet(10)), by="Odo")
    assert table["Odo"].place == (5, 2)
    assert fog_of(table) == before


def test_one_of_the_party_with_no_place_starts_by_a_friend_or_else_on_revealed_ground():
    grid, fog = {"width": 20, "height": 9}, {"rows": ["", "#" * 17 + "."]}
    table = Table(TOY).given([BRAM | {"at": [19, 8]}, WREN], [OGRE], grid=grid, fog=fog)
    assert table["Wren"].place == (19, 7)
    assert Table(TOY).given([WREN], [OGRE], grid=grid, fog=fog)["Wren"].place == (17, 1)


def walk(picture, fog, side="party"):
    grid, bodies = draw(picture)
    table = Table(TOY).given([BRAM], [OGRE], grid=msgspec.to_builtins(grid), fog={"rows": fog})
    key = table.ids["Bram" if side == "party" else "Ogre"]
    mover = Mover(key, 30, bodies["X"].square)
    return travel(table.fight, grid, {key: Figure(bodies["A"], side)}, [mover])[key]


SCREENED = """
    +-+-+-+-+-+
    |A . . .|X|
    + + + + + +
    |. . . .|.|
    + + + + + +
    |. . . . .|
    +-+-+-+-+-+
"""


def test_the_party_walks_into_a_wall_under_the_fog_where_a_foe_goes_round_it():
    fog = ["..", "..", ".."]
    blind = walk(SCREENED, fog)
    assert (blind.outcome, blind.path) == ("on_way", ((1, 0), (2, 0), (3, 0)))
    assert walk(SCREENED, fog, "foes").outcome == "arrived"
    assert walk(SCREENED, ["....."] * 3).outcome == "arrived"


def test_the_door_in_the_partys_way_is_named_by_its_true_number():
    picture = """
        +-+-+-+-+-+-+
        |.D. .|A .DX|
        +-+-+-+-+-+-+
    """
    assert walk(picture, ["###..#"]).door == 1
