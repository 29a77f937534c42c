"""Known clauses in other orders and company, played with entered dice."""

import pytest

from fightlog.files.prose.written import Entry
from fightlog_schemas.refusals import Refusal
from tests.files.prose.creatures import CLAW, HIT, entry
from tests.files.prose.test_at_the_table import IT, SAVE, action, arena, its_turn

ONE = f"One creature within 30 feet {SAVE}"
MENDS = (
    "The lurker regains 10 hit points at the start of its turn if it is in contact with mud. If it "
    "takes cold damage, this trait doesn't function at the start of its next turn. It dies only if "
    "it starts its turn with 0 hit points and doesn't regenerate."
)


@pytest.mark.parametrize(
    ("section", "text", "said"),
    [
        ("action", f"{ONE} or be frightened. The effect lasts for 1 hour.", "for 1 hour"),
        ("action", f"{ONE} or be poisoned until the disease is cured.", "Poisoned"),
        ("action", "For 1 minute, each ally within 60 feet can't be charmed.", "for 1 minute"),
        ("action", "It makes one Claw attack. It can't use this action while bloodied.", "only"),
        ("trait", "It has advantage on saving throws against poison and illusions.", "illusion"),
        ("trait", "It has resistance to all damage except fire and acid.", "cold"),
        ("trait", "A creature that misses the lurker with an attack takes 5 fire.", "missed"),
        ("reaction", "When it takes fire from a melee attack, it moves up to 10 feet.", "melee"),
    ],
)
def test_it_runs_as_rules(section, text, said):
    read = entry(text, section=section)
    assert (read.runs, said in read.rule) == ("rules", True), read.rule


def test_a_length_of_time_can_be_rolled():
    fight = its_turn(action(f"{ONE} or be deafened for 1d4 rounds.")).use("Trick", "Bram", [2, 3])
    assert fight.until("Cara", 3).conditions("Bram") == ["Deafened"]
    assert fight.until("Cara", 5).conditions("Bram") == []


def test_a_repeated_save_may_say_in_its_next_sentence_that_a_success_ends_it():
    text = (
        f"{ONE} or be deafened for 1 minute. At the end of each of its turns, it can repeat the "
        "save. On a success, the effect ends."
    )
    fight = its_turn(action(text)).use("Trick", "Bram", [2]).until("Bram", 2)
    assert fight.conditions("Bram") == ["Deafened"]
    assert fight.end(20).conditions("Bram") == []


def test_one_who_fails_automatically_rolls_nothing():
    text = (
        f"Each creature within 10 feet {SAVE} or take 5 fire damage. Prone creatures automatically "
        "fail this saving throw."
    )
    fight = its_turn(action(text), cara=(0, 1)).afflict("Bram", "Prone").use("Trick", dice=[20])
    assert (fight.gauge("Bram"), fight.gauge("Cara")) == (395, 400)


def test_a_reaction_strikes_one_who_ends_a_turn_beside_it():
    text = "When a creature ends its turn within 5 feet of it, the lurker makes a Claw attack."
    fight = arena(Entry("reaction", "Lunge", text), CLAW).end(10)
    assert fight.gauge("Bram") == 399


def test_a_reaction_hinders_an_attack_on_a_friend():
    text = "When a creature attacks an ally, the lurker imposes disadvantage on the attack."
    reaction = Entry("reaction", "Ward", text)
    assert arena(reaction, friend=(2, 0)).attack(19, 2).gauge("Ogre") == 100


def test_an_advantage_against_one_creature_is_its_own():
    text = (
        "The lurker chooses a creature within 60 feet. Until the end of its next turn, the lurker "
        "has advantage on attack rolls against that creature."
    )
    fight = its_turn(Entry("bonus_action", "Study", text), CLAW, friend=(2, 0)).use("Study", "Bram")
    assert fight.attack(1, 10, target="Bram", weapon="Claw").gauge("Bram") == 399
    assert fight.until("Ogre", 1).attack(2, target="Bram").gauge("Bram") == 399
    assert fight.until(IT, 2).attack(1, 10, target="Bram", weapon="Claw").gauge("Bram") == 398


def test_extra_damage_comes_once_a_turn():
    text = "Once per turn, the lurker deals an extra 7 damage to a creature it hits."
    several = action("It makes two Claw attacks.", "Multiattack")
    fight = its_turn(Entry("trait", "Spite", text), several, CLAW)
    assert fight.use("Multiattack", "Bram", [10, 10]).gauge("Bram") == 400 - 9


@pytest.mark.parametrize(("marks", "hp"), [((), 0), (("In contact with mud",), 10)])
def test_it_regenerates_from_nothing_only_where_it_says(marks, hp):
    fight = arena(Entry("trait", "Mending", MENDS)).set(IT, 1)
    for mark in marks:
        fight.afflict(IT, mark)
    assert fight.attack(15, 7, target=IT).end().end().gauge(IT) == hp


def test_a_spell_since_its_turn_began_bars_another():
    spells = Entry("trait", "Spellcasting", "Wis (DC 17): at will: sacred flame")
    text = "It casts a spell. It can't use this option if it has cast a spell since the start of "
    again = Entry("bonus_action", "Cast", text + "its last turn.")
    fight = its_turn(spells, again).use("Sacred Flame", "Bram", [4, 20])
    with pytest.raises(Refusal):
        fight.use("Cast", "Bram")
    assert fight.until(IT, 2).use("Cast", "Bram", [4, 1]).gauge("Bram") == 396


def test_an_attack_that_is_a_bonus_action_can_change_its_dice():
    text = HIT.replace("1 slashing", "2 (1d4) slashing") + ", or 7 (2d6) slashing if the target is "
    fight = its_turn(Entry("bonus_action", "Nip", text + "prone.")).afflict("Bram", "Prone")
    assert fight.use("Nip", "Bram", [10, 10, 6, 6]).gauge("Bram") == 388
