"""The work that a map takes is bounded, whatever is drawn on it."""

import tracemalloc
from random import Random

import pytest

from fightlog.core.processor import CommandProcessor, Submission
from fightlog.scene.board import Body, burst
from fightlog.scene.board.geometry.map_cache import door_state_of
from fightlog.scene.board.geometry.walls import MOST_SEAMS, Walls
from fightlog.scene.board.paths.walkable import walkable_grid
from fightlog.scene.views.fog import boxes_round, explored
from fightlog_schemas.base import GM
from fightlog_schemas.board import Door, Features, Fog, Grid
from fightlog_schemas.limits import Limits
from fightlog_schemas.map_commands import EditGrid, SetBoard
from tests.scene.brawls import brawl


def scribble(count, side, seed=0):
    random = Random(seed)
    return tuple(tuple(random.uniform(0, side) for _ in range(4)) for _ in range(count))


def test_walls_too_long_in_all_are_refused_before_they_are_analysed():
    across = tuple((0, n / 20, 200, 200 - n / 20) for n in range(4000))
    table = brawl(grid={"width": 200, "height": 200})
    for edit in SetBoard(Grid(200, 200, across)), EditGrid(Features(across)):
        assert table.refuses(edit, "800,000 squares long").reason == "too_large"


def test_a_map_stored_under_other_limits_plays_on_and_can_be_thinned():
    table = brawl(grid={"width": 9, "height": 9, "walls": [[0, 1, 9, 1], [0, 8, 9, 8]]})
    processor = CommandProcessor(
        table.rehearsal.history, bytes(32), lambda: (0, "0" * 32), Limits(wall_squares=1)
    )
    erasing = EditGrid(erase=Features(((0, 1, 9, 1),)))
    first, *_ = processor.propose(Submission(GM, None, 0, erasing))
    assert first.snapshot.state.grid.walls == ((0, 8, 9, 8),)


def test_a_scribble_has_a_few_seams_for_each_wall():
    walls = door_state_of(Grid(3, 3, scribble(600, 2))).analysis.walls.walls
    assert len(walls) <= 600 * (1 + 2 * MOST_SEAMS)


def test_a_door_takes_no_more_memory_on_a_large_map():
    door_state = door_state_of(
        Grid(200, 200, doors=tuple(Door((x, 198, x, 199)) for x in range(200)))
    )
    tracemalloc.start()
    walkable_grid(door_state, 1)
    kept_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept_bytes < 200 * 3000


def test_a_crowd_looks_once_for_each_square_that_it_uncovers(monkeypatch):
    looks, between = [], Walls.between
    monkeypatch.setattr(Walls, "between", lambda *line: looks.append(line) or between(*line))
    occupancy = [Body(20 + n % 5, 20 + n // 5) for n in range(25)]
    explored(Grid(41, 41), Fog(100, ("#" * 41,) * 41), occupancy)
    assert len(looks) <= 41 * 41


@pytest.mark.parametrize("seed", range(10))
def test_exploring_uncovers_what_a_burst_would_cover(seed):
    grid, eyes = Grid(14, 12, scribble(8, 12, seed)), [(3, 3), (10, 8)]
    fog = Fog(25, ("." * 14, *["#" * 14] * 11))
    expected = {(x, y) for eye in eyes for x, y in burst(grid, eye, 25) if y}
    assert explored(grid, fog, [Body(*eye) for eye in eyes]) == boxes_round(expected)
