import json

import pytest

from fightlog.core.conversion import as_type
from fightlog.files.creatures import packaged
from fightlog.files.encounters.reading import read_encounter
from fightlog_schemas.combatants import Secrecy
from fightlog_schemas.creatures import PlainAttack
from fightlog_schemas.refusals import Refusal
from tests.toy import TOY, Sheet

RULESETS = {"toy": TOY}

CLEAN = """\
title = "The ford"
ruleset = "toy"

[options]
press_damage = 3

[grid]
width = 9
height = 9
doors = [{ along = [4, 0, 4, 1], open = true }]

[[party]]
name = "Bram"
hp = 20
at = [1, 2]
gauges = { hp = 12 }

[[foes]]
name = "Rat"
count = 2
hp = 5
places = [[7, 1], [7, 2]]
presence = "hidden"
alias = "A rustle"
"""

WOLF = {"name": "Grey Wolf", "armor_class": 13, "hit_points": 11, "size": "Large", "strength": 14}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "ford.toml").write_bytes(text.encode() if isinstance(text, str) else text)
        (tmp_path / "beasts.json").write_text(json.dumps([WOLF]))
        return read_encounter(str(tmp_path / "ford.toml"), RULESETS)

    return read


def test_a_file_becomes_an_opening(read):
    opening = read(CLEAN)
    bram, *rats = opening.recruits
    assert (opening.title, opening.options.press_damage) == ("The ford", 3)
    assert opening.board.doors[0].open
    assert (bram.player, bram.place, bram.sheet) == ("Bram", (1, 2), Sheet(20))
    assert bram.gauges["hp"].value == 12
    assert [(rat.name, rat.place, rat.player) for rat in rats] == [
        ("Rat 1", (7, 1), None),
        ("Rat 2", (7, 2), None),
    ]
    assert rats[0].secrecy == Secrecy("hidden", "A rustle", "words")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("hp", "HP").replace("name", "Name").replace("foes", "Foes"),
        CLEAN.replace('"toy"', '"Toy"').replace('"hidden"', '"Hidden"').replace("along", "ALONG"),
        CLEAN.replace("press_damage", "press-damage").replace("hp = 20", 'hp = "20"'),
        CLEAN.replace('"Bram"', '" Bram "'),
    ],
)
def test_a_file_as_people_type_it_is_the_same_file(read, typed):
    assert read(typed) == read(CLEAN)


