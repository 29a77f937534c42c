"""Rules from packs, in this game's dice, turns and sealed rounds."""

import json
import tomllib

import pytest

from fightlog.conformance import bots_finish_the_fight
from fightlog.conformance.shared_play import watch
from fightlog.conformance.terms_check import NumbersExplainThemselves
from fightlog.core.conversion import as_type
from fightlog.files.encounters.reading import opening_of
from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext.commands import Move, OneOff, OrderBatch, Rest, UsePower
from fightlog.rulesets.afternext.events import ArmorChecked, Attacked, SaveSettled
from fightlog.rulesets.afternext.options import Options
from fightlog_schemas.creatures import ClassLevels, StatBlock
from fightlog_schemas.effects.commands import SetStandingAnswer, UseFeature
from fightlog_schemas.encounters import EncounterFile
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import AddCondition, End
from tests.rulesets.afternext.builders import (
    ASK,
    ROAD,
    attack,
    due,
    fighter,
    health,
    keys,
    ogre,
    set_to,
    wait,
)

RULES = """
[[feature]]
name = "Wary"
modifiers = [{ roll = "initiative", add = 4, advantage = true }]

[[feature]]
name = "Gloat"
triggers = [{ on = "kill", if = { is = "melee" }, do = [{ apply = "Smug", to = "self" }] }]

[[feature]]
name = "Foil"
triggers = [{ on = "use", of = "foe", reaction = true, do = [{ change = "cancel" }] }]

[[feature]]
name = "Flourish"
triggers = [{ on = "used", if = { is = "attack" }, do = [{ damage = 1 }] }]

[[action]]
name = "Lunge"
do = [{ use = "Longsword" }]

[[action]]
name = "Fire Bolt"
range_ft = 60
do = [{ attack = "ranged", hit = [{ damage = "2d10", type = "fire" }] }]

[[action]]
name = "Breath"
range_ft = 30
dc = 14
uses = 1
do = [{ save = "dexterity", half = true, fail = [{ damage = 16, type = "fire" }] }]

[[action]]
name = "Steady"
aim = "ally"
do = [{ stabilise = true }]

[[trait]]
name = "Spiked Floor"
triggers = [{ on = "moves", do = [{ damage = 30, to = "self" }] }]
"""


def wizard(*features, **keys):
    """+6 with spells, whose DC is 14."""
    return fighter(scores={"intelligence": 18}, features=features, **keys)


def use(name, target=None, who="Bram"):
    return UseFeature(who, name, target)


def test_a_spell_attack_is_solid_and_soaked_as_a_weapons_is(fight):
    """AN-23"""
    fight.given([wizard("Fire Bolt")], [ogre()], rules=RULES)
    fight.when(use("Fire Bolt", "Ogre"), "Bram", dice=[19, 3, 4])
    assert health(fight, "Ogre") == (30 - (7 + 4 - 2), 14)
    assert due(fight) == ["Ogre"]


