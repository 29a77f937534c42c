"""What is on the sheet behind an alias does not give the alias away."""

import pytest

from fightlog.rulesets import afternext, fudge6e, notdnd
from fightlog.rulesets.afternext.commands import UsePower
from fightlog.rulesets.fudge6e.commands import Unleash
from fightlog.rulesets.notdnd.commands import Exploit, Threaten
from fightlog_schemas.scene_commands import Narrate, Remove, SetSecrecy
from tests.rulesets.afternext import builders
from tests.rulesets.candlebre.builders import BLADE, Arena, hero, ogre
from tests.table import Table

CLAWS = "Claws (Werestoat Form Only)"
CURSE = {"condition": "Curse of the Werestoat", "ticks": 30}


def werestoat(attack=CLAWS, name="Werestoat", alias="Villager", **keys):
    return ogre(name, alias=alias, weapons=[BLADE | {"name": attack, **keys}])


def tags(fight, name, by):
    return [tag.label for tag in fight.card(name, by).tags]


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        (CLAWS, "Claws"),
        ("Bite (Hybrid Form Only)", "Bite"),
        ("Werestoat's Fury", "Fury"),
        ("Bite of the Werestoat", "Bite"),
        ("Club", "Club"),
    ],
)
def test_an_attack_is_told_by_its_plain_name(attack, expected):
    fight = Arena().still([hero()], [werestoat(attack)]).act("Werestoat", attack, "Bram", [2])
    assert fight.story("spectator") == [f"Villager attacks Bram with {expected}: a miss."]
    assert f"Werestoat attacks Bram with {attack}: a miss." in fight.story()


def test_a_condition_stays_plain_after_its_giver_has_left():
    fight = Arena().still([hero()], [werestoat(effects=[CURSE]), ogre()])
    fight.act("Werestoat", CLAWS, "Bram", [15, 1])
    assert "Bram is Curse until tick 31." in fight.story("Bram")
    fight.when(Remove("Werestoat"))
    assert tags(fight, "Bram", "Bram") == ["Curse"]
    assert [one.condition for one in fight.view("Bram").timeline.expiries] == ["Curse"]


def test_dropping_the_alias_shows_a_condition_by_its_true_name():
    fight = Arena().still([hero()], [werestoat(effects=[CURSE])])
    assert tags(fight.act("Werestoat", CLAWS, "Bram", [15, 1]), "Bram", "Bram") == ["Curse"]
    fight.when(SetSecrecy("Werestoat", alias=""))
    assert tags(fight, "Bram", "Bram") == ["Curse of the Werestoat"]


def test_one_of_its_kind_with_no_alias_keeps_its_own_words():
    fight = Arena().still([hero()], [werestoat(), werestoat(name="Elder", alias=None)])
    fight.act("Elder", CLAWS, "Bram", [2])
    assert fight.story("Bram") == [f"Elder attacks Bram with {CLAWS}: a miss."]


def test_a_guess_at_the_table_is_left_as_it_was_typed():
    fight = Arena().still([hero()], [werestoat()]).when(Narrate(f"{CLAWS}?"), by="Bram")
    assert fight.story("Bram") == [f"Bram: {CLAWS}?"]


def test_a_gauge_tells_nothing_by_its_label_or_its_key():
    fight = Arena().still([hero()], [werestoat(uses=2) | {"health": "exact"}])
    meters = fight.card("Werestoat", "Bram").meters
    assert [(one.key, one.label) for one in meters] == [("hp", "HP"), ("gauge-1", "Claws uses")]


def test_a_power_is_plain_in_the_terms_of_its_damage():
    howl = {"name": "Werestoat Howl", "stamina": 0, "save": "will", "dc": 40, "damage": 3}
    foe = builders.ogre("Werestoat", {"dexterity": 20}, alias="Villager", powers=[howl])
    fight = Table(afternext.RULESET).given([builders.fighter()], [foe])
    fight.when(UsePower(combatant="Werestoat", power="Werestoat Howl", targets=("Bram",)))
    lines = fight.lines("Bram")
    assert lines[0].text == "Villager uses Howl on Bram."
    assert "Howl" in [term.label for one in lines for s in one.sums for term in s.total.terms]


def test_a_legendary_action_is_plain_in_its_question_and_its_notice():
    breath = {"name": "Dragon Breath", "minor": {}, "major": {"wounds": 1}}
    foe = {"name": "Red Dragon", "alias": "Old man", "boxes": 9, "legendary": [breath]}
    fight = Table(fudge6e.RULESET).given([{"name": "Bram"}], [foe])
    view = fight.when(Unleash("Red Dragon", "Dragon Breath")).view("Bram")
    assert view.prompts[0].text.startswith("Bram: dodge save against Breath.")
    assert view.notices[0].text.startswith("Bram: dodge save against Breath,")


def test_a_horde_is_not_counted_in_what_it_is():
    foe = {"name": "Raiders", "alias": "Shapes", "boxes": 9, "horde": "goblins"}
    fight = Table(fudge6e.RULESET).given([{"name": "Bram"}], [foe])
    assert fight.view("Bram").notices[0].text == "Shapes: 9 of 9 members left."
    assert "goblin" not in repr(fight.view("Bram"))


@pytest.fixture
def talk():
    gnaw = {"name": "Gnaw", "ability": "strength", "dc": 12, "failure": "The werestoat holds on."}
    opening = {"name": "Show the werestoat silver", "ability": "charisma", "dc": 13}
    foe = {"name": "Werestoat", "hp": 9, "attacks": [{"name": CLAWS, "damage": "1d6"}]}
    foe |= {"saves": [gnaw], "openings": [opening]}
    return lambda **secrecy: Table(notdnd.RULESET).given(
        [{"name": "Bram", "hp": 9}], [foe | secrecy]
    )


def test_stakes_in_words_have_the_alias(talk):
    fight = talk(alias="Villager").when(Threaten("Werestoat", "Gnaw", "Bram"))
    assert fight.story("Bram")[0].endswith("On a failure: The Villager holds on.")
    assert fight.offer("roll/1", "Bram").hint.endswith("On a failure: The Villager holds on.")


def test_an_opening_answers_to_its_plain_name_alone(talk):
    fight = talk(alias="Villager")
    fight.refuses(Exploit("Bram", "Show the werestoat silver", "Werestoat"), "no opening", "Bram")
    fight.take("exploit/{Bram}", "Bram")
    assert fight.story("Bram") == ["Bram means to show silver (Villager)."]


def test_a_foe_that_strikes_from_hiding_is_not_named_by_its_blow(talk):
    fight = talk(presence="hidden").when(Threaten("Werestoat", CLAWS, "Bram", reveal=False))
    assert "someone's Claws." in fight.story("Bram")[0]
    assert "erestoat" not in repr(fight.view("Bram"))
