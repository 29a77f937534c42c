import pytest

from fightlog.rulesets.notdnd.commands import Strike, Threaten, Withdraw
from fightlog.rulesets.notdnd.conversation.checks import defence_dc, succeeds
from fightlog.rulesets.notdnd.events import Rolled
from fightlog.rulesets.notdnd.options import Options
from fightlog_schemas.scene_commands import AddCondition, SetGauge
from fightlog_schemas.scene_events import GaugeChanged
from tests.rulesets.notdnd.builders import (
    fighter,
    latest,
    make_the_call,
    notices,
    ogre,
    roll,
    scene,
    terms,
)
from tests.table import Saw

D20 = range(1, 21)
CLUB = Threaten("Ogre", "Club", "Bram")
ROAR = {"name": "Roar", "ability": "wisdom", "dc": 14, "failure": "nerve fails", "everyone": True}


def test_a_foes_attack_is_a_defence_that_the_player_rolls():
    """ND-10"""
    fight = scene().when(CLUB, dice=[])
    (rolled,) = roll(fight, 12).events(Rolled)
    assert terms(rolled.total) == [("1d20", 12), ("AC - 10", 6)]
    assert fight.story() == ["Bram fends off Ogre's Club: 18 against DC 18."]
    roll(fight.when(CLUB), 11, 3, 3).then(
        Saw(Rolled, succeeded=False), Saw(GaugeChanged, "Bram", amount=10)
    )


@pytest.mark.parametrize("bonus", [-1, 4, 14])
def test_a_defence_fails_as_often_as_the_foes_own_roll_would_hit(bonus):
    """ND-10"""
    for ac in range(5, 30):
        hits = sum(face + bonus >= ac for face in D20)
        assert sum(not succeeds(f, ac - 10, defence_dc(bonus, Options())) for f in D20) == hits


def test_the_base_of_a_defence_is_an_option():
    assert "DC 16" in notices(scene(options={"defence_base": 10}).when(CLUB))[0]


def test_a_foe_with_no_listed_bonus_uses_its_ability():
    foe = ogre(scores={"strength": 18}, attacks=[{"name": "Club", "damage": "1d4"}])
    assert "DC 16" in notices(scene(foes=[foe]).when(CLUB))[0]


def test_foes_never_roll_and_the_party_always_does():
    """ND-10"""
    fight = scene()
    fight.refuses(Strike("Ogre", "Club", "Bram"), "foes never roll")
    fight.refuses(Threaten("Bram", "Longsword", "Ogre"), "rolls its own attacks")
    fight.refuses(Threaten("Ogre", "Bite", "Bram"), "can use only: Club")
    fight.refuses(CLUB, "not yours", "Bram")


def test_a_save_is_rolled_against_its_listed_dc():
    """ND-9, ALL-10"""
    fight = scene(fighter(), fighter("Cara"), foes=[ogre(saves=[ROAR])])
    fight.take("threaten/{Ogre}", threat="Roar")
    assert notices(fight) == [
        "Bram and Cara must roll Wisdom, DC 14, to resist Ogre's Roar. On a failure: nerve fails."
    ]


def test_a_multiattack_opens_a_defence_for_each_blow():
    fight = scene(foes=[ogre(multiattack=["Club", "club"])]).take("threaten/{Ogre}")
    (notice,) = notices(fight)
    assert notice.startswith("Bram (2 times) must roll Defence, DC 18")
    assert roll(roll(fight, 1, 1, 1), 1, 1, 1).gauge("Bram") == 8


def test_a_defence_is_escaped_neither_by_withdrawing_nor_by_waiting():
    fight = scene().when(CLUB).when(SetGauge("Ogre", "hp", 0))
    fight.refuses(Withdraw(latest(fight)), "no backing out", "Bram")
    assert roll(fight, 1, 1, 1).gauge("Bram") == 14


def test_a_threat_is_the_foes_action():
    """ALL-4"""
    fight = scene().when(AddCondition("Ogre", "Prone", "until_acts")).when(CLUB)
    assert fight.conditions("Ogre") == []


@pytest.mark.parametrize(("reveal", "name"), [(True, "Ogre"), (False, "someone")])
def test_a_hidden_foe_shows_itself_as_it_strikes_unless_the_gm_says_not(reveal, name):
    fight = scene(foes=[ogre(presence="hidden")]).take("threaten/{Ogre}", reveal=reveal)
    assert f"to fend off {name}'s Club" in notices(fight)[0]
    assert f"to fend off {name}'s Club" in fight.offer("roll/1", "Bram").hint


def test_a_horde_is_one_offer_whose_members_strike_in_turn():
    fight = scene(fighter(), fighter("Cara"), foes=[ogre(count=200)])
    assert len(fight.view().offers) == len(scene(fighter(), fighter("Cara")).view().offers)
    horde = fight.offer("threaten/{Ogre 1}")
    assert (horde.label, horde.combatant) == ("Ogre strikes (one of 200)", None)
    fight.take("threaten/{Ogre 1}").take("threaten/{Ogre 1}")
    assert fight.story()[0].startswith("Cara must roll Defence, DC 18, to fend off Ogre 2's Club")


def test_each_standing_member_of_a_band_has_its_own_strike():
    fight = scene(foes=[ogre(count=3)]).when(SetGauge("Ogre 1", "hp", 0))
    strikes = [offer for offer in fight.view().offers if offer.key.startswith("threaten/")]
    assert [offer.combatant for offer in strikes] == [fight.ids["Ogre 2"], fight.ids["Ogre 3"]]
    assert "to fend off Ogre 3's Club" in fight.take("threaten/{Ogre 3}").story()[0]


def test_an_ability_named_for_a_defence_takes_the_place_of_ac():
    """ND-2, ND-10"""
    fight = make_the_call(scene().when(CLUB), ability="strength")
    (rolled,) = roll(fight, 15).events(Rolled)
    assert terms(rolled.total) == [("1d20", 15), ("Strength", 3)]
