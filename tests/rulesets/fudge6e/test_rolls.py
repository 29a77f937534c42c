from collections import Counter

import pytest

from fightlog.rulesets.fudge6e.combat.tiers import EVERY_ROLL, odds
from fightlog.rulesets.fudge6e.events import Attacked
from fightlog_schemas.scene_commands import GrantBonus
from tests.rulesets.fudge6e.builders import BLANK, dragon, hero, last_roll, scene, stab


def tier(points, faces, **options):
    fight = scene(hero(points=points), **options)
    bram = fight.rehearsal.seats()[1]
    page, *_ = fight.rehearsal.send(bram, stab(fight.ids["Bram"], fight.ids["Dragon"]), faces)
    return next(e.roll.tier for e in page.commit.events if isinstance(e, Attacked))


@pytest.mark.parametrize(
    ("faces", "points", "expected"),
    [
        ([1, 1, 1, 1], 10, "strong"),
        *(([-1, -1, -1, -1], points, "moderate") for points in range(10, 14)),
        ([-1, -1, -1, -1], 14, "strong"),
        ([1, 1, -1, 0], 8, "weak"),
        ([1, -1, -1, 0], 8, "failure"),
    ],
)
def test_the_tier_is_the_number_of_tests_passed(faces, points, expected):
    """F6-2"""
    assert tier(points, faces) == expected


def test_the_dice_make_three_tests_and_are_not_summed():
    """F6-1"""
    fight = scene(hero(points=8)).when(stab(), "Bram", [1, 1, -1, 0, 2])
    line = fight.lines("Bram")[0]
    assert [one.total.value for one in line.sums] == [10, 8, 7, 10]
    assert line.text == "Bram attacks Dragon with Dagger: a weak success."
    assert [[die.face for die in one.total.dice] for one in line.sums] == [[1, 1, 0], [], [-1], []]
    assert "entered" in line.marks


@pytest.mark.parametrize(("ties_succeed", "expected"), [(True, "strong"), (False, "failure")])
def test_a_tie_with_the_tn_follows_the_option(ties_succeed, expected):
    """ALL-1"""
    assert tier(10, BLANK, ties_succeed=ties_succeed) == expected


@pytest.mark.parametrize(
    ("margin", "expected"), [(-1, {"weak": 65, "failure": 16}), (1, {"strong": 48, "moderate": 33})]
)
def test_the_odds_shown_are_those_of_playing_all_81_rolls(margin, expected):
    """F6-1, F6-2"""
    assert Counter(tier(10 + margin, faces) for faces in EVERY_ROLL) == expected == odds(margin)


def test_a_point_from_the_skills_own_pool_adds_one():
    """F6-6"""
    fight = scene(hero(points=8, pools={"dexterity": 5, "strength": 8}))
    fight.when(stab(spend=2), "Bram", [*BLANK, 1])
    terms = last_roll(fight, Attacked).modifier.terms
    assert [(term.label, term.value) for term in terms] == [("finesse", 8), ("dexterity pool", 2)]
    assert (fight.gauge("Bram", "dexterity"), fight.gauge("Bram", "strength")) == (3, 8)


def test_another_stats_pool_cannot_pay():
    """F6-6"""
    scene(hero(pools={"strength": 8})).refuses(stab(spend=4), "has 3 Dexterity", "Bram")


def test_with_stats_as_modifiers_dexterity_20_adds_5_and_there_are_no_pools():
    """F6-6, ALL-2"""
    fight = scene(hero(points=4, scores={"dexterity": 20}, pools={"wisdom": 4}), stats="modifiers")
    assert list(fight["Bram"].gauges) == ["hp", "xp"]
    fight.refuses(stab(spend=1), "no pools", "Bram")
    assert last_roll(fight.when(stab(), "Bram", BLANK), Attacked).modifier.value == 9


def test_with_pools_a_score_adds_nothing():
    """F6-6"""
    fight = scene(hero(points=4, scores={"dexterity": 20})).when(stab(), "Bram", BLANK)
    assert last_roll(fight, Attacked).modifier.value == 4


def spend_field(fight):
    (target,) = fight.offer("attack/{Bram}/Dagger", "Bram").fields[0].choices
    return target.fields[0]


def test_the_offer_says_what_each_spend_buys_and_advises_the_least_that_spares_a_wound():
    """F6-6"""
    fight = scene(hero(points=8, pools={"dexterity": 8}))
    assert [choice.label for choice in spend_field(fight).choices] == [
        "None: 41% weak, 59% failure",
        "1: 80% weak, 20% failure",
        "2: 20% strong, 80% moderate",
        "3: 59% strong, 41% moderate",
        "4: 89% strong, 11% moderate",
        "5: 99% strong, 1% moderate",
        "6: always strong",
    ]
    assert spend_field(fight).default == 2


@pytest.mark.parametrize(
    ("key", "cost"),
    [
        ("attack/{Bram}/Dagger", "1d4, recovery 5"),
        ("attack/{Bram}/Halberd", "1d10, rooting, recovery 11"),
        ("cast/{Bram}/Lightning", "3d6, casting time 14"),
    ],
)
def test_a_hint_gives_the_stakes_and_leaves_the_numbers_to_the_choices(key, cost):
    bram = hero(points=8, weapons=["dagger", "halberd"], spells=["lightning"])
    offer = scene(bram).offer(key, "Bram")
    assert offer.hint == f"{cost}. Minor: 5 ticks of delay. Major: 3 wounds."
    assert offer.fields[0].choices[0].label == "Dragon (+8 against TN 10)"


def test_with_too_many_foes_to_list_and_nothing_to_spend_the_hint_has_the_odds():
    fight = scene(foes=[dragon(count=13)], stats="modifiers")
    assert "20% strong, 80% moderate" in fight.offer("attack/{Bram}/Dagger", "Bram").hint


def test_a_spend_that_would_change_nothing_is_not_offered():
    fight = scene(hero(pools={"dexterity": 8}), foes=[dragon(tn=20)])
    assert [choice.value for choice in spend_field(fight).choices] == [0, 6, 7, 8]


def test_the_gms_bonus_counts_in_the_odds_and_in_the_roll():
    """ALL-3"""
    fight = scene(hero(points=8)).when(GrantBonus("Bram", "attack", "High ground", 2))
    granted = fight.seq
    assert spend_field(fight).default == 0
    roll = last_roll(fight.when(stab(), "Bram", [*BLANK, 1]), Attacked)
    assert (roll.tier, roll.modifier.terms[-1].seq) == ("strong", granted)