def test_monsters_come_from_a_bestiary_beside_the_file(read):
    text = 'ruleset = "toy"\nbestiary = "beasts.json"\n[[foes]]\ncreature = "grey-wolf"\nhp = 30'
    opening = read(text)
    assert read(text.replace("grey-wolf", "Grey\u00a0 Wolf")) == opening
    (wolf,) = opening.recruits
    assert (opening.title, wolf.name, wolf.size, wolf.sheet) == (
        "ford",
        "Grey Wolf",
        2,
        Sheet(30, 2),
    )


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("title", "titel", "`titel` is not a key. Did you mean `title`"),
        ("count", "cuont", r"foes entry 1 \(Rat\): `cuont` is not a key. Did you mean `count`"),
        ("press_damage", "press", "options: `press` is not a key"),
        ('"toy"', '"toi"', "Did you mean toy"),
        ('"hidden"', '"hiden"', "Did you mean `hidden`"),
        ("hp = 20", 'hp = "lots"', r"party entry 1 \(Bram\): `hp` must be a whole number"),
        ("hp = 20", "hp = 20\nHP = 21", "`hp` is given twice"),
        ("hp = 20\n", "", "`hp` is missing. Add it"),
        ('name = "Bram"', "", "give it a `name`"),
        ('name = "Rat"', 'creature = "Xyzzy"', "Name a file that has it with `bestiary`"),
        ('name = "Rat"', 'creature = "Wolff"', "Did you mean `Wolf`"),
        ("[options]", 'bestiary = "gone.json"\n[options]', "bestiary: There is no file"),
        ("count = 2", "count = 0", "`count` must be at least 1"),
        ("at = [1, 2]", "at = [1, 2, 3]", "`at` must have exactly 2 items"),
        ("along = [4, 0, 4, 1], ", "", r"`along` is missing from `grid.doors\[0\]`"),
        ("[[party]]", "[party]", r"Start each entry with \[\[party\]\]"),
        ("[[foes]]", "[party]", "two brackets"),
        ('"Bram"', "Bram", "line 13.*`name = Bram`. Put text and dice in quotes"),
        ('"Bram"', "\u201cBram\u201d", "straight quotes"),
        ('"Bram"', '"Bram', "Close the text"),
        ('"Bram"', '"C:\\Games"', "Write / in place of"),
        ("hp = 20", "hp =\u00a020", "`hp =\u242320`. Type a plain space"),
        ("title =", "```toml\ntitle =", "Remove this line"),
        ('"The ford"', '""', "`title` is empty"),
        ("hp = 20", "hp: 20", "Write = in place of the colon"),
        ("hp = 20", "hit points = 20", "Join the words"),
        ("hp = 20", "hp = 2d6", "`hp = 2d6`. Put text and dice in quotes"),
        ("hp = 20", "hp = 20\nhp = 21", "already given"),
        ("hp = 20", "hp =", "Give it a value"),
        ("at = [1, 2]", "at = [1 2]", "A comma"),
        ("open = true", "open = True", "in lower case"),
        ("{ hp = 12 }", "{ hp = 21 }", "at most 20"),
        ("at = [1, 2]", "at = [1, 9]", r"\(Bram\), at: .* square from \[0, 0\] to \[8, 8\]"),
        ("[7, 2]]", "[9, 2]]", r"\(Rat\), places: The place must be a square"),
        ("width = 9", "width = 201", "grid: A map is at most 200 x 200"),
        (CLEAN[CLEAN.index("[grid]") : CLEAN.index("[[party]]")], "", r"at: .*Add a \[grid\]"),
        ("count = 2", "count = 3", "3 `places`"),
        ("count = 2\nhp = 5\nplaces = [[7, 1], [7, 2]]", "count = 999999\nhp = 5", "at most 500"),
        ("[grid]", '[[zones]]\nname = "Yard"\n[grid]', "not both"),
        ('"The ford"', '"The ford', r"not valid TOML: .*line 1"),
        ('"The ford"', "[" * 5000, "nested too deeply"),
        ('"Bram"', '"Bram\\u001b[2J"', "control characters"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(read, old, new, saying):
    assert old in CLEAN
    with pytest.raises(Refusal, match=saying) as refused:
        read(CLEAN.replace(old, new))
    assert "ford.toml" in refused.value.message


def test_a_zone_is_named_in_any_letter_case_and_a_misspelt_one_gets_a_suggestion(read):
    inn = """ruleset = "toy"
        zones = [{{ name = "Tap room", neighbours = ["{}"] }}, {{ name = "Yard" }}]
        foes = [{{ name = "Rat", hp = 5, at = "{}" }}]"""
    assert read(inn.format("YARD", "tap room")) == read(inn.format("Yard", "Tap room"))
    with pytest.raises(Refusal, match=r"\(Tap room\), neighbours: .* Did you mean `Yard`"):
        read(inn.format("Yrad", "Tap room"))
    with pytest.raises(Refusal, match=r"\(Rat\), at: .* Did you mean `Tap room`"):
        read(inn.format("Yard", "Taproom"))


def test_a_whole_sheet_is_taken_as_it_is_but_for_the_keys_beside_it(read):
    text = 'ruleset = "toy"\n[[foes]]\nname = "Rat"\nsheet = { hp = 5 }\n'
    assert read(text).recruits[0].sheet == Sheet(5)
    assert read(text + "hp = 9").recruits[0].sheet == Sheet(9)
    with pytest.raises(Refusal, match="a `creature` or a `sheet`, not both"):
        read(text + 'creature = "wolf"')


def test_with_no_bestiary_a_creature_is_one_of_ours(read):
    (wolf,) = read('ruleset = "toy"\n[[foes]]\ncreature = "wolf"').recruits
    assert (wolf.name, wolf.sheet.hp) == ("Wolf", packaged()["wolf"].hp)


def test_entries_that_name_a_wave_are_held_back_together(read):
    late = '[[foes]]\nname = "{}"\nhp = 9\nwave = "{}"\n'
    text = 'notes = "The bridge is rotten."\n' + CLEAN
    opening = read(text + late.format("Troll", "From below") + late.format("Eel", "from BELOW"))
    (wave,) = opening.waves
    assert (wave.name, [who.name for who in wave.recruits]) == ("From below", ["Troll", "Eel"])
    assert [who.name for who in opening.recruits] == ["Bram", "Rat 1", "Rat 2"]
    assert opening.notes == "The bridge is rotten."


def test_fog_needs_a_grid(read):
    assert read(CLEAN + "[fog]\nsight_ft = 30").fog.sight_ft == 30
    with pytest.raises(Refusal, match="Give a `grid`"):
        read('ruleset = "toy"\n[fog]')


def test_dice_are_checked_as_they_are_read_and_may_be_a_bare_number():
    assert as_type({"name": "Nip", "bonus": 0, "damage": 1}, PlainAttack, "rat").damage == "1"
    with pytest.raises(Refusal, match=r"^rat, damage: "):
        as_type({"name": "Nip", "bonus": 0, "damage": "1d"}, PlainAttack, "rat")


def test_a_ruleset_stands_for_its_sample():
    assert read_encounter("toy", RULESETS) == read_encounter("TOY/brawl", RULESETS)
    with pytest.raises(Refusal, match="Did you mean `brawl`"):
        read_encounter("toy/brawls", RULESETS)
    with pytest.raises(Refusal, match="no file"):
        read_encounter("missing.toml", RULESETS)
