import pytest

from fightlog.rulesets.fudge6e.commands import BreakAway, Cast, Go
from fightlog.rulesets.fudge6e.events import (
    Attacked,
    Beaten,
    CooldownStarted,
    DamageTested,
    Delayed,
    Reacted,
)
from fightlog_schemas.scene_commands import SetSecrecy
from fightlog_schemas.scene_events import SidesDown
from tests.rulesets.fudge6e.builders import (
    BLANK,
    GRID,
    ROLLS,
    dragon,
    hero,
    last_roll,
    ready_at,
    scene,
    stab,
    tick_to,
)
from tests.table import ANSWERED, Saw, becomes, gains, loses


@pytest.mark.parametrize(
    ("tier", "boxes", "hp", "ready"),
    [("strong", 96, 10, 5), ("moderate", 96, 10, 10), ("weak", 96, 7, 5), ("failure", 100, 7, 5)],
)
def test_a_dagger_on_the_dragon_at_tick_0(tier, boxes, hp, ready):
    """F6-3, F6-9, F6-16, F6-17"""
    points, faces = ROLLS[tier]
    fight = scene(hero(points=points)).when(stab(), "Bram", faces + [4] * (tier != "failure"))
    assert (fight.gauge("Dragon", "boxes"), fight.gauge("Bram"), ready_at(fight)) == (
        boxes,
        hp,
        ready,
    )


def test_a_penalty_can_be_all_five_things_at_once():
    """F6-4"""
    major = {
        "delay_ticks": 2,
        "wounds": 1,
        "loses": {"Torches": 2, "rope": 1},
        "condition": "Prone",
        "condition_ticks": 3,
        "incident": "Your pack bursts.",
    }
    fight = scene(hero(points=9, resources={"torches": 3}), foes=[dragon(major=major)])
    assert "pack" not in str(fight.view("Bram"))
    fight.when(stab(), "Bram", BLANK)
    assert (ready_at(fight), fight.gauge("Bram"), fight.gauge("Bram", "torches")) == (7, 9, 1)
    assert "Bram: Your pack bursts." in fight.story("Bram")
    assert tick_to(fight, 2).conditions("Bram") == ["Prone"]
    assert tick_to(fight, 3).conditions("Bram") == []


@pytest.mark.parametrize(("hp_per_wound", "hp"), [(1, 7), (4, 0)])
def test_wounds_come_off_ten_hp_and_at_none_a_character_is_down(hp_per_wound, hp):
    """F6-19"""
    fight = scene(hero(points=9), hp_per_wound=hp_per_wound).when(stab(), "Bram", BLANK)
    assert (fight.gauge("Bram"), fight["Bram"].down) == (hp, hp == 0)


def test_while_cooling_down_a_character_can_only_move():
    """F6-9"""
    bram = hero(at=[0, 0], spells=["fire bolt"])
    fight = scene(bram, foes=[dragon(at=[1, 0])], grid=GRID).when(stab(), "Bram", [*BLANK, 1])
    tick_to(fight, 4).refuses(stab(weapon="Greatsword"), "only move until tick 5", "Bram")
    fight.refuses(Cast("Bram", "Dragon", "Fire bolt"), "only move until tick 5", "Bram")
    assert [o.label for o in fight.view("Bram").offers if o.group == "action"] == ["Move"]
    tick_to(fight.when(Go("Bram", (0, 1)), "Bram"), 5).when(stab(), "Bram", [*BLANK, 1])
    assert (fight["Bram"].place, ready_at(fight)) == ((0, 1), 10)


@pytest.mark.parametrize(
    ("level", "dagger", "greatsword"), [(1, 5, 12), (4, 5, 11), (5, 4, 11), (20, 2, 7), (60, 2, 3)]
)
def test_a_fighter_recovers_sooner_down_to_a_minimum(level, dagger, greatsword):
    """F6-12"""
    for weapon, damage, ticks in ("Dagger", [1], dagger), ("Greatsword", [1, 1], greatsword):
        fight = scene(hero(level=level, **{"class": "Fighter"}))
        fight.when(stab(weapon=weapon), "Bram", BLANK + damage)
        fight.then(
            Saw(Attacked, "Bram", "Dragon"),
            loses("Dragon", sum(damage), "boxes"),
            Saw(CooldownStarted, "Bram", "main", ticks, ticks),
        )


def test_a_flurry_is_several_rolls_each_with_its_penalty_for_one_recovery():
    """F6-12"""
    fight = scene(hero(points=8, invocations=["flurry"], pools={"dexterity": 3}))
    fight.refuses(stab(weapon="Greatsword", flurry=True), "no flurry", "Bram")
    fight.when(stab(flurry=True, spend=2), "Bram", [-1, 0, 0, 0, 3, 1, 0, 0, 0, 4])
    assert [event.roll.tier for event in fight.events(Attacked)] == ["moderate", "weak"]
    assert (fight.gauge("Dragon", "boxes"), fight.gauge("Bram"), ready_at(fight)) == (93, 7, 10)


