import json

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fightlog.core.notation import parse
from fightlog.files.bestiary import read_bestiary
from fightlog_schemas.creatures import Damage, PlainAttack, Scores, StatBlock, Trait
from fightlog_schemas.refusals import Refusal
from tests.files.importing import read_sample

MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = "5 (1d6 + 2) slashing damage"


def listed(dice, kind="Slashing", **more):
    return {"damage_dice": dice, "damage_type": {"name": kind}, **more}


def attack(name="Claw", hit=f"{CUT}.", also=(), **more):
    damage = [listed("1d6+2"), *also]
    return {"name": name, "desc": MELEE + hit, "attack_bonus": 4, "damage": damage, **more}


def uses(name, count):
    return {"action_name": name, "count": count}


def lurker(**changes):
    return {
        "name": "Bog Lurker",
        "size": "Large",
        "armor_class": [{"type": "armor", "value": 14, "armor": [{"name": "Hide Armor"}]}],
        "hit_points": 30,
        "speed": {"walk": "25 ft."},
        **msgspec.to_builtins(Scores(15, 12, 14, 5, 11, 6)),
        "proficiency_bonus": 3,
        "actions": [attack()],
        **changes,
    }


def assert_can_be_stored_and_played(creature):
    assert msgspec.json.decode(msgspec.json.encode(creature), type=StatBlock) == creature
    assert set(creature.multiattack) <= {each.name for each in creature.attacks}
    for each in creature.attacks:
        for dice in (each.damage, *(extra.dice for extra in each.extra_damage)):
            assert str(parse(dice)) == dice


@pytest.fixture
def read(tmp_path):
    """One monster as a bare object, as the API serves it. Gives its stat block and warning."""

    def read(**changes):
        path = tmp_path / "monster.json"
        path.write_text(json.dumps(lurker(**changes)), encoding="utf-8")
        bestiary = read_bestiary(path)
        (creature,) = bestiary.creatures
        assert_can_be_stored_and_played(creature)
        return creature, "\n".join(bestiary.warnings)

    return read


def test_a_plain_monster_is_read_whole_with_no_warning(read):
    assert read(
        proficiencies=[
            {"value": 4, "proficiency": {"name": "Saving Throw: CON"}},
            {"value": 5, "proficiency": {"name": "Skill: Sleight of Hand"}},
        ],
        damage_resistances=["Cold"],
        damage_immunities=["poison"],
        damage_vulnerabilities=["fire"],
        condition_immunities=[{"name": "Prone"}],
        type="Monstrosity",
        challenge_rating="0.5",
        senses={"darkvision": "60 ft."},
        subtype=None,
    ) == (
        StatBlock(
            "Bog Lurker",
            hp=30,
            ac=14,
            attacks=(PlainAttack("Claw", 4, "1d6+2", "slashing"),),
            scores=Scores(15, 12, 14, 5, 11, 6),
            proficiency=3,
            speed_ft=25,
            size=2,
            armour=("hide armor",),
            saves={"constitution": 4},
            skills={"sleight of hand": 5},
            resistances=("cold",),
            immunities=("poison",),
            vulnerabilities=("fire",),
            condition_immunities=("prone",),
            traits=(
                Trait("Details", "Type: Monstrosity\nChallenge: 1/2\nSenses: darkvision 60 ft."),
            ),
            creature_type="monstrosity",
            challenge=0.5,
            size_name="large",
            senses={"darkvision": 60},
        ),
        "",
    )


def test_the_oldest_exports_are_read(read):
    bite = {
        "name": "Bite",
        "desc": f"{MELEE}{CUT} plus 2 (1d4) acid damage.",
        "attack_bonus": 4,
        "damage_dice": "1d6 + 1d4",
        "damage_bonus": 2,
    }
    spit = {"name": "Spit", "desc": "Foes must dodge.", "attack_bonus": 0, "damage_dice": "2d6"}
    creature, _ = read(
        armor_class=13,
        speed="20 ft., swim 40 ft.",
        proficiency_bonus=None,
        challenge_rating="9",
        wisdom_save=3,
        stealth=6,
        damage_resistances="cold, fire; piercing, and slashing from plain weapons",
        actions=[bite, spit],
    )
    assert (creature.ac, creature.speed_ft, creature.proficiency) == (13, 20, 4)
    assert (creature.saves, creature.skills) == ({"wisdom": 3}, {"stealth": 6})
    assert creature.resistances == ("cold", "fire", "piercing, and slashing from plain weapons")
    assert creature.attacks == (
        PlainAttack("Bite", 4, "1d6+2", "slashing", (Damage("1d4", "acid"),)),
    )


