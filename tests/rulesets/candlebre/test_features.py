"""5e's spells, features and traits, from their definitions alone. Each is restarted and undone."""

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.effects.rulings import DealDamage
from fightlog_schemas.scene_commands import EndCondition
from tests.rulesets.candlebre.builders import BLADE, BOW, CALM, FIELD, caster, hero, ogre

SLOTS = "1st_level_slots_left"


def test_shield_is_asked_about_before_any_damage_and_turns_the_arrow(fight):
    """CB-34"""
    fight.still([caster("shield", at=[0, 0])], [ogre(at=[5, 0], weapons=[BOW])], grid=FIELD)
    fight.act("Ogre", "Bow", "Isolde", [13, 11])
    assert "Use Shield?" in fight.view("Isolde").prompts[0].text
    assert fight.gauge("Isolde") == 40
    fight.twice(lambda f: f.answer("yes", "Isolde", []))
    (attack,) = fight.events(d20.Attacked)
    assert (attack.outcome, attack.roll.value, attack.ac.value) == ("miss", 18, 20)
    assert (fight.gauge("Isolde"), fight.gauge("Isolde", SLOTS)) == (40, 2)
    assert fight.until(6).conditions("Isolde") == ["Shielded"]
    assert fight.step().conditions("Isolde") == []


def test_a_5e_reaction_must_qualify_and_raises_the_dc(fight):
    """CB-34, CB-14"""
    fight.still([caster("shield")]).attack(13, 10, 4, who="Ogre", target="Isolde")
    assert (fight.gauge("Isolde"), fight.view().prompts) == (33, ())
    fight.attack(13, 11, who="Ogre", target="Isolde").answer("yes", "Isolde").until(8)
    assert fight.attack(13, 4, who="Ogre", target="Isolde").gauge("Isolde") == 26


def test_counterspell_stops_a_spell_whose_slot_is_still_spent(fight):
    """CB-34"""
    foe = ogre(at=[10, 0], spells=["fireball"])
    fight.still([caster("Counterspell", at=[0, 0])], [foe], grid=FIELD)
    fight.act("Ogre", "Fireball", "Isolde", [14]).twice(lambda f: f.answer("yes", "Isolde", []))
    assert "Ogre's Fireball comes to nothing." in fight.story()
    assert [fight.gauge(name, "3rd_level_slots_left") for name in ("Isolde", "Ogre")] == [0, 0]
    assert fight.gauge("Isolde") == 40


def test_hold_person_at_ten_is_saved_against_at_sixteen_and_twenty_two(fight):
    """CB-32"""
    fight.still([caster("hold person")]).until(9).act("Isolde", "Hold Person", dice=[1])
    assert fight.until(15).step([12]).conditions("Ogre") == ["Paralyzed"]
    fight.until(21).twice(lambda f: f.step([13]))
    assert fight.conditions("Ogre") == fight.conditions("Isolde") == []


def test_spirit_guardians_hurt_and_slow_a_foe_who_enters_and_spare_an_ally(fight):
    party = [caster("spirit guardians", at=[0, 5], reactions=CALM), hero(at=[1, 4], reactions=CALM)]
    fight.still(party, [ogre(at=[4, 5])], grid=FIELD).act("Isolde", "Spirit Guardians", None, [])
    fight.when(Declare("Ogre", deed="move", to=(2, 5))).twice(lambda f: f.step([2, 2, 2, 1]))
    assert (fight.gauge("Ogre"), fight.gauge("Bram")) == (94, 40)
    assert [fight.step([])["Ogre"].place for _ in range(2)] == [(3, 5), (2, 5)]
    assert fight.until(7).step([2, 2, 2, 20]).gauge("Ogre") == 91


def test_misty_step_comes_on_the_next_tick_provokes_no_leaving_and_keeps_the_plan(fight):
    """CB-33"""
    fight.still([caster("misty step", "fire bolt", at=[0, 0])], [ogre(at=[1, 0])], grid=FIELD)
    fight.plan("Isolde", "Fire Bolt", d6=6).take(
        "use/{Isolde}/Misty Step", "Isolde", [], aim=[5, 5]
    )
    fight.twice(lambda f: f.step([]))
    assert (fight["Isolde"].place, fight.due("Isolde")) == ((5, 5), 8)


def test_bless_from_two_casters_adds_one_die_and_lasts_while_either_keeps_it_up(fight):
    fight.still([caster("bless"), caster("bless", name="Odo"), hero()])
    fight.act("Isolde", "Bless", "Bram", []).act("Odo", "Bless", "Bram", []).attack(2, 4)
    fight.twice(lambda f: f.when(EndCondition("Odo", "Concentrating")))
    assert fight.attack(2, 4).events(d20.Attacked)[0].roll.value == 11
    assert fight.when(EndCondition("Isolde", "Concentrating")).conditions("Bram") == []


