"""The commands that need no server."""

import subprocess
import sys

import pytest

from fightlog.files.rulesets import installed
from tests.servers import FIGHTLOG


def in_a_process(*arguments):
    command = [*FIGHTLOG, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture
def refusal(fightlog):
    def run(*arguments):
        [message] = fightlog(*arguments, refused=True).splitlines()
        return message

    return run


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """Made by another process, so that a log like it owes nothing to this one's hashing."""
    path = tmp_path_factory.mktemp("logs") / "fight.jsonl"
    done = in_a_process("simulate", "candlebre", "--seed", 3, "--out", path)
    assert done.returncode == 0, done.stderr
    return path


@pytest.mark.parametrize(
    ("expression", "dice", "total"),
    [("2d6", "3,4", 7), ("-1d4 + 3", "4", -1), ("4dF", "-1,0,1,1", 1), ("4DF", "+ + - +", 2)],
)
def test_roll_takes_entered_faces(fightlog, expression, dice, total):
    assert fightlog("roll", expression, "--dice", dice, "--json")["total"] == total


def test_roll_shows_its_working(fightlog):
    assert (
        fightlog("roll", "4d6kh3", "+", "2", "--dice", "1,5,6,3")
        == "4d6kh3 [(1), 5, 6, 3] + 2 = 16\n"
    )
    assert 100 <= fightlog("roll", "100d6", "--json")["total"] <= 600


@pytest.mark.parametrize(
    ("dice", "saying"),
    [
        ("3", "more dice than"),
        ("3,4,5", "3 faces, for 2"),
        ("3,7", "not 7"),
        ("a", "whole numbers"),
    ],
)
def test_roll_refuses_faces_that_do_not_fit(refusal, dice, saying):
    assert saying in refusal("roll", "2d6", "--dice", dice)


def test_a_refusal_is_status_1_and_one_line_that_cannot_steer_the_terminal():
    done = in_a_process("replay", "\x1b[2Jnothing.jsonl")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("name", installed())
def test_simulate_plays_each_sample_until_a_side_is_down(fightlog, name):
    assert " down." in fightlog("simulate", name, "--seed", 1)


def test_the_same_seed_gives_the_same_bytes(fightlog, log, tmp_path):
    for seed, same in ((3, True), (4, False)):
        fightlog("simulate", "candlebre", "--seed", seed, "--out", tmp_path / "again", "--force")
        assert ((tmp_path / "again").read_bytes() == log.read_bytes()) is same


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_log_is_written_through_a_link(fightlog, log, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    fightlog("simulate", "candlebre", "--seed", 3, "--out", tmp_path / "link")
    assert (tmp_path / "real").read_bytes() == log.read_bytes()


def test_a_name_too_long_for_a_file_is_refused(refusal):
    assert "no ruleset" in refusal("simulate", "x" * 300)


def test_reaching_the_cap_is_a_failure_and_writes_nothing(refusal, tmp_path):
    assert "after 2 commands" in refusal(
        "simulate", "candlebre", "--cap", 2, "--out", tmp_path / "x"
    )
    assert list(tmp_path.iterdir()) == []


def test_replay_tells_each_audience_its_own_story(fightlog, log):
    gm, public = fightlog("replay", log), fightlog("replay", log, "--as", "public")
    assert "The fight is over." in public
    assert "[secret]" in gm
    assert "[secret]" not in public
    assert "The fight is over." not in fightlog("replay", log, "--at", 5)


def test_replay_gives_the_view_at_any_commit(fightlog, refusal, log):
    first = fightlog("replay", log, "--at", 1, "--json")
    last = fightlog("replay", log, "--json", "--as", "public")
    assert (first["seq"], first["phase"]) == (1, "preparing")
    assert (last["seq"], last["phase"]) == (len(log.read_bytes().splitlines()), "ended")
    assert "runs from 1 to" in refusal("replay", log, "--at", 10**6)
    assert "gm, public" in refusal("replay", log, "--as", "nobody")


def test_a_log_saved_by_a_windows_editor_is_the_same_log(fightlog, refusal, log, tmp_path):
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert fightlog("replay", saved) == fightlog("replay", log)
    saved.write_text(log.read_text(encoding="utf-8"), encoding="utf-16")
    assert "Save it as UTF-8" in refusal("replay", saved)


def test_a_torn_log_is_refused_whole(refusal, log, tmp_path):
    lines = log.read_bytes().splitlines()
    (tmp_path / "torn").write_bytes(b"\n".join([*lines[:6], lines[6][:40]]))
    assert "broken at seq 7" in refusal("replay", tmp_path / "torn")


def test_import_lists_creatures_and_their_attacks(fightlog, samples):
    found = fightlog("import", samples / "5e-database-monsters.json", "--json")
    (oni,) = [creature for creature in found["creatures"] if creature["name"] == "Oni"]
    glaive = oni["attacks"][1]
    assert (oni["hp"], oni["ac"]) == (110, 16)
    assert (glaive["name"], glaive["bonus"], glaive["damage"]) == ("Glaive", 7, "2d10+4")
    assert any("Oni" in warning for warning in found["warnings"])


def test_import_finding_no_creature_is_an_error(refusal, tmp_path):
    (tmp_path / "none.json").write_text("[]")
    assert "no creatures" in refusal("import", tmp_path / "none.json", "--json")
