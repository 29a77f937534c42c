"""Movement on random maps, against a slow oracle, by exact routes and by a great battle's."""

from itertools import islice, pairwise
from random import Random

import pytest
from msgspec.structs import astuple, replace

from fightlog.scene.board import Body, Chase, Mover, at_door, move_all
from fightlog.scene.board.moves import step
from fightlog.scene.board.moves.occupancy import Occupancy
from fightlog_schemas.board import Grid
from tests.scene.board import oracle
from tests.scene.board.walking import figures_of, outcomes, ticks, trail, until_still


@pytest.fixture
def _great_battle(monkeypatch):
    monkeypatch.setattr(step, "EXACT_MOVERS", 0)
    monkeypatch.setattr(step, "EXACT_SQUARES", 0)


@pytest.fixture(params=["skirmish", "great battle"])
def _either_scale(request):
    if request.param == "great battle":
        request.getfixturevalue("_great_battle")


either_scale = pytest.mark.usefixtures("_either_scale")


def scatter(chance, grid, keys, sizes=(1, 1, 1, 2)):
    bodies, taken = {}, set()
    while len(bodies) < len(keys):
        size = chance.choice(sizes)
        body = Body(chance.randrange(grid.width), chance.randrange(grid.height), size)
        if oracle.has_room(grid, *astuple(body)) and taken.isdisjoint(
            oracle.covered(*astuple(body))
        ):
            bodies[keys[len(bodies)]] = body
            taken.update(oracle.covered(*astuple(body)))
    return figures_of(bodies)


def ground(figures, keys):
    return [square for key in keys for square in oracle.covered(*astuple(figures[key].body))]


def with_doors_open(grid):
    return replace(grid, doors=tuple(replace(door, open=True) for door in grid.doors))


@pytest.mark.parametrize("seed", [*range(30), 156])
def test_a_walk_costs_the_least_that_it_can_or_says_truly_why_it_cannot(seed):
    chance = Random(seed)
    grid = oracle.random_grid(chance)
    figures = scatter(chance, grid, "ABCde")
    body = figures["A"].body
    costs = oracle.walking_ft(grid, body, ground(figures, "de"), ground(figures, "BC"))
    alone, opened = oracle.walking_ft(grid, body), oracle.walking_ft(with_doors_open(grid), body)
    for goal in oracle.places(grid.width, grid.height):
        move = move_all(grid, figures, [Mover("A", 1000, goal)])["A"]
        free = set(oracle.covered(*goal, body.size)).isdisjoint(ground(figures, "BC"))
        if goal in costs and free:
            assert (move.outcome, move.spent_ft) == ("arrived", costs[goal])
        elif goal in alone:
            assert move.outcome == "held_up"
        else:
            assert (move.outcome, move.door is not None) == ("walled_off", goal in opened)
        if move.door is not None:
            assert not grid.doors[move.door].open
            assert move.doorstep in alone
            assert at_door(grid, move.door, Body(*move.doorstep, body.size))


@either_scale
@pytest.mark.parametrize("seed", range(30))
def test_a_chaser_arrives_whenever_some_place_in_reach_can_be_walked_to(seed):
    chance = Random(seed)
    grid = oracle.random_grid(chance, width=22, height=12, walls=22)
    figures, within_ft = scatter(chance, grid, "Ab"), chance.choice((5, 5, 10, 30))
    body, target = figures["A"].body, figures["b"].body
    places = oracle.walking_ft(grid, body, foes=ground(figures, "b"))
    can = any(oracle.reaches(grid, Body(*at, body.size), target, within_ft) for at in places)
    history = until_still(grid, figures, {"A": Chase("b", within_ft)})
    assert outcomes(history) == {"A": "arrived" if can else "walled_off"}
    assert oracle.reaches(grid, figures["A"].body, target, within_ft) == can


