"""What one turn allows."""

import pytest

from fightlog.d20 import Attacked, CallFor, LevelUp, Rest
from fightlog.d20 import events as d20
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.commands import Attack, Attempt, OneOff, SetOwnDice
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.scene_commands import Begin, End, SetSecrecy
from tests.rulesets.srd5.builders import BLADE, BOW, FIELD, ZONES, caster, hero, ogre
from tests.table import Saw, loses

HEALER = caster("healing word", "cure wounds", "fire bolt", "shield")


def test_a_turn_has_one_action_and_one_bonus_action(fight):
    """SRD-4"""
    fight.start([hero(features=["Second Wind", "Cunning Action"])]).set("Bram", 20)
    fight.when(Attack("Bram", "Blade", "Ogre"), "Bram", [10, 4]).then(
        Saw(ev.ActionTaken, "Bram", "action"),
        Saw(Attacked, "Bram", "Ogre", "hit"),
        loses("Ogre", 7),
    )
    fight.refuses(Attack("Bram", "Blade", "Ogre"), "has had its action")
    fight.use("Second Wind", dice=[5]).refuses(UseFeature("Bram", "Cunning Action"), "bonus action")
    assert fight.until("Bram", 2).attack(10, 4).gauge("Ogre") == 86


def test_after_a_bonus_spell_only_a_cantrip_can_be_cast(fight):
    """SRD-5"""
    fight.start([HEALER]).use("Healing Word", "Isolde", [1])
    fight.refuses(UseFeature("Isolde", "Cure Wounds", "Isolde"), "only a cantrip")
    assert fight.use("Fire Bolt", "Ogre", [10, 6]).gauge("Ogre") == 94


def test_after_any_other_spell_but_a_cantrip_there_is_no_bonus_spell(fight):
    """SRD-5"""
    fight.start([HEALER]).use("Cure Wounds", "Isolde", [1])
    fight.refuses(UseFeature("Isolde", "Healing Word", "Isolde"), "no cantrip")
    fight.until("Isolde", 2).use("Fire Bolt", "Ogre", [1]).use("Healing Word", "Isolde", [1])


def test_a_bonus_spell_bars_shield_for_that_turn_alone(fight):
    """SRD-5"""
    fight.start([HEALER | {"at": [0, 0]}], [ogre(at=[1, 0])], grid=FIELD)
    fight.use("Healing Word", "Isolde", [1]).move((0, 3)).answer("go", dice=[10, 1])
    assert (fight.asked(), fight.gauge("Isolde")) == ([], 36)
    assert "Use Shield?" in fight.end().attack(10, target="Isolde").asked()[0]


def test_attacks_go_on_until_the_target_falls_and_the_rest_to_another(fight):
    """SRD-8"""
    foes = [ogre(hp=10, at=[1, 0]), ogre("Imp", at=[5, 0])]
    fight.start([hero(attacks=3, at=[0, 0])], foes, grid=FIELD).attack(10, 2, 10, 2)
    fight.attack(10, 2, target="Imp").refuses(Attack("Bram", "Blade", "Imp"), "has had its action")
    assert (fight.gauge("Imp"), fight["Bram"].place, fight.feet()) == (95, (4, 0), 10)


def test_each_attack_can_have_its_own_weapon_and_target(fight):
    """SRD-8"""
    fight.start([hero(attacks=2, weapons=[BLADE, BOW])], [ogre(), ogre("Imp")])
    fight.attack(10, 1, once=True).refuses(UseFeature("Bram", "Dodge"), "has had its action")
    fight.attack(10, 2, target="Imp", weapon="Bow")
    assert (fight.gauge("Ogre"), fight.gauge("Imp")) == (96, 95)


def test_a_loading_weapon_makes_one_of_the_attacks_be_it_the_first_or_not(fight):
    """SRD-8"""
    shot = Attack("Bram", "Light crossbow", "Ogre")
    fight.start([hero(attacks=3, weapons=[BLADE, "light crossbow"])]).when(shot, dice=[2])
    fight.refuses(shot, "has had its action")
    fight.attack(10, 1, 10, 1).until("Bram", 2).attack(2, once=True).when(shot, dice=[2])
    fight.refuses(shot, "has had its action")
    assert fight.attack(10, 1).gauge("Ogre") == 88


def test_a_multiattack_turns_from_one_who_falls_unless_it_was_meant_for_the_fallen(fight):
    """SRD-8, SRD-17"""
    fight.start([hero(hp=10), hero("Wren")], [{"creature": "troll"}], initiative=[3, 2, 20])
    fight.use("Multiattack", "Bram", [10, 6, 2, 2])
    struck = [fight.fight.combatants[one.target].name for one in fight.events(Attacked)]
    assert (struck, fight.events(d20.DeathSaveTallied)[1:]) == (["Bram", "Wren", "Wren"], [])
    fight.end(10).end().use("Multiattack", "Bram", [2] * 6)
    assert [fight.fight.combatants[one.target].name for one in fight.events(Attacked)] == [
        "Bram"
    ] * 3


