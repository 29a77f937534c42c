"""What a second reading of the SRD showed, played in fifth edition. Bram goes first."""

import pytest

from fightlog.d20 import events
from fightlog.d20.state import state_of
from fightlog.effects import can, has
from fightlog.effects.query.pools import is_spent, slots_held
from fightlog.effects.query.predicates import fits
from fightlog.effects.query.scope import Scope
from fightlog.rulesets.srd5.commands import EndTurn, Rest
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.effects.predicates import Who
from fightlog_schemas.scene_commands import End
from tests.content.casting import light
from tests.rulesets.srd5.builders import BOW, FIELD, Arena, caster, hero, ogre


@pytest.fixture
def fight():
    return Arena()


def classed(kind, level, name="Bram", **keys):
    return hero(name, **{"class": kind, "level": level, "class_features": True, **keys})


def monster(creature, **keys):
    return {"creature": creature, **keys}


def failures(fight, name):
    return state_of(fight.fight).fallen[fight[name].id].failures


def rested(fight, times=1):
    if fight.fight.phase != "ended":
        fight.when(End())
    for _ in range(times):
        fight.when(Rest("long"))
    return fight


# The dying


def test_an_aura_of_protection_helps_a_friends_death_save(fight):
    paladin = classed("paladin", 6, scores={"charisma": 16}, at=[0, 0])
    fight.start([paladin, hero("Ada", at=[1, 0])], [ogre(at=[9, 9])], grid=FIELD).set("Ada", 0)
    (save,) = fight.end(7).events(events.DeathSaveTallied)
    assert (save.roll.value, save.successes) == (7 + 3, 1)


def test_a_fire_goes_on_burning_the_dying(fight):
    fight.start([hero(), hero("Ada")]).afflict("Ada", "On fire").set("Ada", 0)
    assert failures(fight.end(4, 15), "Ada") == 1


def test_a_cloud_harms_the_dying_in_it(fight):
    mage = caster("Cloudkill", name="Mage", level=9, at=[20, 0])
    fight.start([hero(at=[0, 0]), hero("Ada", at=[0, 11])], [mage], [9, 8, 19], grid=FIELD)
    fight.set("Bram", 0).use("Cloudkill", None, aim=(0, 0))
    assert failures(fight.end(1, 1, 1, 1, 1, 1, 15), "Bram") == 1


def test_the_dying_repeat_their_saves(fight):
    mage = caster("Hold Person", name="Mage", level=3)
    fight.start([hero(), hero("Ada")], [mage], [9, 8, 19]).use("Hold Person", "Bram", [1])
    fight.set("Bram", 0).end(15, 20)
    assert not has(fight.fight, fight["Bram"], "Paralyzed")


def test_a_potion_works_on_the_dying(fight):
    fight.start([hero(items=["potion of fire resistance"]), hero("Ada")]).set("Ada", 0)
    assert "Resists fire" in fight.use("Potion of Fire Resistance", "Ada").conditions("Ada")


def test_the_dead_are_left_alone(fight):
    fight.start([hero(), hero("Ada")]).afflict("Ada", "On fire").set("Ada", 0)
    assert fight.afflict("Ada", "Dead").end().up == "Ogre"


# Death saves and initiative are rolls like any other


def test_a_halfling_rolls_a_1_again_on_a_death_save(fight):
    fight.start([hero(), hero("Ada", features=["Lucky"])]).set("Ada", 0)
    (save,) = fight.end(1, 12).events(events.DeathSaveTallied)
    assert (save.successes, save.failures) == (1, 0)


@pytest.mark.parametrize(
    ("feature", "die", "total"), [("Dark One's Own Luck", 4, 6 + 4), ("Indomitable", 14, 14)]
)
def test_a_failing_death_save_can_be_mended(fight, feature, die, total):
    fight.start([hero(), hero("Ada", features=[feature])]).set("Ada", 0).end(6)
    (save,) = fight.answer("yes", "Ada", [die]).events(events.DeathSaveTallied)
    assert (save.roll.value, save.successes) == (total, 1)


def test_a_blessing_counts_once_on_a_death_save(fight):
    fight.start([hero(), hero("Ada")]).afflict("Ada", "Blessed").set("Ada", 0)
    assert fight.end(6, 2).events(events.DeathSaveTallied)[0].roll.value == 6 + 2


def test_a_halfling_rolls_a_1_again_for_initiative(fight):
    assert fight.start([hero(features=["Lucky"])], initiative=[1, 18, 10]).up == "Bram"


def test_a_warlocks_luck_adds_to_initiative(fight):
    fight.start([hero(features=["Dark One's Own Luck"])], initiative=[5, 10])
    assert fight.answer("yes", "Bram", [8]).up == "Bram"


