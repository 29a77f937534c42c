"""Words that narrow a rule are carried into it, or else keep it from counting as `rules`."""

import pytest

from fightlog.files.prose.written import Entry
from fightlog_schemas.refusals import Refusal
from tests.files.prose.creatures import BITE, CLAW, HIT, SPIT, entry, lurker
from tests.files.prose.test_at_the_table import GRAB, IT, SAVE, action, arena, its_turn

ONE = "One creature within 30 feet"
AROUND = f"Each creature within 10 feet {SAVE} or fall prone."
AGAIN = "It repeats the saving throw at the end of each of its turns."


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("trait", "When it takes damage from a silver blade, the lurker is slowed for 1 minute."),
        ("trait", "When the lurker dies at night, each creature within 5 feet takes 5 fire."),
        ("action", f"{ONE} {SAVE} or be blinded for 1 minute as long as it stays near."),
        ("action", f"{ONE} {SAVE} or be blinded until the end of its turn."),
        ("action", f"{ONE} {SAVE} or be blinded for 1 hour. {AGAIN} On a failure, it falls prone."),
        ("action", f"{ONE}: 5 fire, prone and stunned 1 minute (DC 12 Con half, not stunned)."),
        ("action", f"{ONE}: 5 fire and knocked prone (DC 12 Con half, not prone and is slowed)."),
        ("action", "It makes one Claw attack. On a critical hit, the target is knocked prone."),
        ("action", "It makes one Claw attack at a creature within 10 feet."),
        ("action", f"It expends a charge from its wand. {AROUND}"),
        ("action", f"It shouts during a storm. {AROUND}"),
        ("action", f"It glares at a creature within 9 feet with a metal hat. It {SAVE} or die."),
        ("action", f"It shakes a 10-foot radius around a point on stone within 30 feet. {AROUND}"),
        ("action", f"{GRAB} Until this grapple ends, the target is suffocating."),
        ("action", "It burrows up to its speed."),
        ("trait", "It doesn't provoke opportunity attacks when it swims out of an enemy's reach."),
    ],
)
def test_a_qualifier_that_no_rule_can_say_is_left_to_the_gm(section, text):
    assert entry(text, section=section).runs in ("part", "gm")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("It makes two attacks, using Claw and Spit in any combination.", ["Claw/Spit"] * 2),
        ("It makes a Claw attack and either a Bite attack or a Spit attack.", ["Claw", "Spit"]),
        ("It makes three Claw attacks. It can use Spit in place of two.", ["Claw", "Spit"]),
        ("It makes two Claw attacks. It can replace up to two with Spit.", ["Claw/Spit"] * 2),
    ],
)
def test_a_multiattacks_other_row_has_as_many_blows_as_its_text(text, rows):
    found = lurker(action(text, "Multiattack"), CLAW, BITE, SPIT)
    [other] = found.creature.definitions
    assert (found.entries[0].runs, ["/".join(one.use) for one in other.do]) == ("rules", rows)


def test_a_total_is_not_taken_for_more_attacks():
    text = "It attacks three times: once with its bite and twice with its claws."
    found = lurker(action(text, "Multiattack"), CLAW, BITE)
    assert found.creature.multiattack == ("Bite", "Claw", "Claw")


@pytest.mark.parametrize(
    "text",
    [
        "It makes three attacks with its claws and bite.",
        "It makes two Claw attacks and one Bite attack or one Spit attack.",
    ],
)
def test_a_multiattack_that_can_be_read_in_two_ways_is_not_whole(text):
    assert entry(text, "Multiattack").runs == "part"


def test_a_boon_for_those_of_its_choice_goes_to_its_friends():
    text = "Creatures of the lurker's choice within 30 feet have resistance to slashing damage."
    fight = arena(Entry("trait", "Ward", text), friend=(2, 0)).attack(15, 7)
    assert fight.gauge("Ogre") == 100 - 5
    assert fight.until("Ogre", 1).attack(15, 7, target="Bram").gauge("Bram") == 400 - 10


def test_each_option_under_a_breath_shares_its_recharge_whatever_its_name():
    lead = action("The lurker uses one of the following breath weapons:", "Breaths (Recharge 6)")
    options = (action(AROUND, name) for name in ("Bog Breath", "Mud Surge", "Stamp"))
    found = lurker(lead, *options).creature
    assert {one.name: one.pool for one in found.definitions} == dict.fromkeys(
        ("Bog Breath", "Mud Surge"), "Breaths"
    )


def test_a_swim_needs_water():
    fight = its_turn(action("It swims up to 20 feet."), bram=(6, 0))
    with pytest.raises(Refusal):
        fight.use("Trick")
    fight.afflict(IT, "Underwater")
    assert fight.use("Trick")[IT].place != (0, 0)


def test_a_gaze_needs_its_target_to_see():
    gaze = action(f"{ONE} {SAVE} or take 5 psychic damage.", "Glare (Gaze)")
    assert its_turn(gaze).use("Glare", "Bram", [2]).gauge("Bram") == 395
    with pytest.raises(Refusal):
        its_turn(gaze).afflict("Bram", "Blinded").use("Glare", "Bram", [2])


def test_one_attacks_hold_does_not_tie_up_another():
    text = f"{GRAB} Until this grapple ends, the lurker can't use its {{}} on another target."
    attacks = (action(text.format(name.lower()), name) for name in ("Tail", "Pincer"))
    fight = its_turn(*attacks, cara=(0, 1)).attack(10, target="Bram", weapon="Tail").until(IT, 2)
    with pytest.raises(Refusal):
        fight.attack(10, target="Cara", weapon="Tail")
    assert "Grappled" in fight.attack(10, target="Cara", weapon="Pincer").conditions("Cara")


def test_a_parry_needs_sight_only_if_it_says_so():
    parry = "The lurker adds 9 to its AC against one melee attack that would hit it."
    fight = arena(Entry("reaction", "Parry", parry)).afflict(IT, "Blinded")
    assert fight.attack(10, 10, target=IT).gauge(IT) == 500


def test_waking_a_sleeper_leaves_it_poisoned():
    text = (
        f"{HIT}, and the target {SAVE} or be poisoned for 1 hour. Until this poison ends, the "
        "target is unconscious. Another creature can use an action to shake the target awake."
    )
    fight = its_turn(action(text), cara=(2, 0)).attack(10, 2, target="Bram", weapon="Trick")
    left = fight.until("Cara", 2).use("End Trick", "Bram").conditions("Bram")
    assert ("Poisoned" in left, "Unconscious" in left) == (True, False)


def test_a_harm_with_no_save_still_spares_its_user():
    fight = its_turn(action("Each creature within 10 feet is knocked prone.")).use("Trick")
    assert (fight.conditions(IT), fight.conditions("Bram")) == ([], ["Prone"])


def test_a_space_in_a_slots_level_does_not_hide_its_spells():
    text = "Wis (DC 14): 1st level (4 slots): shield 2 nd-level (3 slots): hold person"
    assert lurker(Entry("trait", "Spellcasting", text)).creature.casting.slots == (4, 3)


def test_an_invisibility_ends_when_it_falls_unconscious_with_hp_left():
    text = (
        "The lurker turns invisible along with any equipment it carries. This invisibility ends if "
        "the lurker makes an attack, falls unconscious, or dismisses the effect."
    )
    fight = its_turn(action(text, "Invisibility")).use("Invisibility")
    assert "Vanished" in fight.conditions(IT)
    assert "Vanished" not in fight.afflict(IT, "Unconscious").conditions(IT)
