import pytest

from fightlog.rulesets.afternext.commands import Attack
from fightlog.rulesets.afternext.events import ArmorChecked, Attacked
from fightlog_schemas.scene_commands import GrantBonus
from fightlog_schemas.scene_events import BonusesSpent
from tests.rulesets.afternext.builders import (
    acts,
    attack,
    fighter,
    health,
    ogre,
    rows,
    turn_of,
    wait,
)
from tests.table import RULING, Saw, loses


def test_defense_adds_base_attack_dexterity_and_shield_but_no_armor(fight):
    """AN-13, ALL-2"""
    fight.given([fighter(base_attack=2, shield=2, armor="plate")], [ogre()])
    assert rows(fight, "Bram")["Defense"] == "15"


@pytest.mark.parametrize(("total", "lost"), [(14, 0), (15, 6), (19, 6), (20, 8), (23, 8)])
def test_a_hit_deals_static_damage_with_more_for_a_high_roll_and_less_for_soak(fight, total, lost):
    """AN-1, AN-9, AN-14, AN-15, AN-16"""
    fight.given([fighter()], [ogre()]).when(attack(), "Bram", dice=[total - 4])
    fight.then(
        acts("Bram"),
        Saw(Attacked, attack=total, defense=15, verdict="hit" if lost else "miss"),
        loses("Ogre", lost, "vitality") if lost else (),
        turn_of("Ogre"),
    )
    assert health(fight, "Ogre") == (30 - lost, 14)


def test_the_gm_can_change_what_a_high_roll_is_worth(fight):
    """AN-15"""
    house = {"margin_step": 2, "margin_damage": 3}
    fight.given([fighter()], [ogre()], options={"house": house}).when(attack(), dice=[16])
    assert health(fight, "Ogre") == (30 - 12, 14)


def test_a_tie_misses_when_ties_do_not_succeed(fight):
    """ALL-1"""
    fight.given([fighter()], [ogre()], options={"ties_succeed": False})
    fight.when(attack(), "Bram", dice=[11])
    fight.then(acts("Bram"), Saw(Attacked, attack=15, defense=15, verdict="miss"), turn_of("Ogre"))


@pytest.mark.parametrize(("armor", "lost"), [("leather", 8), ("chain mail", 7), ("plate", 6)])
def test_medium_and_heavy_armor_soak(fight, armor, lost):
    """AN-16"""
    fight.given([fighter()], [ogre(armor=armor)]).when(attack(), dice=[11])
    assert health(fight, "Ogre") == (30 - lost, 14)


def test_soak_never_takes_damage_below_nothing(fight):
    """AN-16"""
    weakling = fighter(scores={"strength": 10}, weapons=["unarmed"])
    fight.given([weakling], [ogre(gauges={"vitality": 20})]).when(attack(), "Bram", dice=[14])
    fight.then(
        acts("Bram"), Saw(Attacked, verdict="hit"), loses("Ogre", 0, "vitality"), turn_of("Ogre")
    )
    assert health(fight, "Ogre") == (20, 14)


def test_a_bow_aims_with_dexterity_and_still_hurts_with_strength(fight):
    """AN-14"""
    fight.given([fighter(weapons=["longbow"])], [ogre()]).when(attack(), "Bram", dice=[13])
    fight.then(
        acts("Bram"),
        Saw(Attacked, attack=15, verdict="hit"),
        loses("Ogre", 6, "vitality"),
        turn_of("Ogre"),
    )
    assert health(fight, "Ogre") == (24, 14)


def test_a_natural_1_misses_whatever_the_total(fight):
    """AN-17"""
    fight.given([fighter(base_attack=30)], [ogre()]).when(attack(), "Bram", dice=[1])
    fight.then(acts("Bram"), Saw(Attacked, attack=34, verdict="miss"), turn_of("Ogre"))


def test_no_defense_is_high_enough_to_stop_a_critical(fight):
    """AN-17"""
    fight.given([fighter()], [ogre(shield=30)]).when(attack(), dice=[20, 16])
    fight.then(
        RULING,
        acts("Bram"),
        Saw(Attacked, verdict="critical"),
        loses("Ogre", 6, "vitality"),
        Saw(ArmorChecked, protection="holds"),
        turn_of("Ogre"),
    )
    assert health(fight, "Ogre") == (24, 14)


