import pytest

from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext.commands import CallCheck, SetPolicy
from fightlog.rulesets.afternext.events import ArmorChecked, Attacked, Checked, Faltered
from fightlog_schemas.scene_commands import End, Remove, SetGauge
from tests.rulesets.afternext.builders import (
    ASK,
    acts,
    attack,
    due,
    fighter,
    health,
    new_round,
    ogre,
    set_to,
    spends_stamina,
    turn_of,
    wait,
)
from tests.table import ANSWERED, RULING, Saw, Table, loses


def sneak(fight, face, dc=15, disclosure="secret_dc", policy=ASK, **options):
    fight.given([fighter(scores={"dexterity": 16}, policy=policy)], options=options)
    return fight.when(CallCheck("stealth", dc, "Bram", disclosure), dice=[face])


def asked(fight, by="Bram"):
    return bool(fight.view(by).prompts)


def test_a_character_has_stamina_and_a_monster_only_what_it_is_given(fight):
    """AN-3"""
    fight.given([fighter()], [ogre(), ogre("Chief", stamina=2)])
    assert [fight.gauge(name, "stamina") for name in ("Bram", "Ogre", "Chief")] == [14, 0, 2]
    fight.when(SetGauge("Ogre", "stamina", 1, "maximum")).when(set_to("Ogre", "stamina", 1))
    fight.when(wait("Bram")).when(attack("Ogre", "Bram"), dice=[2]).answer("spend")
    fight.then(
        ANSWERED,
        spends_stamina("Ogre"),
        Saw(Attacked, attack=21),
        loses("Bram", 10, "vitality"),
        turn_of("Chief"),
    )


@pytest.mark.parametrize(
    ("spend", "dice", "total"),
    [("replace", [], 19), ("plus_ten", [], 17), ("reroll", [12], 15), ("reroll", [2], 7)],
)
def test_one_stamina_improves_a_roll_once(fight, spend, dice, total):
    """AN-4"""
    sneak(fight, 4, stamina_spend=spend)
    assert "4 on the die, 7 in all" in fight.view("Bram").prompts[0].text
    fight.answer("spend", "Bram", dice).then(
        ANSWERED, spends_stamina("Bram"), Saw(Checked, "Bram", "stealth", total)
    )
    assert fight.gauge("Bram", "stamina") == 13
    assert not asked(fight)


def test_keeping_a_roll_is_free_and_is_the_default(fight):
    """AN-4"""
    assert sneak(fight, 4).view("Bram").prompts[0].default == "keep"
    fight.answer("keep", "Bram").then(ANSWERED, Saw(Checked, total=7, passed=False))
    assert fight.gauge("Bram", "stamina") == 14


@pytest.mark.parametrize(("spend", "dice"), [("replace", []), ("reroll", [20])])
@pytest.mark.parametrize(("can_crit", "verdict"), [(False, "miss"), (True, "critical")])
def test_a_bought_20_is_only_a_number_by_default(fight, spend, dice, can_crit, verdict):
    """AN-5"""
    options = {"stamina_spend": spend, "stamina_can_crit": can_crit}
    fight.given([fighter(scores={"strength": 20}, policy=ASK)], [ogre(shield=20)], options=options)
    fight.when(attack(), dice=[3]).answer("spend", dice=[*dice, 19] if can_crit else dice)
    fight.then(
        RULING,
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=26, verdict=verdict),
        (loses("Ogre", 8, "vitality"), Saw(ArmorChecked, "Ogre")) if can_crit else (),
        turn_of("Ogre"),
    )


def test_ten_added_never_makes_a_critical_but_does_lift_a_natural_1(fight):
    """AN-5"""
    options = {"stamina_spend": "plus_ten", "stamina_can_crit": True}
    fight.given([fighter(policy=ASK)], [ogre()], options=options)
    fight.when(attack(), "Bram", dice=[10]).answer("spend", "Bram").then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=24, verdict="hit"),
        loses("Ogre", 8, "vitality"),
        turn_of("Ogre"),
    )
    fight.when(wait("Ogre")).when(attack(), "Bram", dice=[1]).answer("spend", "Bram")
    fight.then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=15, verdict="hit"),
        loses("Ogre", 6, "vitality"),
        turn_of("Ogre"),
    )


