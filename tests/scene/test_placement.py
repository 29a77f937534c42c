"""Whoever is found a place gets free squares, from which they can get to the others."""

import pytest
from msgspec.structs import replace

from fightlog.rehearsal import Rehearsal
from fightlog.scene.commands.roster import as_opening, as_recruit, with_party
from fightlog_schemas.board import Door, Grid, Zone, Zones
from fightlog_schemas.map_commands import ResizeGrid, SetBoard
from fightlog_schemas.scene_commands import Add, CallWave, CreateCharacter, HoldWave, SetGauge
from tests.scene.brawls import BRAM, OGRE, WREN
from tests.table import Table
from tests.toy import TOY

FIELD = Grid(20, 10)


def room(left, top, right, bottom):
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple((*corners[n - 1], *corners[n]) for n in range(4))


CAVE = Grid(20, 10, room(7, 2, 13, 8))
IN_CAVE = {(x, y) for x in range(7, 13) for y in range(2, 8)}


def fight_on(grid, *foes, party=(BRAM, WREN)):
    drawn = {"width": grid.width, "height": grid.height, "walls": grid.walls, "doors": grid.doors}
    return Table(TOY).given(party, foes or [OGRE], grid=drawn)


def covered(fight):
    """Every square that is stood on, none of them by two."""
    squares = [
        (who.place[0] + across, who.place[1] + down)
        for who in fight.combatants.values()
        for across in range(who.size)
        for down in range(who.size)
    ]
    assert len(set(squares)) == len(squares)
    return set(squares)


def another(table, like, name, place=None):
    return replace(as_recruit(table[like]), name=name, place=place)


def test_a_new_map_brings_everyone_inside_its_walls_and_leaves_those_who_are():
    party = BRAM | {"at": [0, 0]}, WREN | {"at": [7, 2]}
    table = fight_on(FIELD, OGRE | {"at": [12, 4], "size": 3}, party=party).when(SetBoard(CAVE))
    assert covered(table.fight) <= IN_CAVE
    assert table["Wren"].place == (7, 2)


def test_a_map_with_no_doors_starts_everyone_inside_its_walls():
    assert covered(fight_on(CAVE, OGRE | {"size": 2, "count": 3}).fight) <= IN_CAVE


def test_nobody_is_put_inside_a_boulder():
    boulders = Grid(20, 10, (*room(4, 4, 7, 7), *room(14, 4, 17, 7)))
    inside = {(x, y) for x in (4, 5, 6, 14, 15, 16) for y in (4, 5, 6)}
    assert not covered(fight_on(boulders).fight) & inside
    assert not covered(fight_on(FIELD).when(SetBoard(boulders)).fight) & inside


def test_the_sides_do_not_start_in_two_buildings_with_no_way_between():
    doors = Door((4, 1, 4, 9)), Door((15, 1, 15, 9))
    table = fight_on(Grid(20, 10, (*room(1, 1, 9, 9), *room(12, 1, 18, 9)), doors))
    assert all(x < 9 for x, _ in covered(table.fight))


def test_a_map_with_nowhere_for_a_giant_among_the_rest_is_refused():
    table = fight_on(FIELD, OGRE | {"size": 4})
    corridor = Grid(20, 10, room(1, 1, 19, 4))
    table.refuses(SetBoard(corridor), "Ogre: There is no room left")


def test_a_prisoner_stays_where_the_gm_put_them():
    cell = Grid(20, 10, room(0, 0, 1, 1))
    table = fight_on(cell, OGRE | {"at": [0, 0]})
    assert (0, 0) == table["Ogre"].place != table["Bram"].place
    assert table.when(SetBoard(replace(cell, difficult=((5, 5),))))["Ogre"].place == (0, 0)


def test_a_written_place_is_not_taken_by_someone_who_has_none():
    usual = fight_on(FIELD)["Bram"].place
    assert fight_on(FIELD, OGRE | {"at": usual})["Ogre"].place == usual


