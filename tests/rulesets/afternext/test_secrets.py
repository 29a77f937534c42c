import pytest

from fightlog.rulesets.afternext.commands import CallCheck, CallSave
from fightlog_schemas.log import Undo, UndoAsked
from tests.rulesets.afternext.builders import ASK, attack, fighter, health, ogre, wait
from tests.table import Saw

SOAK, STRENGTH = ("soak", -2), ("Strength", 4)


def terms(fight, by):
    sums = (one for line in fight.lines(by) for one in line.sums)
    return [(term.label, term.value) for one in sums for term in one.total.terms]


def trade_criticals(fight, **options):
    """The terms that the GM and Bram read. Only the ogre has any soak, or Strength +4."""
    fight.given([fighter()], [ogre(scores={"strength": 18})], options=options)
    critical, together = [20, 10, 5], options.get("simultaneous")
    read = {"GM": [], "Bram": []}
    for blow, dice in (attack(), []), (attack("Ogre", "Bram"), critical * 2):
        fight.when(blow, dice=dice if together else critical)
        read = {by: seen + terms(fight, by) for by, seen in read.items()}
    assert (health(fight, "Ogre"), health(fight, "Bram")) == ((22, 8), (5, 5))
    return read["GM"], read["Bram"]


@pytest.mark.parametrize("simultaneous", [False, True])
def test_only_the_gm_reads_a_foes_strength_and_soak_in_the_damage(fight, simultaneous):
    gm, bram = trade_criticals(fight, simultaneous=simultaneous)
    assert gm.count(SOAK) == 2
    assert gm.count(STRENGTH) == 3
    assert not {SOAK, STRENGTH, ("well above Defense", 2)} & set(bram)
    assert bram.count(("1d8", 5)) == 1


def test_open_targets_show_a_foes_soak_but_still_not_its_strength(fight):
    _, bram = trade_criticals(fight, open_targets=True)
    assert SOAK in bram
    assert STRENGTH not in bram


@pytest.mark.parametrize("reply", ["keep", "spend"])
@pytest.mark.parametrize("roll", [attack(), CallCheck("athletics", 15), CallSave("fortitude", 15)])
def test_a_player_who_has_seen_the_result_cannot_take_back_the_stamina_choice(fight, roll, reply):
    """AN-6"""
    fight.given([fighter(policy=ASK)], [ogre()], options={"saves": "rolled"})
    fight.when(roll, dice=[5]).answer(reply, "Bram").when(Undo(), "Bram").then(Saw(UndoAsked))


def test_a_foe_whose_health_is_secret_bleeds_to_death_with_only_the_death_told(fight):
    """AN-11"""
    fight.given([fighter()], [ogre(gauges={"vitality": 0, "wounds": 2})]).when(wait("Bram"))
    assert health(fight, "Ogre") == (0, 1)
    assert fight.story("Bram") == ["Bram does nothing.", "Round 2"]
    assert "Ogre dies." in fight.when(wait("Bram")).story("Bram")
