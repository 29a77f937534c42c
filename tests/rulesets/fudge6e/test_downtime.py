import pytest

from fightlog.rehearsal import Rehearsal
from fightlog.rulesets.fudge6e import RULESET
from fightlog.rulesets.fudge6e.commands import Buy, LevelUp, Rest
from fightlog.scene.commands.roster import party_of, with_party
from fightlog_schemas.scene_commands import AddCondition, Begin, End, SetGauge, SetSecrecy
from tests.rulesets.fudge6e.builders import (
    BLANK,
    GRID,
    dragon,
    goblins,
    hero,
    opening,
    ready_at,
    scene,
    stab,
)


def values(who, *keys):
    return [who.gauges[key].value for key in keys]


def with_xp(xp, bram=None, **options):
    return scene((bram or hero()) | {"gauges": {"xp": xp}}, begin=False, **options)


@pytest.mark.parametrize(
    ("length", "options", "expected"),
    [
        ("short", {}, [3, 3, 3, 0, 7]),
        ("short", {"short_rest_percent": 50}, [5, 5, 3, 0, 7]),
        ("long", {}, [10, 8, 3, 4, 7]),
    ],
)
def test_a_short_rest_gives_a_quarter_and_a_long_one_everything(length, options, expected):
    """F6-7, ALL-8"""
    worn = {"hp": 0, "strength": 1, "wisdom": 2, "ki": 0, "xp": 7}
    bram = hero(pools={"strength": 8}, resources={"ki": 4}, gauges=worn)
    fight = scene(bram, foes=[dragon(gauges={"boxes": 5})], begin=False, **options)
    assert values(fight.when(Rest(length))["Bram"], *worn) == expected
    assert fight.gauge("Dragon", "boxes") == 5


@pytest.mark.parametrize("command", [Rest("long"), Buy("Bram", "hp")])
def test_rests_and_advances_come_before_or_after_a_fight(command):
    """ALL-8"""
    fight = with_xp(1000).when(command).when(Begin())
    fight.refuses(command, "until the fight is over")
    assert fight.when(End()).when(command).story()


@pytest.mark.parametrize(("foe", "xp"), [(dragon(), 300), (goblins(), 100)])
def test_a_beaten_foe_gives_every_character_its_boxes_times_its_wounds_once(foe, xp):
    """F6-20"""
    name = foe["name"]
    fight = scene(hero(), hero("Wren", gauges={"hp": 0}), foes=[foe | {"gauges": {"boxes": 1}}])
    fight.when(stab(target=name), "Bram", [*BLANK, 1])
    fight.when(SetGauge(name, "boxes", 5)).when(SetGauge(name, "boxes", 0))
    assert [fight.gauge(who, "xp") for who in ("Bram", "Wren")] == [xp, xp]


def test_xp_does_not_give_away_a_hidden_foe():
    fight = scene(foes=[dragon(presence="hidden")]).when(SetGauge("Dragon", "boxes", 0))
    assert fight.gauge("Bram", "xp") == 0
    assert fight.when(SetSecrecy("Dragon", "shown")).gauge("Bram", "xp") == 300


@pytest.mark.parametrize(
    ("advance", "name", "options", "prices"),
    [
        ("invocation", "Quick hands", {}, [200, 400]),
        ("stat", "Strength", {}, [300, 600]),
        ("skill", "Lore", {}, [100, 200]),
        ("hp", "", {}, [100, 200]),
        ("hp", "", {"hp_price": 30}, [30, 60]),
    ],
)
def test_the_price_goes_up_by_tier(advance, name, options, prices):
    """F6-21"""
    fight, buy = with_xp(sum(prices), **options), Buy("Bram", advance, name)
    assert f"({prices[0]} XP)" in fight.offer(f"buy/{{Bram}}/{advance}", "Bram").label
    assert fight.when(buy, "Bram").gauge("Bram", "xp") == prices[1]
    assert fight.when(buy, "Bram").gauge("Bram", "xp") == 0
    fight.refuses(buy, f"costs {prices[0] * 3} XP, and Bram has 0", "Bram")


def test_each_kind_of_advance_has_its_own_tier_and_improves_the_sheet():
    """F6-21"""
    fight = with_xp(500)
    for advance, name in ("skill", "finesse"), ("stat", "dexterity"), ("hp", ""):
        fight.when(Buy("Bram", advance, name), "Bram")
    bram = fight["Bram"]
    assert (bram.sheet.skills["finesse"].points, *values(bram, "dexterity", "hp")) == (11, 4, 11)
    assert (bram.gauges["dexterity"].maximum, bram.gauges["hp"].maximum) == (4, 11)