def test_no_rule_cancels_a_roll_for_initiative(fight):
    rules = (
        '[[house_rule]]\nname = "X"\ntriggers = [{ on = "check", do = [{ change = "cancel" }] }]'
    )
    assert fight.start(rules=rules).up == "Bram"


# Extra damage is part of the blow


def test_a_charge_that_fells_is_no_blow_at_the_fallen(fight):
    party = [hero(at=[0, 0]), hero("Ada", at=[0, 11])]
    fight.start(party, [monster("rhinoceros", at=[7, 0])], [9, 8, 19], grid=FIELD).set("Bram", 5)
    fight.move((1, 0)).attack(15, 1, 1, 1, 1, target="Bram", weapon="Gore")
    assert (fight.gauge("Bram"), failures(fight, "Bram")) == (0, 0)


def test_a_sword_of_life_stealing_doubles_its_dice_with_the_critical(fight):
    fight.start([hero(weapons=["sword of life stealing"])])
    fight.attack(20, 1, 1, *[2] * 6, weapon="Sword of Life Stealing (longsword)")
    assert (fight.gauge("Ogre"), fight.gauge("Bram", "temporary_hp")) == (100 - 5 - 12, 12)


# A later save is still against what brought it


def test_dragon_scales_help_to_shake_off_a_frightful_presence(fight):
    dragon = monster("adult red dragon", name="Red")
    fight.start([hero(features=["Dragon scales"])], [dragon], [1, 19])
    fight.use("Frightful Presence", None, [1, 1]).when(EndTurn(fight.up))
    fight.when(EndTurn(fight.up))
    (save,) = [one for one in fight.events(events.Tested) if one.combatant == fight["Bram"].id][:1]
    assert len(save.roll.dice) == 2


def test_a_necklace_of_adaptation_helps_inside_a_cloudkill(fight):
    mage = caster("Cloudkill", name="Mage", level=9, at=[20, 0])
    fight.start([hero(items=["necklace of adaptation"], at=[0, 0])], [mage], [9, 19], grid=FIELD)
    fight.use("Cloudkill", None, aim=(0, 0)).end(2, 2, 2, 2, 2, 1, 20)
    assert fight.gauge("Bram") == 40 - 5


# The rest


def test_a_floating_weapon_reaches_a_flyer(fight):
    cleric = caster("Spiritual Weapon", name="Bram", level=3, at=[0, 0])
    fight.start([cleric], [monster("griffon", at=[4, 0])], [19, 1], grid=FIELD)
    fight.afflict("Griffon", "Aloft")
    assert fight.use("Spiritual Weapon", "Griffon", [15, 4]).gauge("Griffon") == 59 - 4 - 3


def test_a_torch_deals_1_fire_damage(fight):
    fight.start([hero(items=["torch"])]).use("Strike with the torch", "Ogre", [12])
    assert fight.gauge("Ogre") == 99


@pytest.mark.parametrize("feature", ["Cunning Action", "Step of the Wind"])
def test_to_disengage_as_a_bonus_action_lasts_only_for_the_turn(fight, feature):
    fight.start([hero(features=[feature, "Ki"], level=2)]).use(feature, choice="Disengage")
    jumps_further = [feature] * (feature == "Step of the Wind")
    assert fight.conditions("Bram") == ["Disengaging", *jumps_further]
    assert fight.attack(2).end().conditions("Bram") == jumps_further
    assert fight.end().conditions("Bram") == []


@pytest.mark.parametrize(("slot", "is_twinned"), [(2, True), (3, False)])
def test_twinning_needs_a_point_for_each_level_of_the_slot(fight, slot, is_twinned):
    features = ["Font of Magic", "Twinned Spell"]
    slots = {"2nd-level slots": 1, "3rd-level slots": 1}
    mage = caster("Cure Wounds", name="Bram", level=5, features=features, uses=slots)
    fight.start([mage, hero("Ada"), hero("Cy")]).set("Bram", 2, "sorcery_points_left")
    both = UseFeature("Bram", "Cure Wounds", "Ada", ("Cy",), slot=slot)
    fight.set("Ada", 1).set("Cy", 1).use("Twinned Spell")
    if is_twinned:
        assert fight.when(both, dice=[1, 1]).gauge("Cy") == 1 + 2 + 3
    else:
        fight.refuses(both, "target")


