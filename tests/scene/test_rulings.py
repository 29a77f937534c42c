import pytest

from fightlog_schemas.combatants import Recruit
from fightlog_schemas.scene_commands import (
    Add,
    AddCondition,
    Begin,
    End,
    EndCondition,
    GrantBonus,
    HandOver,
    Improvise,
    PassTime,
    Put,
    Remove,
    SetGauge,
    SetSecrecy,
    SetTimeout,
)
from fightlog_schemas.scene_events import ConditionEnded, GaugeChanged, SidesDown
from tests.scene.brawls import OGRE, brawl, land_punch
from tests.table import TICK, Saw, loses
from tests.toy import Beat, Punch, Punched, Sheet

GRID = {"width": 9, "height": 9}

RULINGS = [
    Add((Recruit("Rat", "foes", Sheet(5)),)),
    Improvise("Rat", 5, 10),
    Remove("Wren"),
    Put("Wren", (0, 0)),
    SetSecrecy("Ogre", presence="hidden"),
    SetGauge("Wren", "hp", 3),
    AddCondition("Wren", "Dazed"),
    GrantBonus("Wren", "damage", "High ground", 2),
    HandOver("Wren", bot=True),
]


@pytest.mark.parametrize("ruling", RULINGS, ids=lambda ruling: type(ruling).__name__)
def test_a_ruling_is_the_gms_alone_and_is_marked(ruling):
    """ALL-3"""
    table = brawl(grid=GRID)
    assert table.refuses(ruling, "Only the GM", by="Bram").reason == "unauthorised"
    assert [line.marks for line in table.when(ruling).lines("Bram")] == [("ruling",)]


@pytest.mark.parametrize("command", [Begin(), End(), SetTimeout(5)])
def test_only_the_gm_runs_the_fight(command):
    brawl().refuses(command, "Only the GM", by="Bram")


def test_acting_or_answering_for_a_player_is_a_ruling_but_for_a_foe_is_not():
    """ALL-3"""
    table = brawl()
    assert table.when(Punch("Ogre", "Bram")).lines()[0].marks == ("secret",)
    assert table.when(Punch("Wren", "Ogre")).lines()[0].marks == ("ruling",)
    assert land_punch(brawl(), face=6).answer("press").lines()[0].marks == ("ruling",)


def test_a_player_commands_only_their_own():
    table = brawl()
    table.refuses(Punch("Wren", "Ogre"), "Wren is not yours", by="Bram")
    table.when(HandOver("Wren", "Bram")).when(Punch("Wren", "Ogre"), by="Bram")
    table.refuses(Punch("Wren", "Ogre"), "not yours", by="Wren")


@pytest.mark.parametrize(
    ("how", "value", "expected"),
    [("to", 3, (3, 20)), ("subtract", 99, (0, 20)), ("add", 99, (20, 20)), ("maximum", 8, (8, 8))],
)
def test_a_gauge_stays_between_nothing_and_its_maximum(how, value, expected):
    table = brawl().when(SetGauge("Bram", "hp", 10)).when(SetGauge("Bram", "hp", value, how))
    gauge = table["Bram"].gauges["hp"]
    assert (gauge.value, gauge.maximum) == expected


@pytest.mark.parametrize(
    ("ruling", "saying"),
    [
        (SetGauge("Bram", "hp", 21), "cannot pass its maximum, 20"),
        (SetGauge("Bram", "luck", 1), "only these gauges: hp"),
        (EndCondition("Bram", "Dazed"), "no condition called Dazed"),
        (GrantBonus("Bram", "luck", "Clover", 1), "damage, delay"),
        (Put("Bram", (9, 0)), r"from \[0, 0\] to \[8, 8\]"),
        (Put("Bram", "Yard"), "must be a square"),
        (Put("Bram", (6, 4)), "Someone is standing there"),
        (Remove("nobody"), "no such combatant"),
        (Improvise("Rat", 5, 10, damage="lots"), "lots|dice"),
        (PassTime(), "its own clock"),
        (Add((Recruit("Rat", "foes", Sheet(5)),) * 498), "at most 500"),
        (Add((Recruit("Rat", "foes", Sheet(5)),) * 79), "no room"),
    ],
)
def test_a_ruling_that_cannot_stand_says_why(ruling, saying):
    brawl(grid=GRID).refuses(ruling, saying)