def test_with_stats_as_modifiers_a_stat_point_raises_the_score():
    fight = with_xp(300, stats="modifiers").when(Buy("Bram", "stat", "wisdom"), "Bram")
    assert (fight["Bram"].sheet.scores.wisdom, list(fight["Bram"].gauges)) == (11, ["hp", "xp"])


@pytest.mark.parametrize(("times", "recovery"), [(1, 4), (3, 2), (4, 2)])
def test_a_bought_cooldown_reduction_stops_at_the_minimum(times, recovery):
    """F6-21, F6-12"""
    fight = with_xp(2000)
    for _ in range(times):
        fight.when(Buy("Bram", "invocation", "quick hands"), "Bram")
    assert ready_at(fight.when(Begin()).when(stab(), "Bram", [*BLANK, 1])) == recovery


def test_the_gm_can_put_more_invocations_on_sale():
    fight = with_xp(200, invocations=[{"name": "Haste", "ticks_off": 4}])
    fight.when(Buy("Bram", "invocation", "Haste"), "Bram").when(Begin())
    assert ready_at(fight.when(stab(), "Bram", [*BLANK, 1])) == 1


def test_an_advance_past_what_a_sheet_holds_is_refused():
    fight = with_xp(300, hero(scores={"wisdom": 100}), stats="modifiers")
    fight.refuses(Buy("Bram", "stat", "wisdom"), "no room", "Bram")


@pytest.mark.parametrize(
    ("options", "left"), [({}, [0, 12]), ({"level_price": 10, "level_hp": 5}, [360, 15])]
)
def test_with_levels_xp_buys_the_next_level_as_a_package(options, left):
    """F6-20"""
    fighter = hero(level=4, **{"class": "fighter"})
    fight = with_xp(400, fighter, advancement="levels", **options)
    fight.refuses(Buy("Bram", "hp"), "advances by levels", "Bram")
    bram = fight.take("level_up/{Bram}", "Bram", skill="dodge")["Bram"]
    assert (values(bram, "xp", "hp"), bram.sheet.skills["dodge"].points) == (left, 11)
    assert ready_at(fight.when(Begin()).when(stab(), "Bram", [*BLANK, 1])) == 4


def test_with_xp_there_are_no_levels_to_gain():
    with_xp(400).refuses(LevelUp("Bram", "lore"), "no levels", "Bram")


def test_wounds_pools_xp_and_tiers_carry_over_but_cooldowns_and_roots_do_not():
    fight = scene(hero(points=8), foes=[dragon(gauges={"boxes": 1})])
    fight.when(stab(spend=1), "Bram", [1, 0, 0, 0, 1])
    fight.when(AddCondition("Bram", "Rooted")).when(AddCondition("Bram", "Cursed")).when(End())
    fight.when(Buy("Bram", "skill", "melee"), "Bram")

    party = party_of(RULESET, fight.fight)
    next_fight = Rehearsal(RULESET, with_party(opening([hero()], [goblins()]), party)).fight
    (bram,) = next_fight.standing("party")
    assert values(bram, "hp", "dexterity", "xp") == [7, 2, 200]
    assert (bram.sheet.bought, [c.name for c in bram.conditions]) == ({"skill": 1}, ["Cursed"])
    assert next_fight.rules.of(bram.id).ready_at == 0


def test_a_foe_that_fell_out_of_sight_counts_when_the_fight_is_over():
    """F6-20"""
    walled = GRID | {"walls": [[6, 0, 6, 8]]}
    foes = dragon(at=[9, 0]), dragon("Asp", at=[9, 5], presence="hidden")
    fight = scene(hero(at=[0, 0]), foes=foes, grid=walled)
    fight.when(SetGauge("Dragon", "boxes", 0)).when(SetGauge("Asp", "boxes", 0))
    assert fight.gauge("Bram", "xp") == 0
    assert fight.when(End()).gauge("Bram", "xp") == 300


def test_a_rest_after_the_fight_outlasts_whatever_was_counted_in_ticks():
    fight = scene(begin=False).when(AddCondition("Bram", "Cursed"))
    fight.when(AddCondition("Bram", "Burning", "ticks", 9)).when(Rest("short"))
    assert fight.conditions("Bram") == ["Cursed", "Burning"]
    assert fight.when(Begin()).when(End()).when(Rest("short")).conditions("Bram") == ["Cursed"]
