"""What every command that writes a file will and will not replace."""

import stat
import sys

import pytest

from fightlog.cli.output_files import output_file
from fightlog_schemas.refusals import Refusal
from tests.servers import ServerProcess


@pytest.fixture(params=["export", "simulate", "archive", "backup"])
def writing(request, fightlog):
    """A command, less the name of the file that it is to write."""
    first = fightlog("new", "notdnd", "--json")
    fightlog("new", "notdnd", "--table", first["table"])
    return {
        "export": ("export", first["live"], "--out"),
        "simulate": ("simulate", "notdnd", "--out"),
        "archive": ("archive", first["live"], "--out"),
        "backup": ("backup",),
    }[request.param]


def test_a_file_is_replaced_only_by_force_and_is_then_its_owners_alone(fightlog, writing, tmp_path):
    file = tmp_path / "notes"
    file.write_text("Buy more dice.")
    assert "--force" in fightlog(*writing, file, refused=True)
    assert file.read_text() == "Buy more dice."
    fightlog(*writing, file, "--force")
    assert b"opened" in file.read_bytes()
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert {path.name for path in tmp_path.iterdir()} == {"home", "notes"}


def test_a_store_and_its_journals_are_never_replaced(fightlog, writing, home):
    before = fightlog("list", "--json")
    (home / "dump.rdb").write_bytes(b"REDIS0010")
    (home / "appendonly.aof.1.incr.aof").touch()
    names = [f"fightlog.db{ending}" for ending in ("", "-wal", "-shm", "-journal")]
    for name in (*names, "dump.rdb", "appendonly.aof.1.incr.aof"):
        assert "never replaced" in fightlog(*writing, home / name, "--force", refused=True)
    assert fightlog("list", "--json") == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_store_that_is_being_served_is_not_replaced_through_a_link(fightlog, home):
    with ServerProcess(home):
        table = fightlog("new", "notdnd", "--json")
        for name in ("fightlog.db", "fightlog.db-wal"):
            (link := home.parent / f"{name}.jsonl").symlink_to(home / name)
            export = "export", table["live"], "--out", link, "--force"
            assert "never replaced" in fightlog(*export, refused=True)
    assert [one["live"] for one in fightlog("list", "--json")["tables"]] == [table["live"]]


def test_a_backup_can_be_replaced_until_it_is_put_to_use_as_a_store(fightlog):
    fightlog("new", "notdnd")
    fightlog("backup", "nightly.db")
    fightlog("recover", "nightly.db", "--store", "sqlite:///trial.db")
    fightlog("backup", "nightly.db", "--force")
    fightlog("new", "notdnd", "--store", "sqlite:///nightly.db")
    assert "never replaced" in fightlog("backup", "nightly.db", "--force", refused=True)


def test_a_file_that_appears_during_the_work_is_left_alone(tmp_path):
    path = tmp_path / "fight.jsonl"
    with pytest.raises(Refusal, match="there already"), output_file(path, force=False):
        path.write_text("Somebody else's.")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Somebody else's."]