@pytest.mark.parametrize(
    ("entry", "dice"),
    [
        (listed("1D6 + 2"), "1d6+2"),
        (listed("1d6", damage_bonus=-1), "1d6-1"),
        (listed("1d6", damage_bonus=0), "1d6"),
        (listed(1), "1"),
        ({"choose": 1, "from": {"options": [listed("1d8"), listed("1d10")]}}, "1d8"),
        ({"choose": 1, "from": [listed("1d8", damage_bonus=1), listed("1d10")]}, "1d8+1"),
    ],
)
def test_listed_damage_stands_in_where_there_is_no_text(read, entry, dice):
    creature, _ = read(actions=[attack(desc="", damage=[entry])])
    assert creature.attacks[0].damage == dice


@pytest.mark.parametrize(
    ("rest", "also", "sure"),
    [
        (" plus 3 (1d6) fire damage.", [listed("1d6", "Fire")], True),
        (" plus 3 (1d6) fire damage.", [], True),
        (", or 6 (1d8 + 2) slashing damage with two hands, plus 3 (1d6) fire damage.", [], True),
        (" plus 3 (1d6) fire or cold damage.", [listed("1d6", "Fire")], True),
        (" plus 3 (1d6) fire damage if the target is wet.", [listed("1d6", "Fire")], False),
        (". A day later it takes 3 (1d6) fire damage.", [listed("1d6", "Fire")], False),
        (", and it must save or burn.", [listed("1d6", "Fire", dc={"dc_value": 12})], False),
    ],
)
def test_only_damage_that_every_hit_deals_is_added(read, rest, also, sure):
    creature, _ = read(actions=[attack(hit=CUT + rest, also=also)])
    assert creature.attacks[0].extra_damage == ((Damage("1d6", "fire"),) if sure else ())
    assert sure or creature.traits == (Trait("Claw", MELEE + CUT + rest),)


@pytest.mark.parametrize(
    ("words", "distances"),
    [
        ("reach 10 ft.", (10, None, None)),
        ("range 80/320 ft.", (None, 80, 320)),
        ("Range 120 feet", (None, 120, None)),
        ("reach 5 ft. or range 20 ft./60 ft.", (5, 20, 60)),
    ],
)
def test_reach_and_range_come_from_the_text(read, words, distances):
    creature, warning = read(actions=[attack(desc=MELEE.replace("reach 5 ft.", words) + CUT)])
    (claw,) = creature.attacks
    assert (claw.reach_ft, claw.range_ft, claw.long_range_ft) == distances
    assert not warning


@pytest.mark.parametrize(
    ("action", "uses", "recharge", "by_hand"),
    [
        (attack(hit="The target is stuck, and takes 5 (1d6 + 2) damage a turn."), None, None, True),
        (attack(usage={"type": "recharge on roll", "min_value": 5}), "1", 5, False),
        (attack(usage={"type": "per day", "times": 2}), "2", None, False),
        (attack("Claw (1/Day)"), "1", None, False),
    ],
)
def test_what_is_not_a_plain_attack_is_a_definition(read, action, uses, recharge, by_hand):
    creature, warning = read(actions=[attack("Bite"), action])
    assert [each.name for each in creature.attacks] == ["Bite"]
    assert creature.traits == (Trait("Claw", action["desc"]),)
    [claw] = creature.definitions
    assert (claw.name, claw.attack_bonus, claw.uses, claw.recharge) == ("Claw", "4", uses, recharge)
    assert ("play by hand: Claw" in warning) == by_hand


def test_two_attacks_of_one_name_can_both_be_chosen(read):
    creature, _ = read(actions=[attack("Bite"), attack("Bite")])
    assert [each.name for each in creature.attacks] == ["Bite", "Bite (action)"]


CHOICE = {"from": {"options": [{"items": [uses("Roar", 1), uses("Bite", 1)]}, uses("Claw", 2)]}}
CLAW = "Claw (True Form Only)"


@pytest.mark.parametrize(
    ("multiattack", "expected", "by_hand"),
    [
        ({"actions": [uses("Bite", 1), uses("Claws", "two")]}, ("Bite", CLAW, CLAW), False),
        ({"actions": [uses("Roar", 1), uses("Bite (Wet Only)", "2")]}, ("Bite", "Bite"), True),
        ({"actions": [uses("Bite", "1d4")]}, (), True),
        ({"actions": [uses("Bite", 1_000_000)]}, (), True),
        ({"action_options": CHOICE}, (CLAW, CLAW), True),
        ({"desc": "It makes two claw attacks."}, (CLAW, CLAW), False),
        ({"desc": "It makes two melee attacks or one ranged attack."}, ("Bite", "Bite"), True),
        (
            {"desc": "It makes three melee attacks--one with its bite and two with its claws."},
            ("Bite", CLAW, CLAW),
            False,
        ),
    ],
)
def test_a_multiattack_names_the_attacks_of_one_sequence(read, multiattack, expected, by_hand):
    several = {"name": "Multiattack", **multiattack}
    creature, warning = read(actions=[several, attack("Bite"), attack(CLAW)])
    assert creature.multiattack == expected
    is_kept = any(trait.name == "Multiattack" for trait in creature.traits)
    assert ("play by hand: Multiattack" in warning) == by_hand == is_kept


