"""Archives and backups."""

import pytest

from tests.servers import ServerProcess


def test_an_archived_fight_leaves_the_store_and_can_be_restored(fightlog, home):
    first = fightlog("new", "notdnd", "--json")
    archive = "archive", first["live"], "--out", "old.jsonl"
    assert "playing that one" in fightlog(*archive, refused=True)
    second = fightlog("new", "notdnd", "--table", first["table"], "--json")
    exported = fightlog("export", first["live"])
    assert "deleted" in fightlog(*archive)
    assert (home.parent / "old.jsonl").read_text() == exported
    assert fightlog("list", "--json")["tables"][0]["encounters"] == second["encounters"][1:]
    assert "there already" in fightlog(*archive, refused=True)
    assert fightlog("export", fightlog("restore", "old.jsonl", "--json")["live"]) == exported


def test_a_served_store_is_backed_up_and_recovered_with_the_same_links(fightlog, home, store_url):
    fightlog("list")  # This leaves an empty default store.
    with ServerProcess(home, "--store", store_url):
        table = fightlog("new", "notdnd", "--json")
        exported = fightlog("export", table["live"])
        assert "2 commits" in fightlog("backup", "friday.db", "--store", store_url)
        assert "2 commits" in fightlog("backup", "bare.db"), "It is of the store that is served."
    assert list(home.glob("backups/*")) == []
    assert "is empty" in fightlog("backup", "saturday.db", refused=True)
    fightlog("recover", "bare.db", *(other := ("--store", "sqlite:///other.db")))
    assert [one["live"] for one in fightlog("list", "--json", *other)["tables"]] == [table["live"]]
    assert "not empty" in fightlog("recover", "friday.db", "--store", store_url, refused=True)
    fightlog("recover", "friday.db", "--keep-links")
    [listed] = fightlog("list", "--json", "--links")["tables"]
    assert listed["links"]["GM"].endswith(table["links"]["GM"].partition("#")[2])
    assert fightlog("export", table["live"]) == exported


def test_a_backup_is_recovered_into_redis(fightlog, redis_url):
    table = fightlog("new", "notdnd", "--json")
    fightlog("backup", "friday.db")
    fightlog("recover", "friday.db", "--keep-links", "--store", redis_url)
    assert fightlog("list", "--json", "--links", "--store", redis_url) == {"tables": [table]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("backup friday.db", "no store at"),
        ("backup nowhere/friday.db", "no folder nowhere"),
        ("recover friday.db", "no store at"),
        ("recover notes.txt", "not a Fightlog database"),
        ("archive nothing --out old.jsonl", "no encounter nothing"),
        ("serve --workers 2", "needs a Redis"),
        ("serve --public-url fights.example", "https://"),
        ("serve --public-url https://fights.example/#a", "https://"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(fightlog, home, arguments, cause):
    (home.parent / "notes.txt").write_text("Buy more dice. " * 20)
    assert cause in fightlog(*arguments.split(), refused=True)
    assert {path.name for path in home.parent.iterdir()} <= {"home", "notes.txt"}
