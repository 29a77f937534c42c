"""Bot fights by the hundred."""

from collections import Counter

from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rehearsal.runs import Start, play_run
from fightlog_schemas.limits import LIMITS


def winners(ruleset, opening, fights):
    """Who won how many. All must end, with no stall and no refused offer.

    They are played as a forecast plays them, which is quick. One more goes through the log, as
    each sample does with seeds 1 and 2 in the conformance tests.
    """
    assert simulate(ruleset, opening, 0).fight.sides_down
    start = Start(Rehearsal(ruleset, opening).fight, 1)
    runs = [play_run(ruleset, start, 0, number, LIMITS) for number in range(fights)]
    assert [run.stalled for run in runs if run.stalled] == []
    return Counter(run.ending for run in runs)