@pytest.mark.parametrize(
    ("changes", "remark"),
    [
        ({"armor_class": [{"value": 12}, {"value": 15}]}, "Other AC"),
        ({"speed": {"walk": "0 ft.", "fly": "50 ft.", "hover": True}}, "moves at its fly speed"),
        ({"speed": {"walk": "9 m"}}, "no speed in feet, so it has 30 ft"),
        ({"size": None}, "takes one square"),
        ({"wisdom": None}, "no wisdom, so 10 is used"),
        ({"proficiency_bonus": None}, "so it has +2"),
        ({"actions": None}, "no plain attack"),
        ({"actions": [attack(desc="")]}, "so it has reach 5 ft"),
        ({"actions": [attack(attack_bonus=6)]}, "listed at +6, but its text says +4"),
        ({"actions": [attack(damage=[listed("2d6")])]}, "listed as 2d6, but its text says 1d6+2"),
        ({"lair_actions": [{"name": "Mud"}]}, "keys not read: lair_actions"),
        ({"reactions": [{"name": "Duck"}]}, "Duck (reaction)"),
        ({"name": "Lurker " * 30}, "was cut to 120 characters"),
    ],
)
def test_nothing_is_assumed_or_left_out_without_a_warning(read, changes, remark):
    _, warning = read(**changes)
    assert remark in warning
    assert "\n" not in warning


def test_long_text_goes_on_in_further_traits(read):
    words = [f"word{n}" for n in range(600)]
    creature, _ = read(special_abilities=[{"name": "Lore", "desc": " ".join(words)}])
    assert [trait.name for trait in creature.traits] == ["Lore", *["Lore (continued)"] * 2]
    assert [word for trait in creature.traits for word in trait.text.split()] == words


def test_control_characters_reach_neither_the_sheet_nor_the_warning(read):
    creature, warning = read(
        name=" \x1b[32mBog\x1b\nLurker ",
        special_abilities=[{"name": "Ooze\x07", "desc": "a\r\nb\x00"}],
    )
    assert creature.traits == (Trait("Ooze", "a\nb"),)
    assert warning == "Bog Lurker: play by hand: Ooze."


ODD_VALUES = st.recursive(
    st.sampled_from([None, True, -1, 2.5, 10**30, float("nan"), "", "\x1b", "\ud800", "x" * 2500]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=2,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.sampled_from([*lurker(), "senses", "stealth"]), ODD_VALUES, max_size=1),
    st.dictionaries(st.sampled_from([*attack(), "damage_dice"]), ODD_VALUES, max_size=1),
)
def test_any_value_gives_a_sound_creature_or_a_printable_refusal(read, changes, in_attack):
    try:
        _, said = read(**{"actions": [attack() | in_attack], **changes})
    except Refusal as refusal:
        said = refusal.message
    assert said.isprintable()


def test_every_sample_monster_is_read_with_the_numbers_in_its_record(samples):
    path = samples / "5e-database-monsters.json"
    records = json.loads(path.read_text(encoding="utf-8"))
    bestiary = read_sample(path)
    assert len(bestiary.creatures) == len(records) == 176
    assert len(bestiary.warnings) <= 176
    for creature, record in zip(bestiary.creatures, records, strict=True):
        assert_can_be_stored_and_played(creature)
        assert (creature.name, creature.hp) == (record["name"], record["hit_points"])
        assert creature.ac == record["armor_class"][0]["value"]
        attacks = {each.name: each for each in creature.attacks}
        kept = {trait.text for trait in creature.traits}
        for action in record.get("actions", []):
            if "attack_bonus" in action and action.get("damage"):
                made, text = attacks[action["name"]], action["desc"].replace(" ", "")
                assert f"{made.bonus:+}tohit" in text
                assert f"({made.damage})" in text or f"Hit:{made.damage}" in text
            elif action["name"] != "Multiattack" or not creature.multiattack:
                assert action["desc"].strip() in kept
        for key in ("special_abilities", "reactions", "legendary_actions"):
            assert {each["desc"].strip() for each in record.get(key, [])} <= kept


def test_the_awkward_sample_monsters_fight_as_their_text_says(samples):
    bestiary = read_sample(samples / "5e-database-monsters.json")
    named = {creature.name: creature for creature in bestiary.creatures}
    assert named["Oni"].multiattack == ("Glaive", "Glaive")
    assert named["Hobgoblin"].armour == ("chain mail", "shield")
    assert named["Hobgoblin"].attacks[0].damage == "1d8+1"
    assert named["Aboleth"].attacks[0].extra_damage == ()
    assert named["Assassin"].attacks[0].extra_damage == ()
    assert named["Pit Fiend"].attacks[2].extra_damage == (Damage("6d6", "fire"),)
    assert named["Hydra"].multiattack == ()
    assert named["Reef Shark"].speed_ft == 40
