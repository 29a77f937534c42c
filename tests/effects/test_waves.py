"""Those in reserve have rules too."""

import pytest

from fightlog_schemas.effects.events import Defined
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import CallWave
from tests.effects.builders import one

RIME = {"name": "Rime", "kind": "trait", "modifiers": [{"resist": ["cold"]}]}


def holding(*definitions, features=()):
    sheet = {"features": features}
    imp = {"name": "Imp", "side": "foes", "sheet": sheet, "definitions": definitions}
    return {"type": "hold_wave", "name": "Later", "recruits": [imp]}


def test_a_mistake_in_a_recruits_rules_is_refused_when_it_is_held(fight):
    fight.start([one("Ada")], [one("Orc")])
    bad_dice = {"name": "Zap", "kind": "trait", "modifiers": [{"roll": ["save"], "add": "2dd"}]}
    fight.refuses(holding(bad_dice), "Imp.*Zap")
    fight.refuses(holding(features=["Rime"]), "Imp.*nothing is called")


def test_so_is_one_in_a_file(fight):
    with pytest.raises(Refusal, match="Rime"):
        fight.start([one("Ada")], [one("Orc"), one("Imp", "Rime", wave="Later")])


def test_its_rules_are_logged_only_when_it_arrives(fight):
    fight.start([one("Ada")], [one("Orc")])
    assert not fight.when(holding(RIME, features=["Rime"])).events(Defined)
    assert [one.definition.name for one in fight.when(CallWave("Later")).events(Defined)] == [
        "Rime"
    ]
