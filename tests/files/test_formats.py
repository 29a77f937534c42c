"""Open5e and Improved Initiative, and save abilities in any format."""

import json

import pytest
from msgspec.structs import replace

from fightlog_schemas.creatures import (
    ClassLevels,
    Damage,
    PlainAttack,
    SaveAbility,
    Scores,
    Spread,
    StatBlock,
)
from tests.files.importing import FILES, creatures, ours, read, read_sample, refusal

DRAKE = StatBlock(
    "Fen Drake",
    hp=52,
    ac=15,
    attacks=(
        PlainAttack("Bite", 5, "2d6+3", "piercing", (Damage("1d4", "acid"),), reach_ft=10),
        PlainAttack("Spit", 3, "1d6+1", "acid", reach_ft=None, range_ft=20, long_range_ft=60),
    ),
    multiattack=("Bite", "Bite"),
    scores=Scores(16, 12, 15, 6, 11, 7),
    speed_ft=25,
    size=2,
    size_name="large",
    creature_type="dragon",
    challenge=3,
    saves={"constitution": 4},
    skills={"stealth": 3},
    resistances=("acid", "bludgeoning, piercing, and slashing from nonmagical attacks"),
    save_abilities=(
        SaveAbility(
            "Fen Breath",
            "constitution",
            13,
            (Damage("4d6", "poison"),),
            True,
            Spread("cone", 15),
            recharge=5,
        ),
    ),
)


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.glob("*.json")))
def test_one_monster_reads_alike_in_every_format(name):
    result = ours(name)
    drake = creatures(result)[0]
    assert replace(drake, traits=()) == DRAKE
    assert [trait.name for trait in drake.traits] == [
        "Trackless",
        "Fen Breath",
        "Details",
    ]
    assert result.listings[0].warning.endswith("play by hand: Trackless.")
    assert "not read" not in result.listings[0].warning


@pytest.mark.parametrize("quoted", [False, True])
def test_a_backup_gives_its_characters_with_their_wounds_and_names_what_is_left(quoted):
    backup = json.loads((FILES / "improved-initiative.json").read_bytes())
    if quoted:
        backup = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in backup.items()}
    result = read(json.dumps(backup))
    _, maud = creatures(result)
    assert (maud.classes, maud.hp, maud.current_hp) == ((ClassLevels("Cleric", 3),), 24, 12)
    assert (maud.initiative, maud.traits[0].text) == (2, "Owes the ferryman.")
    assert result.remarks == ("Only creatures and characters are read, not: Spells (1).",)


def test_a_stat_block_with_only_a_name_is_warned_of():
    (listing,) = read('{"Name": "Shade", "InitiativeAdvantage": true}').listings
    assert (listing.creature.hp, listing.creature.ac) == (1, 10)
    for remark in "no hit points", "no AC", "not read: InitiativeAdvantage":
        assert remark in listing.warning


def test_a_page_of_open5e_says_that_there_are_more():
    page = json.loads((FILES / "open5e-v1.json").read_bytes()) | {"next": "?page=2"}
    assert "one page of several" in read(json.dumps(page)).remarks[0]


def test_other_open5e_records_and_broken_inner_json_are_refused():
    assert "`api.spell`" in refusal('[{"model": "api.spell", "fields": {}}]')
    broken = '[{"pk": "imp", "fields": {"speed_json": "{"}}]'
    assert "creature 1 (imp): `speed_json`: it is not valid JSON" in refusal(broken)