def test_stamina_on_a_natural_20_keeps_the_critical(fight):
    """AN-5"""
    fight.given([fighter(policy=ASK)], [ogre()], options={"stamina_spend": "plus_ten"})
    fight.when(attack(), dice=[20]).answer("spend", dice=[19])
    fight.then(
        RULING,
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=34, verdict="critical"),
        loses("Ogre", 12, "vitality"),
        Saw(ArmorChecked, "Ogre"),
        turn_of("Ogre"),
    )


def test_a_roll_waits_for_the_stamina_choice_even_across_a_restart(fight):
    """AN-6"""
    fight.given([fighter(policy=ASK, routine=["longsword"] * 2)], [ogre()])
    fight.when(attack(), "Bram", dice=[11])
    assert not fight.events(Attacked)
    assert health(fight, "Ogre") == (30, 14)
    fight.refuses(attack("Ogre", "Bram"), "has to wait")
    fight.rehearsal.restart()
    fight.answer("spend", "Bram", dice=[17])
    fight.then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, attack=20),
        loses("Ogre", 8, "vitality"),
        Saw(Attacked, attack=21),
        loses("Ogre", 8, "vitality"),
        turn_of("Ogre"),
    )
    assert health(fight, "Ogre") == (14, 14)
    assert due(fight) == ["Ogre"]


@pytest.mark.parametrize(
    ("face", "dc", "expected"), [(4, 15, True), (12, 15, False), (4, 19, True), (4, 20, False)]
)
def test_against_an_open_dc_it_asks_only_if_the_result_could_change(fight, face, dc, expected):
    """AN-6"""
    assert asked(sneak(fight, face, dc, "open")) is expected


@pytest.mark.parametrize(("face", "shield", "expected"), [(11, 0, True), (11, 1, False)])
def test_more_damage_counts_as_a_changed_result(fight, face, shield, expected):
    """AN-6, AN-15: a 15 in place of the 11 makes 18, which is 5 above Defense 13 but not 14."""
    bram = fighter(scores={"strength": 15}, policy=ASK)
    fight.given([bram], [ogre(shield=shield)], options={"open_targets": True})
    assert asked(fight.when(attack(), dice=[face])) is expected


@pytest.mark.parametrize("spend", ["replace", "reroll", "plus_ten"])
@pytest.mark.parametrize("face", [1, 8, 15])
def test_the_question_is_the_same_whatever_a_secret_defense_is(spend, face):
    """AN-6"""
    views = []
    for shield in (0, 5, 40):
        fight = Table(RULESET)
        fight.given([fighter(policy=ASK)], [ogre(shield=shield)], options={"stamina_spend": spend})
        assert asked(fight.when(attack(), "Bram", dice=[face]))
        views.append((fight.view("Bram"), fight.lines("Bram")))
    assert views[0] == views[1] == views[2]


@pytest.mark.parametrize(("face", "expected"), [(15, True), (16, False)])
def test_against_a_secret_dc_it_asks_whenever_the_roll_would_rise(fight, face, expected):
    """AN-6"""
    assert asked(sneak(fight, face, dc=1)) is expected


def test_nobody_is_asked_who_has_no_stamina(fight):
    fight.given([fighter(policy=ASK, gauges={"stamina": 0})], [ogre()])
    fight.when(attack(), "Bram", dice=[2]).then(
        acts("Bram"), Saw(Attacked, verdict="miss"), turn_of("Ogre")
    )


