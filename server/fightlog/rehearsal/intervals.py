"""How far a count of wins can be trusted."""

from math import sqrt
from statistics import NormalDist

from fightlog_schemas.forecasts import Chance

_Z = NormalDist().inv_cdf(0.975)


def is_enough(finished: int, runs: int) -> bool:
    """When most runs stall, the few that end say little of the fight."""
    return 2 * finished >= runs


def chance(wins: int, runs: int) -> Chance:
    """Wilson's interval, which stays honest when nearly every run goes one way."""
    middle = (wins + _Z**2 / 2) / (runs + _Z**2)
    spread = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4) / (runs + _Z**2)
    return _rounded(wins / runs, max(0, middle - spread), min(1, middle + spread))


def difference(gained: int, lost: int, pairs: int) -> Chance:
    """Agresti and Min's interval, for pairs of runs of which only the second or the first won."""
    more, fewer, padded = gained + 0.5, lost + 0.5, pairs + 2
    middle = (more - fewer) / padded
    spread = _Z * sqrt(more + fewer - (more - fewer) ** 2 / padded) / padded
    return _rounded((gained - lost) / pairs, max(-1, middle - spread), min(1, middle + spread))


def _rounded(*shares: float) -> Chance:
    return Chance(*(round(float(share), 4) for share in shares))
