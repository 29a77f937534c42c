"""The long jump. Bram has Strength 16, so he jumps 16 ft after a run and 8 ft from standing."""

import pytest

from fightlog.d20 import events as d20
from fightlog.d20.combat.jumping import longest_ft
from fightlog.rulesets.candlebre.commands import Declare
from fightlog.rulesets.candlebre.events import ReactionRolled
from fightlog.rulesets.srd5.commands import Move
from tests.rulesets.candlebre import builders as candlebre
from tests.rulesets.srd5.builders import FIELD, Arena, caster, hero, ogre

MUD = FIELD | {"difficult": [[x, y] for x in (3, 4) for y in range(12)]}


def by_the_mud(*party, grid=MUD, foe=None, **file):
    foes = [foe or ogre(at=[29, 11])]
    return Arena().start([*party] or [hero(at=[0, 0])], foes, grid=grid, **file)


def jump(to):
    return Move("Bram", to, jumps=True)


def distances(fight, name="Bram"):
    return tuple(longest_ft(fight.fight, fight[name], running) for running in (False, True))


def test_a_running_jump_clears_the_mud_and_costs_its_length():
    """SRD-6"""
    fight = by_the_mud().move((2, 0))
    fight.refuses(jump((6, 0)), "only 16 ft")
    fight.move((5, 0), jumps=True)
    assert fight.story() == ["Bram jumps 15 ft."]
    assert (fight["Bram"].place, fight.feet(), fight.conditions("Bram")) == ((5, 0), 5, [])


def test_the_run_must_be_10_ft_and_come_just_before():
    fight = by_the_mud(hero(at=[1, 0], speed_ft=90)).move((2, 0))
    fight.refuses(jump((4, 0)), "only 8 ft without a 10 ft run")
    fight.move((2, 2)).use("Dodge").refuses(jump((4, 2)), "only 8 ft")
    fight.move((2, 4)).move((5, 4), jumps=True).refuses(jump((7, 4)), "only 8 ft")


def test_a_run_may_pass_through_a_friend():
    party = hero(at=[0, 0]), hero("Cara", at=[1, 0])
    fight = by_the_mud(*party, grid={"width": 12, "height": 1}, foe=ogre(at=[11, 0]))
    assert fight.move((2, 0)).move((5, 0), jumps=True)["Bram"].place == (5, 0)


def test_a_jump_needs_the_movement_for_all_of_it():
    by_the_mud(hero(at=[0, 0], speed_ft=20)).move((2, 0)).refuses(jump((5, 0)), "takes 15 ft")


def test_long_diagonals_count_in_its_length_and_its_cost():
    fight = by_the_mud(options={"diagonals": "5-10-5"}).move((2, 0))
    fight.refuses(jump((5, 3)), "only 16 ft")
    assert fight.move((4, 2), [20], jumps=True).feet() == 5


@pytest.mark.parametrize(("d20_face", "conditions"), [(9, ["Prone"]), (10, [])])
def test_to_land_on_difficult_ground_takes_dc_10_acrobatics(d20_face, conditions):
    fight = by_the_mud().move((2, 0)).move((4, 0), [d20_face], jumps=True)
    assert (fight["Bram"].place, fight.feet()) == ((4, 0), 10)
    assert fight.conditions("Bram") == conditions


def test_one_who_is_prone_stands_up_first_and_one_who_is_held_cannot_jump():
    fight = by_the_mud().afflict("Bram", "Prone").move((1, 0), jumps=True)
    assert (fight["Bram"].place, fight.feet(), fight.conditions("Bram")) == ((1, 0), 10, [])
    fight.afflict("Bram", "Restrained").refuses(jump((2, 0)), "cannot jump")


def test_it_clears_a_friend_but_no_wall_or_foe():
    grid = MUD | {"walls": [[2, 1, 2, 2], [2, 2, 3, 2], [2, 2, 2, 3]]}
    party = hero(at=[0, 2], scores={"strength": 20}), hero("Cara", at=[0, 3])
    fight = by_the_mud(*party, grid=grid, foe=ogre(at=[0, 1])).afflict("Ogre", "Incapacitated")
    for square in (2, 2), (0, 0), (0, 3):
        fight.refuses(jump(square), "in the way")
    assert fight.move((0, 4), jumps=True)["Bram"].place == (0, 4)


def test_a_hidden_foe_cuts_it_short_and_no_refusal_gives_it_away():
    fight = by_the_mud(grid=FIELD, foe=ogre(at=[4, 0], presence="hidden")).move((2, 0))
    assert (fight.move((5, 0), jumps=True)["Bram"].place, fight.feet()) == ((3, 0), 15)


def test_it_provokes_in_the_air():
    fight = by_the_mud(foe=ogre(at=[2, 1])).move((2, 0)).move((5, 0), jumps=True)
    assert "could make an opportunity attack" in fight.asked()[0]
    fight.answer("go", dice=[15, 4])
    assert (fight["Bram"].place, fight.gauge("Bram")) == ((5, 0), 33)


