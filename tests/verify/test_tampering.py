"""Any change to a log, up to the commit that somebody holds a receipt for, is caught."""

import json
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fightlog.conformance.random_play import moves, play
from fightlog.core.chain import BrokenLog
from fightlog.files.encounters.reading import read_encounter
from fightlog.rehearsal import Rehearsal
from fightlog.verify import verify
from fightlog_schemas.refusals import Refusal
from tests.toy import TOY
from tests.verify.forging import edited, fields_of, receipt, rechained

COMMITS = 30
SEQS = st.integers(1, COMMITS)


@cache
def honest():
    rehearsal = Rehearsal(TOY, read_encounter("toy", {"toy": TOY}), seed=4)
    for move in moves(rehearsal, seed=4):
        play(rehearsal, move)
    return rehearsal.history.stored[: COMMITS + 1]


def unlike(value):
    """Mostly a value that would pass for the real one."""
    match value:
        case bool():
            return st.just(not value)
        case int():
            return st.sampled_from([value + 1, value - 1, None])
        case str():
            return st.sampled_from([value[:-1] + "0", value[:-1] + "1", value + " "])
        case list():
            return st.sampled_from([value[1:], value[::-1], value + value[:1], [0]])
    return st.sampled_from([None, 1, {}])


def assert_caught(forged, seq, data):
    """With the chain as it falls, at that very commit. With it rebuilt, by any later receipt."""
    with pytest.raises(BrokenLog) as broken:
        verify(TOY, forged)
    assert broken.value.seq == seq
    held = data.draw(st.integers(seq, COMMITS), label="the receipt's seq")
    rebuilt = rechained(forged)
    if rebuilt[:held] != honest()[:held]:  # Rebuilding mends a changed `seq` or `previous`.
        with pytest.raises(Refusal):
            verify(TOY, rebuilt, [receipt(honest()[held - 1])])


def test_the_honest_log_passes_with_any_receipt_even_when_rebuilt():
    assert rechained(honest()) == honest()
    for seq, stored in enumerate(honest(), 1):
        report = verify(TOY, honest(), [receipt(stored)])
        assert (report.receipt_seq, report.warnings) == (seq, [])


@settings(max_examples=400)
@given(SEQS, st.data())
def test_changing_any_one_field_is_caught(seq, data):
    def change(commit):
        within, key = data.draw(st.sampled_from(list(fields_of(commit))))
        within[key] = data.draw(unlike(within[key]))

    forged = edited(honest(), seq, change)
    assume(json.loads(forged[seq - 1]) != json.loads(honest()[seq - 1]))
    assert_caught(forged, seq, data)


@given(SEQS, st.data())
def test_dropping_a_commit_is_caught(seq, data):
    assert_caught([*honest()[: seq - 1], *honest()[seq:]], seq, data)


@given(st.sets(SEQS, min_size=2, max_size=2).map(sorted), st.data())
def test_swapping_two_commits_is_caught(seqs, data):
    forged, (first, second) = list(honest()), seqs
    forged[first - 1], forged[second - 1] = forged[second - 1], forged[first - 1]
    assert_caught(forged, first, data)


def test_only_a_receipt_catches_a_log_that_was_cut_short_or_changed_at_its_end():
    last = len(honest())
    changed = edited(honest(), last, lambda commit: commit.update(at_ms=1))
    for forged in (honest()[:-1], changed):
        assert verify(TOY, forged).receipt_seq is None
        with pytest.raises(Refusal, match="No commit has the receipt"):
            verify(TOY, forged, [receipt(honest()[-1])])
