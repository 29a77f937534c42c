"""Every class fights as a bot would, with all that its level brings."""

import pytest

from fightlog.core.conversion import as_type
from fightlog.files.encounters.reading import opening_of
from fightlog.rehearsal import simulate
from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre.sheet.library import LIBRARY
from fightlog_schemas.encounters import EncounterFile

CLASSES, RACES = LIBRARY.names("class"), LIBRARY.names("race")


def brawl(names, level):
    keys = {"level": level, "hp": 10 * level, "armour": "none", "weapons": ["dagger", "shortbow"]}
    keys |= {"spells": ["Fire Bolt", "Burning Hands", "Hold Person"]}
    party = [
        {"name": name, "class": name, "race": RACES[CLASSES.index(name)], "at": [1, row], **keys}
        for row, name in enumerate(names)
    ]
    foes = [{"creature": "Ghoul", "count": 2 + level // 4, "at": [7, 1]}]
    file = {
        "ruleset": "candlebre",
        "grid": {"width": 12, "height": 8},
        "party": party,
        "foes": foes,
    }
    return opening_of(as_type(file, EncounterFile, "brawl"), RULESET, {})


@pytest.mark.parametrize("level", [5, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("first", range(4))
def test_a_fight_of_three_classes_ends(first, level):
    assert simulate(RULESET, brawl(CLASSES[first::4], level), 1).fight.sides_down