def test_a_flurry_ends_when_its_target_falls():
    fight = scene(hero(invocations=["flurry"]), foes=[dragon(boxes=2)])
    fight.when(stab(flurry=True), "Bram", [*BLANK, 2]).then(
        Saw(Attacked, "Bram"),
        loses("Dragon", 2, "boxes"),
        Saw(CooldownStarted, "Bram", "main", 5),
        Saw(SidesDown, ("foes",)),
        Saw(Beaten, "Dragon"),
        gains("Bram", 6, "xp"),
    )


@pytest.mark.parametrize(
    ("damage_tn", "faces", "boxes"),
    [(2, BLANK, 3), (2, [-1, 0, 0, 0], 2), (3, [1, 0, 0, 0], 1), (3, BLANK, 0)],
)
def test_fudge_damage_is_a_second_roll_with_no_penalty(damage_tn, faces, boxes):
    """F6-16"""
    fight = scene(foes=[dragon(damage_tn=damage_tn)], damage="fudge")
    fight.when(stab(), "Bram", BLANK + faces)
    assert last_roll(fight, DamageTested).modifier.value == 2
    assert fight.gauge("Dragon", "boxes") == 100 - boxes
    assert (fight.gauge("Bram"), ready_at(fight)) == (10, 5)


def test_the_boxes_for_fudge_damage_can_be_changed():
    fight = scene(damage="fudge", fudge_boxes=[9, 5, 1]).when(stab(), "Bram", BLANK * 2)
    assert fight.gauge("Dragon", "boxes") == 91


def test_on_a_grid_a_weapon_has_its_reach():
    """F6-9"""
    bram = hero(at=[0, 0], weapons=["dagger", "halberd"])
    fight = scene(bram, foes=[dragon(at=[2, 0])], grid=GRID)
    fight.refuses(stab(), "not within 1 space", "Bram")
    fight.when(stab(weapon="halberd"), "Bram", [*BLANK, 6]).then(
        Saw(Attacked, "Bram", "Dragon"),
        loses("Dragon", 6, "boxes"),
        Saw(CooldownStarted, "Bram", "main", 11),
        becomes("Dragon", "Rooted"),
    )


@pytest.mark.parametrize("zones", [(), [{"name": "Cave"}, {"name": "Ledge"}]])
def test_with_no_grid_everyone_is_in_reach(zones):
    """ALL-7"""
    fight = scene(zones=zones)
    fight.refuses(Go("Bram", (1, 1)), "no grid", "Bram")
    fight.when(stab(), "Bram", [*BLANK, 1]).then(
        Saw(Attacked, "Bram", "Dragon"),
        loses("Dragon", 1, "boxes"),
        Saw(CooldownStarted, "Bram", "main", 5),
    )


def test_a_foe_that_is_not_located_cannot_be_attacked_however_near_it_is():
    fight = scene(hero(at=[0, 0]), foes=[dragon(at=[1, 0])], grid=GRID)
    fight.when(SetSecrecy("Dragon", "unlocated")).refuses(stab(), "does not know where", "Bram")


@pytest.mark.parametrize(
    ("command", "by", "saying"),
    [
        (stab(target="Wren"), "Bram", "Wren is not a foe"),
        (stab(weapon="Axe"), "Bram", "It can be: dagger, greatsword"),
        (stab(), "Wren", "not yours"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(command, by, saying):
    scene(hero(), hero("Wren")).refuses(command, saying, by)


def test_the_loss_of_one_of_a_resource_reads_well():
    foe = dragon(major={"loses": {"torches": 1}})
    fight = scene(hero(points=9, resources={"torches": 3}), foes=[foe])
    assert fight.offer("attack/{Bram}/Dagger", "Bram").hint.endswith("Major: torches -1.")
    assert "Bram loses 1 of the torches." in fight.when(stab(), "Bram", BLANK).story("Bram")


def test_a_flurry_ends_when_its_maker_falls():
    fight = scene(hero(points=9, invocations=["flurry"], gauges={"hp": 3}))
    fight.when(stab(flurry=True), "Bram", BLANK).then(
        Saw(Attacked, "Bram"),
        Saw(CooldownStarted, "Bram", "main", 5),
        loses("Bram", 3),
        Saw(SidesDown, ("party",)),
    )


def test_every_option_turned_from_its_default_at_once():
    """F6-6, F6-13, F6-16, ALL-1"""
    options = {"stats": "modifiers", "reactions": "separate", "damage": "fudge"}
    bram = hero(points=6, scores={"dexterity": 20})
    fight = scene(bram, ties_succeed=False, advancement="levels", **options)
    # At +11, one minus ties with TN 10. At +2, only the plus gets past damage TN 2.
    fight.when(BreakAway("Dragon")).answer("strike/0", "Bram", [-1, 0, 0, 0, 1, 0, 0, 0])
    assert (last_roll(fight, Attacked).tier, fight.gauge("Dragon", "boxes")) == ("moderate", 99)
    fight.then(
        ANSWERED,
        Saw(Reacted, "Bram"),
        Saw(Attacked, "Bram", "Dragon"),
        Saw(DamageTested, "Bram"),
        loses("Dragon", 1, "boxes"),
        Saw(CooldownStarted, "Bram", "reaction", 5),
        Saw(Delayed, "Bram", 5),
    )
    assert ready_at(fight) == 5
