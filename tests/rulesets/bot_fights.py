"""Bot fights by the hundred."""

from collections import Counter

from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rehearsal.runs import Start, play_run
from fightlog_schemas.limits import LIMITS

LOGGED = 3


def winners(ruleset, opening, fights):
    """Who won how many. All must end, with no stall and no refused offer.

    They are played as a forecast plays them, which is quick. A few more go through the log.
    """
    for seed in range(LOGGED):
        assert simulate(ruleset, opening, seed).fight.sides_down
    start = Start(Rehearsal(ruleset, opening).fight, 1)
    runs = [play_run(ruleset, start, 0, number, LIMITS) for number in range(fights)]
    assert [run.stalled for run in runs if run.stalled] == []
    return Counter(run.ending for run in runs)
