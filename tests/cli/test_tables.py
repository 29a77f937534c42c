"""The commands that reach a server, which is a real one."""

import pytest

from fightlog.files.logs import read_log
from fightlog.files.rulesets import installed
from tests.servers import ServerProcess


def test_a_host_starts_lists_and_exports_through_the_running_server(fightlog, home, store_url):
    with ServerProcess(home, "--store", store_url) as server:
        first = fightlog("new", "notdnd", "--json")
        assert first["links"]["GM"].startswith(f"{server.address}/#{first['table']}")
        table = first["table"].upper()
        second = fightlog("new", "notdnd", "--table", table, "--keep-party", "--json")
        assert (second["links"], len(second["encounters"])) == (first["links"], 2)
        for way in [(), ("--store", store_url), ("--server", server.address)]:
            assert fightlog("list", "--json", "--links", *way) == {"tables": [second]}
        listed = fightlog("list")
        assert all(name in listed for name in (first["table"], first["live"], second["live"]))
        assert "#" not in listed
        exported = fightlog("export", second["live"])
        assert fightlog("export", table) == exported != fightlog("export", first["live"])

    # The server was killed, so its note is stale and the store is opened instead.
    fightlog("export", table, "--store", store_url, "--out", "fight.jsonl")
    assert (home.parent / "fight.jsonl").read_bytes() == exported.encode()
    assert read_log(home.parent / "fight.jsonl", installed())[0].id == "notdnd"


def test_a_table_made_with_no_server_is_there_when_one_starts(fightlog, home):
    assert fightlog("list", "--json") == {"tables": []}
    printed = fightlog("new", "notdnd")
    assert "http://127.0.0.1:8420/#" in printed
    with ServerProcess(home) as server:
        assert fightlog("list", "--links") == printed.replace(":8420/", f":{server.port}/")
        assert fightlog("new", "notdnd", "--store", "sqlite:///another.db") != printed
        assert len(fightlog("list", "--json")["tables"]) == 1

        second = server.run("serve", "--port", 0)
        assert (second.returncode, second.stdout) == (1, b"")
        assert b"in use by another program" in second.stderr
        (home / "host.key").write_text("\ufeffnot the key that it started with\r\n", "utf-8")
        assert "not this server's host key" in fightlog("list", refused=True)
    assert "No Fightlog server" in fightlog("list", "--server", server.address, refused=True)


def test_a_log_that_was_saved_on_windows_is_restored_byte_for_byte(fightlog, home):
    log, saved = home.parent / "fight.jsonl", home.parent / "saved.jsonl"
    fightlog("simulate", "notdnd", "--out", log)
    saved.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    first = fightlog("restore", saved, "--json")
    second = fightlog("restore", saved, "--table", first["table"], "--json")
    assert (second["links"], len(second["encounters"])) == (first["links"], 2)
    assert fightlog("export", second["live"]).encode() == log.read_bytes()

    saved.write_bytes(log.read_bytes()[:-20])
    last = len(log.read_bytes().splitlines())
    assert f"broken at seq {last}:" in fightlog("restore", saved, refused=True)
    assert fightlog("list", "--json", "--links") == {"tables": [second]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new missing.toml", "missing.toml"),
        ("new notdnd --keep-party", "--table"),
        ("new notdnd --table nowhere", "no table nowhere"),
        ("new notdnd --limit players=1", "at most 1 players"),
        ("export nothing", "no encounter nothing"),
        ("list --store sqlite:///typo.db", "no store at typo.db"),
        ("list --store mysql://", "sqlite:///PATH"),
        ("list --server 8420", "http://127.0.0.1:8420"),
        ("serve --demo chess", "no ruleset called 'chess'"),
        ("serve --limit speed=1", "no limit called 'speed'"),
        ("serve --limit players=0", "above 0"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(fightlog, arguments, cause):
    assert cause in fightlog(*arguments.split(), refused=True)
    assert fightlog("list", "--json") == {"tables": []}


def test_a_short_host_key_is_refused(fightlog, monkeypatch):
    monkeypatch.setenv("FIGHTLOG_HOST_KEY", "1234")
    assert "FIGHTLOG_HOST_KEY must hold 16" in fightlog("list", refused=True)
