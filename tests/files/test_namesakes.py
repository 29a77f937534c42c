"""Creatures that meet others of their name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fightlog.files.creatures import name_key
from fightlog.files.namesakes import place
from fightlog_schemas.creatures import StatBlock

LONGEST = "x" * 120
NAMES = "Baron", "BARÓN", "Baron (2)", "Half-orc", "Half orc", LONGEST, LONGEST[:-1] + "y"
CREATURES = st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 3)), max_size=8)


def after(held, newcomers, on_clash="keep_both"):
    """Each creature is a name and hit points."""
    library = {name_key(name): StatBlock(name, hp, 10) for name, hp in held}
    arriving = [StatBlock(name, hp, 10) for name, hp in newcomers]
    for one in list(place(library.values(), arriving, on_clash)):
        if one.outcome in ("added", "replaced"):
            library[name_key(one.creature.name)] = one.creature
    return [(one.name, one.hp) for one in library.values()]


@pytest.mark.parametrize("on_clash", ["keep_both", "replace", "skip"])
def test_namesakes_within_a_file_are_all_kept(on_clash):
    file = [("Baron", 200), ("Baron", 5), ("Baron (2)", 7), ("Baron", 200)]
    assert after([], file, on_clash) == [("Baron", 200), ("Baron (3)", 5), ("Baron (2)", 7)]


def test_names_that_an_encounter_file_cannot_tell_apart_clash():
    assert after([("Half-orc", 9)], [("half orc", 5)]) == [("Half-orc", 9), ("half orc (2)", 5)]


@given(CREATURES, CREATURES)
def test_keeping_both_loses_nobody(first, second):
    held = after([], first)
    library = after(held, second)
    assert library[: len(held)] == held
    assert {hp for _, hp in library} == {hp for _, hp in first + second}
    assert all(len(name) <= 120 for name, _ in library)


@given(CREATURES, CREATURES, st.sampled_from(["keep_both", "replace", "skip"]))
def test_the_same_file_again_changes_nothing(first, second, on_clash):
    library = after(after([], first), second, on_clash)
    assert after(library, second, on_clash) == library
