"""ND-4: stakes are told as what will happen to the character, never as bare damage."""

import pytest

from fightlog.rulesets.notdnd import RULESET
from fightlog.rulesets.notdnd.commands import Call, Exploit, Roll, Strike, Threaten
from tests.table import Table

BRAM = {"name": "Bram", "hp": 20, "attacks": [{"name": "Axe", "damage": "1d8"}]}
OGRE = {
    "name": "Ogre",
    "hp": 30,
    "attacks": [{"name": "Club", "damage": "2d8+4"}],
    "saves": [{"name": "Stomp", "ability": "dexterity", "dc": 12, "damage": "1d6"}],
    "openings": [{"name": "Trip it", "ability": "dexterity", "dc": 13, "damage": "1d4"}],
}


@pytest.fixture
def state():
    return Table(RULESET).given([BRAM], [OGRE])


@pytest.mark.parametrize(
    ("call", "stakes"),
    [
        (Threaten("Ogre", "Club", "Bram"), "Ogre's Club strikes home (2d8+4 damage)"),
        (Threaten("Ogre", "Stomp", "Bram"), "Ogre's Stomp strikes home (1d6 damage)"),
        (Call(ability="strength", dc=13, damage="1d4"), "it ends in injury (1d4 damage)"),
    ],
)
def test_the_line_the_notice_and_the_button_say_what_will_happen(state, call, stakes):
    state.when(call)
    told = state.story("Bram")[0], state.view("Bram").notices[0].text
    for text in (*told, state.offer("roll/1", "Bram").hint):
        assert text.endswith(f"On a failure: {stakes}.")


def test_a_failure_tells_the_same_price(state):
    state.when(Threaten("Ogre", "Club", "Bram")).when(Roll(1), by="Bram", dice=[1, 1, 1])
    assert "The price for Bram: Ogre's Club strikes home." in state.story("Bram")


@pytest.mark.parametrize(
    ("deed", "stakes"),
    [
        (
            Strike(combatant="Bram", attack="Axe", target="Ogre"),
            "left open to Ogre's Club (2d8+4 damage)",
        ),
        (Exploit("Bram", "Trip it", "Ogre"), "left open to a blow from Ogre (1d4 damage)"),
    ],
)
def test_a_ready_call_names_the_foe(state, deed, stakes):
    state.when(deed, by="Bram").take("call/1")
    assert state.story("Bram")[0].endswith(f"On a failure: {stakes}.")