@pytest.mark.parametrize(
    ("policy", "total"),
    [
        ({"spend": "never"}, 7),
        ({"spend": "auto", "up_to": 4, "reserve": 13}, 19),
        ({"spend": "auto", "up_to": 3}, 7),
        ({"spend": "auto", "reserve": 14}, 7),
    ],
)
def test_a_standing_policy_answers(fight, policy, total):
    """AN-6"""
    fight.given([fighter(scores={"dexterity": 16}, policy=ASK)])
    fight.when(SetPolicy("Bram", **policy), "Bram").when(CallCheck("stealth", 15), dice=[4])
    fight.then(spends_stamina("Bram") if total == 19 else (), Saw(Checked, total=total))


def test_stamina_on_the_armor_check_uses_constitution(fight):
    """AN-17"""
    fight.given([fighter(policy=ASK, armor="leather")], [ogre()]).when(wait("Bram"))
    fight.when(attack("Ogre", "Bram"), dice=[20, 3]).answer("spend", "Bram", dice=[])
    fight.then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(ArmorChecked, total=18, protection="holds"),
        new_round("Bram"),
    )


def test_a_player_with_real_dice_is_waited_for_off_their_turn(fight):
    fight.given([fighter()], [ogre()]).when(SetPolicy("Bram", own_dice=True), "Bram")
    fight.when(attack(), "Bram", dice=[2]).when(attack("Ogre", "Bram"), dice=[20])
    fight.rehearsal.restart()
    fight.answer("roll", "Bram", dice=[17]).then(
        ANSWERED, Saw(ArmorChecked, total=19), new_round("Bram")
    )


def test_a_roll_stands_if_the_stamina_has_gone_by_the_time_of_the_answer(fight):
    sneak(fight, 4).when(set_to("Bram", "stamina", 0))
    fight.answer("spend", "Bram").then(ANSWERED, Saw(Checked, total=7))


def test_a_roll_at_someone_who_has_left_comes_to_nothing_and_costs_nothing(fight):
    fight.given([fighter(policy=ASK)], [ogre(), ogre("Troll")]).when(attack(), "Bram", dice=[2])
    fight.when(Remove("Ogre")).answer("spend", "Bram").then(
        ANSWERED, Saw(Faltered, "Bram", "no_target"), turn_of("Troll")
    )
    assert fight.gauge("Bram", "stamina") == 14
    assert due(fight) == ["Troll"]


def test_the_fight_goes_on_when_whoever_was_asked_is_removed(fight):
    fight.given([fighter(policy=ASK, routine=["longsword"] * 2)], [ogre()])
    fight.when(attack(), dice=[2]).when(Remove("Bram"))
    assert due(fight) == ["Ogre"]


def test_ending_the_fight_drops_what_was_pending(fight):
    fight.given([fighter(policy=ASK, routine=["longsword"] * 2)], [ogre()])
    fight.when(attack(), dice=[12]).when(End(), dice=[])
    assert not asked(fight)
    assert health(fight, "Ogre") == (30, 14)


def test_a_die_already_thrown_stands_when_its_roller_falls_but_no_more_blows_follow(fight):
    """AN-6, ALL-5"""
    fight.given([fighter(policy=ASK, routine=["longsword"] * 2)], [ogre()])
    fight.when(attack(), "Bram", dice=[11]).when(set_to("Bram", "vitality", 0))
    fight.answer("keep", "Bram", dice=[]).then(
        ANSWERED,
        Saw(Attacked, verdict="hit"),
        loses("Ogre", 6, "vitality"),
        turn_of("Ogre"),
    )
    assert due(fight) == ["Ogre"]


def test_a_foe_shows_a_stamina_gauge_only_once_it_has_some(fight):
    """AN-3"""
    fight.given([fighter()], [ogre()])
    assert [meter.key for meter in fight.card("Ogre").meters] == ["vitality", "wounds"]
    fight.when(SetGauge("Ogre", "stamina", 2, "maximum"))
    assert fight.card("Ogre").meters[-1].key == "stamina"
