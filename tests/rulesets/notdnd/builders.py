"""Characters, foes and short exchanges for these tests."""

from fightlog.rulesets.notdnd import RULESET
from fightlog.rulesets.notdnd.commands import Call, Roll
from tests.table import Table

LONGSWORD = {"name": "Longsword", "damage": "1d8+3"}


def fighter(name="Bram", **sheet):
    usual = {"hp": 20, "ac": 16, "scores": {"strength": 16}, "attacks": [LONGSWORD]}
    return {"name": name, "class": "fighter", **usual, **sheet}


def ogre(name="Ogre", **sheet):
    club = {"name": "Club", "damage": "2d8+4", "bonus": 6}
    return {"name": name, "hp": 30, "ac": 11, "attacks": [club], **sheet}


def scene(*party, foes=None, **file):
    return Table(RULESET).given(party or [fighter()], foes or [ogre()], **file)


def call(combatant="Bram", ability="strength", dc=13, failure="time is lost", **terms):
    return Call(combatant, ability=ability, dc=dc, failure=failure, **terms)


def latest(fight):
    """The number of the newest declaration or check."""
    return max(fight.fight.rules.open_items)


def roll(fight, *dice, by="Bram"):
    return fight.when(Roll(latest(fight)), by, dice)


def make_the_call(fight, **changes):
    """The GM sends the ready-made call for the newest declaration."""
    return fight.take(f"call/{latest(fight)}", **changes)


def notices(fight, by="spectator"):
    return [notice.text for notice in fight.view(by).notices]


def terms(total):
    return [(term.label, term.value) for term in total.terms]
