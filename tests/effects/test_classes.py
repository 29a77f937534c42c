"""What a pack's own class brings by level: features, picks, slots and changes to spells."""

import pytest

from fightlog.effects import has, loadout
from fightlog_schemas.refusals import Refusal

WITCH = """
[[class]]
name = "Witch"
brings = { 1 = ["Hex"], 3 = ["Fire Bolt", "Far Hexing"] }
picks.charm = { 1 = ["Cat"], 2 = ["Toad"] }
slots = { 1 = [2], 3 = [0, 3] }

[[feature]]
name = "Hex"
uses = "level"
do = [{ damage = 1 }]

[[feature]]
name = "Far Hexing"
alters = [{ levels = [0], doubles = "range" }]
""" + "".join(
    f'[[feature]]\nname = "{name}"\ntags = "charm"\nno_effect = "It is company."\n'
    for name in ("Cat", "Toad", "Crow")
)


def witch(fight, **keys):
    return fight.given([{"name": "Ada", "character_class": "witch", **keys}], rules=WITCH)["Ada"]


@pytest.mark.parametrize(
    ("level", "named", "charms"),
    [
        (1, [], ["Cat"]),
        (1, ["Crow"], ["Crow"]),
        (2, [], ["Cat", "Toad"]),
        (2, ["Crow"], ["Cat", "Crow"]),
        (2, ["Cat"], ["Cat", "Toad"]),
    ],
)
def test_each_pick_on_the_sheet_replaces_a_usual_one(fight, level, named, charms):
    ada = witch(fight, level=level, features=named)
    assert [one for one in ("Cat", "Toad", "Crow") if has(fight.fight, ada, one)] == charms


@pytest.mark.parametrize(
    ("keys", "pools"),
    [
        ({"level": 2}, {"Hex uses": 2, "1st-level slots": 2}),
        ({"level": 3, "features": ["Bless"]}, {"Hex uses": 3, "2nd-level slots": 3}),
        ({"pools": {"1st-level slots": 5}}, {"Hex uses": 1, "1st-level slots": 5}),
        ({"features": ["Fireball"]}, {"Hex uses": 1, "1st-level slots": 2, "3rd-level slots": 1}),
    ],
)
def test_slots_come_by_level_unless_the_sheet_says_otherwise(fight, keys, pools):
    gauges = witch(fight, **keys).gauges
    assert {one.label: one.value for key, one in gauges.items() if key.endswith("_left")} == pools


def test_a_feature_alters_only_the_spells_that_it_names(fight):
    ada = witch(fight, level=3, features=["Bless"])
    actions = loadout(fight.fight, ada).actions
    assert [actions[name].definition.range_ft for name in ("fire bolt", "bless")] == [240, 30]


def test_a_class_that_is_no_class_brings_nothing(fight):
    ada = witch(fight, character_class="Hex")
    assert not has(fight.fight, ada, "Hex")


def test_a_misspelt_feature_of_a_class_is_refused(fight):
    with pytest.raises(Refusal, match=r"brings: no feature is called `Hexx`\. Did you mean `Hex`"):
        fight.given([{"name": "Ada"}], rules=WITCH.replace('["Hex"]', '["Hexx"]'))
