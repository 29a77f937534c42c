"""A thousand runs of four against five, as a GM would ask for them, start-up included."""

import json
import resource
import subprocess
from time import perf_counter

from fightlog.rehearsal.forecast import usable_cores
from tests.bench.figures import rounded, short_of
from tests.servers import FIGHTLOG

RUNS = 1000
MOST_S = 60


def measure():
    command = [*FIGHTLOG, "forecast", "candlebre/toll", "--runs", str(RUNS), "--json"]
    started_s, used_s = perf_counter(), children_cpu_s()
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    wall_s, cpu_s = perf_counter() - started_s, children_cpu_s() - used_s
    (forecast,) = json.loads(printed)["forecasts"]
    sides = [fate["side"] for fate in forecast["fates"]]
    assert (sides.count("party"), sides.count("foes")) == (4, 5)
    return {
        "finished_runs": forecast["runs"] - forecast["endings"]["unfinished"],
        "mean_ticks": forecast["length"]["mean"],
        "cores": usable_cores(),
        "wall_s": rounded(wall_s),
        "cpu_s": rounded(cpu_s),
    }


def children_cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def table(figures):
    return "\n".join(f"{name:>14}  {figure}" for name, figure in figures.items())


def misses(figures):
    yield from short_of("finished runs of the forecast", figures["finished_runs"], RUNS)
    yield from short_of("seconds for the forecast", figures["wall_s"], MOST_S, at_most=True)