@pytest.mark.parametrize(("to", "dice", "hp"), [((6, 4), [2, 3, 20], 35), ((13, 4), [], 40)])
def test_spikes_hurt_only_where_it_lands(to, dice, hp):
    """The spikes lie from 4 to 12, and Jump triples a running 20 ft to 60."""
    druid = caster("Spike Growth", level=3, at=[8, 11])
    bram = hero(at=[1, 4], scores={"strength": 20}, speed_ft=60)
    fight = by_the_mud(druid, bram, grid=FIELD).use("Spike Growth", aim=(8, 4)).end()
    fight.afflict("Bram", "Leaping").move((3, 4)).move(to, dice, jumps=True)
    assert (fight["Bram"].place, fight.gauge("Bram")) == (to, hp)


def test_to_land_on_the_far_side_of_grease_is_to_enter_it():
    wizard, bram = caster("Grease", at=[8, 11]), hero(at=[4, 4])
    fight = by_the_mud(wizard, bram, grid=FIELD).use("Grease", aim=(7, 4)).end().move((6, 4))
    fight.move((8, 4), [1, 20], jumps=True)
    assert [event.test for event in fight.events(d20.Tested)] == [
        "Dexterity save for On grease",
        "Acrobatics check",
    ]
    assert fight["Bram"].condition("Prone")


@pytest.mark.parametrize(
    ("keys", "use", "feet"),
    [
        ({}, None, (8, 16)),
        ({"features": ["Remarkable Athlete"]}, None, (8, 19)),
        ({"features": ["Second-Story Work"], "scores": {"dexterity": 18}}, None, (5, 14)),
        ({"items": ["Boots of Striding and Springing"]}, None, (24, 48)),
        ({"items": ["Ring of Jumping"]}, "Ring of Jumping", (24, 48)),
        ({"features": ["Otherworldly Leap"], "level": 9}, "Otherworldly Leap", (24, 48)),
        ({"features": ["Step of the Wind", "Ki"], "level": 2}, "Step of the Wind", (16, 32)),
    ],
)
def test_features_and_items_change_the_distance(keys, use, feet):
    fight = by_the_mud(hero(at=[0, 0], **keys))
    assert distances(fight.use(use) if use else fight) == feet


@pytest.mark.parametrize(
    ("creature", "feet"),
    [
        ("Frog", (10, 10)),
        ("Giant Frog", (20, 20)),
        ("Giant Toad", (20, 20)),
        ("Bulette", (30, 30)),
        ("Lion", (8, 25)),
    ],
)
def test_creatures_leap_as_far_as_their_traits_say(creature, feet):
    fight = by_the_mud(foe={"creature": creature, "name": "It", "at": [9, 5]})
    assert distances(fight, "It") == feet


@pytest.mark.parametrize(("grid", "fields"), [(FIELD, ["to"]), (MUD, ["to", "jumps"])])
def test_it_is_a_choice_on_move_where_there_is_something_to_clear(grid, fields):
    (move,) = (one for one in by_the_mud(grid=grid).view("Bram").offers if one.label == "Move")
    assert [field.name for field in move.fields] == fields


def in_candlebre(foe_at=(29, 11)):
    party, foes = [candlebre.hero(at=[0, 0])], [candlebre.ogre(at=foe_at)]
    return candlebre.Arena().still(party, foes, grid=MUD)


def run_and_jump(start, end):
    return Declare("Bram", deed="move", to=start, manner=("jump",), aim=end)


def test_in_candlebre_it_leaves_the_ground_once_it_has_gained_the_feet():
    """CB-7"""
    fight = in_candlebre()
    fight.refuses(run_and_jump((1, 0), (3, 0)), "only 8 ft")
    assert fight.when(run_and_jump((2, 0), (5, 0))).until(4)["Bram"].place == (2, 0)
    assert (fight.step([])["Bram"].place, fight.conditions("Bram")) == ((5, 0), [])
    assert fight.view().waiting == (fight.ids["Bram"],)


def test_in_candlebre_a_bad_landing_is_a_fall():
    fight = in_candlebre().when(run_and_jump((2, 0), (4, 0))).until(3).step([9])
    assert [event.passed for event in fight.events(d20.Tested)] == [False]
    assert (fight["Bram"].place, fight.conditions("Bram")) == ((4, 0), ["Prone"])


def test_in_candlebre_a_jump_through_a_bubble_allows_one_reaction_roll():
    fight = in_candlebre(foe_at=(4, 1)).when(run_and_jump((2, 0), (5, 0))).until(5)
    assert len(fight.events(ReactionRolled)) == 1


def test_the_form_for_a_move_sends_a_jump_in_both_games():
    fight = by_the_mud().move((2, 0)).take("move/{Bram}", "Bram", to=(5, 0), jumps=True)
    assert fight.story("Bram") == ["Bram jumps 15 ft."]
    fight = in_candlebre().take("move/{Bram}", "Bram", to=(2, 0), manner=["jump"], aim=(5, 0))
    assert "Bram jumps 15 ft." in fight.until(5).story("Bram")
