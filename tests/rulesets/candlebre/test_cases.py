"""Conditions that overlap, and defences that a bestiary words in its own way."""

import pytest

from fightlog_schemas.effects.rulings import DealDamage, RestoreHp
from tests.rulesets.candlebre.builders import BLADE, caster, hero, ogre


def bringing(name, condition, ticks, **keys):
    return {"name": name, "effects": [{"condition": condition, "ticks": ticks}], **keys}


LONG, SHORT = bringing("Long", "Blinded", 30), bringing("Short", "Blinded", 2)
HOLD = bringing("Hold", "Paralyzed", 60, concentration=True)


def test_a_short_blindness_does_not_cut_a_long_one_short(fight):
    fight.still([caster(LONG, SHORT)]).act("Isolde", "Long").act("Isolde", "Short")
    assert fight.until(30).conditions("Ogre") == ["Blinded"]
    assert fight.step().conditions("Ogre") == []


def test_nor_does_it_cure_one_that_has_no_end(fight):
    fight.still([caster(SHORT)], [ogre(conditions=["Blinded"])]).act("Isolde", "Short")
    assert fight.until(9).conditions("Ogre") == ["Blinded"]


def test_one_casters_hold_outlasts_anothers(fight):
    fight.still([caster(HOLD), caster(HOLD, name="Bo")]).act("Isolde", "Hold").act("Bo", "Hold")
    assert fight.afflict("Bo", "Stunned").conditions("Ogre") == ["Paralyzed"]
    assert fight.afflict("Isolde", "Stunned").conditions("Ogre") == []


def test_a_trap_meets_temporary_hp_concentration_and_dying(fight):
    fight.still([caster(HOLD), hero()]).act("Isolde", "Hold").set("Bram", 0)
    fight.when(RestoreHp("Ogre", "5", temporary=True)).when(DealDamage("Ogre", "7"))
    assert (fight.gauge("Ogre", "temporary_hp"), fight.gauge("Ogre")) == (0, 98)
    assert fight.when(DealDamage("Isolde", "7"), dice=[9]).conditions("Ogre") == []
    assert "0 made, 1 failed" in fight.when(DealDamage("Bram", "1")).story()[-1]


def test_a_damaging_spell_can_need_concentration(fight):
    beam = {"name": "Beam", "damage": "3", "concentration": True}
    fight.still([caster(beam, HOLD)]).act("Isolde", "Hold").act("Isolde", "Beam")
    assert (fight.conditions("Ogre"), fight.conditions("Isolde")) == ([], ["Concentrating"])
    assert fight.attack(15, 1, 9, who="Ogre", target="Isolde").conditions("Isolde") == []


@pytest.mark.parametrize(
    ("phrase", "weapon", "lost"),
    [
        ("damage from nonmagical weapons", {}, 3),
        ("nonmagic B/P/S attacks", {}, 3),
        ("nonmagic slashing", {"magical": True}, 7),
        ("Bludgeoning, Piercing, and Slashing from Nonmagical Attacks", {"bonus": 1}, 8),
        ("slashing from nonmagical attacks that aren't silvered", {}, 3),
        ("slashing from nonmagical attacks that aren't silvered", {"silvered": True}, 7),
        ("slashing from nonmagical attacks that aren't silvered", {"name": "Silvered blade"}, 7),
    ],
)
def test_a_weapons_tags_get_it_past_a_resistance(fight, phrase, weapon, lost):
    blade = BLADE | weapon
    fight.still([hero(weapons=[blade])], [ogre(resistances=[phrase])])
    assert fight.act("Bram", blade["name"], dice=[15, 4]).gauge("Ogre") == 100 - lost


def test_a_condition_among_the_damage_immunities_counts_as_one(fight):
    fight.still(
        [caster(bringing("Taint", "Poisoned", 9))], [ogre(immunities=["poison", "poisoned"])]
    )
    assert fight.act("Isolde", "Taint").conditions("Ogre") == []


def test_a_sheet_can_limit_a_cantrip(fight):
    fight.still([caster("fire bolt", uses={"Fire Bolt": 1})]).act("Isolde", "Fire Bolt", dice=[2])
    assert fight.gauge("Isolde", "fire_bolt_left") == 0
