import pytest

from fightlog.rulesets.fudge6e import RULESET
from fightlog.rulesets.fudge6e.commands import Run, Tick, Unleash, Wait
from fightlog.rulesets.fudge6e.events import Attacked, Beaten, CooldownStarted
from fightlog_schemas.log import PlayOn, Rewind, Undo
from fightlog_schemas.scene_commands import AddCondition, Improvise, Remove, SetGauge
from fightlog_schemas.scene_events import SidesDown, TimePassed
from tests.rulesets.fudge6e.builders import BLANK, dragon, hero, ready_at, scene, stab, tick_to
from tests.table import Saw, gains, loses

HIT = [*BLANK, 1]


def names(fight, ids):
    return [fight.fight.combatants[one].name for one in ids]


def pair():
    return scene(hero(), hero("Wren"))


@pytest.mark.parametrize("order", [("Bram", "Wren"), ("Wren", "Bram")])
def test_all_start_ready_at_0_and_go_in_the_order_they_choose(order):
    """F6-8"""
    fight = pair()
    assert names(fight, fight.view().waiting) == ["Bram", "Wren"]
    for name in order:
        assert ready_at(fight.when(stab(name), name, HIT), name) == 5


def test_a_ready_player_holds_nobody_up():
    """F6-8"""
    fight = pair().when(stab(), "Bram", HIT)
    assert RULESET.beat(fight.fight) == Tick(1)
    assert fight.when(Tick(1)).when(Run()).fight.now == 5
    assert ready_at(fight.when(stab("Wren"), "Wren", HIT), "Wren") == 10


def test_a_player_who_waits_is_not_waited_for_and_can_act_at_any_tick():
    """F6-8"""
    fight = scene().when(Wait("Bram", 4), "Bram")
    assert fight.view().waiting == ()
    assert names(fight, fight.when(Run()).view().waiting) == ["Bram"]
    tick_to(fight.when(Wait("Bram", 20), "Bram"), 6).when(stab(), "Bram", HIT)
    assert fight.when(Run()).fight.now == 11


def test_a_tick_names_its_number_so_it_cannot_apply_twice():
    fight = scene().take("tick")
    assert fight.refuses(Tick(1), "next tick is 2").reason == "stale"
    fight.refuses(Tick(2), "Only the GM", "Bram")


def test_the_live_pace_waits_only_for_an_answer():
    fight = scene().when(Unleash("Dragon", "Breath"))
    assert RULESET.beat(fight.fight) is None
    assert RULESET.beat(fight.answer("roll", "Bram", BLANK).fight) == Tick(1)


def test_each_tick_of_a_run_is_its_own_commit_and_one_undo_takes_them_all_back():
    fight = scene().when(stab(), "Bram", HIT).when(Run())
    ticks = [[e.now for e in p.commit.events if isinstance(e, TimePassed)] for p in fight.pages]
    assert ticks == [[1], [2], [3], [4], [5]]
    assert fight.when(Undo()).fight.now == 0


@pytest.mark.parametrize(
    ("command", "now"), [(PlayOn(), 5), (Wait("Wren"), 2), (SetGauge("Wren", "hp", 3), 2)]
)
def test_a_run_that_is_rewound_into_goes_on_only_if_nobody_steps_in(command, now):
    fight = pair().when(stab(), "Bram", HIT).when(Run())
    assert fight.when(Rewind(fight.pages[1].commit.seq)).when(command).fight.now == now


def test_a_run_is_one_tick_with_nothing_coming_and_never_more_than_a_hundred():
    fight = scene().when(Run())
    assert fight.fight.now == 1
    assert fight.when(Wait("Bram", 1000), "Bram").when(Run()).fight.now == 101


def test_ties_keep_the_order_of_joining_whoever_comes_goes_or_falls():
    """ALL-5"""
    fight = scene(hero(), hero("Wren"), hero("Odo"), hero("Sefa"))
    for name in ("Sefa", "Odo", "Wren", "Bram"):
        fight.when(stab(name), name, HIT)
    fight.when(Remove("Bram")).when(SetGauge("Odo", "hp", 0)).when(Improvise("Rat", 2, 10))
    fight.rehearsal.restart()
    entries = fight.view("Wren").timeline.entries
    assert names(fight, (entry.combatant for entry in entries)) == ["Wren", "Sefa"]
    assert [entry.at for entry in entries] == [5, 5]


@pytest.mark.parametrize(
    ("actor", "action", "dice"),
    [("Wren", stab("Wren"), HIT), ("Dragon", Unleash("Dragon", "Breath"), [])],
)
def test_a_condition_can_last_until_someone_acts(actor, action, dice):
    """ALL-4"""
    fight = pair().when(AddCondition("Bram", "Marked", "until_acts", until_acts=actor))
    assert tick_to(fight.when(stab(), "Bram", HIT), 9).conditions("Bram") == ["Marked"]
    assert fight.when(action, dice=dice).conditions("Bram") == []


def test_a_side_that_is_down_is_reported_and_the_gm_ends_the_fight():
    """ALL-9"""
    fight = scene(foes=[dragon(boxes=1)]).when(stab(), "Bram", HIT)
    fight.then(
        Saw(Attacked, "Bram", "Dragon"),
        loses("Dragon", 1, "boxes"),
        Saw(CooldownStarted, "Bram", "main", 5),
        Saw(SidesDown, ("foes",)),
        Saw(Beaten, "Dragon"),
        gains("Bram", 3, "xp"),
    )
    assert fight.fight.phase == "fighting"