def test_its_critical_doubles_nothing_and_forces_an_armor_check(fight):
    """AN-23"""
    fight.given([wizard("Fire Bolt")], [ogre(resistances=["fire"])], rules=RULES)
    fight.when(use("Fire Bolt", "Ogre"), dice=[20, 3, 3, 5, 5])
    assert [one.dc for one in fight.events(ArmorChecked)] == [14]
    assert health(fight, "Ogre") == (30 - 8 // 2, 14 - 6 // 2)


def test_a_weapons_type_meets_a_resistance(fight):
    fight.given([fighter()], [ogre(resistances=["slashing"])]).when(attack(), "Bram", dice=[11])
    assert health(fight, "Ogre") == (27, 14)


@pytest.mark.parametrize("order", [attack(), OneOff(combatant="Bram", name="Kick", target="Ogre")])
def test_an_attack_is_a_use_that_a_reaction_can_stop(fight, order):
    """AN-24"""
    fight.given([fighter()], [ogre(features=["Foil"])], rules=RULES)
    fight.when(SetStandingAnswer("Ogre", "Foil", "ask")).when(order, "Bram").rehearsal.restart()
    fight.answer("yes", dice=[])
    assert (fight.events(Attacked), due(fight)) == ([], ["Ogre"])
    fight.when(Undo()).answer("no", dice=[11])
    assert [one.verdict for one in fight.events(Attacked)] == ["hit"]


def test_a_routine_is_one_use(fight):
    bram = fighter(features=["Flourish"], routine=["Longsword", "Longsword"])
    fight.given([bram], [ogre()], rules=RULES).when(attack(), "Bram", dice=[2, 2])
    assert health(fight, "Ogre") == (29, 14)


def test_a_troll_regenerates_unless_it_was_burnt(fight):
    fight.given([wizard("Fire Bolt")], [ogre(features=["Regeneration"])], rules=RULES)
    fight.when(attack(), "Bram", dice=[11])
    assert health(fight, "Ogre") == (30, 14)
    fight.when(wait("Ogre")).when(use("Fire Bolt", "Ogre"), "Bram", dice=[9, 5, 5])
    assert health(fight, "Ogre") == (22, 14)
    fight.when(wait("Ogre")).when(wait("Bram"))
    assert health(fight, "Ogre") == (30, 14)


@pytest.mark.parametrize("simultaneous", [False, True])
def test_a_hidden_troll_regenerates_once_a_round(fight, simultaneous):
    """AN-24"""
    troll = ogre(features=["Regeneration"], presence="hidden")
    fight.given([fighter()], [troll], options={"simultaneous": simultaneous})
    fight.when(set_to("Ogre", "vitality", 5)).when(wait("Bram"))
    assert health(fight, "Ogre") == (15, 14)


def test_advantage_throws_two_dice_and_stamina_replaces_the_better(fight):
    fight.given([fighter(policy=ASK)], [ogre()]).when(AddCondition("Ogre", "Prone"))
    fight.when(attack(), "Bram", dice=[2, 5]).answer("spend", "Bram")
    assert fight.events(Attacked)[0].attack.value == 16 + 4


def test_what_helps_a_static_save_hinders_the_threat(fight):
    """AN-23"""
    fight.given([fighter()], [ogre(features=["Breath"])], rules=RULES)
    fight.when(AddCondition("Bram", "Blessed")).when(AddCondition("Bram", "Dodging"))
    fight.when(wait("Bram")).when(use("Breath", "Bram", "Ogre"), dice=[19, 11, 3])
    (save,) = fight.events(SaveSettled)
    assert (save.threat.save, save.total.value, save.saved) == ("reflex", 11 + 2 - 3, True)
    assert health(fight, "Bram") == (10, 14)


@pytest.mark.parametrize(("saves", "holds", "frees"), [("static", 8, 7), ("rolled", 13, 14)])
def test_a_held_foe_is_helpless_until_it_makes_its_repeated_save(fight, saves, holds, frees):
    fight.given([wizard("Hold Person")], [ogre()], options={"saves": saves})
    fight.when(use("Hold Person", "Ogre"), dice=[holds])
    assert not {"attack", "move"} & keys(fight, "GM")
    fight.refuses(attack("Ogre", "Bram"), "cannot act")
    fight.when(wait("Ogre"), dice=[holds]).when(attack(), "Bram", dice=[6])
    assert [(one.defense.value, one.verdict) for one in fight.events(Attacked)] == [(10, "hit")]
    fight.when(wait("Ogre"), dice=[frees])
    assert fight.conditions("Ogre") == fight.conditions("Bram") == []


def test_a_reaction_in_a_routine_outlasts_a_restart_and_an_undo(fight):
    fight.given([wizard("Shield")], [ogre(routine=["longsword", "longsword"])])
    fight.when(wait("Bram")).when(attack("Ogre", "Bram"), dice=[9])
    fight.rehearsal.restart()
    fight.answer("yes", dice=[10])
    attacks = [(one.defense.value, one.verdict) for one in fight.events(Attacked)]
    assert attacks == [(17, "miss"), (17, "miss")]
    assert (fight.conditions("Bram"), due(fight)) == ([], ["Bram"])
    fight.when(Undo()).answer("no", "Bram")
    assert fight.events(Attacked)[0].verdict == "hit"


def test_a_sealed_feature_waits_for_the_reveal_and_follows_its_target(fight):
    """AN-24"""
    party = [wizard("Breath", at="Gate", initiative=-1)]
    board = {"options": {"simultaneous": True}, "zones": ROAD}
    fight.given(party, [ogre(at="Yard")], rules=RULES, **board)
    fight.when(use("Breath", "Ogre"), "Bram")
    assert fight.gauge("Bram", "breath_left") == 1
    fight.when(Move(combatant="Ogre", to="Hall"), dice=[15])
    assert (fight["Bram"].place, health(fight, "Ogre")) == ("Yard", (14, 14))


def test_a_batch_uses_a_feature_that_beats_its_weapons(fight):
    foes = [ogre(features=["Breath"]), ogre("Troll")]
    fight.given([fighter()], foes, rules=RULES).when(wait("Bram"))
    fight.when(OrderBatch(("Ogre", "Troll")), dice=[15, 1])
    assert (health(fight, "Bram"), due(fight)) == ((2, 14), ["Bram"])


def test_one_whom_a_move_fells_does_not_act(fight):
    party = [wizard("Spiked Floor", at="Gate")]
    fight.given(party, [ogre(at="Yard")], rules=RULES, zones=ROAD)
    fight.when(attack(), "Bram", dice=[])
    assert fight["Bram"].down


def test_a_free_action_can_give_a_second_action(fight):
    """AN-24"""
    fight.given([wizard("Action Surge")], [ogre()]).when(use("Action Surge"), "Bram")
    assert due(fight.when(attack(), "Bram", dice=[2])) == ["Bram"]
    assert due(fight.when(attack(), "Bram", dice=[2])) == ["Ogre"]
    fight.when(End()).when(Rest())
    assert fight.gauge("Bram", "action_surge_left") == 1


def test_a_feature_can_stop_a_bleeding(fight):
    fight.given([wizard("Steady"), fighter("Ada")], [ogre()], rules=RULES)
    fight.when(set_to("Ada", "wounds", 3)).when(set_to("Ada", "vitality", 0))
    assert fight.when(use("Steady", "Ada"), "Bram").conditions("Ada") == ["Stabilized"]


def test_the_grabbed_cannot_move(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Yard")], zones=ROAD)
    fight.when(AddCondition("Bram", "Grabbed"))
    fight.refuses(Move(combatant="Bram", to="Yard"), "cannot move", "Bram")
    fight.refuses(attack(), "out of reach", "Bram")


def test_a_short_condition_does_not_cure_a_lasting_one(fight):
    flash = {"name": "Flash", "save": "will", "condition": "Blinded", "rounds": 1}
    fight.given([fighter(powers=[flash])], [ogre()]).when(AddCondition("Ogre", "Blinded"))
    fight.when(UsePower(combatant="Bram", power="Flash", targets=("Ogre",)), "Bram", dice=[19])
    assert fight.conditions("Ogre") == ["Blinded", "Blinded"]
    fight.when(wait("Ogre")).when(wait("Bram")).when(wait("Ogre"))
    assert [held.ends_at for held in fight["Ogre"].conditions] == [None]


def test_an_imported_wizard_keeps_the_spells_that_a_pack_defines():
    spells = "shield", "Hold Person", "Summon Biscuit"
    block = StatBlock("Mira", 20, 12, classes=(ClassLevels("Wizard", 5),), spells=spells)
    assert RULESET.adopt(block, Options()).features == ("Wizard", "Shield", "Hold Person")


@pytest.mark.parametrize(
    "options", [{"active_defense": True}, {"simultaneous": True, "saves": "rolled"}], ids=str
)
def test_a_fight_full_of_features_conforms(options):
    spells = "Shield", "Hold Person", "Bless", "Misty Step", "Spirit Guardians", "Fire Bolt"
    rogue = fighter("Ada", features=["Sneak Attack", "Action Surge"], weapons=["rapier"], at="Gate")
    dragon = ogre(features=["Breath", "Wing Attack", "Legendary Resistance"], at="Yard")
    troll = ogre("Troll", features=["Pack Tactics", "Counterspell"], at="Yard")
    party = [wizard(*spells, policy=ASK, at="Gate"), rogue]
    typed = {"ruleset": RULESET.id, "party": party, "foes": [dragon, troll], "zones": ROAD}
    typed |= {"options": options, **tomllib.loads(RULES)}
    file = as_type(json.loads(json.dumps(typed)), EncounterFile, "file")
    opening = opening_of(file, RULESET, {})
    watch(RULESET, opening, 1, [NumbersExplainThemselves])
    bots_finish_the_fight(RULESET, opening, 1)


def test_standing_up_takes_the_move_and_leaves_the_action(fight):
    """AN-24"""
    fight.given([fighter()], [ogre()]).when(AddCondition("Bram", "Prone"))
    assert fight.offer("use_feature/{Bram}/Stand up", "Bram").weight
    fight.take("use_feature/{Bram}/Stand up", "Bram")
    assert (fight["Bram"].conditions, due(fight)) == ((), ["Bram"])
    fight.when(AddCondition("Bram", "Prone")).refuses(use("Stand up"), "no move left", "Bram")


def test_a_prone_creature_in_a_batch_stands_up_and_strikes(fight):
    """AN-24"""
    fight.given([fighter()], [ogre()]).when(AddCondition("Ogre", "Prone"))
    fight.when(wait("Bram"), "Bram").when(OrderBatch(("Ogre",)), dice=[2])
    assert fight["Ogre"].conditions == ()
    assert len(fight.events(Attacked)) == 1


def test_modifiers_to_initiative_change_the_order(fight):
    """AN-20"""
    fight.given([fighter()], [ogre(features=["Wary"])], rules=RULES)
    assert due(fight) == ["Ogre"]


def test_a_kill_in_a_sealed_round_fires_as_the_damage_lands(fight):
    """AN-22"""
    party, foes = [fighter(features=["Gloat"])], [ogre(vitality=1)]
    fight.given(party, foes, rules=RULES, options={"simultaneous": True})
    fight.when(attack(), "Bram").when(wait("Ogre"), dice=[19])
    assert fight["Ogre"].down
    assert fight["Bram"].condition("Smug")


def test_a_feature_strikes_with_a_weapon_that_it_names(fight):
    """AN-24"""
    fight.given([fighter(features=["Lunge"])], [ogre()], rules=RULES)
    fight.refuses(use("Longsword", "Ogre"), "by the command `attack`", "Bram")
    fight.when(use("Lunge", "Ogre"), "Bram", dice=[15])
    by_feature = health(fight, "Ogre")
    fight.given([fighter()], [ogre()]).when(attack(), "Bram", dice=[15])
    assert by_feature == health(fight, "Ogre") != (30, 14)


def test_a_5e_class_among_the_features_brings_its_own_by_level(fight):
    """AN-25"""
    fight.given([fighter(level=2, hit_rolls=[6, 6], features=["Fighter"])], [ogre()])
    fight.when(use("Action Surge"), "Bram").when(attack(), "Bram", dice=[2])
    assert due(fight) == ["Bram"]


@pytest.mark.parametrize("simultaneous", [False, True])
def test_blows_that_would_fell_a_troll_only_together_leave_it_to_get_up(fight, simultaneous):
    """AN-22"""
    bram = fighter(routine=["Longsword", "Longsword"])
    troll = ogre(vitality=10, features=["Regeneration", "Hard to Kill"])
    fight.given([bram], [troll], options={"simultaneous": simultaneous})
    if simultaneous:
        fight.when(wait("Ogre"))
    fight.when(attack(), "Bram", dice=[11, 11])
    assert (fight["Ogre"].down, health(fight, "Ogre")) == (False, (10, 14))


def test_one_who_cannot_act_is_offered_no_attempt_between_fights(fight):
    fight.given([fighter()], [ogre()], begin=False)
    assert "attempt" in keys(fight, "Bram")
    assert "attempt" not in keys(fight.when(AddCondition("Bram", "Paralyzed")), "Bram")


def test_nobody_walks_after_a_target_that_has_left_the_map(fight):
    rules, grid = '[[condition]]\nname = "Gone"\nplane = "far"', {"width": 12, "height": 4}
    sealed = {"simultaneous": True}
    fight.given([fighter(at=[0, 0])], [ogre(at=[4, 0])], rules=rules, grid=grid, options=sealed)
    fight.when(attack(), "Bram").when(AddCondition("Ogre", "Gone")).when(wait("Ogre"))
    assert (fight["Bram"].place, fight.events(Attacked)) == ((0, 0), [])
