from collections import Counter
from math import sqrt

import pytest

from fightlog.conformance.random_play import moves, play
from fightlog.core.dice import Dice, EnteredDice
from fightlog.core.epochs import epoch_key, salted_key
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.log import Rewind

ONE_IN_A_THOUSAND = 3.09
"""Standard deviations."""


def surprise(counts, kinds):
    """Chi-squared against even odds, in standard deviations (Wilson and Hilferty's transform)."""
    expected, spread = counts.total() / kinds, 2 / (9 * (kinds - 1))
    chi_squared = sum(seen**2 for seen in counts.values()) / expected - counts.total()
    return abs((chi_squared / (kinds - 1)) ** (1 / 3) - 1 + spread) / sqrt(spread)


def throws(sides, epoch):
    key = salted_key(epoch_key(b"a seed", epoch), ("5a17",))
    dice = Dice(key, {}, EnteredDice((), "entered", lambda _: False), LIMITS)
    return [dice.throw(sides, "Bram", "attack").face for _ in range(10_000)]


@pytest.mark.slow
@pytest.mark.parametrize(("sides", "kinds", "epochs"), [(20, 20, 100), (24, 24, 5), ("F", 3, 5)])
def test_keyed_rolls_are_even_and_none_tells_the_next(sides, kinds, epochs):
    """The d20 is thrown a million times."""
    faces = [face for epoch in range(epochs) for face in throws(sides, epoch)]
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    assert surprise(Counter(faces), kinds) < ONE_IN_A_THOUSAND
    assert surprise(pairs, kinds**2) < ONE_IN_A_THOUSAND


def test_a_die_that_is_slightly_loaded_would_fail():
    faces = Counter(dict.fromkeys(range(1, 21), 50_000)) + Counter({20: 2_000})
    assert surprise(faces, 20) > ONE_IN_A_THOUSAND


@pytest.mark.parametrize("game", installed())
def test_undo_and_retry_changes_no_face_unless_fresh_dice_are_announced(game):
    rehearsal = Rehearsal(installed()[game], read_encounter(game, installed()), seed=5)
    changed_by_fresh_dice = []

    def thrown_again(actor, command, before, fresh_dice):
        commits = rehearsal.send(GM, Rewind(before, fresh_dice))
        prepared = [line.text for line in rehearsal.lines(actor, commits[0].commit.seq)]
        assert ("Fresh dice from here on." in prepared) == fresh_dice
        return [draw for applied in rehearsal.send(actor, command) for draw in applied.draws]

    for move in moves(rehearsal, seed=5, commands=60):
        (actor, offer, values), before = move, rehearsal.history.head.seq
        cast = set(rehearsal.fight.combatants)
        first = [draw for applied in play(rehearsal, move) for draw in applied.draws]
        # A creature that is added again is a new roller, and the fight's end is a new epoch.
        if first and set(rehearsal.fight.combatants) == cast and rehearsal.fight.phase != "ended":
            command = fill(offer, values)
            again = thrown_again(actor, command, before, fresh_dice=False)
            # A rewind stops a running clock, so the retry may not get as far.
            assert again == first[: len(again)]
            changed_by_fresh_dice.append(thrown_again(actor, command, before, True) != again)
    assert any(changed_by_fresh_dice)
