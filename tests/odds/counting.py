"""Odds as a seat is told them, and as they are counted by playing every face."""

from collections import Counter
from fractions import Fraction
from itertools import product

import msgspec

from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_schemas.prompts import Answer
from tests.table import seat

FUDGE = (-1, 0, 1)


def d(sides):
    return range(1, sides + 1)


def weigh(table, command, by="GM"):
    scales = OddsCalculator(table.ruleset, table.rehearsal.history.head, seat(by))
    return scales.weigh(msgspec.json.encode(table._with_ids(command)))


def told(odds, label=None):
    """What can happen in the case with this label, or else in the one that would be taken."""
    (case,) = (c for c in odds.cases if (c.taken if label is None else c.label == label))
    return possible(case.chances)


def possible(fractions):
    chances = {outcome: Fraction(fraction) for outcome, fraction in fractions.items()}
    assert sum(chances.values()) == 1
    return {outcome: chance for outcome, chance in chances.items() if chance}


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def played(table, command, dice, kind, read, by="GM"):
    """Play a command with every fall of these dice, and `read` its first event of a `kind`."""

    def outcome(faces):
        pages = table.rehearsal.propose(seat(by), table._with_ids(command), faces)
        events = (step.event for page in pages for step in page.steps)
        return read(next(event for event in events if isinstance(event, kind)))

    return shares(map(outcome, product(*dice)))


def reply(table, key, by="GM", **values):
    return Answer(table.view(by).prompts[0].id, key, **values)
