import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.combat.attacks import armour_class
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.scene_commands import UseDoor
from fightlog_schemas.scene_events import DoorUsed, Moved, SightChanged, TimePassed
from tests.rulesets.candlebre.builders import BOW, CALM, FIELD, acts, hero, ogre, room
from tests.table import TICK, Saw, loses


def walker(fight, grid=FIELD, **keys):
    return fight.still([hero(at=[0, 5], **keys)], [ogre(at=[29, 0])], grid=grid)


@pytest.mark.parametrize(
    ("speed", "manner", "squares"), [(30, (), 6), (25, (), 5), (25, ("dash",), 10), (40, (), 8)]
)
def test_six_ticks_cover_a_speed_and_a_dash_covers_two(fight, speed, manner, squares):
    """CB-7, CB-8"""
    walker(fight, speed_ft=speed).when(
        Declare("Bram", deed="move", to=(20, 5), manner=manner), dice=[]
    )
    assert fight.until(6)["Bram"].place == (squares, 5)


def test_a_diagonal_is_five_feet_and_arriving_ends_a_move(fight):
    """CB-7"""
    walker(fight).when(Declare("Bram", deed="move", to=(4, 9))).until(4)
    assert (fight["Bram"].place, fight.view().waiting) == ((4, 9), (fight.ids["Bram"],))


def test_difficult_ground_takes_twice_as_long(fight):
    walker(fight, FIELD | {"difficult": [[x, y] for x in range(30) for y in range(12)]})
    assert fight.when(Declare("Bram", deed="move", to=(9, 5))).until(6)["Bram"].place[0] == 3


def test_everyone_moves_in_one_event(fight):
    fight.given([hero(player="", count=3)], [ogre(count=3)], grid=FIELD).step()
    assert [len(event.places) for event in fight.events(Moved)] == [6]


@pytest.mark.parametrize(
    ("armour", "dexterity", "ac"),
    [("light", 16, 12), ("medium", 16, 13), ("heavy", 16, 15), ("none", 6, 15)],
)
def test_a_dash_costs_the_dexterity_that_the_armour_counts_and_only_once(
    fight, armour, dexterity, ac
):
    """CB-8"""
    bram = hero(at=[0, 5], armour=armour, scores={"dexterity": dexterity})
    fight.still([bram], [ogre(at=[5, 0], weapons=[BOW])], grid=FIELD)
    fight.when(Declare("Bram", deed="move", to=(20, 5), manner=("dash",)))
    fight.act("Ogre", "Bow", "Bram", [2]).then(
        TICK, Saw(Moved, {"Bram": (2, 5)}), acts("Ogre"), Saw(d20.Attacked, ac=ac)
    )
    fight.afflict("Bram", "Off-Balance").act("Ogre", "Bow", "Bram", [2]).then(
        TICK, Saw(Moved, {"Bram": (4, 5)}), acts("Ogre"), Saw(d20.Attacked, ac=ac)
    )


def test_dexterity_counts_again_once_the_dash_is_over(fight):
    fight.still(
        [hero(at=[0, 0], scores={"dexterity": 16})], [ogre(at=[3, 0], reactions=CALM)], grid=FIELD
    )
    assert (
        armour_class(fight.plan("Bram", d6=6, manner=("dash",)).step().fight, fight["Bram"]).value
        == 12
    )
    assert armour_class(fight.step().fight, fight["Bram"]).value == 15


def test_an_action_due_at_three_is_held_until_the_arrival_at_five(fight):
    """CB-9"""
    fight.still([hero(at=[0, 5])], [ogre(at=[6, 5], reactions=CALM)], grid=FIELD)
    assert fight.plan("Bram", d6=3).until(4).timeline() == [("Bram", 3, "Blade on Ogre (held)")]
    fight.step([2]).then(
        Saw(TimePassed, 5),
        Saw(Moved, {"Bram": (5, 5)}),
        acts("Bram"),
        Saw(d20.Attacked, "Bram", "Ogre", "miss"),
    )