@pytest.mark.parametrize("hp", [10, 1], ids=["fallen", "dead"])
@pytest.mark.parametrize(("column", "attacks", "feet"), [(8, 2, 5), (12, 0, 30)])
def test_a_multiattack_walks_on_to_a_foe_within_its_movement(fight, hp, column, attacks, feet):
    """SRD-6, SRD-8"""
    party = [hero(hp=hp, at=[0, 0]), hero("Wren", at=[column, 0])]
    fight.start(party, [{"creature": "troll", "at": [1, 0]}], initiative=[3, 2, 20], grid=FIELD)
    fight.twice(lambda f: f.use("Multiattack", "Bram", [10, 6, *[2] * attacks]))
    struck = [fight.fight.combatants[one.target].name for one in fight.events(Attacked)]
    assert (struck, fight.feet()) == (["Bram", *["Wren"] * attacks], feet)


@pytest.mark.parametrize(("zone", "attacks", "ends_in"), [("Yard", 2, "Yard"), ("Hall", 0, "Gate")])
def test_a_multiattack_goes_on_into_the_next_zone_and_no_further(fight, zone, attacks, ends_in):
    """SRD-8"""
    party = [hero(hp=10, at="Gate"), hero("Wren", at=zone)]
    fight.start(party, [{"creature": "troll", "at": "Gate"}], initiative=[3, 2, 20], zones=ZONES)
    fight.use("Multiattack", "Bram", [10, 6, *[2] * attacks])
    assert (len(fight.events(Attacked)), fight["Troll"].place) == (1 + attacks, ends_in)


@pytest.mark.parametrize(
    ("ac", "dice", "outcome", "damage"),
    [
        (15, [9], "miss", 0),
        (15, [10, 4], "hit", 7),
        (3, [1], "miss", 0),
        (30, [20, 4, 6], "critical", 13),
    ],
)
def test_an_attack_meets_the_ac_and_a_critical_rolls_its_dice_twice(
    fight, ac, dice, outcome, damage
):
    """SRD-9"""
    fight.start(foes=[ogre(ac=ac)]).attack(*dice)
    assert (fight.events(Attacked)[0].outcome, fight.gauge("Ogre")) == (outcome, 100 - damage)


def test_a_champion_and_a_helpless_target_widen_criticals_but_a_miss_is_a_miss(fight):
    """SRD-9"""
    fight.start([hero(attacks=3, features=["Improved Critical"])]).attack(19, 1, 1, once=True)
    assert fight.afflict("Ogre", "Paralyzed").attack(10, 3, 1, 1, 9, 9).gauge("Ogre") == 90
    assert [one.outcome for one in fight.events(Attacked)] == ["critical", "miss"]


def test_dodge_lasts_until_the_dodgers_next_turn(fight):
    """SRD-12"""
    fight.start().use("Dodge").end().attack(18, 2, target="Bram")
    assert (fight.gauge("Bram"), fight.end().conditions("Bram")) == (40, [])


def test_help_gives_a_friends_first_attack_advantage(fight):
    """SRD-12"""
    fight.start([hero(), hero("Wren", attacks=2)]).use("Help an attack", "Ogre").end()
    assert fight.attack(2, 10, 1, 2).gauge("Ogre") == 96


def test_help_gives_one_check_advantage(fight):
    """SRD-12, ALL-10"""
    fight.start([hero(), hero("Wren")]).use("Help a check", "Wren")
    fight.when(CallFor("athletics", 15, combatant="Wren"), dice=[2, 12])
    assert fight.events(d20.Tested)[0].passed
    fight.when(CallFor("athletics", 15, combatant="Wren"), dice=[2])


def test_a_watcher_whom_one_cannot_place_spoils_the_try_but_is_not_given_away_before_it(fight):
    """SRD-13"""
    fight.start().when(SetSecrecy("Ogre", presence="unlocated"))
    assert "Hide" in [offer.label for offer in fight.view("Bram").offers]
    assert not fight.use("Hide").events(d20.Hid)[0].hidden


def test_one_who_is_watched_cannot_hide_and_one_who_hides_strikes_with_advantage(fight):
    """SRD-13"""
    fight.start().refuses(UseFeature("Bram", "Hide"), "a foe is looking")
    fight.afflict("Bram", "Concealed").use("Hide", dice=[10]).until("Bram", 2)
    assert (fight.attack(2, 10, 1).gauge("Ogre"), fight.conditions("Bram")) == (96, ["Concealed"])


def test_a_grapple_takes_the_place_of_one_attack_and_an_escape_takes_an_action(fight):
    """SRD-14"""
    fight.start([hero(attacks=2)]).use("Grapple", "Ogre", [10, 9]).attack(2).end()
    assert (fight.conditions("Ogre"), fight.feet()) == (["Grappled"], 0)
    assert (fight.use("Escape", dice=[10, 9]).conditions("Ogre"), fight.feet()) == ([], 30)


