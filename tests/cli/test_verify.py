import json
import sys

import pytest

from fightlog.cli import main
from tests.verify.forging import edited, event_of, receipt, rechained


@pytest.fixture
def log(fightlog, tmp_path):
    fightlog("simulate", "notdnd", "--seed", 1, "--out", "fight.jsonl")
    return tmp_path / "fight.jsonl"


def commits(log):
    return log.read_bytes().splitlines()


def test_it_says_how_far_it_has_proved(fightlog, log):
    assert "None given" in fightlog("verify", log)
    typed = f" {receipt(commits(log)[4]).upper()}\n"
    printed = fightlog("verify", log, "--receipt", typed)
    assert "up to #5. It says nothing of what follows." in printed
    assert "rolls follow from their keys" in printed
    report = fightlog("verify", log, "--strict", "--json")
    assert (report["ok"], report["hash"]) == (True, receipt(commits(log)[-1]))


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_other_line_ends_are_not_tampering(fightlog, log, line_end):
    clean = fightlog("verify", log)
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", line_end))
    assert fightlog("verify", log) == clean


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda c: [*c[:6], c[6][:40]], "broken at seq 7"),
        (lambda c: [*c[:3], c[4], c[3], *c[5:]], "broken at seq 4"),
        (lambda c: edited(c, 3, lambda commit: commit.update(at_ms=7)), "broken at seq 3"),
        (lambda c: edited(c, 1, lambda commit: commit.update(format=99)), "newer Fightlog"),
        (lambda _: [b"# The story"], "needs a fight's full record"),
        (lambda _: [], "holds no commits"),
    ],
)
def test_a_bad_log_gets_one_message(fightlog, log, spoil, cause):
    log.write_bytes(b"\n".join(spoil(commits(log))))
    assert cause in fightlog("verify", log, refused=True)


def test_a_script_is_given_the_first_bad_seq(log, monkeypatch, capsysbinary):
    log.write_bytes(b"\n".join(commits(log)[:3] + commits(log)[4:]))
    monkeypatch.setattr(sys, "argv", ["fightlog", "verify", str(log), "--json"])
    with pytest.raises(SystemExit, match="seq 4"):
        main()
    report = json.loads(capsysbinary.readouterr().out)
    assert (report["ok"], report["seq"]) == (False, 4)


def test_a_changed_result_fails_unless_lenient(fightlog, log):
    honest = commits(log)
    seq = max(n for n, stored in enumerate(honest, 1) if b'"gauge_changed"' in stored)
    forged = edited(honest, seq, lambda c: event_of(c, "gauge_changed").update(value=1))
    log.write_bytes(b"\n".join(rechained(forged)))
    assert "Warnings" in fightlog("verify", log, "--lenient")
    assert f"seq {seq}:" in fightlog("verify", log, refused=True)
    held = receipt(honest[-1])
    assert "No commit has" in fightlog("verify", log, "--receipt", held, refused=True)
    assert "64 letters" in fightlog("verify", log, "--receipt", held[:8], refused=True)
