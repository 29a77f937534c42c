import json

import pytest

from tests.files.importing import creatures, read


@pytest.mark.parametrize("word", ["False", "None", "n/a", "-", "\N{EM DASH}"])
def test_a_word_for_nothing_is_no_defence(word):
    lists = {"damage_resistances": word, "condition_immunities": word, "damage_immunities": "fire"}
    monster = {"name": "Hound", "armor_class": 13, "hit_points": 40, **lists}
    [hound] = creatures(read(json.dumps([monster]), "hounds.json"))
    assert (hound.resistances, hound.condition_immunities, hound.immunities) == ((), (), ("fire",))
