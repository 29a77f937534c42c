"""How much one node holds: 10,000 spectators of one table, and 1,000 tables of six."""

from tests.bench.contenders import OURS, interleaved
from tests.bench.figures import as_table, medians
from tests.bench.spectators import watched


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
    return medians(interleaved(OURS, crowd)) | medians(interleaved(OURS, convention))


table = as_table


def misses(figures):
    """These are for sizing, and have no target."""
    return ()
