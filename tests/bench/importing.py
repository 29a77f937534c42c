"""Reading a bestiary at one, ten and a hundred times its size, and refusing one that is too big."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from fightlog.files.bestiary import read_bestiary
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.files.importing import FILES

SAMPLE = Path(__file__).resolve().parents[3] / "shared/samples/5e-database-monsters.json"
TIMES = 1, 10, 100
RUNS = 3


def measure():
    """Without the outside sample, our own monster stands in for each of its 176."""
    source, copies = (SAMPLE, 1) if SAMPLE.exists() else (FILES / "5e-database.json", 176)
    monsters = json.loads(source.read_bytes()) * copies
    figures = {"source": source.name, "monsters": len(monsters)}
    with TemporaryDirectory() as folder:
        path = Path(folder) / "monsters.json"
        for times in TIMES:
            many = [one | {"name": f"{one['name']} {n}"} for n, one in enumerate(monsters * times)]
            path.write_text(json.dumps(many), encoding="utf-8")
            figures[f"x{times}_ms"] = min(timed(path, len(many)) for _ in range(RUNS))
        with path.open("wb") as file:
            file.truncate(LIMITS.file_bytes + 1)
        figures["refusal_ms"] = timed(path, "too_large")
    return figures


def timed(path, expected):
    started = process_time()
    try:
        outcome = len(read_bestiary(path).creatures)
    except Refusal as refusal:
        outcome = refusal.reason
    assert outcome == expected
    return round(1000 * (process_time() - started), 2)


def table(figures):
    return "\n".join(f"{name:>12}  {figure}" for name, figure in figures.items())


def misses(figures):
    for small, large in ("x1_ms", "x10_ms"), ("x10_ms", "x100_ms"):
        if (growth := figures[large] / figures[small]) > 15:
            yield f"ten times the monsters took {growth:.1f} times as long, against 15"
    if figures["refusal_ms"] > 10:
        yield f"a file past the limit took {figures['refusal_ms']} ms to refuse, against 10"