def test_a_shot_from_a_square_waits_until_the_archer_is_on_it(fight):
    fight.still([hero(at=[0, 5], weapons=[BOW])], [ogre(at=[4, 5])], grid=FIELD)
    fight.plan("Bram", "Bow", to=(0, 8)).until(2).step([2]).then(
        TICK,
        Saw(Moved, {"Bram": (0, 8)}),
        Saw(ev.Strode),
        acts("Bram"),
        Saw(d20.Attacked, "Bram", "Ogre", "miss"),
    )


def test_a_chaser_follows_a_moving_target(fight):
    fight.still([hero(at=[0, 5], speed_ft=60)], [ogre(at=[5, 5], reactions=CALM)], grid=FIELD)
    fight.when(Declare("Ogre", deed="move", to=(25, 5))).plan("Bram").until(3)
    fight.step([2]).then(
        TICK,
        Saw(Moved, {"Bram": (8, 5), "Ogre": (9, 5)}),
        acts("Bram"),
        Saw(d20.Attacked, "Bram", "Ogre", "miss"),
    )


def test_reach_and_size_decide_where_a_chaser_stops(fight):
    fight.still([hero(at=[0, 5], weapons=["glaive"])], [ogre(at=[8, 4], size=2)], grid=FIELD)
    assert fight.plan("Bram", "Glaive", d6=6).until(9)["Bram"].place[0] == 6


def test_a_character_opens_the_door_on_their_way(fight):
    walker(fight, room()).when(Declare("Bram", deed="move", to=(12, 5)), by="Bram").until(9)
    fight.step().then(TICK, Saw(DoorUsed, 0, True), Saw(SightChanged, "Ogre", True))
    assert fight.until(13)["Bram"].place == (12, 5)


def test_a_character_with_no_way_there_is_told_so(fight):
    walker(fight, FIELD | {"walls": [[10, 0, 10, 12]]}).when(
        Declare("Bram", deed="move", to=(12, 5))
    )
    assert fight.step().view("Bram").notices[0].text == "Bram has no way to get there."
    assert fight.offer("scout/{Bram}", by="Bram").weight > 0


@pytest.mark.parametrize(("options", "ticks"), [({}, 3), ({"standing_up_ticks": 1}, 1)])
def test_the_prone_spend_three_ticks_rising_before_they_walk(fight, options, ticks):
    """CB-17"""
    fight.still([hero(at=[0, 5], conditions=["Prone"])], grid=FIELD, options=options)
    fight.when(Declare("Bram", deed="move", to=(9, 5))).until(ticks - 1)
    assert fight.conditions("Bram") == ["Prone"]
    assert (fight.step().conditions("Bram"), fight["Bram"].place) == ([], (0, 5))
    assert fight.step()["Bram"].place == (1, 5)


@pytest.mark.parametrize(("condition", "squares"), [("Grappled", 0), ("Slowed", 3)])
def test_conditions_slow_or_stop_a_mover(fight, condition, squares):
    walker(fight, conditions=[condition]).plan("Bram")
    assert fight.until(6)["Bram"].place[0] == squares


def test_waiting_ends_when_a_foe_comes_into_view(fight):
    fight.still([hero(at=[8, 5])], [ogre(at=[15, 5])], grid=room()).when(
        Declare("Bram", deed="wait")
    )
    assert fight.step().view().waiting == ()
    fight.when(UseDoor(0, True)).then(
        Saw(DoorUsed, 0, True),
        Saw(SightChanged, "Ogre", True),
        Saw(ev.PlanDropped, "Bram", "alerted"),
    )


@pytest.mark.parametrize("board", [{}, {"zones": [{"name": "Gate"}, {"name": "Keep"}]}])
def test_with_no_grid_everyone_is_in_reach(fight, board):
    """ALL-7"""
    fight.still(**board).attack(15, 4).then(
        TICK, acts("Bram"), Saw(d20.Attacked, outcome="hit"), loses("Ogre", 7)
    )
    fight.refuses(Declare("Bram", deed="move", to=(1, 1)), "no grid")
