"""What follows a hit or a condition, being inside a creature, and counting with pools."""

from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.effects.events import RollSettled
from tests.effects.builders import one

RULES = """
[[trait]]
name = "Hook"
rides_on = "Sword"
dc = 15
if.any = [{ target.has_from_you = "Grappled" }, { not.anyone.has_from_you = "Grappled" }]
do = [{ save = "strength", fail = [{ apply = "Grappled", then = [{ apply = "Blinded" }] }] }]

[[trait]]
name = "Slippery"
modifiers = [{ immune_to = "Grappled" }]

[[action]]
name = "Slash"
do = [{ use = "Sword" }]

[[action]]
name = "Let go"
do = [{ end = "Grappled" }]

[[action]]
name = "Gulp"
do = [{ apply = { name = "Eaten", inside = true } }]

[[action]]
name = "Flare"
aim = "self"
area = { shape = "burst", size_ft = 30 }
do = [{ damage = 3, type = "fire" }, { damage = 2, type = "cold" }]

[[trait]]
name = "Embers"
uses = 1
cost = 0
do = [{ damage = "embers_left" }]

[[trait.triggers]]
on = "damaged"
do = [{ regain = "Embers", amount = "damage.fire", grows = true, to = "self" }]

[[action]]
name = "Shift"
aim = "self"
do = [{ transform = "Cat", keeps_hp = true }]

[[action]]
name = "Bud"
aim = "self"
do = [{ summon = "Cat", hp = "hp / 2" }]

[[creature]]
name = "Cat"
hp = 2
ac = 17
"""


def test_a_rider_follows_a_hit_with_its_own_dc_and_no_miss(fight):
    fight.start([one("Ada", "Hook")], [one("Orc")], RULES).use("Ada", "Sword", "Orc", [2])
    fight.use("Ada", "Sword", "Orc", [15, 4, 14])
    assert (fight.gauge("Orc"), fight.conditions("Orc")) == (26, ["Grappled", "Blinded"])


def test_what_follows_a_condition_needs_it_and_ends_with_it(fight):
    fight.start([one("Ada", "Hook", "Let go")], [one("Orc"), one("Eel", "Slippery")], RULES)
    assert not fight.use("Ada", "Sword", "Eel", [15, 4, 2]).conditions("Eel")
    fight.use("Ada", "Sword", "Orc", [15, 4, 2])
    assert not fight.use("Ada", "Let go", "Orc").conditions("Orc")


def test_a_rider_limits_targets_and_a_multiattack_turns_to_a_legal_one(fight):
    fight.start([one("Ada", "Hook", "Slash")], [one("Orc"), one("Imp")], RULES)
    fight.use("Ada", "Sword", "Orc", [15, 4, 2]).refuses(UseFeature("Ada", "Sword", "Imp"), "Imp")
    [attack] = fight.use("Ada", "Slash", "Imp", [2, 2]).events(RollSettled)
    assert attack.other == fight["Orc"].id


def test_one_who_is_inside_a_creature_can_reach_only_that(fight):
    fight.start([one("Ada", "Flare"), one("Bo")], [one("Toad", "Gulp"), one("Imp", "Flare")], RULES)
    fight.use("Toad", "Gulp", "Ada").refuses(UseFeature("Imp", "Sword", "Ada"), "Ada")
    fight.use("Imp", "Flare").use("Ada", "Flare")
    assert [fight.gauge(who) for who in ("Ada", "Bo", "Toad", "Imp")] == [30, 25, 25, 30]


def test_a_pool_can_grow_and_be_counted(fight):
    fight.start([one("Ada", "Flare")], [one("Imp", "Embers")], RULES).use("Ada", "Flare")
    assert fight.use("Imp", "Embers", "Ada").gauge("Ada") == 30 - (1 + 3)


def test_a_shape_can_keep_its_hp(fight):
    fight.start([one("Ada", "Shift")], [one("Imp", "Flare")], RULES).use("Ada", "Shift")
    fight.use("Imp", "Flare").restart()
    assert (fight["Ada"].sheet.ac, fight.gauge("Ada")) == (17, 25)


def test_a_summoned_creature_can_be_given_its_hp(fight):
    fight.start([one("Ada", "Bud")], [one("Imp")], RULES).use("Ada", "Bud")
    assert fight.gauge("Cat") == 15
