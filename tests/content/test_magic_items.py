"""Hard magic items, played through commands, with the numbers worked out from the SRD."""

import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre.combat.attacks import armour_class
from fightlog_schemas.log import DiceDrawn
from tests.rulesets.candlebre.builders import FIELD, Arena, caster, hero, ogre


def against_an_ogre(who, **foe):
    return Arena().still([who], [ogre(**foe)])


def left(fight, pool, who="Bram"):
    return fight.gauge(who, f"{pool}_left")


def test_the_staff_of_powers_fireball_is_of_the_5th_level_at_its_holders_dc():
    fight = against_an_ogre(caster("Fireball", items=["staff of power"], ac=12))
    fight.act("Isolde", "Fireball (Staff of Power)", dice=[*[2] * 10, 12])
    assert (fight.gauge("Ogre"), left(fight, "staff_of_power", "Isolde")) == (80, 15)


def test_a_retributive_strike_goes_by_distance_and_by_the_charges_left():
    mage = hero(items=["staff of power"], uses={"Staff of Power": 2}, at=[2, 2])
    foes = [ogre("Near", at=[0, 2]), ogre("Middle", at=[2, 6]), ogre("Far", at=[8, 2])]
    fight = Arena().still([mage], foes, grid=FIELD)
    fight.act("Bram", "Break the Staff of Power", None, [16, 16, 17]).answer("done", dice=[2])
    assert [fight.gauge(name) for name in ("Near", "Middle", "Far", "Bram")] == [84, 88, 96, 8]


def test_the_staff_of_the_magi_drinks_a_spell():
    mage = hero(items=["staff of the magi"], uses={"Staff of the Magi": 50})
    fight = (
        Arena().still([mage], [caster("Scorching Ray")]).set("Bram", 10, "staff_of_the_magi_left")
    )
    fight.act("Isolde", "Scorching Ray", "Bram", [14]).answer("yes")
    assert (fight.gauge("Bram"), left(fight, "staff_of_the_magi")) == (40, 12)


def test_a_staff_of_striking_adds_a_die_for_each_charge():
    fight = against_an_ogre(hero(weapons=["staff of striking"]))
    fight.act("Bram", "Staff of Striking (quarterstaff)", dice=[7]).answer("yes")
    fight.answer("3", dice=[1, 2, 3, 4])
    assert (fight.gauge("Ogre"), left(fight, "staff_of_striking")) == (100 - 10 - 6, 7)


def test_a_scroll_has_its_own_dc_and_is_used_up():
    fight = against_an_ogre(caster(items=["scroll of fireball"] * 2, level=5))
    fight.act("Isolde", "Scroll of Fireball", dice=[*[2] * 8, 14])
    assert (fight.gauge("Ogre"), left(fight, "scroll_of_fireball", "Isolde")) == (84, 1)


def test_a_scroll_above_its_reader_can_be_wasted():
    fight = against_an_ogre(caster(items=["scroll of fireball", "scroll of fly"], level=4))
    fight.act("Isolde", "Scroll of Fireball", dice=[9])
    assert (fight.gauge("Ogre"), left(fight, "scroll_of_fireball", "Isolde")) == (100, 0)


def test_a_brooch_stops_magic_missiles_from_any_source():
    fight = against_an_ogre(hero(items=["robe of stars"]), items=["brooch of shielding"])
    assert fight.act("Bram", "Magic Missile (Robe of Stars)", dice=[4] * 7).gauge("Ogre") == 100


def test_a_magic_arrow_helps_one_shot():
    fight = against_an_ogre(hero(weapons=["longbow"], items=["Ammunition, +2"]), ac=5)
    fight.act("Bram", "Longbow").answer("yes", dice=[10, 4])
    assert (fight.events(d20.Attacked)[0].roll.value, fight.gauge("Ogre")) == (14, 94)
    assert fight.act("Bram", "Longbow", dice=[10, 4]).gauge("Ogre") == 90


def test_an_arrow_of_slaying():
    fight = against_an_ogre(hero(weapons=["longbow"], items=["arrow of slaying"]))
    fight.act("Bram", "Longbow").answer("yes", dice=[15, 4, *[5] * 6, 16])
    assert fight.gauge("Ogre") == 66


def test_a_sun_blade_is_finesse_and_radiant():
    who = hero(weapons=["sun blade"], scores={"dexterity": 18})
    fight = against_an_ogre(who, creature_type="undead", resistances=["slashing"])
    assert fight.act("Bram", "Sun Blade (longsword)", dice=[7, 5, 3]).gauge("Ogre") == 86


@pytest.mark.parametrize(("save", "hp", "charges"), [(14, 0, 4), (15, 80, 5)])
def test_the_nine_lives_stealer_spends_a_charge_only_to_kill(save, hp, charges):
    fight = against_an_ogre(hero(weapons=["nine lives stealer"]), hp=99)
    dice = [20, save, *[1] * bool(hp)]
    fight.act("Bram", "Nine Lives Stealer (longsword)", dice=dice)
    assert (fight.gauge("Ogre"), left(fight, "nine_lives_stealer")) == (hp, charges)


def test_the_ring_of_the_ram_hits_and_pushes_by_its_charges():
    party, foes = [hero(items=["ring of the ram"], at=[2, 2])], [ogre(at=[6, 2])]
    fight = Arena().still(party, foes, grid=FIELD)
    fight.act("Bram", "Ring of the Ram", dice=[8, *[3] * 6], choice="3 charges")
    assert (fight.gauge("Ogre"), fight["Ogre"].place) == (82, (9, 2))


def test_the_robe_of_the_archmagi_gives_ac_and_a_higher_dc():
    mage = caster("Fireball", items=["robe of the archmagi"])
    del mage["ac"]
    fight = against_an_ogre(mage).act("Isolde", "Fireball", dice=[*[2] * 8, 14])
    assert (fight.gauge("Ogre"), armour_class(fight.fight, fight["Isolde"]).value) == (84, 15)


@pytest.mark.parametrize(("casting", "hp"), [("intelligence", 84), ("wisdom", 92)])
def test_a_headband_raises_only_a_dc_that_goes_by_intelligence(casting, hp):
    scores = {"intelligence": 16, "wisdom": 16}
    mage = caster("Fireball", items=["headband of intellect"], scores=scores, casting=casting)
    fight = against_an_ogre(mage).answer("done").act("Isolde", "Fireball", dice=[*[2] * 8, 13])
    assert fight.gauge("Ogre") == hp


def test_a_horn_of_valhalla_brings_berserkers():
    fight = Arena().still([hero(items=["silver horn of valhalla"], at=[2, 2])], grid=FIELD)
    fight.act("Bram", "Silver Horn of Valhalla", None, aim=(5, 5))
    rolled = sum(
        draw.face for one in fight.events(DiceDrawn) for draw in one.draws if draw.sides == 4
    )
    called = [who for who in fight.fight.combatants.values() if "Berserker" in who.name]
    assert len(called) == rolled + 2