FIRE = (Damage("2d6", "fire"),)
SAVE = "must make a DC 12 Dexterity saving throw"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "Jet (Recharge 6)",
            f"Each creature in a 30-foot line {SAVE}. "
            "On a failed save, it takes 7 (2d6) fire damage.",
            {"damage": FIRE, "area": Spread("line", 30), "recharge": 6},
        ),
        (
            "Jet (2/Day)",
            "Dexterity Saving Throw: DC 12, each creature in a 30-foot-long, 5-foot-wide Line. "
            "Failure: 7 (2d6) Fire damage. Success: Half damage.",
            {"damage": FIRE, "area": Spread("line", 30), "half_on_save": True, "uses_a_day": 2},
        ),
        (
            "Jet",
            "It picks a point within 60 feet. Each creature within 10 feet of it "
            f"{SAVE} or take 7 (2d6) fire damage and be knocked prone.",
            {"damage": FIRE, "area": Spread("burst", 10), "range_ft": 60, "condition": "Prone"},
        ),
        (
            "Jet (Recharge 4\N{EN DASH}6)",
            f"One creature within 20 ft. {SAVE} or be blinded for 1 minute.",
            {"range_ft": 20, "condition": "Blinded", "condition_rounds": 10, "recharge": 4},
        ),
        ("Jet", f"Each creature within 60 feet {SAVE} or be frightened.", None),
        ("Jet", f"Whoever it has swallowed {SAVE} or take 7 (2d6) fire damage.", None),
        ("Lair Actions", f"One creature within 20 ft. {SAVE} or take 7 (2d6) fire damage.", None),
    ],
)
def test_a_save_ability_is_automated_if_its_text_is_plain_and_always_kept(name, text, expected):
    (listing,) = read(
        json.dumps({"Name": "Imp", "Actions": [{"Name": name, "Content": text}]})
    ).listings
    imp = listing.creature
    assert imp.save_abilities == (
        (SaveAbility("Jet", "dexterity", 12, **expected),) if expected else ()
    )
    assert imp.traits[0].text == text
    assert ("play by hand" in listing.warning) == (not expected)


@pytest.mark.parametrize(
    ("text", "initials"),
    [
        ("It makes three melee attacks: one with its bite and two with its stinger.", "BTT"),
        ("It makes two attacks, using its tail stinger.", "TT"),
        ("It makes two attacks.", "BB"),
    ],
)
def test_a_multiattack_is_read_from_loose_prose(text, initials):
    hit = "Melee Weapon Attack: +1 to hit, reach 5 ft. Hit: 1 piercing damage."
    actions = {"Multiattack": text, "Bite": hit, "Tail Stinger": hit}
    block = {"Name": "Imp", "Actions": [{"Name": n, "Content": c} for n, c in actions.items()]}
    (imp,) = creatures(read(json.dumps(block)))
    assert "".join(name[0] for name in imp.multiattack) == initials


@pytest.mark.parametrize(
    "text",
    [
        "*Melee Attack Roll:* +4, reach 5 ft. *Hit:* 5 (1d6 + 2) Slashing damage.",
        "Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) Slashing damage.",
        "+4 to hit, 1d6+2 slashing damage",
    ],
)
def test_an_attack_is_read_from_newer_or_shorter_prose(text):
    (imp,) = creatures(
        read(json.dumps({"Name": "Imp", "Actions": [{"Name": "A", "Content": text}]}))
    )
    assert imp.attacks == (PlainAttack("A", 4, "1d6+2", "slashing"),)


def test_the_two_sample_bestiaries_agree_except_where_their_files_differ(samples):
    paths = samples / "5e-database-monsters.json", samples / "improved-initiative-creatures.json"
    first, second = ({one.name: one for one in read_sample(p).creatures} for p in paths)
    listed = {one["name"]: one for one in json.loads(paths[0].read_bytes())}
    written = {one["Name"]: one for one in json.loads(paths[1].read_bytes())}
    in_both = first.keys() & second.keys()
    assert len(in_both) == 164
    for name in in_both:
        one, other = first[name], second[name]
        assert one.hp == other.hp, name
        assert (one.ac, other.ac) == (
            listed[name]["armor_class"][0]["value"],
            written[name]["AC"]["Value"],
        )
        has = {action["name"] for action in listed[name].get("actions", ())}
        has |= {attack.name for attack in one.attacks}
        assert one.attacks == tuple(attack for attack in other.attacks if attack.name in has), name
        assert one.save_abilities == other.save_abilities, name
    differing = {name for name in in_both if first[name].ac != second[name].ac}
    assert differing == {"Azer", "Giant Elk", "Lizardfolk"}