@pytest.mark.parametrize(
    ("between", "side", "hides"),
    [
        (hero("Ada", at=[1, 0]), "party", True),
        (hero("Ada", at=[0, 1]), "party", False),
        (hero("Ada", at=[1, 0], race="lightfoot halfling", class_features=True), "party", False),
        (ogre("Thrall", at=[1, 0], conditions=["Blinded"]), "foes", True),
    ],
)
def test_a_lightfoot_hides_only_behind_a_larger_creature(fight, between, side, hides):
    party = [hero(race="lightfoot halfling", class_features=True, at=[0, 0]), hero("Cy", at=[2, 1])]
    sides = {"party": party, "foes": [ogre(at=[6, 0])]}
    sides[side].append(between)
    fight.start(sides["party"], sides["foes"], grid=FIELD)
    if hides:
        assert fight.use("Hide", dice=[18]).events(events.Hid)[0].hidden
    else:
        fight.refuses(UseFeature("Bram", "Hide"), "a foe is looking")


def pearl_bearer(*features):
    return hero(items=["pearl of power"], features=[*features, "Mage Armor"], level=9)


def test_a_pearl_restores_the_pact_slot_of_one_with_two_classes(fight):
    fight.start([pearl_bearer("Warlock (level 3)", "Wizard (level 3)")])
    fight.set("Bram", 0, "2nd_level_short_rest_slots_left").use("Pearl of Power")
    assert slots_held(fight["Bram"], 2) == 2 + 1


def test_a_pearl_makes_a_3rd_level_slot_of_a_warlocks_higher_one(fight):
    fight.start([pearl_bearer("Warlock (level 9)")]).set("Bram", 0, "5th_level_slots_left")
    fight.use("Pearl of Power", choice="3rd level, for a higher one")
    assert slots_held(fight["Bram"], 3) == 1
    assert slots_held(rested(fight)["Bram"], 3) == 0


def test_a_pearl_makes_no_slot_when_none_is_spent(fight):
    fight.start([pearl_bearer("Wizard (level 9)")])
    fight.refuses(
        UseFeature("Bram", "Pearl of Power", choice="3rd level, for a higher one"), "choice"
    )


@pytest.mark.parametrize(("level", "dice", "days"), [(10, [11], 1), (10, [10], 7), (20, [], 7)])
def test_a_deity_who_answers_is_not_asked_again_for_a_week(fight, level, dice, days):
    fight.start([hero(features=["Divine Intervention"], level=level)])
    assert bool(fight.use("Divine Intervention", dice=dice).asked()) == (days == 7)
    assert rested(fight, days - 1).gauge("Bram", "divine_intervention_left") == 6
    assert rested(fight).gauge("Bram", "divine_intervention_left") == 7


def test_a_misty_vision_is_found_out_by_a_look_or_a_touch(fight):
    warlock = caster(name="Bram", features=["Misty Visions"], at=[0, 0])
    fight.start([warlock], [ogre(at=[9, 0]), ogre("Orc", at=[9, 9])], grid=FIELD)
    fight.use("Misty Visions", aim=(5, 0)).answer(
        next(iter(fight.fight.prompts.values())).replies[0].key
    ).end()
    assert fight.use("Examine the image", dice=[12]).conditions("Ogre") == ["Shown an image"]
    assert "Shown an image" not in fight.move((6, 0)).conditions("Ogre")
    assert fight.end().use("Examine the image", dice=[13]).conditions("Orc") == []


def test_an_otherworldly_leap_is_at_will_and_lasts_a_minute(fight):
    fight.start([hero(features=["Otherworldly Leap"], level=9)]).use("Otherworldly Leap")
    assert fight.until("Bram", 10).conditions("Bram") == ["Leaping"]
    assert fight.until("Bram", 11).conditions("Bram") == []


# Curses, lights and senses


def test_remove_curse_frees_the_wearer_of_cursed_armour(fight):
    wearer = hero("Ada", ac=None, items=["armor of vulnerability (piercing)"])
    fight.start([caster("Remove Curse", name="Bram", level=5), wearer]).use("Remove Curse", "Ada")
    assert fight.until("Ogre", 1).attack(19, 4, target="Ada").gauge("Ada") == 40 - 4 - 3


def test_a_hooded_lantern_is_dim_for_5_ft(fight):
    party = [hero(items=["lantern"], at=[0, 0]), hero("Ada", at=[1, 0])]
    fight.start(party, [ogre(at=[3, 0])], grid=FIELD | {"light": "dark"}).use("Lower the hood")
    assert [light(fight, name) for name in ("Ada", "Ogre")] == ["dim", "dark"]


def test_a_light_can_be_covered(fight):
    mage = caster("Light", name="Bram", at=[0, 0])
    fight.start([mage], [ogre(at=[3, 0])], grid=FIELD | {"light": "dark"}).use("Light", "Bram")
    assert light(fight, "Ogre") == "bright"
    assert light(fight.use("Cover it"), "Ogre") == "dark"


