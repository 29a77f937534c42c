"""Where a command touches several, each roll says whom it is about."""

import msgspec

from fightlog.rulesets import afternext, fudge6e, notdnd
from fightlog.rulesets.afternext.commands import UsePower
from fightlog.rulesets.fudge6e.commands import Unleash
from fightlog.rulesets.notdnd.commands import Threaten
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_schemas.base import GM
from tests.odds.counting import weigh
from tests.rulesets.afternext import builders
from tests.table import Table


def subjects(fight, command):
    return [fight.fight.combatants[odds.about].name for odds in weigh(fight, command)]


def test_a_power_on_two():
    flare = {"name": "Flare", "targets": 2, "save": "reflex", "damage": 4}
    foes = [builders.ogre(), builders.ogre("Troll")]
    fight = Table(afternext.RULESET).given([builders.fighter(powers=[flare])], foes)
    command = UsePower(combatant="Bram", power="Flare", targets=("Troll", "Ogre"))
    assert subjects(fight, command) == ["Troll", "Ogre"]


def test_a_threat_to_everyone():
    foe = {"name": "Ogre", "hp": 9, "saves": [{"name": "Stomp", "ability": "dexterity", "dc": 12}]}
    party = [{"name": name, "hp": 9} for name in ("Bram", "Ada")]
    fight = Table(notdnd.RULESET).given(party, [foe])
    assert subjects(fight, Threaten("Ogre", "Stomp", None)) == ["Bram", "Ada"]


def test_a_legendary_action_says_whom_it_catches():
    stamp = {"name": "Stamp", "area": "burst", "reach_spaces": 2, "minor": {}, "major": {}}
    places = {"Bram": (4, 1), "Ada": (3, 1), "Cade": (0, 0)}
    party = [{"name": name, "places": [place]} for name, place in places.items()]
    foes = [{"name": "Dragon", "boxes": 9, "places": [(5, 1)], "legendary": [stamp]}]
    fight = Table(fudge6e.RULESET).given(party, foes, grid={"width": 8, "height": 3})
    assert subjects(fight, Unleash("Dragon", "Stamp")) == ["Bram", "Ada"]
    scales = OddsCalculator(fight.ruleset, fight.rehearsal.history.head, GM)
    _, catch = scales.preview(msgspec.json.encode(Unleash(fight.ids["Dragon"], "Stamp")))
    assert (catch.text, catch.friends) == ("Catches Bram and Ada.", ())
