from fightlog.rulesets.notdnd.commands import Declare, Move, Roll, Settle, Strike, Withdraw
from fightlog.rulesets.notdnd.events import Declared, Dropped, Rolled, Settled
from fightlog_schemas.map_commands import SetBoard
from fightlog_schemas.scene_commands import AddCondition, End, PassTime, Remove, SetGauge
from fightlog_schemas.scene_events import GaugeSet, Left
from tests.rulesets.notdnd.builders import call, fighter, latest, make_the_call, ogre, roll, scene
from tests.table import RULING, Saw

GRID = {"width": 8, "height": 8}


def test_the_gm_can_say_what_happens_with_no_roll():
    """ND-1, ALL-6"""
    fight = scene().when(Declare("Bram", "I kick the door in"), "Bram")
    assert fight.story("spectator") == ["Bram: “I kick the door in”"]
    fight.when(Settle(latest(fight), text="It splinters."), dice=[])
    fight.then(Saw(Settled, succeeded=True))
    assert fight.story("spectator")[-1] == "GM: It splinters."


def test_the_gm_can_answer_a_declaration_with_a_call():
    """ND-1, ALL-6"""
    fight = scene().when(Declare("Bram", "I swing from the rope"), "Bram")
    roll(make_the_call(fight, ability="dexterity", dc=10), 10)
    assert fight.story() == ["Bram manages to pull off “I swing from the rope”: 10 against DC 10."]


def test_a_spoken_declaration_needs_no_typing_and_no_fight():
    """ND-1"""
    fight = scene(begin=False).when(call())
    roll(fight, 10).then(Saw(Rolled, total=13, succeeded=True))


def test_an_attack_that_needs_no_roll_still_deals_its_damage():
    fight = scene().when(Strike("Bram", "Longsword", "Ogre"), "Bram")
    fight.when(Settle(latest(fight)), dice=[5])
    assert fight.gauge("Ogre") == 22


def test_an_attack_that_cannot_be_made_deals_none():
    fight = scene().when(Strike("Bram", "Longsword", "Ogre"), "Bram")
    fight.when(Settle(latest(fight), succeeds=False), dice=[])
    assert fight.story() == ["Bram cannot attack Ogre with Longsword."]


def test_a_new_declaration_takes_the_place_of_an_unanswered_one():
    fight = scene().when(Declare("Bram", "I hide"), "Bram")
    first = latest(fight)
    fight.when(Declare("Bram", "No, I charge"), "Bram").then(
        Saw(Dropped, first, "withdrawn"), Saw(Declared)
    )
    fight.refuses(Settle(first), "no longer open")


def test_a_called_roll_is_made_or_withdrawn_before_the_next_declaration():
    fight = scene().when(call())
    fight.refuses(Declare("Bram"), "roll to make or withdraw", "Bram")
    fight.refuses(Settle(latest(fight)), "Call it off first")


def test_only_the_gm_answers_and_only_the_owner_acts():
    fight = scene(fighter(), fighter("Cara")).when(Declare("Bram"), "Bram")
    number = latest(fight)
    fight.refuses(Settle(number), "Only the GM", "Bram")
    fight.refuses(call(), "Only the GM", "Bram")
    fight.refuses(Roll(number), "not called for a roll", "Bram")
    fight.refuses(Withdraw(number), "not yours", "Cara")
    make_the_call(fight).refuses(Roll(latest(fight)), "not yours", "Cara")


def test_the_gm_rolling_for_a_player_is_a_ruling():
    """ALL-3"""
    fight = roll(scene().when(call()), 10, by="GM")
    assert "ruling" in fight.lines("spectator")[0].marks


def test_what_was_aimed_at_the_fallen_is_dropped_and_the_rest_stands():
    """ALL-5"""
    fight = scene(fighter(), fighter("Cara"), foes=[ogre(), ogre("Troll")])
    fight.when(Strike("Bram", "Longsword", "Ogre"), "Bram")
    fight.when(Strike("Cara", "Longsword", "Troll"), "Cara")
    fight.when(SetGauge("Ogre", "hp", 0)).then(
        RULING, Saw(GaugeSet, "Ogre", "hp"), Saw(Dropped, 1, "moot")
    )
    assert list(fight.fight.rules.open_items) == [2]
    fight.when(Remove("Cara")).then(RULING, Saw(Left, "Cara"), Saw(Dropped, 2, "moot"))


def test_a_roll_made_between_a_fall_and_its_consequences_comes_to_nothing():
    fight = make_the_call(scene().when(Strike("Bram", "Longsword", "Ogre"), "Bram"))
    fight.when(Remove("Ogre")).when({"type": "rewind", "to": fight.seq - 1})
    roll(fight).then(Saw(Dropped, why="moot"))


def test_the_end_of_the_fight_clears_the_table():
    fight = scene().when(call()).when(End())
    assert fight.view().notices == ()


def test_a_condition_lasts_through_a_save_and_ends_when_its_character_acts():
    """ALL-4"""
    fight = scene().when(AddCondition("Ogre", "Taunted", "until_acts", until_acts="Bram"))
    roll(fight.when(call(save=True)), 10)
    assert fight.conditions("Ogre") == ["Taunted"]
    roll(fight.when(call()), 10)
    assert fight.conditions("Ogre") == []


def test_rounds_pass_when_the_gm_says():
    """ALL-4"""
    fight = scene().when(AddCondition("Bram", "Prone", "rounds")).when(PassTime())
    assert (fight.conditions("Bram"), fight.view().timeline.label) == ([], "Round 1")


def test_backing_away_draws_no_free_attack_but_can_have_stakes():
    """ND-9"""
    fight = scene(fighter(at=[1, 1]), foes=[ogre(at=[2, 1])], grid=GRID)
    fight.when(Move("Bram", (0, 5)), "Bram")
    roll(make_the_call(fight, failure="the ogre gets a swing in", damage="1d6"), 2, 4)
    assert (fight["Bram"].place, fight.gauge("Bram")) == ((1, 1), 16)
    roll(make_the_call(fight.when(Move("Bram", (0, 5)), "Bram")), 13)
    assert fight["Bram"].place == (0, 5)


def test_a_move_onto_a_hidden_foe_stops_beside_it():
    fight = scene(fighter(at=[1, 1]), foes=[ogre(at=[5, 5], presence="hidden")], grid=GRID)
    fight.when(Move("Bram", (5, 5)), "Bram").when(Settle(1))
    assert fight["Bram"].place == (5, 4)


def test_with_no_map_there_is_nowhere_to_move():
    """ALL-7"""
    scene().refuses(Move("Bram", (0, 0)), "no map", "Bram")


def test_a_move_is_dropped_when_its_place_leaves_the_map():
    fight = scene(grid={"width": 9, "height": 9}).take("move/{Bram}", "Bram", place=(8, 8))

    assert fight.when(SetBoard(None)).fight.rules.open_items == {}
    assert fight["Bram"].place is None
