"""AN-13: Defense is parrying and weaving, which the unconscious and the helpless cannot do."""

import pytest

from fightlog.rulesets.afternext.events import Attacked
from fightlog_schemas.scene_commands import AddCondition
from tests.odds.counting import weigh
from tests.rulesets.afternext.builders import (
    acts,
    attack,
    fighter,
    new_round,
    ogre,
    rows,
    set_to,
    turn_of,
    wait,
)
from tests.table import Saw, loses


def test_the_unconscious_have_a_defense_of_ten(fight):
    fight.given([fighter()], [ogre(), ogre("Troll")]).when(set_to("Ogre", "vitality", 0))
    assert rows(fight, "Ogre")["Defense"] == "10 (unconscious)"
    assert weigh(fight, attack())[0].title.endswith("against Defense 10")
    fight.when(attack(), "Bram", dice=[6]).then(
        acts("Bram"),
        Saw(Attacked, defense=10, verdict="hit"),
        loses("Ogre", 6, "wounds"),
        turn_of("Troll"),
    )


@pytest.mark.parametrize(
    ("condition", "defense"), [("Helpless", 10), ("paralyzed", 10), ("Asleep", 10), ("Dazed", 15)]
)
def test_so_have_the_helpless(fight, condition, defense):
    fight.given([fighter()], [ogre()]).when(AddCondition("Ogre", condition))
    fight.when(attack(), "Bram", dice=[2]).then(
        acts("Bram"), Saw(Attacked, defense=defense), turn_of("Ogre")
    )


def test_a_helpless_player_rolls_no_active_defense(fight):
    fight.given([fighter()], [ogre()], options={"active_defense": True})
    fight.when(wait("Bram")).when(AddCondition("Bram", "Helpless"))
    fight.when(attack("Ogre", "Bram"), dice=[5]).then(
        acts("Ogre"),
        Saw(Attacked, defense=10, verdict="hit"),
        loses("Bram", 8, "vitality"),
        new_round("Bram"),
    )