@pytest.mark.parametrize(("x", "dice"), [(2, [2]), (5, [2, 2])])
def test_blindsight_sees_through_a_blur_only_as_far_as_it_goes(fight, x, dice):
    archer = ogre(weapons=[BOW], senses={"blindsight": 10}, at=[x, 0])
    fight.start([caster("Blur", name="Bram", level=3, at=[0, 0])], [archer], grid=FIELD)
    fight.use("Blur").end().attack(*dice, target="Bram", weapon="Bow")


def test_a_unicorn_casts_without_words(fight):
    gag = '[[condition]]\nname = "Gagged"\nmodifiers = [{ cannot = "speak" }]'
    fight.start(foes=[monster("unicorn")], initiative=[1, 19], rules=gag)
    fight.afflict("Unicorn", "Gagged")
    assert not can(fight.fight, fight["Unicorn"], "speak")
    assert "Concentrating" in fight.use("Pass Without Trace").conditions("Unicorn")


# Whose turn it is


def test_feral_instinct_rages_on_the_barbarians_own_turn(fight):
    barbarian = hero(features=["Rage", "Feral Instinct"], level=7, conditions=["Surprised"])
    fight.start([barbarian], initiative=[1, 1, 19]).attack(19, 5, target="Bram")
    assert fight.gauge("Bram") == 40 - 5 - 3
    assert "Raging" in fight.end().answer("yes", "Bram").conditions("Bram")
    assert is_spent(fight.fight, fight["Bram"], "bonus")


def test_an_ambush_lasts_for_the_first_round_and_no_longer(fight):
    party, foes = [hero(conditions=["Surprised"])], [monster("doppelganger")]
    fight.start(party, foes, [19, 1]).until("Doppelganger", 1)
    fight.attack(2, 2, target="Bram", weapon="Slam", once=True).until("Doppelganger", 2)
    assert fight.attack(2, target="Bram", weapon="Slam", once=True).gauge("Bram") == 40


def test_metal_is_heated_again_only_on_a_later_turn(fight):
    fight.start([caster("Heat Metal", name="Bram", level=3)], [monster("knight")], [19, 1])
    fight.use("Heat Metal", "Knight", [1, 1])
    fight.refuses(UseFeature("Bram", "Heat the metal again", "Knight"), "just now")
    fight.until("Bram", 2).use("Heat the metal again", "Knight", [1, 1])
    assert fight.gauge("Knight") == 52 - 2 - 2


def test_giant_insects_act_with_their_summoner(fight):
    fight.start([caster("Giant Insect", name="Bram", level=7)])
    assert fight.use("Giant Insect", choice="Giant Scorpion").end().up == "Giant Scorpion"


def test_a_hydra_shares_out_its_bites(fight):
    fight.start([hero(), hero("Ada")], [monster("hydra")], [2, 1, 19])
    fight.use("Multiattack", "Bram", [19, 1] * 5, also=("Ada",))
    assert [fight.gauge(name) for name in ("Bram", "Ada")] == [40 - 3 * 6, 40 - 2 * 6]


@pytest.mark.parametrize(
    ("creature", "weapon", "dice", "dealt"),
    [("giant rat", "Bite", [4], 4 + 2), ("hill giant", "Rock", [1, 1, 1], (3 + 5) // 2)],
)
def test_enfeeblement_halves_only_what_uses_strength(fight, creature, weapon, dice, dealt):
    foe = monster(creature, name="Foe", at=[1 + 3 * (weapon == "Rock"), 0])
    fight.start([hero(at=[0, 0])], [foe], [1, 19], grid=FIELD).afflict("Foe", "Enfeebled")
    assert fight.attack(19, *dice, target="Bram", weapon=weapon).gauge("Bram") == 40 - dealt


@pytest.mark.parametrize(
    ("features", "choice", "was", "now"),
    [(["Small"], "Enlarge", True, False), ([], "Reduce", False, True)],
)
def test_a_rule_for_the_small_goes_by_the_size_that_a_spell_gives(
    fight, features, choice, was, now
):
    def is_small():
        who = fight["Bram"]
        return fits(Who(has=("Small", "Tiny")), who, Scope(fight.fight, who, {}))

    fight.start([caster("Enlarge/Reduce", name="Bram", level=3, features=features)])
    assert is_small() == was
    fight.use("Enlarge/Reduce", "Bram", choice=choice)
    assert is_small() == now


def test_a_size_that_hangs_on_a_test_counts_in_an_amount(fight):
    swelling = {"stat": "size", "add": 1, "if": {"self": {"hurt": True}}}
    fight.start(condition=[{"name": "Swollen", "modifiers": [swelling]}])
    assert fight.set("Bram", 5).afflict("Bram", "Swollen")["Bram"].size == 2
    assert Scope(fight.fight, fight["Bram"], {}).number("size") == 3
