import msgspec
import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, GiveOrder
from fightlog_schemas.scene_events import ConditionEnded, SecrecyChanged
from tests.rulesets.candlebre.builders import CALM, FIELD, acts, caster, fighter, hero, ogre, room
from tests.table import TICK, Saw, seat


def hide(fight, who, dice):
    return fight.act(who, None, None, dice, deed="hide")


def test_nobody_hides_while_a_foe_is_looking(fight):
    """CB-20"""
    hide(fight.still(grid=FIELD), "Bram", []).then(
        TICK, acts("Bram"), Saw(d20.Hid, "Bram", False, None)
    )


@pytest.mark.parametrize(("whom", "condition"), [("Bram", "Concealed"), ("Ogre", "Unconscious")])
def test_the_gm_can_rule_that_nobody_is_looking(fight, whom, condition):
    """CB-20"""
    assert "Hidden" in hide(fight.still().afflict(whom, condition), "Bram", [10]).conditions("Bram")


def test_hiding_is_stealth_against_passive_perception(fight):
    """CB-20"""
    bram = hero(at=[2, 2], expertise=["Stealth"])
    fight.still([bram], [ogre(at=[15, 2], skills=["perception"])], grid=room())
    assert hide(fight, "Bram", [7]).conditions("Bram") == []
    assert hide(fight, "Bram", [8]).conditions("Bram") == ["Hidden"]


def test_a_hidden_character_is_no_target_and_strikes_with_advantage(fight):
    fight.given([hero(conditions=["Hidden"])], [ogre()])
    assert fight.timeline() == []
    fight.attack(2, 8, 3).then(
        TICK,
        acts("Bram"),
        Saw(ConditionEnded, "Bram", "Hidden"),
        Saw(d20.Attacked, roll=13),
        Saw(ev.Declared, "Ogre"),
    )
    assert (fight.conditions("Bram"), fight.due("Ogre")) == ([], 4)


def test_a_foe_that_hides_leaves_the_players_view_until_it_is_found(fight):
    """CB-20"""
    hide(fight.still(foes=[ogre(conditions=["Concealed"])]), "Ogre", [14])
    assert len(fight.view("Bram").cards) == 1
    assert len(fight.act("Bram", None, None, [13], deed="search").view("Bram").cards) == 1
    fight.act("Bram", None, None, [14], deed="search")
    assert "Bram finds Ogre." in fight.story("Bram")


def test_an_ambusher_lies_in_wait_until_it_has_someone_to_strike(fight):
    """CB-20"""
    fight.given([hero(at=[0, 5])], [ogre(at=[6, 4], presence="hidden", reactions=CALM)], grid=FIELD)
    fight.when(Declare("Bram", deed="move", to=(5, 5))).until(4)
    assert (fight["Ogre"].place, fight.due("Ogre")) == ((6, 4), None)
    fight.step([2]).step([])
    assert "Ogre" not in str((fight.view("Bram"), fight.rehearsal.lines(seat("Bram"))))
    assert fight.step([2, 3, 1]).story("Bram") == [
        "Ogre comes into view.",
        "Ogre attacks Bram with Blade: a miss.",
    ]


def test_three_ambushers_roll_their_delays_unseen(fight):
    fight.given([hero(at=[0, 5])], [ogre(count=3, presence="hidden")], grid=FIELD)
    before = fight.view("Bram")
    fight.when(GiveOrder(("Ogre 1", "Ogre 2", "Ogre 3"), "fight"), dice=[1, 2, 3])
    assert fight.lines("Bram") == []
    assert msgspec.structs.replace(fight.view("Bram"), seq=before.seq) == before


def test_a_path_ignores_a_hidden_foe_which_then_interrupts_the_move(fight):
    fight.still([hero(at=[0, 5])], [ogre(at=[3, 5], presence="hidden", reactions=CALM)], grid=FIELD)
    fight.when(Declare("Bram", deed="move", to=(6, 5)), by="Bram").until(2)
    fight.step().then(TICK, Saw(SecrecyChanged, "Ogre"), Saw(d20.Found, "Ogre", "Bram"))
    assert fight["Bram"].place == (2, 5)
    assert fight.until(7)["Bram"].place == (6, 5)


def test_a_hidden_foe_provokes_nothing_and_cannot_be_aimed_at(fight):
    fight.still([fighter(at=[5, 5])], [ogre(at=[7, 5], presence="hidden")], grid=FIELD)
    fight.when(Declare("Ogre", deed="move", to=(6, 5))).step([])
    fight.refuses(Declare("Bram", "Blade", "Ogre"), "no such combatant", by="Bram")
    fight.refuses(Declare("Bram", "Blade", "Ogre"), "does not know where")


def test_an_area_burns_a_hidden_foe_without_a_word_to_the_players(fight):
    fight.still(
        [caster("burning hands", at=[0, 5])], [ogre(at=[2, 5], presence="hidden")], grid=FIELD
    )
    fight.act("Isolde", "Burning Hands", None, [2, 2, 2, 1], aim=(3, 5))
    assert fight.gauge("Ogre") == 94
    assert not any("Ogre" in line or "omeone" in line for line in fight.story("Isolde"))