def test_no_action_is_spent_on_a_foe_that_is_too_large_to_grapple(fight):
    """SRD-14"""
    fight.start(foes=[ogre(size=3)]).refuses(UseFeature("Bram", "Grapple", "Ogre"), "too large")
    assert not {"Grapple", "Shove"} & {one.label for one in fight.view("Bram").offers}


def test_a_light_weapon_allows_one_with_the_other_hand_that_adds_no_ability(fight):
    """SRD-4"""
    off_hand = UseFeature("Bram", "Dagger (off-hand)", "Ogre")
    fight.start([hero(weapons=["shortsword", "dagger (off-hand)"])]).refuses(off_hand, "Bram")
    assert fight.attack(10, 1, weapon="Shortsword").when(off_hand, dice=[10, 2]).gauge("Ogre") == 94


@pytest.mark.parametrize(("reply", "place", "held"), [("1", (1, 0), ["Prone"]), ("2", (2, 0), [])])
def test_a_shove_knocks_down_or_pushes(fight, reply, place, held):
    """SRD-15"""
    fight.start([hero(at=[0, 0])], [ogre(at=[1, 0])], grid=FIELD).use("Shove", "Ogre", [10, 9])
    assert (fight.answer(reply, "Bram")["Ogre"].place, fight.conditions("Ogre")) == (place, held)


def test_a_friend_in_the_way_is_half_cover(fight):
    """SRD-16"""
    party = [hero(weapons=[BOW], at=[0, 0]), hero("Wren", at=[2, 0])]
    fight.start(party, [ogre(at=[4, 0])], grid=FIELD).attack(11, weapon="Bow")
    assert fight.events(Attacked)[0].roll.value == 14


def test_death_saves_come_as_the_turn_starts_and_a_twenty_gives_it_back(fight):
    """SRD-17"""
    fight.start([hero(), hero("Wren")]).end().set("Bram", 0).end().end(1)
    assert (fight.events(d20.DeathSaveTallied)[0].failures, fight.up) == (2, "Wren")
    fight.end().end(20)
    assert (fight.up, fight.gauge("Bram"), fight.conditions("Bram")) == ("Bram", 1, ["Prone"])


def test_a_medicine_check_stabilises(fight):
    """SRD-17"""
    fight.start([hero(), hero("Wren")]).set("Wren", 0).use("Stabilise", "Wren", [10])
    assert (fight.conditions("Wren"), fight.end().up) == (["Stable"], "Ogre")


def test_rests_and_levels_come_between_fights(fight):
    """SRD-18"""
    fight.start([hero(**{"class": "fighter", "level": 2})]).set("Bram", 10)
    fight.refuses(Rest("short"), "fight")
    assert fight.when(End()).when(Rest("short", 1), dice=[7]).gauge("Bram") == 17
    assert fight.when(Rest("long")).when(LevelUp("Bram")).gauge("Bram") == 46


def test_a_monsters_average_gains_a_roll_on_a_critical(fight):
    """SRD-22"""
    fight.start(foes=[ogre(attacks=2)], options={"average_damage": True}).attack(10, 8).end()
    assert fight.attack(10, 20, 2, target="Bram").gauge("Bram") == 40 - 7 - 9


@pytest.mark.parametrize("is_quick", [False, True])
def test_a_potion_can_take_a_bonus_action(fight, is_quick):
    """SRD-22"""
    fight.start([hero(items=["potion of healing"])], options={"quick_potions": is_quick})
    fight.set("Bram", 10).use("Potion of Healing", "Bram", [1, 1])
    assert (fight.gauge("Bram"), fight.fight.rules.turn.actions) == (14, is_quick)


def test_a_one_off_and_an_attempt_each_take_the_action(fight):
    """ALL-6"""
    sand = OneOff("Bram", "Sand", "Ogre", roll="save", condition="Blinded")
    assert fight.start().when(sand, dice=[2]).conditions("Ogre") == ["Blinded"]
    fight.refuses(Attempt("Bram", "cut the rope"), "has had its action")
    assert fight.until("Bram", 2).conditions("Ogre") == []
    fight.when(Attempt("Bram", "cut the rope")).answer("strength", dice=[9], number=12)
    assert fight.events(d20.Settled)[0].worked


def test_a_player_with_their_own_dice_is_asked_for_each_roll(fight):
    """SRD-9"""
    fight.given([hero()], [ogre()], begin=False).when(SetOwnDice("Bram", True), "Bram")
    assert fight.when(Begin(), dice=[1]).asked("Bram") == ["Roll initiative."]
    fight.answer("roll", "Bram", [20]).when(Attack("Bram", "Blade", "Ogre"), "Bram", [])
    assert fight.answer("roll", "Bram", [20]).asked("Bram") == ["Blade hits Ogre: roll damage."]
    assert fight.answer("roll", "Bram", [1, 2]).gauge("Ogre") == 94