def test_a_named_bonus_is_a_term_of_the_next_such_roll_only():
    """ALL-3"""
    table = brawl().when(GrantBonus("Bram", "damage", "High ground", 2))
    granted = table.seq

    term = land_punch(table).events(GaugeChanged)[0].amount.terms[-1]

    assert (term.label, term.value, term.rule, term.seq) == ("High ground", 2, "ALL-3", granted)
    land_punch(table).then(TICK, Saw(Punched, "Bram", "Ogre"), loses("Ogre", 7))


@pytest.mark.parametrize(("lasts", "beats"), [("ticks", 2), ("rounds", 8)])
def test_a_condition_lasts_its_ticks_or_rounds(lasts, beats):
    """ALL-4"""
    table = brawl().when(AddCondition("Bram", "dazed", lasts, 2))
    for _ in range(beats - 1):
        table.when(Beat())
    assert table.card("Bram").tags[0].note == f"until beat {beats}"
    table.when(Beat()).then(TICK, Saw(ConditionEnded, "Bram", "Dazed"))


def test_a_condition_that_waits_for_a_foe_outlasts_other_actions_and_the_round():
    """ALL-4"""
    table = brawl().when(AddCondition("Bram", "Shielded", "until_acts", until_acts="Ogre"))
    for who in ("Bram", "Wren", "Bram", "Wren", "Bram"):
        land_punch(table, who, face=1)
    assert table.conditions("Bram") == ["Shielded"]
    assert land_punch(table, "Ogre", "Wren").conditions("Bram") == []


def test_removing_someone_changes_nobody_elses_due_and_fires_nothing():
    """ALL-5"""
    table = brawl().when(AddCondition("Ogre", "Marked", "until_acts", until_acts="Bram"))
    for who, delay in (("Bram", 1), ("Wren", 2), ("Ogre", 3)):
        table.when(Punch(who, "Ogre"), dice=[delay])
    entries = table.view().timeline.entries

    table.when(Remove("Bram"))

    assert table.story() == ["Bram leaves the fight."]
    assert table.view().timeline.entries == entries[1:]


def test_removing_someone_withdraws_their_prompt():
    table = land_punch(brawl(), face=6).when(Remove("Bram"))
    assert table.view().prompts == ()


def test_three_who_act_on_one_tick_keep_their_order_after_a_restart():
    """ALL-5"""
    table = brawl()
    for who in ("Ogre", "Wren", "Bram"):
        table.when(Punch(who, "Ogre"), dice=[1])
    table.rehearsal.restart()
    orders = {tuple(e.combatant for e in table.view(by).timeline.entries) for by in ("GM", "Wren")}
    assert orders == {tuple(table.ids.values())}
    table.when(Beat(), dice=[1, 1, 1])
    table.then(
        TICK,
        Saw(Punched, "Bram"),
        loses("Ogre", 4),
        Saw(Punched, "Wren"),
        loses("Ogre", 1),
        Saw(Punched, "Ogre"),
        loses("Ogre", 4),
    )


def test_a_side_that_is_down_is_reported_and_the_gm_ends_the_fight():
    """ALL-9"""
    table = land_punch(brawl(OGRE | {"hp": 7}))
    table.then(TICK, Saw(Punched, "Bram", "Ogre"), loses("Ogre", 7), Saw(SidesDown, ("foes",)))
    assert (table.fight.phase, table.view().notices[0].text) == (
        "fighting",
        "All the foes are down.",
    )
    assert table.when(SetGauge("Ogre", "hp", 1)).view().notices == ()
    assert table.when(End()).fight.phase == "ended"
    table.refuses(Beat(), "The fight is over")


def test_newcomers_take_the_nearest_free_squares():
    table = brawl(OGRE | {"count": 3, "size": 2, "at": [0, 0]}, grid=GRID)
    corners = [table[f"Ogre {number}"].place for number in (1, 2, 3)]
    covered = {(x + i, y + j) for x, y in corners for i in (0, 1) for j in (0, 1)}
    assert corners[0] == (0, 0)
    assert len(covered) == 12