@pytest.mark.parametrize(("check", "wounds"), [(18, 0), (17, 6), (9, 6), (8, 8)])
def test_a_failed_armor_check_costs_wounds_and_a_bad_one_ignores_soak(fight, check, wounds):
    """AN-9, AN-17, AN-18"""
    fight.given([fighter()], [ogre()])
    fight.when(attack(), dice=[20, check - 2, 5] if wounds else [20, check - 2])
    fight.then(
        RULING,
        acts("Bram"),
        Saw(Attacked, "Bram", "Ogre", verdict="critical"),
        loses("Ogre", 8, "vitality"),
        Saw(ArmorChecked, "Ogre", "Bram", total=check, dc=18),
        loses("Ogre", wounds, "wounds") if wounds else (),
        turn_of("Ogre"),
    )
    assert health(fight, "Ogre") == (22, 14 - wounds)


def test_the_armor_check_adds_the_armors_bonus_and_fortitude(fight):
    """AN-17"""
    fight.given([fighter()], [ogre(armor="plate", saves={"fortitude": 1})])
    fight.when(attack(), dice=[20, 7]).then(
        RULING,
        acts("Bram"),
        Saw(Attacked, "Bram", "Ogre", verdict="critical"),
        loses("Ogre", 8, "vitality"),
        Saw(ArmorChecked, total=18, protection="holds"),
        turn_of("Ogre"),
    )


def test_a_routine_stops_when_its_target_falls(fight):
    fight.given([fighter(gauges={"vitality": 10})], [ogre(routine=["longsword"] * 3)])
    fight.when(wait("Bram")).take("routine/{Ogre}", dice=[8, 8])
    assert health(fight, "Bram") == (0, 14)


def test_the_gms_bonuses_count_once_and_cite_their_ruling(fight):
    """ALL-3"""
    fight.given([fighter()], [ogre()]).when(GrantBonus("Ogre", "defense", "Cover", 2))
    cover = fight.seq
    fight.when(GrantBonus("Bram", "attack", "Flanking", 3))
    fight.when(GrantBonus("Bram", "damage", "Oil", 4)).when(attack(), "Bram", dice=[10])
    fight.then(
        acts("Bram"),
        Saw(BonusesSpent, "Ogre", "defense"),
        Saw(BonusesSpent, "Bram", "attack"),
        Saw(BonusesSpent, "Bram", "damage"),
        Saw(Attacked, attack=17, defense=17, verdict="hit"),
        loses("Ogre", 10, "vitality"),
        turn_of("Ogre"),
    )
    assert fight.events(Attacked)[0].defense.terms[-1].seq == cover
    assert health(fight, "Ogre") == (20, 14)
    assert fight["Bram"].bonuses == fight["Ogre"].bonuses == ()


def test_players_are_not_told_a_foes_defense_or_its_weapons_dc(fight):
    fight.given([fighter()], [ogre()]).when(attack(), dice=[12])
    assert [s.label for s in fight.lines("Bram")[0].sums] == ["Attack"]
    fight.when(attack("Ogre", "Bram"), dice=[20, 19])
    (check,) = (line for line in fight.lines("Bram") if "Armor check" in line.text)
    assert [s.label for s in check.sums] == ["Armor check"]
    assert rows(fight, "Ogre", "Bram") == {}


def test_open_targets_show_a_foes_defenses_and_no_more_of_its_sheet(fight):
    fight.given([fighter()], [ogre()], options={"open_targets": True}).when(attack(), dice=[12])
    assert [s.total.value for s in fight.lines("Bram")[0].sums] == [16, 15, 6]
    assert rows(fight, "Ogre", "Bram")["Defense"] == "15"
    assert "Strength" not in rows(fight, "Ogre", "Bram")


def test_an_attack_that_cannot_be_made_is_refused(fight):
    fight.given([fighter(), fighter("Cora")], [ogre(), ogre("Imp", presence="hidden")], begin=False)
    fight.refuses(attack(), "has not begun", "Bram")
    fight.take("begin")
    fight.refuses(attack(weapon="Pike"), "one of: Longsword", "Bram")
    fight.refuses(attack(target="Bram"), "themselves", "Bram")
    fight.refuses(attack(target="Imp"), "no such combatant", "Bram")
    fight.refuses(attack(), "not yours", "Cora")
    fight.refuses(Attack(combatant="Cora", target="Ogre"), "Cora is not due", "Cora")


def test_soak_comes_off_the_gms_bonus_to_damage_too(fight):
    """AN-16, ALL-3"""
    fight.given([fighter(scores={"strength": 10}, weapons=["unarmed"])], [ogre()])
    fight.when(GrantBonus("Bram", "damage", "Oil", 4)).when(attack(), dice=[14])
    assert health(fight, "Ogre") == (30 - (1 + 4 - 2), 14)