@either_scale
@pytest.mark.parametrize("seed", range(15))
def test_a_crowd_takes_only_legal_steps_and_never_shares_a_square(seed):
    chance = Random(seed)
    grid = oracle.random_grid(chance, width=22, height=12, walls=14)
    keys = "ABCDEFGHabcdefgh"
    figures = scatter(chance, grid, keys)
    squares = oracle.places(grid.width, grid.height)
    goals = {key: chance.choice([Chase(key.swapcase()), chance.choice(squares)]) for key in keys}
    before = dict(figures)
    for tick in islice(ticks(grid, figures, goals, {"A": 12, "b": 10, "c": 4}), 25):
        assert len(set(ground(figures, keys))) == len(ground(figures, keys))
        for key, move in tick.items():
            body, side = before[key].body, before[key].side
            still = [other for other in keys if before[other].side != side and not tick[other].path]
            for start, end in pairwise([body.square, *move.path]):
                assert oracle.can_step(grid, start, end, body.size)
                assert set(oracle.covered(*end, body.size)).isdisjoint(ground(figures, still))
        before = dict(figures)


@pytest.mark.usefixtures("_great_battle")
@pytest.mark.parametrize("seed", range(12))
def test_a_remembered_way_is_the_one_that_a_fresh_search_finds(seed, monkeypatch):
    chance = Random(seed)
    grid = oracle.random_grid(chance, width=40, height=30, walls=30)
    keys = "ABCDEFGHIJKLabcdefghijkl"
    figures = scatter(chance, grid, keys)
    squares = oracle.places(grid.width, grid.height)
    goals = {key: chance.choice([Chase(key.swapcase()), chance.choice(squares)]) for key in keys}

    def history():
        return list(islice(ticks(grid, dict(figures), goals, {"A": 30, "b": 10, "c": 4}), 20))

    remembered = history()
    monkeypatch.setattr(Occupancy, "is_clear", lambda *_: False)
    assert history() == remembered


@either_scale
@pytest.mark.parametrize("seed", range(60))
def test_two_chasers_never_swap_squares_or_circle_for_ever(seed):
    chance = Random(seed)
    grid = oracle.random_grid(chance, width=26, height=20, walls=30)
    figures = scatter(chance, grid, "AbCDEfgh")
    speeds = {key: chance.choice((4, 5, 5, 10)) for key in "Ab"}
    starts = {key: [figures[key].body.square] for key in "Ab"}
    history = until_still(grid, figures, {"A": Chase("b"), "b": Chase("A")}, speeds)
    for tick in history:
        was = starts["A"][-1], starts["b"][-1]
        for key in "Ab":
            starts[key] += tick[key].path
        assert (starts["b"][-1], starts["A"][-1]) != was


@either_scale
@pytest.mark.parametrize("order", ["Ab", "bA"])
def test_a_chaser_cut_off_by_its_targets_allies_waits_for_the_target_to_come(order):
    chance = Random(687)
    grid = oracle.random_grid(chance, width=20, height=14, walls=28)
    figures = scatter(chance, grid, "AbCDEFGHIJKklmnopqrs")
    history = until_still(grid, figures, {key: Chase(order.strip(key)) for key in order})
    assert outcomes(history) == {"A": "arrived", "b": "arrived"}


@either_scale
@pytest.mark.parametrize("shift", range(8))
def test_chasers_on_opposite_sides_of_a_ring_still_meet(shift):
    walls = ((1, 1, 31, 1), (31, 1, 31, 31), (31, 31, 1, 31), (1, 31, 1, 1))
    figures = figures_of({"A": Body(4 * shift, 0), "b": Body(31 - 4 * shift, 31)})
    goals = {"A": Chase("b"), "b": Chase("A")}
    history = until_still(Grid(width=32, height=32, walls=walls), figures, goals, most=40)
    assert outcomes(history) == {"A": "arrived", "b": "arrived"}


@either_scale
def test_a_mover_far_from_its_goal_gets_round_a_line_of_foes():
    foes = {key: Body(8, y) for y, key in enumerate("abcdefghij")}
    figures = figures_of({"A": Body(0, 2), **foes})
    history = until_still(Grid(width=40, height=16), figures, {"A": (39, 2)})
    assert outcomes(history) == {"A": "arrived"}
    assert any(y >= 10 for _, y in trail(history, "A"))


@either_scale
def test_allies_far_from_their_goals_pass_in_a_corridor():
    figures = figures_of({key: Body(x, 0) for x, key in enumerate("ABCDEF", start=21)})
    goals = dict(zip("ABCDEF", [(x, 0) for x in (45, 46, 47, 0, 1, 2)], strict=True))
    history = until_still(Grid(width=48, height=1), figures, goals)
    assert set(outcomes(history).values()) == {"arrived"}
