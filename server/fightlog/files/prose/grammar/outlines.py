"""What can be known of a phrase or a rule without matching it."""

from collections.abc import Iterable
from typing import NamedTuple

ANY_WORD = "any word"


class Outline(NamedTuple):
    """The words and slots that it can start with, and the words that every match of it `needs`."""

    words: frozenset[str] = frozenset()
    slots: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    is_optional: bool = False


NOTHING = Outline(is_optional=True)
ANYTHING = Outline(slots=frozenset({ANY_WORD}), is_optional=True)


def either(outlines: Iterable[Outline]) -> Outline:
    words, slots, needs, are_optional = zip(*outlines, strict=True)
    return Outline(
        frozenset().union(*words),
        frozenset().union(*slots),
        frozenset.intersection(*needs),
        any(are_optional),
    )


def in_a_row(outlines: Iterable[Outline]) -> Outline:
    words, slots, needs, is_optional = NOTHING
    for one in outlines:
        if is_optional:
            words, slots, is_optional = words | one.words, slots | one.slots, one.is_optional
        needs |= one.needs
    return Outline(words, slots, needs, is_optional)
