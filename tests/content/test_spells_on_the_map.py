"""Spells that move, shape or bar. Ada casts at +2 against DC 10, and everyone has AC 12."""

import pytest
from msgspec.structs import replace

from fightlog import effects
from fightlog.effects.query.map import space
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.scene_commands import AddCondition, Put
from tests.content.casting import (
    FAILS,
    GRID,
    NIGHT,
    PASSES,
    ada,
    caster,
    ends,
    has,
    hp,
    light,
    lose_concentration,
    speed,
    starts,
)
from tests.effects.builders import EffectsTable, one
from tests.effects.plain_game import BY_TURNS

RULES = """
[[action]]
name = "Walk"
takes = "free"
aim = "place"
range_ft = 500
through_walls = true
do = [{ move = "aimed", walks = true, ft = "speed", to = "self" }]

[[action]]
name = "Longsword"
tags = "weapon"
attack_bonus = 5
do = [{ attack = "melee", hit = [{ damage = 5 }] }]
"""


@pytest.fixture
def fight():
    return EffectsTable(BY_TURNS)


def orc(x, y=10, name="Orc", *features, **more):
    return caster(name, at=[x, y], **more) | {"features": ["Walk", "Longsword", *features]}


def facing(fight, spell, *foes, grid=GRID):
    return fight.start([ada(spell, "Walk", at=[5, 10])], foes, RULES, grid=grid)


def walk(fight, name, x, dice=None):
    """Along the middle row. It gives the column that was reached."""
    return fight.use(name, "Walk", None, dice, aim=(x, 10))[name].place[0]


def gap(fight, name):
    return space.gap_ft(fight["Ada"], fight[name])


def can_act(fight, name):
    return effects.can(fight.fight, fight[name], "act")


@pytest.mark.parametrize(
    ("word", "x", "then_gap", "acts", "prone"),
    [
        ("Grovel", 8, 15, False, True),
        ("Halt", 8, 15, False, False),
        ("Approach", 9, 5, False, False),
        ("Approach", 15, 20, True, False),
        ("Flee", 8, 75, False, False),
    ],
)
def test_a_command_is_obeyed_on_the_next_turn(fight, word, x, then_gap, acts, prone):
    facing(fight, "Command", orc(x)).use("Ada", "Command", "Orc", [FAILS], choice=word)
    assert (fight["Orc"].place, has(fight, "Orc", "Prone")) == ((x, 10), False)
    starts(fight, "Orc")
    assert (gap(fight, "Orc"), speed(fight, "Orc")) == (then_gap, 0)
    assert (can_act(fight, "Orc"), has(fight, "Orc", "Prone")) == (acts, prone)
    assert ends(fight, "Orc").conditions("Orc") == ["Prone"] * prone


def test_the_fearful_run_60_ft_and_leave_their_weapon_behind(fight):
    facing(fight, "Fear", orc(7)).use("Ada", "Fear", "Orc", [FAILS])
    assert (gap(starts(fight, "Orc"), "Orc"), can_act(fight, "Orc")) == (70, False)
    lose_concentration(ends(fight, "Orc")).when(Put("Ada", (20, 20))).when(Put("Orc", (20, 21)))
    fight.refuses(UseFeature("Orc", "Longsword", "Ada"), "cannot be aimed")
    fight.when(Put("Ada", (5, 10))).when(Put("Orc", (6, 10)))
    assert fight.use("Orc", "Longsword", "Ada", [10]).gauge("Ada") == 25


def test_no_command_makes_a_wolf_drop_its_bite(fight):
    wolf = {"name": "Wolf", "features": ["Bite"], "at": [6, 10]}
    bite = '[[action]]\nname = "Bite"\nlike = "Longsword"'
    fight.start([ada("Command", at=[5, 10])], [wolf], RULES + bite, grid=GRID)
    starts(fight.use("Ada", "Command", "Wolf", [FAILS], choice="Drop"), "Wolf")
    assert ends(fight, "Wolf").conditions("Wolf") == []


def test_an_eyebites_panic_ends_out_of_sight_and_60_ft_away(fight):
    facing(fight, "Eyebite", orc(6)).use("Ada", "Eyebite", "Orc", [FAILS]).answer("2")
    assert (gap(starts(fight, "Orc"), "Orc"), has(fight, "Orc", "Frightened")) == (65, True)
    assert not has(fight.when(AddCondition("Orc", "Blinded")), "Orc", "Frightened")


def test_hot_metal_is_dropped_on_a_failed_save_and_hinders_on_a_passed_one(fight):
    facing(fight, "Heat Metal", orc(6)).use("Ada", "Heat Metal", "Orc", [2, 2, PASSES])
    assert has(fight, "Orc", "Scalded")
    starts(ends(fight, "Ada"), "Ada").use("Ada", "Heat the metal again", "Orc", [3, 3, FAILS])
    assert (fight.gauge("Orc"), has(fight, "Orc", "Scalded")) == (20, False)
    fight.refuses(UseFeature("Orc", "Longsword", "Ada"), "cannot be aimed")
    assert lose_concentration(fight).use("Orc", "Longsword", "Ada", [10]).gauge("Ada") == 25


