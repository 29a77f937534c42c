"""Whatever a parser is given, it soon reads it or refuses it."""

import csv
import io
import json
import signal
import time
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from zipfile import ZipFile

import openpyxl
import pytest
from msgspec.json import decode, encode

from fightlog.core.notation import average, evaluate, exploding, parse
from fightlog.core.notation.tree import faces_of
from fightlog.files.bestiary import creatures_in
from fightlog.files.documents import Document
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Die, Total
from tests.faults.mangling import mangle_bytes, mangle_json, mangle_text, texts_in

FILES = Path(__file__).parents[1] / "files" / "files"
SHORT_INPUTS, LONG_S = 400, 600
HANG_S = 5
"""Of the processor's time, so that a busy machine is not taken for a hang."""
MOST_KEPT, LONGEST_KEPT = 500, 10_000


class Hang(BaseException):
    """No parser's `except Exception` can swallow it."""


@contextmanager
def watchdog():
    def bark(*_):
        raise Hang

    before = signal.signal(signal.SIGPROF, bark)
    signal.setitimer(signal.ITIMER_PROF, HANG_S)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def read_creatures(name, content):
    for listing in creatures_in(Document(name, content)).listings:
        assert decode(encode(listing.creature), type=StatBlock) == listing.creature


class Dice:
    seeds = (
        *("3d6", "d20+5", "4dF", "d%", "(1d4+1)*2 - 3", "-7/2", "1d8[slashing] + 2d6[fire]"),
        *("4d6kh3", "2d20kl1", "4d6dl1", "4d6ph1", "2d6r1", "2d6ro<=2", "3d6!>5", "3d6xo"),
        *("10d10!r1k3 / (1d3-2)", "1000d1000", "((2d6*-3)/1dF)"),
    )

    def mangle(self, text, random):
        return mangle_text(text, random, self.seeds)

    def read(self, text, random):
        roll = parse(text)
        assert parse(str(roll)) == roll
        average(roll)
        exploding(roll)
        total = Total.of(*evaluate(roll, lambda sides: Die(sides, random.choice(faces_of(sides)))))
        assert decode(encode(total), type=Total) == total


class Rosters:
    """As text, as a workbook, and as a workbook whose insides are damaged."""

    def __init__(self, samples):
        paths = FILES / "party.csv", samples / "player-characters.tsv"
        self.seeds = ["\n".join(path.read_text("utf-8").splitlines()[:4]) for path in paths]

    def mangle(self, text, random):
        return mangle_text(text, random, self.seeds)

    def read(self, text, random):
        content = self._workbook(text, random) if random.random() < 0.02 else text.encode()
        is_torn = random.random() < 0.03
        read_creatures("party.csv", mangle_bytes(content, random) if is_torn else content)

    def _workbook(self, text, random):
        book, saved, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
        lines = [line[:5000] for line in text.splitlines()[:20]]
        for row in csv.reader(lines, delimiter="\t" if "\t" in text else ","):
            cells = ("".join(filter(str.isprintable, cell)) for cell in row)
            book.active.append([int(c) if c.isdecimal() and len(c) < 20 else c for c in cells])
        book.save(saved)
        with ZipFile(saved) as whole, ZipFile(packed, "w") as damaged:
            for name in whole.namelist():
                part = whole.read(name).decode()
                is_hit = random.random() < 0.1
                damaged.writestr(name, mangle_text(part, random, [part]) if is_hit else part)
        return packed.getvalue()


class StatBlocks:
    def __init__(self, samples):
        self.seeds = [json.loads(path.read_bytes()) for path in sorted(FILES.glob("*.json"))]
        monsters = json.loads((samples / "5e-database-monsters.json").read_bytes())
        self.seeds += Random(0).sample(monsters, min(len(monsters), 40))
        self.donors = sorted(set(texts_in(self.seeds)))

    def mangle(self, export, random):
        return mangle_json(export, random, self.donors)

    def read(self, export, random):
        content = json.dumps(export).encode()
        is_torn = random.random() < 0.03
        read_creatures("monsters.json", mangle_bytes(content, random) if is_torn else content)


def fuzz(parser, turns):
    """What is read is kept to be mangled further. Gives the outcomes, and an input for each bug."""
    random, kept = Random(1), []
    outcomes, bugs = Counter(), {}
    for turn in turns:
        case = random.choice(kept if kept and random.random() < 0.7 else parser.seeds)
        for _ in range(random.choice((1, 1, 2, 4))):
            case = parser.mangle(case, random)
        try:
            with watchdog():
                parser.read(case, random)
        except Refusal:
            outcomes["refused"] += 1
        except (Exception, Hang):
            bug = pytest.ExceptionInfo.from_current()
            where = f"{bug.typename} at {bug.traceback[-1].path}:{bug.traceback[-1].lineno + 1}"
            bugs.setdefault(where, f"turn {turn}: {bug.value!r:.200} from {case!r:.3000}")
        else:
            outcomes["read"] += 1
            if len(repr(case)) < LONGEST_KEPT:
                kept = [*kept[-MOST_KEPT:], case]
    return outcomes, bugs


def for_ten_minutes():
    end_s = time.monotonic() + LONG_S
    turns = count()
    while time.monotonic() < end_s:
        yield next(turns)


@pytest.mark.parametrize("kind", [Dice, Rosters, StatBlocks])
def test_no_input_crashes_or_hangs_a_parser(linux, request, is_long, kind):
    parser = kind() if kind is Dice else kind(request.getfixturevalue("samples"))
    began_s = time.process_time()
    outcomes, bugs = fuzz(parser, for_ten_minutes() if is_long else range(SHORT_INPUTS))
    print(f"{dict(outcomes)} in {time.process_time() - began_s:.0f} s of the processor")
    assert not bugs, "\n".join(f"{where}, {how}" for where, how in bugs.items())
    assert min(outcomes["read"], outcomes["refused"]) > outcomes.total() / 20


def test_a_crash_and_a_hang_are_found(linux, monkeypatch):
    class Broken(Dice):
        def read(self, text, random):
            while "d" in text:
                pass
            raise IndexError

    monkeypatch.setitem(globals(), "HANG_S", 0.01)
    _, bugs = fuzz(Broken(), range(20))
    assert {where.split()[0] for where in bugs} == {"Hang", "IndexError"}
