"""An enquiry gives way often, and what it has read is not read again."""

from itertools import pairwise, zip_longest

import pytest
from msgspec.structs import replace

from fightlog.history import HistoryQueries, finish
from fightlog_schemas.base import GM
from fightlog_schemas.enquiries import CutReel, OutlineFight, SearchStory, Why, WriteStory
from fightlog_schemas.scene_commands import Narrate
from tests.history.asking import enquire, texts
from tests.scene.brawls import brawl
from tests.toy import TOY


@pytest.fixture
def table():
    table = brawl()
    for number in range(150):
        table.when(Narrate(f"Line {number}"))
    return table


@pytest.fixture
def described():
    return []


@pytest.fixture
def queries(table, described):
    def describe(event, before, after):
        described.append(event)
        return TOY.describe(event, before, after)

    return HistoryQueries(replace(TOY, describe=describe), table.rehearsal.history)


@pytest.mark.parametrize("enquiry", [SearchStory(), WriteStory(), CutReel()])
def test_it_pauses_after_each_commit(queries, described, enquiry):
    counts = [len(described) for _ in queries.answer(enquiry, GM)]
    assert counts[-1] > 150
    assert max(b - a for a, b in pairwise(counts[2:])) == 1


def test_only_new_commits_are_read_for_the_next_enquiry(table, queries, described):
    finish(queries.answer(OutlineFight(), GM))
    described.clear()
    table.when(Narrate("News"))
    assert texts(finish(queries.answer(SearchStory("news"), GM)).lines) == ["GM: News"]
    assert len(described) == 1


def test_why_reads_only_the_commits_that_it_tells_of(queries, described):
    finish(queries.answer(Why(100), GM))
    assert len(described) <= 2


def test_enquiries_may_overlap_or_be_dropped_while_the_log_grows(table, queries):
    dropped = queries.answer(SearchStory(), GM)
    next(dropped)
    one, other = (queries.answer(SearchStory(), GM, last) for last in (40, None))
    for _ in zip_longest(one, other):
        if table.seq < 170:
            table.when(Narrate("More"))
    dropped.close()

    wanted = SearchStory(limit=200)
    assert finish(queries.answer(wanted, GM)) == enquire(table, wanted)


def test_a_ruleset_that_fails_once_loses_no_commit(table):
    failures = [ZeroDivisionError()]

    def describe(event, before, after):
        if getattr(event, "text", "") == "Line 70" and failures:
            raise failures.pop()
        return ()

    queries = HistoryQueries(replace(TOY, describe=describe), table.rehearsal.history)
    with pytest.raises(ZeroDivisionError):
        finish(queries.answer(SearchStory("line"), GM))
    assert finish(queries.answer(SearchStory("line"), GM)).total == 150