def test_dancing_lights_each_light_10_ft(fight):
    facing(fight, "Dancing Lights", orc(16), orc(17, 11, "Imp"), grid=NIGHT)
    fight.use("Ada", "Dancing Lights", aim=(10, 10)).answer("part", place=(14, 10)).answer("done")
    assert (light(fight, "Orc"), light(fight, "Imp")) == ("dim", "dark")


def test_enlarge_takes_four_squares_until_it_ends(fight):
    facing(fight, "Enlarge/Reduce", orc(6)).use("Ada", "Enlarge/Reduce", "Ada", [])
    assert (fight["Ada"].size, fight.use("Ada", "Sword", "Orc", [10, 1, 4]).gauge("Orc")) == (2, 25)
    assert lose_concentration(fight)["Ada"].size == 1


def test_a_flaming_sphere_stops_beside_whom_it_rams_and_lights_20_ft(fight):
    facing(fight, "Flaming Sphere", orc(12), orc(15, 10, "Imp"), grid=NIGHT)
    fight.use("Ada", "Flaming Sphere", aim=(8, 10))
    fight.use("Ada", "Ram with the sphere", "Orc", [3, 3, FAILS])
    ends(ends(fight, "Orc", [3, 3, PASSES]), "Imp")
    assert (hp(fight, "Orc", "Imp"), light(fight, "Imp")) == ([21, 30], "bright")


def test_an_arcane_sword_can_wait_on_an_empty_square(fight):
    facing(fight, "Arcane Sword", orc(20)).use("Ada", "Arcane Sword", None, [], aim=(15, 10))
    assert fight.use("Ada", "Arcane Sword strike", "Orc", [10, 1, 2, 3]).gauge("Orc") == 24


def test_the_hound_bites_the_foe_that_its_master_picks(fight):
    facing(fight, "Faithful Hound", orc(11), orc(9, 10, "Imp"), orc(12, 10, "Rat"))
    starts(fight.use("Ada", "Faithful Hound", aim=(10, 10)), "Ada")
    fight.answer("pick", target="Orc", dice=[1, 10, 1, 1, 1, 1])
    assert hp(fight, "Orc", "Imp", "Rat") == [26, 30, 30]


def test_walking_up_a_gust_costs_double(fight):
    facing(fight, "Gust of Wind", orc(15)).use("Ada", "Gust of Wind", aim=(15, 10))
    assert 12 <= walk(fight, "Orc", 6) < 15


def test_thorns_cost_20_ft_a_square(fight):
    facing(fight, "Wall of Thorns", orc(11)).use("Ada", "Wall of Thorns", aim=(10, 10))
    fight.answer("done")
    assert (walk(fight, "Orc", 0, [1] * 7 + [FAILS]), fight.gauge("Orc")) == (8, 23)


def test_the_gaseous_pass_a_shut_door(fight):
    grid = GRID | {"walls": [[7, 0, 7, 10], [7, 11, 7, 30]], "doors": [{"along": [7, 10, 7, 11]}]}
    facing(fight, "Gaseous Form", orc(20), grid=grid).use("Ada", "Gaseous Form", "Ada")
    assert walk(fight, "Ada", 20) == 7


def test_the_ethereal_pass_walls_and_are_hurt_for_coming_back_inside_someone(fight):
    facing(fight, "Etherealness", orc(11), grid=GRID | {"walls": [[7, 0, 7, 30]]})
    assert walk(fight.use("Ada", "Etherealness"), "Ada", 11) == 11
    assert fight.use("Ada", "Leave the Ethereal Plane").gauge("Ada") == 20


def test_etherealness_of_level_8_takes_two_friends(fight):
    friends = [one(name, at=[1, y]) for y, name in enumerate(("Bo", "Cy", "Di"))]
    fight.start([ada("Etherealness", at=[0, 0]), *friends], [one("Orc", at=[9, 9])], grid=GRID)
    fight.use("Ada", "Etherealness", slot=8).answer("pick", target="Bo").answer("pick", target="Di")
    assert [n for n in ("Ada", "Bo", "Cy", "Di") if not has(fight, n, "Ethereal")] == ["Cy"]


def test_an_antilife_shell_lets_only_the_unliving_in_and_ends_if_it_is_pushed_at_anyone(fight):
    facing(fight, "Antilife Shell", orc(10), orc(0, 10, "Wight", creature_type="undead"))
    fight.use("Ada", "Antilife Shell")
    assert (walk(fight, "Orc", 6), walk(fight, "Wight", 4)) == (8, 4)
    walk(fight, "Ada", 6)
    assert fight.conditions("Ada") == []


