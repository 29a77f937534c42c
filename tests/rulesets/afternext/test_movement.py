from fightlog.rulesets.afternext.commands import Move
from fightlog.rulesets.afternext.events import Attacked, Faltered, MoveTaken
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Remove
from fightlog_schemas.scene_events import Moved
from tests.rulesets.afternext.builders import (
    ROAD,
    acts,
    attack,
    due,
    fighter,
    keys,
    new_round,
    ogre,
    turn_of,
    wait,
)
from tests.table import Saw

FIELD = {"width": 30, "height": 5}
SHUT_IN = FIELD | {"walls": [[3, 0, 3, 2], [3, 3, 3, 5]], "doors": [{"along": [3, 2, 3, 3]}]}


def move(to, who="Bram"):
    return Move(combatant=who, to=to)


def test_a_move_crosses_one_border_and_a_second_takes_the_action(fight):
    """AN-19"""
    fight.given([fighter(at="Gate")], [ogre(at="Crypt")], zones=ROAD).when(move("Crypt"), "Bram")
    assert (fight["Bram"].place, due(fight)) == ("Yard", ["Bram"])
    fight.when(move("Crypt"), "Bram")
    assert (fight["Bram"].place, due(fight)) == ("Hall", ["Ogre"])


def test_an_attack_on_the_next_zone_brings_its_own_move(fight):
    """AN-19"""
    fight.given([fighter(at="Gate")], [ogre(at="Yard")], zones=ROAD)
    fight.take("attack/Longsword/{Bram}", "Bram", dice=[2]).then(
        Saw(Moved, {"Bram": "Yard"}),
        Saw(MoveTaken, "Bram", "Yard"),
        acts("Bram"),
        Saw(Attacked),
        turn_of("Ogre"),
    )
    assert fight["Bram"].place == "Yard"


def test_melee_needs_the_same_zone(fight):
    """AN-19"""
    fight.given([fighter(at="Gate")], [ogre(at="Hall")], zones=ROAD)
    fight.refuses(attack(), "Ogre is out of reach", "Bram")
    fight.take("close_in/{Bram}", "Bram").refuses(attack(), "out of reach", "Bram")
    fight.refuses(attack(to="Hall"), "moved already", "Bram")
    assert "attack" not in keys(fight, "Bram")


def test_a_weapon_is_thrown_with_dexterity_and_swung_with_strength(fight):
    """AN-14, AN-19"""
    fight.given([fighter(at="Gate", weapons=["spear"])], [ogre(at="Yard")], zones=ROAD)
    fight.when(attack(), "Bram", dice=[2]).then(
        acts("Bram"), Saw(Attacked, attack=4), turn_of("Ogre")
    )
    fight.when(wait("Ogre")).when(attack(to="Yard"), "Bram", dice=[2]).then(
        Saw(Moved, {"Bram": "Yard"}),
        Saw(MoveTaken, "Bram", "Yard"),
        acts("Bram"),
        Saw(Attacked, attack=6),
        turn_of("Ogre"),
    )


def test_a_move_to_nowhere_is_refused(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Hall")], zones=ROAD)
    fight.refuses(move("Moon"), "one of the zones")
    fight.refuses(move("Island"), "No way leads to Island")
    fight.refuses(move(None), "either a place or a combatant")


def test_a_batch_runs_at_a_target_that_it_cannot_reach(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Crypt", count=2)], zones=ROAD).when(wait("Bram"))
    fight.take("batch", dice=[])
    assert fight["Ogre 1"].place == fight["Ogre 2"].place == "Yard"


def test_undoing_two_moves_and_a_removal_brings_everything_back(fight):
    was = fight.given([fighter(at="Gate")], [ogre(at="Crypt")], zones=ROAD).fight
    fight.when(move("Yard")).when(move("Hall")).when(Remove("Bram"))
    assert fight.when(Undo()).when(Undo()).when(Undo()).fight == was


def test_a_foe_that_is_not_located_is_attacked_blind(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Yard", presence="unlocated")], zones=ROAD)
    fight.refuses(Move(combatant="Bram", target="Ogre"), "no telling where", "Bram")
    fight.take("attack/Longsword/{Bram}", "Bram", dice=[]).then(
        acts("Bram"), Saw(Faltered, "Bram"), turn_of("Ogre")
    )
    assert (fight["Bram"].place, due(fight)) == ("Gate", ["Ogre"])
    assert fight.when(move("Hall", "Ogre")).story("Bram") == []


def test_with_no_map_everyone_is_in_reach_and_nobody_moves(fight):
    """ALL-7"""
    fight.given([fighter()], [ogre()]).refuses(Move(combatant="Bram", target="Ogre"), "no map")
    assert keys(fight, "Bram").isdisjoint({"move", "close_in"})
    fight.when(attack(), "Bram", dice=[2]).then(acts("Bram"), Saw(Attacked), turn_of("Ogre"))


def test_on_a_grid_a_move_is_a_creatures_speed_and_melee_is_its_reach(fight):
    fight.given([fighter(at=[0, 2])], [ogre(at=[8, 2])], grid=FIELD)
    fight.refuses(attack(), "out of reach")
    fight.when(move((20, 2)))
    assert fight["Bram"].place[0] == 6
    fight.when(wait("Bram")).when(attack("Ogre", "Bram"), dice=[2]).then(
        Saw(Moved, {"Ogre": (7, 2)}),
        Saw(MoveTaken, "Ogre", (7, 2)),
        acts("Ogre"),
        Saw(Attacked),
        new_round("Bram"),
    )
    assert fight["Ogre"].place[0] == 7


def test_on_a_grid_a_zone_of_range_is_so_many_feet(fight):
    archer, far = fighter(at=[0, 2], weapons=["shortbow"], speed_ft=0), ogre(at=[13, 2])
    fight.given([archer], [far], grid=FIELD).refuses(attack(), "out of reach")
    fight.given([archer], [far], grid=FIELD, options={"house": {"zone_ft": 35}})
    fight.when(attack(), "Bram", dice=[2]).then(acts("Bram"), Saw(Attacked), turn_of("Ogre"))


def test_a_move_that_falls_short_on_a_grid_does_not_cost_the_action(fight):
    mire = FIELD | {"difficult": [[x, y] for x in range(8) for y in range(5)]}
    fight.given([fighter(at=[0, 2])], [ogre(at=[7, 2])], grid=mire).when(attack(), "Bram", dice=[])
    fight.then(
        Saw(Moved, {"Bram": (3, 2)}),
        Saw(MoveTaken, "Bram", (3, 2)),
        Saw(Faltered, "Bram", "out_of_reach"),
    )
    assert due(fight) == ["Bram"]


def test_a_creature_opens_the_door_in_its_way_and_finishes_its_turn(fight):
    fight.given([fighter(at=[2, 2])], [ogre(at=[6, 2])], grid=SHUT_IN)
    assert fight["Ogre"].unseen
    fight.take("close_in/{Ogre}").take("attack/Longsword/{Ogre}", dice=[2])
    fight.then(acts("Ogre"), Saw(Attacked, "Ogre", "Bram"))
