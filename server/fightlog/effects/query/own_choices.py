"""Whether a creature's player is asked what a rule leaves to it: whom, which, or where."""

from fightlog.scene.state import AnyCombatant

CHOICES = "Its own choices"
"""The name of the standing answer."""


def is_asked(who: AnyCombatant) -> bool:
    """The GM's creatures choose for themselves."""
    return who.answers.get(CHOICES, "ask" if who.player else "always") == "ask"