def test_a_magic_circle_keeps_a_fiend_out_unless_it_saves_to_teleport(fight):
    facing(fight, "Magic Circle", orc(10, 10, "Imp", "Misty Step", creature_type="fiend"))
    assert walk(fight.use("Ada", "Magic Circle", aim=(5, 10)), "Imp", 6) == 8
    assert fight.use("Imp", "Misty Step", None, [FAILS], aim=(6, 10))["Imp"].place[0] == 8
    starts(fight, "Imp").use("Imp", "Misty Step", None, [PASSES], aim=(6, 10))
    assert fight["Imp"].place == (6, 10)


def test_a_tiny_hut_stops_strangers_and_spells_until_its_caster_leaves(fight):
    party = [ada("Tiny Hut", "Fire Bolt", "Walk", at=[5, 10])]
    fight.start(party, [orc(10, 10, "Orc", "Fireball")], RULES, grid=GRID).use("Ada", "Tiny Hut")
    assert walk(fight, "Orc", 6) == 8
    fight.use("Ada", "Fire Bolt", "Orc", []).use("Orc", "Fireball", None, [], aim=(2, 10))
    assert hp(fight, "Ada", "Orc") == [30, 30]
    walk(fight, "Ada", 1)
    assert fight.conditions("Ada") == []


@pytest.mark.parametrize(("prison", "then_hp"), [("Box of 10 ft", 30), ("Cage of 20 ft", 23)])
def test_a_forcecage_holds_its_prisoner_and_only_bars_let_a_spell_in(fight, prison, then_hp):
    party = [ada("Forcecage", "Fire Bolt", at=[5, 10])]
    fight.start(party, [orc(15, 10, "Orc", "Misty Step")], RULES, grid=GRID)
    fight.use("Ada", "Forcecage", aim=(15, 10), choice=prison)
    assert walk(fight, "Orc", 6) >= 13
    if then_hp == 30:
        fight.refuses(UseFeature("Ada", "Fire Bolt", "Orc"), "out of the range")
    else:
        fight.use("Ada", "Fire Bolt", "Orc", [10, 7])
    assert fight.gauge("Orc") == then_hp


def test_forbidden_ground_can_be_left_by_a_teleport(fight):
    grid, foes = GRID | {"width": 60}, [caster("Mage", "Misty Step", at=[19, 0])]
    fight.start([ada("Forbiddance", at=[0, 0])], foes, grid=grid)
    fight.use("Ada", "Forbiddance", aim=(1, 0)).use("Mage", "Misty Step", aim=(24, 0))
    assert fight["Mage"].place == (24, 0)


def test_a_fire_storm_goes_where_its_cubes_are_put(fight):
    facing(fight, "Fire Storm", orc(10), orc(12, 12, "Imp"), orc(14, 10, "Rat"))
    fight.use("Ada", "Fire Storm", aim=(10, 10)).answer("part", place=(12, 10))
    fight.answer("part", place=(12, 12)).answer("done", dice=[2] * 7 + [FAILS, PASSES])
    assert hp(fight, "Orc", "Imp", "Rat") == [16, 23, 30]


def test_a_ring_of_force_shuts_a_foe_in(fight):
    facing(fight, "Wall of Force", orc(15)).use("Ada", "Wall of Force", aim=(15, 10))
    assert walk(fight.answer("ring", number=20), "Orc", 6) >= 13


@pytest.mark.parametrize(("save", "then_hp"), [(PASSES, [30, 17]), (FAILS, [17, 30])])
def test_a_snatched_bead_bursts_where_it_is_thrown_or_else_in_the_hand(fight, save, then_hp):
    facing(fight, "Delayed Blast Fireball", orc(20), orc(28, 10, "Imp"))
    ends(fight.use("Ada", "Delayed Blast Fireball", aim=(19, 10)), "Ada")
    fight.use("Orc", "Snatch and throw the bead", "Imp", [save, *[1] * 13, FAILS])
    assert (hp(fight, "Orc", "Imp"), fight.conditions("Ada")) == (then_hp, [])


def test_a_wind_wall_stops_the_gaseous(fight):
    facing(fight, "Wind Wall", orc(11, 10, "Mage", "Gaseous Form"))
    fight.use("Mage", "Gaseous Form", "Mage").use("Ada", "Wind Wall", aim=(10, 10)).answer("done")
    assert walk(fight, "Mage", 9) == 11


def test_a_symbol_of_fear_is_fled_and_not_its_caster(fight):
    facing(fight, "Symbol", orc(8)).use("Ada", "Symbol", aim=(6, 10), choice="Fear")
    fight.when(Put("Ada", (39, 10))).use("Ada", "Light the symbol", dice=[FAILS])
    assert space.gap_ft(starts(fight, "Orc")["Orc"], replace(fight["Ada"], place=(6, 10))) == 40


def test_the_compelled_save_only_after_they_have_been_sent_on_their_way(fight):
    facing(fight, "Compulsion", orc(8)).use("Ada", "Compulsion", "Orc", [FAILS])
    assert not ends(starts(fight, "Orc"), "Orc").fight.prompts
    ends(starts(fight.use("Ada", "Point the way"), "Orc"), "Orc").answer("done", dice=[PASSES])
    assert fight.conditions("Orc") == []