def test_sneak_attack_comes_once_in_any_six_ticks(fight):
    """CB-32"""
    rogue = hero(level=3, abilities=["Sneak Attack"], weapons=[BLADE | {"score": "finesse"}])
    fight.still([rogue, hero("Wren")]).plan("Bram").twice(lambda f: f.step([15, 4, 6, 6]))
    assert fight.gauge("Ogre") == 81
    assert fight.until(5).attack(15, 4).attack(15, 4, 1, 1).gauge("Ogre") == 81 - 7 - 9


def test_action_surge_brings_the_declared_action_to_the_present_tick(fight):
    """CB-33"""
    fight.still([hero(features=["Action Surge"])])
    fight.refuses(UseFeature("Bram", "Action Surge"), "has declared no action", by="Bram")
    fight.plan("Bram", d6=6).twice(
        lambda f: f.when(UseFeature("Bram", "Action Surge"), "Bram", [15, 4])
    )
    assert (fight.fight.now, fight.gauge("Ogre"), fight.due("Bram")) == (0, 93, None)
    assert fight.gauge("Bram", "action_surge_left") == 0


def test_pack_tactics_needs_an_ally_by_the_target(fight):
    foes = [ogre(at=[1, 0], features=["Pack Tactics"]), ogre("Wolf", at=[0, 1])]
    fight.still([hero(at=[0, 0])], foes, grid=FIELD).plan("Ogre", target="Bram")
    assert fight.twice(lambda f: f.step([2, 8])).events(d20.Attacked)[0].roll.value == 13
    fight.set("Wolf", 0).attack(2, who="Ogre", target="Bram")


def test_a_troll_regenerates_every_six_ticks_unless_fire_has_touched_it(fight):
    """CB-32"""
    fight.still(foes=[ogre(features=["Regeneration"])]).set("Ogre", 50).until(5)
    assert fight.twice(lambda f: f.step([])).gauge("Ogre") == 60
    assert fight.when(DealDamage("Ogre", "5", "fire")).until(17).gauge("Ogre") == 55
    assert fight.step().gauge("Ogre") == 65


def test_legendary_resistance_turns_a_failed_save(fight):
    fight.still([caster("hold person")], [ogre(features=["Legendary Resistance"])])
    fight.plan("Isolde", "Hold Person", imod=-20).twice(lambda f: f.step([1]))
    assert (fight.conditions("Ogre"), fight.gauge("Ogre", "legendary_resistance_left")) == ([], 2)


def test_wing_attack_follows_anothers_action_and_leaves_the_plan_alone(fight):
    """CB-37"""
    fight.still([hero(at=[0, 0])], [ogre(at=[1, 0], features=["Wing Attack"])], grid=FIELD)
    fight.plan("Ogre", target="Bram", imod=20).plan("Bram").twice(lambda f: f.step([2, 3, 3, 1]))
    assert (fight.gauge("Bram"), fight.conditions("Bram"), fight.due("Ogre")) == (31, ["Prone"], 19)
    assert fight.attack(2, 2).gauge("Ogre", "legendary_actions_left") == 1
    assert fight.until(6).gauge("Ogre", "legendary_actions_left") == 3


VENOM = """
[[condition]]
name = "Envenomed"
triggers = [{ on = "turn_start", do = [{ damage = "1d4", type = "poison" }] }]

[[action]]
name = "Sting"
do = [{ attack = "melee", hit = [{ apply = "Envenomed", lasts = "2 rounds" }] }]
"""


def test_a_poison_hurts_every_six_ticks_from_when_it_began(fight):
    """CB-32"""
    fight.still([hero(abilities=["Sting"])], rules=VENOM).until(2).act("Bram", "Sting", dice=[15])
    assert fight.until(8).twice(lambda f: f.step([3])).gauge("Ogre") == 97
    assert fight.until(14).step([4]).gauge("Ogre") == 93
    assert fight.conditions("Ogre") == []


KNOCKDOWN = """
[[house_rule]]
name = "Criticals knock down"
triggers = [{ on = "critical_hit", do = [{ apply = "Prone" }] }]
"""


def test_a_house_rule_knocks_prone_on_top_of_the_usual_critical(fight):
    fight.still([hero(spirit_tokens=3, gauges={"spirit_tokens": 0})], rules=KNOCKDOWN).attack(20)
    fight.twice(lambda f: f.answer("explode", "Bram", [5]))
    assert (fight.gauge("Ogre"), fight.conditions("Ogre")) == (81, ["Prone"])
    assert fight.events(ev.BoonTaken)[0].boon == "explode"
