"""Each level of each class, as a sheet brings it, against the SRD's own figures."""

import json

import pytest

from fightlog.effects import Profile, loadout, speed_ft
from fightlog.effects.content.walk import parts
from fightlog.effects.display.text import runs
from fightlog.effects.query.features import features_of, may_bring
from fightlog.rulesets.candlebre.sheet.library import LIBRARY
from fightlog_schemas.effects.predicates import Who
from tests.rulesets.candlebre.builders import Arena, ogre

CLASSES = LIBRARY.names("class")
ON_THE_SHEET = (
    *("Ability Score", "Extra Attack", "Expertise", "Primal Champion", "Bonus Proficienc"),
    *("Magical Secrets", "Additional Magical", "Bonus Cantrip", "Spellcasting", "Domain Spells"),
    *("Oath Spells", "Circle Spells", "Dragon Ancestor"),
)
OUTSIDE_A_FIGHT = (
    *("Druidic", "Thieves' Cant", "Timeless Body", "Tongue of"),
    *("Natural Explorer", "Primeval Awareness", "Evocation Savant"),
)
PICKS = (
    *("Primal Path", "Bard College", "Divine Domain", "Druid Circle", "Martial Archetype"),
    *("Monastic Tradition", "Sacred Oath", "Ranger Archetype", "Roguish Archetype", "Sorcerous O"),
    *("Otherworldly", "Arcane Tradition", "Fighting Style", "Additional Fighting", "Metamagic"),
    *("Hunter's Prey", "Defensive Tactics", "Multiattack", "Superior Hunter", "Eldritch Inv"),
    *("Pact Boon", "Circle of the Land"),
)
EARLY_IN_THE_SAMPLE = {
    "sorcerer-16": "metamagic_known",
    "warlock-4": "invocations_known",
    "warlock-6": "invocations_known",
}
"""The sample has these a level early. The SRD's table gives them at 17, 5 and 7."""
OUR_NAMES = {
    "Flexible Casting": "Spell Slot",
    "Aura improvements": "Aura of",
    "Ki Empowered Strikes": "Ki-Empowered",
    "Divine Intervention Improvement": "Divine Intervention",
}


@pytest.fixture(scope="module")
def levels(samples):
    return json.loads((samples / "srd-5.1" / "levels.json").read_text())


def figures(fight, who):
    """In the SRD's own keys."""
    held = loadout(fight, who)
    sources, pools = {one.name: one for one in held.sources}, who.gauges

    def value(feature, name):
        return sources[feature].values[name] if feature in sources else "0"

    def size(pool):
        return pools[f"{pool}_left"].maximum if f"{pool}_left" in pools else 0

    def tagged(tag):
        return sum(tag in one.definition.tags for one in sources.values())

    level = who.sheet.level
    turning = sources["Destroy Undead"].definition if "Destroy Undead" in sources else None
    destroyed = turning.triggers[0].if_.any_ if turning else ()
    return {
        "rage_count": 9999 if "Unlimited Rage" in sources else size("rage"),
        "rage_damage_bonus": int(value("Rage", "fury")),
        "brutal_critical_dice": int(value("Brutal Critical", "brutal")),
        "bardic_inspiration_die": int(value("Bardic Inspiration", "die").removeprefix("1d")),
        "channel_divinity_charges": size("channel_divinity"),
        "destroy_undead_cr": max(
            (
                next(parts(t, Who)).challenge_at_most
                for t in destroyed
                if int(t.at_least[1]) <= level
            ),
            default=0,
        ),
        "action_surges": size("action_surge"),
        "indomitable_uses": size("indomitable"),
        "extra_attacks": who.sheet.attacks - 1,
        "martial_arts": {"dice_count": 1, "dice_value": int(value("Martial Arts", "sides"))},
        "ki_points": size("ki_points"),
        "unarmored_movement": speed_ft(fight, who) - 30,
        "aura_range": 10 * ("Aura of Protection" in sources)
        + int(value("Aura of Protection", "wider")),
        "sorcery_points": size("sorcery_points"),
        "metamagic_known": tagged("metamagic"),
        "invocations_known": tagged("invocation"),
    }


@pytest.mark.parametrize("name", CLASSES)
def test_every_level_has_the_proficiency_slots_and_numbers_of_its_table(levels, name):
    party = [{"name": f"L{n}", "class": name, "level": n, "hp": 9, "ac": 10} for n in range(1, 21)]
    table = Arena().given(party, [ogre()], begin=False)
    rows = [row for row in levels if row["class"]["name"] == name and "subclass" not in row]
    assert len(rows) == 20
    for row in rows:
        who, casting = table[f"L{row['level']}"], row.get("spellcasting", {})
        assert who.sheet.proficiency == row["prof_bonus"]
        slots = {int(key[0]): one.maximum for key, one in who.gauges.items() if "_slots" in key}
        assert slots == {
            n: count for n in range(10) if (count := casting.get(f"spell_slots_level_{n}"))
        }
        ours, theirs = figures(table.fight, who), row["class_specific"]
        shared = ours.keys() & theirs.keys() - {EARLY_IN_THE_SAMPLE.get(row["index"])}
        assert {key: ours[key] for key in shared} == {key: theirs[key] for key in shared}, who.name


def test_every_feature_of_the_tables_is_had_by_its_level(levels):
    lacking = []
    for row in levels:
        profile = Profile(character_class=row["class"]["name"], level=row["level"])
        ours = [one.name for one in features_of(profile, LIBRARY.find)]
        for feature in (one["name"] for one in row["features"]):
            if (
                not feature.startswith(ON_THE_SHEET + OUTSIDE_A_FIGHT + PICKS)
                and "feature" not in feature
            ):
                plain = (
                    feature.removeprefix("Channel Divinity: ").partition(" (")[0].partition(":")[0]
                )
                if not any(OUR_NAMES.get(plain, plain) in name for name in ours):
                    lacking.append((row["index"], feature))
    assert lacking == []


def test_every_option_of_a_pick_is_defined(samples):
    listed = json.loads((samples / "srd-5.1" / "features.json").read_text())
    names = (one["name"].partition(": ") for one in listed if one["name"].startswith(PICKS[:-1]))
    assert [option for _, _, option in names if option and not LIBRARY.find(option)] == []


def everything():
    """With every option of a pick."""
    names = [*CLASSES, *LIBRARY.names("race")]
    features = [LIBRARY.find(name) for name in LIBRARY.names("feature")]
    for name in names:
        one = LIBRARY.find(name)
        options = (other.name for other in features if one.picks.keys() & other.tags)
        names += [other for other in {*may_bring(one), *options} if other not in names]
    return [LIBRARY.find(name) for name in names]


def test_nine_in_ten_of_what_classes_and_races_bring_run_whole():
    features = [one for one in everything() if one.kind == "feature" and not one.brings]
    labels = [label for label in map(runs, features) if label != "none"]
    assert labels.count("rules") >= 0.9 * len(labels)


def test_only_these_fall_short():
    features = [one for one in everything() if one.kind != "spell" or "invocation" in one.tags]
    short = {one.name for one in features if runs(one) in ("part", "gm")}
    assert short == {"Divine Intervention", "Misty Visions", "Foe Slayer"}