def test_a_new_character_is_not_put_on_a_fallen_one():
    table = fight_on(FIELD).when(SetGauge("Bram", "hp", 0))
    table.when(CreateCharacter("Ash", table["Wren"].sheet), by="Bram")
    table.when(Add((another(table, "Wren", "Oak"),)))
    assert len(covered(table.fight)) == 5


def test_a_newcomer_joins_the_party_on_its_side_of_a_wall():
    party = BRAM | {"at": [0, 0]}, WREN | {"at": [1, 0]}
    table = fight_on(Grid(20, 10, ((3, 0, 3, 10),)), party=party)
    table.when(Add((another(table, "Wren", "Oak"), another(table, "Ogre", "Troll"))))
    assert all(x < 3 for x, _ in covered(table.fight))


def test_a_crowd_spills_through_a_door_and_not_through_a_wall():
    walls = (*room(5, 4, 15, 5), *room(14, 5, 15, 9)[:2], (14, 9, 15, 9))
    grid = Grid(20, 10, walls, (Door((7, 4, 7, 5)),))
    table = fight_on(grid, OGRE | {"at": [5, 4], "count": 5})
    assert {y for _, y in covered(table.fight)} == {4}


def test_a_wave_held_on_another_map_arrives_inside_the_walls():
    table = fight_on(FIELD)
    table.when(HoldWave("More", (another(table, "Ogre", "Troll", (19, 9)),)))
    assert covered(table.when(SetBoard(CAVE)).when(CallWave("More")).fight) <= IN_CAVE


def test_a_wave_follows_its_zone_to_a_new_name():
    names = "Gate", "Yard", "Roof"
    table = Table(TOY).given([BRAM], [OGRE], zones=[{"name": name} for name in names])
    table.when(HoldWave("More", (another(table, "Ogre", "Troll", "Yard"),)))
    table.when(SetBoard(Zones((Zone("Gate"), Zone("Court"), Zone("Roof"))), {"Yard": "Court"}))
    assert table.when(CallWave("More"))["Troll"].place == "Court"


def test_a_smaller_grid_brings_nobody_into_solid_rock():
    hall = Grid(20, 10, (*room(1, 1, 19, 4), (1, 4, 1, 9)), (Door((5, 1, 5, 4)),))
    table = fight_on(hall, OGRE | {"at": [18, 3]}).when(ResizeGrid(12, 10))
    assert table["Ogre"].place == (11, 3)
    bend = Grid(20, 10, (*room(1, 1, 19, 9), *room(1, 4, 15, 9)), (Door((5, 1, 5, 4)),))
    table = fight_on(bend, OGRE | {"at": [18, 8]}).when(ResizeGrid(12, 10))
    assert table["Ogre"].place == (11, 3)


@pytest.mark.parametrize("size", [1, 2])
def test_a_party_that_has_outgrown_its_places_starts_together(size):
    table = fight_on(FIELD, party=[BRAM | {"at": [19, 9]}])
    party = [another(table, "Bram", "Oak"), replace(another(table, "Bram", "Bram"), size=size)]
    fight = Rehearsal(TOY, with_party(as_opening(TOY, table.fight), party)).fight
    oak, bram, _ = fight.combatants.values()
    assert bram.place == (20 - size, 10 - size)
    assert min(oak.place[0] - 17, oak.place[1] - 7) >= 0
    covered(fight)


def test_the_sides_start_in_zones_with_a_way_between():
    zones = Zones((Zone("Cell"), Zone("Gate", ("Yard",)), Zone("Yard"), Zone("Moon")))
    table = fight_on(FIELD).when(SetBoard(zones))
    assert (table["Bram"].place, table["Ogre"].place) == ("Gate", "Yard")


def test_the_small_make_way_for_a_giant_who_fits_nowhere_else():
    party = BRAM | {"at": [9, 4]}, WREN | {"at": [7, 2]}
    giant = OGRE | {"size": 5}
    laid = fight_on(FIELD, giant | {"at": [14, 0]}, party=party).when(SetBoard(CAVE))
    assert covered(laid.fight) <= IN_CAVE
    assert laid["Wren"].place == (7, 2)
    assert covered(fight_on(CAVE, giant).fight) <= IN_CAVE
