"""`fightlog content`, and packs in the other commands."""

from pathlib import Path

import pytest

from tests.packs.homebrew import OURS

FORD = """
ruleset = "notdnd"
packs = ["{}"]
party = [{{ name = "Wren", hp = 20, ac = 12, features = ["Frost Lance"] }}]
foes = [{{ creature = "Ice imp" }}]
"""


@pytest.fixture(autouse=True)
def ours(home):
    Path("ours.toml").write_text(OURS)


def test_a_pack_is_listed_with_what_each_entry_does(fightlog):
    entries = fightlog("content", "--pack", "ours.toml", "--json")["entries"]
    assert [[*entry] for entry in entries] == [["name", "kind", "runs", "text"]] * 4
    assert [(one["name"], one["kind"], one["runs"]) for one in entries] == [
        ("Chilled", "condition", "rules"),
        ("Frost Lance", "feature", "rules"),
        ("Bitter cold", "house_rule", "rules"),
        ("Ice imp", "creature", "rules"),
    ]
    said = fightlog("content", "--pack", "ours.toml", "--kind", "House rule")
    assert said.startswith("House rules\n  Bitter cold: When you hit")


@pytest.mark.parametrize("game", [(), ("--ruleset", "notdnd")])
def test_all_that_ships_is_listed_once(fightlog, game):
    listed = [(one["kind"], one["name"]) for one in fightlog("content", *game, "--json")["entries"]]
    assert len({*listed}) == len(listed)
    assert {*listed} >= {("spell", "Shield"), ("house_rule", "Flanking"), ("creature", "Wolf")}


def test_a_bad_pack_or_kind_is_refused_with_the_likely_fix(fightlog):
    Path("bad.toml").write_text(OURS.replace('apply = "Chilled"', 'apply = "Chiled"'))
    said = fightlog("content", "--pack", "bad.toml", "--json", refused=True)
    assert "bad.toml, feature Frost Lance: apply:" in said
    assert "Did you mean `Chilled`?" in said
    assert "Did you mean `spell`?" in fightlog("content", "--kind", "spells", refused=True)


def test_bots_play_by_an_encounters_packs_and_the_log_needs_no_file(fightlog):
    Path("ford.toml").write_text(FORD.format("ours.toml"))
    fightlog("simulate", "ford.toml", "--seed", 1, "--out", "ford.jsonl")
    outlook = fightlog("forecast", "ford.toml", "--runs", 3, "--cores", 1, "--json")
    assert outlook["forecasts"][0]["runs"] == 3
    Path("ours.toml").unlink()
    assert "Chilled" in fightlog("replay", "ford.jsonl")
    assert fightlog("verify", "ford.jsonl", "--strict", "--json")["ok"]


def test_a_pack_that_the_host_keeps_can_be_named_by_a_new_fight(fightlog):
    Path("ford.toml").write_text(FORD.format("ours"))
    assert "There is no pack called `ours`" in fightlog("new", "ford.toml", refused=True)
    assert 'packs = ["ours"]' in fightlog("import", "ours.toml", "--keep")
    fightlog("new", "ford.toml")


def test_creatures_are_found_by_challenge_type_and_size(fightlog):
    wanted = "--challenge", "2-1/2", "--type", "Undead", "--size", "large"
    assert [one["name"] for one in fightlog("content", *wanted, "--json")["entries"]] == [
        "Minotaur Skeleton",
        "Ogre Zombie",
        "Warhorse Skeleton",
    ]
    assert "no challenge" in fightlog("content", "--challenge", "1/0", refused=True)
    assert "Did you mean `undead`?" in fightlog("content", "--type", "undad", refused=True)
    assert "Did you mean `huge`?" in fightlog("content", "--size", "hug", refused=True)
