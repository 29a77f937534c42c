"""`fightlog import`, and the bestiary that it fills."""

import json

from tests.files.importing import FILES


def test_the_json_has_the_keys_that_scripts_depend_on(fightlog, home):
    found = fightlog("import", FILES / "party.csv", "--json")
    zoe, _, hound = found["creatures"]
    assert (zoe["name"], zoe["hp"], zoe["ac"], hound["count"]) == ("Zoë Brântôme", 44, 18, 3)
    assert [(a["name"], a["bonus"], a["damage"]) for a in zoe["attacks"]] == [
        ("Longsword +1", 7, "1d8+4"),
        ("Light crossbow", 4, "1d8+1"),
    ]
    assert "Katana" in found["warnings"][0]
    grid = fightlog("import", FILES / "hut.dd2vtt", "--json")["map"]
    assert (grid["width"], grid["height"], grid["walls"][2]) == (6, 4, [3, 2, 3, 4])
    assert grid["doors"] == [{"along": [3, 1, 3, 2], "open": False}]
    assert not home.exists()


def test_a_kept_creature_can_be_named_by_any_later_encounter(fightlog, tmp_path):
    text = f"ruleset='notdnd'\nmap='{FILES}/hut.dd2vtt'\n[[foes]]\ncreature='fen drake'"
    (tmp_path / "fen.toml").write_text(text, encoding="utf-8")
    assert "no bestiary has `fen drake`" in fightlog("new", "fen.toml", refused=True)
    assert "Kept in your bestiary" in fightlog("import", FILES / "open5e-v2.json", "--keep")
    log = fightlog("export", fightlog("new", "fen.toml", "--json")["live"])
    assert "Fen Breath" in log
    assert "iVBOR" not in json.dumps(json.loads(log)["events"]), "The picture is in no event."


def test_a_file_past_the_limit_is_refused(fightlog):
    said = fightlog("import", FILES / "party.csv", "--limit", "file_bytes=99", refused=True)
    assert "the limit is 99" in said


def test_a_namesake_is_kept_beside_the_first_unless_told_otherwise(fightlog, tmp_path):
    def keep(hp, *options):
        (tmp_path / "baron.csv").write_text(f"Name,HP\nBaron,{hp}", encoding="utf-8")
        return fightlog("import", "baron.csv", "--keep", *options)

    keep(200)
    assert "The name Baron was taken, so this one is Baron (2)." in keep(5)
    assert keep(9, "--on-clash", "replace", "--json")["kept"]["replaced"] == 1
    table = fightlog("new", "notdnd", "--json")["table"]
    assert keep(7, "--table", table, "--json")["kept"]["renamed"] == []
    (tmp_path / "duel.toml").write_text("ruleset='notdnd'\n[[foes]]\ncreature='baron'")
    for options, hp in ((), 9), (("--table", table), 7):
        log = fightlog("export", fightlog("new", "duel.toml", *options, "--json")["live"])
        assert f'"hp":{hp},' in log
