"""How much one node holds: 10,000 spectators of one table, and 1,000 tables of six."""

from tests.bench.contenders import OURS, RIVALS, interleaved
from tests.bench.figures import Target, as_table, medians, short_of_targets
from tests.bench.installs import BASELINE
from tests.bench.spectators import watched

RELEASES = *OURS, *{BASELINE}.intersection(RIVALS)
TARGETS = [Target(key, 1, BASELINE, at_most=True) for key in ("crowd_mib", "tables_mib")]


def crowd(contender):
    [table] = contender.seat_tables(1)
    figures = watched(contender, table, 10_000) | {"mib": contender.memory_kib() / 1024}
    return {f"crowd_{key}": value for key, value in figures.items()}


def convention(contender):
    empty_kib = contender.memory_kib()
    tables = contender.seat_tables(1000)
    contender.play(tables, commands=20)
    _, seconds, cpu_s = contender.play(tables[:1], commands=10, periodMs=1000)
    return {
        "empty_mib": empty_kib / 1024,
        "tables_mib": contender.memory_kib() / 1024,
        "tables_idle_cpu_percent": 100 * cpu_s / seconds,
    }


def measure():
    return medians(interleaved(RELEASES, crowd)) | medians(interleaved(RELEASES, convention))


table = as_table


def misses(figures):
    """The baseline is on SQLite."""
    return short_of_targets(figures, {"sqlite"}.intersection(OURS), TARGETS)
