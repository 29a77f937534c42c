import json
from hashlib import sha256

import pytest
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.core.chain import BrokenLog
from fightlog.core.history import History
from fightlog.rehearsal import Rehearsal
from fightlog.scene.decider import decider_for
from fightlog.scene.lines.build import story
from fightlog_schemas.base import GM, Event
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, End, Narrate
from fightlog_schemas.scene_events import Narrated, TimePassed
from tests.scene.brawls import BRAM, OGRE, brawl, land_punch
from tests.table import Table
from tests.toy import TOY, Beat


def fold(commits, ruleset=TOY):
    history = History(decider_for(ruleset))
    for _ in history.read_log(commits):
        pass
    return history


@pytest.fixture
def commits():
    return land_punch(brawl()).rehearsal.history.stored


def test_each_commit_holds_the_hash_of_the_bytes_before_it(commits):
    assert [json.loads(line)["seq"] for line in commits] == [1, 2, 3, 4, 5]
    hashes = ["0" * 64] + [sha256(line).hexdigest() for line in commits[:-1]]
    assert [json.loads(line)["previous"] for line in commits] == hashes


@pytest.mark.parametrize(
    ("damage", "seq", "saying"),
    [
        (lambda c: [c[0], c[1].replace(b'"at_ms":1', b'"at_ms":2'), *c[2:]], 2, "was changed"),
        (lambda c: [c[0], c[1][:-66] + b"f" * 64 + b'"}', *c[2:]], 2, "does not follow"),
        (lambda c: [c[0], *c[2:]], 2, "commit 3 stands in its place"),
        (lambda c: [c[0], c[2], c[1]], 2, "commit 3 stands in its place"),
        (lambda c: [*c[:4], c[4][:50]], 5, "cannot be read"),
        (lambda c: [c[0], b'{"format": 99, "shape": "new"}'], 2, "newer Fightlog"),
        (lambda c: [c[0], c[1].replace(b'"format":', b'"format":9')], 2, "newer Fightlog"),
        (lambda c: [*c[:4], c[4].replace(b'"gauge":"hp"', b'"gauge":"x"')], 5, "does not fit"),
    ],
)
def test_a_damaged_log_names_its_first_bad_commit(commits, damage, seq, saying):
    with pytest.raises(BrokenLog, match=saying) as broken:
        fold(damage(commits))
    assert broken.value.seq == seq


def test_a_changed_rule_does_not_change_an_old_fight(commits):
    def no_rule_may_run(*_):
        raise AssertionError

    changed = replace(TOY, decide=no_rule_may_run, advance=no_rule_may_run)
    was, now = fold(commits).head, fold(commits, changed).head
    assert (now.hash, replace(now.state, ruleset=TOY)) == (was.hash, was.state)


class Shouted(Event, frozen=True, tag="shouted"):
    words: str


def test_a_retired_event_is_upcast_as_it_is_read():
    old = replace(TOY, events=(Shouted,), decide=lambda draft, *_: draft.record(Shouted("Ha")))
    stored = Table(old).given([BRAM], [OGRE]).when(Beat()).rehearsal.history.stored
    new = replace(TOY, upcasts={Shouted: lambda event: Narrated("GM", event.words)})
    assert [line.text for line in story(new, fold(stored, new), GM, 3, 3)] == ["GM: Ha"]


@pytest.mark.parametrize(
    "bug",
    [
        {"decide": lambda draft, *_: 1 / 0},
        {"decide": lambda draft, *_: draft.record(TimePassed(-1))},
        {"decide": lambda draft, *_: draft.record(Shouted("not one of its events"))},
        {"advance": lambda draft: draft.state.now and draft.state.nonsense},
        {"advance": lambda draft: draft.state.now and draft.record(TimePassed(1))},
    ],
    ids=["raises", "bad event", "unknown event", "raises later", "never stops"],
)
def test_a_bug_in_a_ruleset_fails_that_one_command(bug):
    table = Table(replace(TOY, **bug)).given([BRAM], [OGRE])
    with pytest.raises(Refusal) as refused:
        table.when(Beat())
    assert (refused.value.reason, table.seq) == ("ruleset_failed", 2)
    assert table.when(Narrate("Never mind")).seq == 3


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ({"type": "dance"}, "dance"),
        ({"type": "narrate"}, "missing required field `text`"),
        ({"type": "narrate", "text": "hi", "txet": 1}, "unknown field `txet`"),
        ({"type": "narrate", "text": "x" * 2001}, "2000"),
        ({"type": "narrate", "text": "\x1b[2J"}, "control characters"),
        ({"type": "rewind", "to": 2**60}, "to"),
    ],
)
def test_a_malformed_command_is_refused_with_the_cause(command, saying):
    assert brawl().refuses(command, saying).reason == "malformed"


def test_a_spectator_can_do_nothing():
    assert brawl().refuses(Narrate("Boo"), "only watch", by="spectator").reason == "unauthorised"


def test_a_full_log_takes_only_the_end():
    rehearsal = Rehearsal(TOY, sample_opening(TOY, "brawl"), limits=Limits(events=8))
    rehearsal.send(GM, Begin())
    with pytest.raises(Refusal, match="full at 8 events"):
        rehearsal.send(GM, Beat())
    rehearsal.send(GM, End())
    assert rehearsal.fight.phase == "ended"
