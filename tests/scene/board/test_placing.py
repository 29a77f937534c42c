from fightlog.scene.board import Body, at_door, free_square_near
from fightlog.scene.board.moves.placing import usual_square
from fightlog_schemas.board import Door, Grid
from tests.scene.board.drawing import draw, shade, sketch

ROOMS, _ = draw("""
    +-+-+-+-+-+
    |. . .|. .|
    +-+-+-+ + +
    |. . . . .|
    +-+-+-+-+-+
""")


def by_door(grid):
    everywhere = [(x, y) for x in range(grid.width) for y in range(grid.height)]
    return shade(grid, [square for square in everywhere if at_door(grid, 0, Body(*square))])


def test_the_square_wanted_is_given_when_it_is_free():
    assert free_square_near(ROOMS, Body(2, 0), set()) == (2, 0)


def test_each_side_starts_in_its_half_but_never_in_solid_rock():
    assert [usual_square(ROOMS, side) for side in ("party", "foes")] == [(1, 1), (3, 1)]
    dungeon, _ = draw("""
        +-+-+-+-+-+-+-+-+
        |. . .|.D. .|. .|
        + + + +-+ + + + +
        |. . . .|. .|. .|
        + + + + +-+-+ + +
        |. . . . . . . .|
        +-+-+-+-+-+-+-+-+
    """)
    assert [usual_square(dungeon, side) for side in ("party", "foes")] == [(3, 0), (5, 1)]


def test_a_square_in_the_same_room_beats_a_nearer_one_behind_a_wall():
    assert free_square_near(ROOMS, Body(2, 0), {(2, 0), (1, 0)}) == (0, 0)


def test_a_full_room_spills_over_and_a_full_map_has_no_square():
    assert free_square_near(ROOMS, Body(1, 0), {(0, 0), (1, 0), (2, 0)}) == (1, 1)
    assert free_square_near(Grid(width=1, height=1), Body(0, 0), {(0, 0)}) is None


def test_a_large_creature_is_put_where_it_has_room():
    assert free_square_near(Grid(width=4, height=4), Body(9, 9, 2), {(3, 2)}) == (1, 2)
    assert free_square_near(ROOMS, Body(0, 0, 2), set()) == (3, 0)
    assert free_square_near(ROOMS, Body(0, 0, 3), set()) is None


def test_a_door_is_worked_from_beside_it_but_not_through_a_wall():
    grid, _ = draw("""
        +-+-+-+-+
        |. .|. .|
        + + +-+-+
        |. .D. .|
        + + + + +
        |. .|. .|
        + + + + +
        |. .|. .|
        +-+-+-+-+
    """)
    assert by_door(grid) == sketch("""
        . # . .
        . # # .
        . # # .
        . . . .
    """)


def test_a_door_off_the_grid_lines_is_worked_from_both_sides():
    grid = Grid(width=4, height=1, doors=(Door(along=(1.8, 0, 1.9, 1), open=True),))
    assert by_door(grid) == [". # # ."]
