"""The roll of four Fudge dice, and the two ways to read it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from fightlog.scene import meets

Tier = Literal["failure", "weak", "moderate", "strong"]
Degree = Literal["minor", "major"]
Odds = Mapping[Tier, int]
"""How many of the equally likely rolls give each tier."""

TIERS: tuple[Tier, ...] = ("failure", "weak", "moderate", "strong")
"""By the number of tests passed (F6-2)."""

PENALTIES: Mapping[Tier, tuple[Degree, ...]] = {
    "strong": (),
    "moderate": ("minor",),
    "weak": ("major",),
    "failure": ("major",),
}
"""What an attack or a check costs (F6-3)."""

SAVE_EFFECTS: Mapping[Tier, tuple[Degree, ...]] = {**PENALTIES, "failure": ("minor", "major")}
"""F6-5"""

EVERY_ROLL = tuple(product((1, 0, -1), repeat=4))
PERFECT_ROLL = (1, 1, 1, 1)
"""What counts as a critical, for definitions that ask."""
STEADY_ROLL = (1, -1, 0, 0)
"""What a character with no player counts as having rolled, since the GM never rolls (F6-19)."""


def three_tests(faces: Sequence[int], modifier: int) -> tuple[int, int, int]:
    """With the pluses, alone, and with the minuses. The dice are never summed (F6-1)."""
    return modifier + faces.count(1), modifier, modifier - faces.count(-1)


def tier_of(faces: Sequence[int], modifier: int, tn: int, ties_succeed: bool = True) -> Tier:
    """F6-2"""
    return TIERS[sum(meets(test, tn, ties_succeed) for test in three_tests(faces, modifier))]


@lru_cache(maxsize=256)
def odds(margin: int, ties_succeed: bool = True, steady: bool = False) -> Odds:
    """`margin` is the modifier less the TN."""
    rolls = (STEADY_ROLL,) if steady else EVERY_ROLL
    return Counter(tier_of(faces, margin, 0, ties_succeed) for faces in rolls)


def chance(of: Odds, *tiers: Tier) -> float:
    return sum(of.get(tier, 0) for tier in tiers) / sum(of.values())


def odds_in_words(of: Odds) -> str:
    likely = [tier for tier in reversed(TIERS) if tier in of]
    if len(likely) == 1:
        return f"always {likely[0]}" if likely != ["failure"] else "always fails"
    return ", ".join(f"{chance(of, tier):.0%} {tier}" for tier in likely)
