"""How each player's dice fell, against how dice fall on average."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from math import erf, sqrt

from msgspec import Struct

from fightlog.core.epochs import faces_of
from fightlog.core.snapshot import AppliedCommit
from fightlog.history.indexed_lines import Heard
from fightlog.scene.state import AnyFight
from fightlog.scene.views.visibility import may_know, seen_in
from fightlog_schemas.base import Actor
from fightlog_schemas.enquiries import Luck, Throws
from fightlog_schemas.log import DiceDrawn
from fightlog_schemas.terms import Sides

Thrown = tuple[str, str, Sides]
"""A seat, a purpose and a kind of die."""


class Throw(Struct, frozen=True, gc=False):
    seq: int
    thrown: Thrown
    face: int


def throws_in(actor: Actor, page: AppliedCommit[AnyFight], heard: list[Heard]) -> Iterator[Throw]:
    """The players' dice that the actor was shown, in a line that involves whoever threw them."""
    drawn = [step.event for step in page.steps if isinstance(step.event, DiceDrawn)]
    if not drawn:
        return
    shown = Counter(
        (who, die.sides, die.face)
        for one in heard
        for working in one.line.sums
        for die in working.total.dice
        for who in one.involved
    )
    for draw in (draw for event in drawn for draw in event.draws):
        die = draw.roller, draw.sides, draw.face
        # A secret roll could show the same face as an open one, and so pass for it.
        if not shown[die] or draw.purpose == "secret" or draw.source == "overridden":
            continue
        shown[die] -= 1
        who = seen_in(actor, draw.roller, page.snapshot.state, page.steps[0].before)
        if who and who.player and may_know(actor, "side", who):
            yield Throw(page.commit.seq, (who.player, draw.purpose, draw.sides), draw.face)


def luck_of(faces: Mapping[Thrown, Counter[int]], better_low: Collection[str]) -> list[Luck]:
    """Luckiest first. Every die weighs the same, whatever its size."""
    throws: defaultdict[str, list[Throws]] = defaultdict(list)
    for (seat, purpose, sides), counts in faces.items():
        if len(possible := faces_of(sides)) > 1:
            count = counts.total()
            mean = sum(face * times for face, times in counts.items()) / count
            expected = (possible[0] + possible[-1]) / 2
            throws[seat].append(
                Throws(purpose, sides, count, mean, expected, purpose in better_low)
            )
    lucks = [_luck(seat, own) for seat, own in throws.items()]
    return sorted(lucks, key=lambda luck: -luck.percentile)


def _luck(seat: str, throws: list[Throws]) -> Luck:
    dice = sum(one.count for one in throws)
    deviations = sum(map(_deviations, throws)) / sqrt(dice)
    percentile = min(99, max(1, round(50 * (1 + erf(deviations / sqrt(2))))))
    return Luck(seat, dice, percentile, tuple(sorted(throws, key=lambda one: -one.count)))


def _deviations(throws: Throws) -> float:
    """How far these dice fell on the lucky side, in all, in standard deviations of one die."""
    deviation = sqrt((len(faces_of(throws.sides)) ** 2 - 1) / 12)
    above = (throws.mean - throws.expected) * throws.count / deviation
    return -above if throws.better_low else above
