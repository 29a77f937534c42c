"""The exact odds of a command that a seat is thinking of. They are asked for, and in no view."""

from fightlog_schemas.base import Id, Shown

MOST_WEIGHED = 40
"""How many commands one request may ask about."""


class Case(Shown, frozen=True):
    """The chance of each outcome, as a reduced fraction such as "11/20". They add up to 1.

    A case is `taken` if it is the one that the command would bring about. None is where they stand
    for the values that a secret number might have.
    """

    label: str
    chances: dict[str, str]
    taken: bool


class Odds(Shown, frozen=True):
    """One roll. `brief` has the gist in a line, and `good` the successes, the best first.

    Where a command can touch several combatants, `about` is the one whose fate this roll settles.
    """

    title: str
    brief: str
    cases: tuple[Case, ...]
    good: tuple[str, ...]
    about: Id | None = None


class Catch(Shown, frozen=True):
    """Whom a command's area would take in, as they now stand. `text` says so in a sentence.

    A client asks before it sends a command that would harm `friends` of its user.
    """

    caught: tuple[Id, ...]
    friends: tuple[Id, ...]
    text: str
