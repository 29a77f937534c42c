import pytest

from fightlog.rulesets.notdnd.commands import CallFor, Roll, Threaten, Withdraw
from fightlog.rulesets.notdnd.events import Dropped, Rolled
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.scene_commands import GrantBonus, SetGauge
from fightlog_schemas.scene_events import GaugeChanged, SidesDown
from tests.rulesets.notdnd.builders import call, fighter, latest, notices, ogre, roll, scene, terms
from tests.table import Saw, loses


def staked_with_a_skill():
    bram = fighter(accepted=[{"skill": "Melee Weapon", "for": "Strength checks"}])
    return scene(bram).when(call(failure="the beam slips", damage="1d4"))


def test_a_total_that_equals_the_dc_succeeds():
    """ND-7, ALL-1"""
    fight = roll(staked_with_a_skill(), 8)
    fight.then(Saw(Rolled, total=13, succeeded=True))
    assert fight.gauge("Bram") == 20


def test_a_failure_brings_exactly_what_was_stated():
    """ND-8"""
    fight = roll(staked_with_a_skill(), 7, 3)
    fight.then(Saw(Rolled, total=12, succeeded=False), Saw(GaugeChanged, "Bram", amount=3))
    assert fight.story("spectator") == [
        "Bram fails: 12 against DC 13.",
        "The price for Bram: the beam slips.",
        "Bram loses 3 HP.",
    ]


@pytest.mark.parametrize(
    ("face", "strength", "dc", "succeeded"), [(20, 10, 22, False), (1, 28, 10, True)]
)
def test_a_natural_1_or_20_means_nothing(face, strength, dc, succeeded):
    """ND-7"""
    fight = scene(fighter(scores={"strength": strength})).when(call(dc=dc))
    roll(fight, face).then(Saw(Rolled, succeeded=succeeded))


@pytest.mark.parametrize("ability", [*ABILITIES, None])
def test_a_roll_adds_the_called_ability_and_luck_adds_nothing(ability):
    """ND-2, ALL-2"""
    scores = dict(zip(ABILITIES, (7, 9, 11, 12, 15, 18), strict=True))
    modifiers = dict(zip(ABILITIES, (-2, -1, 0, 1, 2, 4), strict=True))
    fight = scene(fighter(scores=scores)).take(f"call/{ability or 'luck'}")
    roll(fight, 10).then(Saw(Rolled, total=10 + modifiers.get(ability, 0)))


def test_the_ladder_is_offered_and_any_other_dc_is_allowed():
    """ND-3"""
    fight = scene()
    ladder = next(field for field in fight.offer("call/wisdom").fields if field.name == "dc")
    assert [choice.value for choice in ladder.choices] == [10, 13, 16, 19, 22, None]
    roll(fight.take("call/wisdom", dc=None, other_dc=7), 7).then(Saw(Rolled, succeeded=True))


def test_the_stakes_stand_before_the_whole_table_until_the_roll():
    """ND-4"""
    fight = staked_with_a_skill()
    assert notices(fight) == [
        "Bram must roll Strength, DC 13. On a failure: the beam slips (1d4 damage)."
    ]
    assert notices(roll(fight, 20)) == []


@pytest.mark.parametrize(
    ("flaw", "saying"),
    [
        ({"failure": " "}, "Say what failure brings"),
        ({"dc": None}, "needs a DC"),
        ({"damage": "1d"}, "Cannot roll"),
        ({"combatant": "Ogre"}, "foes never roll"),
    ],
)
def test_an_incomplete_call_is_refused(flaw, saying):
    scene().refuses(call(**flaw), saying)


def test_the_stakes_lock_at_the_roll():
    """ND-4"""
    fight = staked_with_a_skill()
    number = latest(fight)
    roll(fight, 7, 1).refuses(CallFor(number, dc=13, damage="9d6"), "no longer open")


def test_nobody_rolls_on_changed_stakes_that_they_have_not_seen():
    """ND-4"""
    fight = staked_with_a_skill()
    seen = latest(fight)
    fight.take(f"call/{seen}", damage="2d6").refuses(Roll(seen), "no longer open", "Bram")
    roll(fight, 7, 6, 6).then(Saw(Rolled, total=12), Saw(GaugeChanged, amount=12))


def test_a_player_may_withdraw_once_they_have_heard_the_stakes():
    """ND-4"""
    fight = staked_with_a_skill()
    fight.when(Withdraw(latest(fight)), "Bram", dice=[]).then(Saw(Dropped, why="withdrawn"))


def test_only_the_gm_can_call_off_a_save():
    """ND-4, ALL-10"""
    fight = scene().when(call(save=True))
    fight.refuses(Withdraw(latest(fight)), "no backing out", "Bram")
    fight.when(Withdraw(latest(fight))).then(Saw(Dropped, why="called_off"))


def test_the_gms_bonus_is_a_term_that_cites_its_ruling():
    """ND-7, ALL-3"""
    fight = scene().when(call()).when(GrantBonus("Bram", "check", "Slippery", -2))
    ruling = fight.seq
    assert fight.offer("roll/1", "Bram").hint.startswith("d20+1: 45%.")
    (rolled,) = roll(fight, 10).events(Rolled)
    assert terms(rolled.total) == [("1d20", 10), ("Strength", 3), ("Slippery", -2)]
    assert rolled.total.terms[-1].seq == ruling


def test_one_call_opens_a_roll_for_everyone_standing_in_any_order():
    """ND-11, ALL-10"""
    fight = scene(fighter(), fighter("Cara"), fighter("Dov")).when(SetGauge("Dov", "hp", 0))
    fight.when(call(None, "dexterity", damage="1d6", failure="", save=True, text="the rockfall"))
    assert fight.story("Bram") == [
        "Everyone must roll Dexterity, DC 13, to resist the rockfall. On a failure: "
        "it ends in injury (1d6 damage)."
    ]
    assert [notice.split(" must")[0] for notice in notices(fight)] == ["Bram and Cara"]
    fight.when(Roll(2), "Cara", [3, 5])
    assert [notice.split(" must")[0] for notice in notices(fight)] == ["Bram"]
    fight.when(Roll(1), "Bram", [13])
    assert (fight.gauge("Bram"), fight.gauge("Cara")) == (20, 15)


def test_a_character_is_down_at_no_hp_and_their_other_rolls_lapse():
    """ND-11, ALL-9"""
    fight = scene(fighter(hp=3)).when(call()).when(call(damage="1d4"))
    roll(fight, 1, 4).then(
        Saw(Rolled, succeeded=False),
        loses("Bram", 4),
        Saw(SidesDown, ("party",)),
        Saw(Dropped, 1, "moot"),
    )
    assert fight["Bram"].down
    assert notices(fight, "GM") == ["The whole party is down."]


def test_a_shared_notice_leaves_out_a_hidden_character():
    dov = fighter("Dov", presence="hidden", player="Dov")
    fight = scene(fighter(), fighter("Cara"), dov).when(call(None))
    assert [notice.split(" must")[0] for notice in notices(fight)] == ["Bram and Cara"]
    assert [notice.split(" must")[0] for notice in notices(fight, "Dov")][1:] == ["Dov"]


def test_offers_say_which_check_they_are_for_when_several_are_open():
    fight = scene(fighter(), fighter("Cara"), foes=[ogre(multiattack=["Club", "Club"])])
    assert fight.when(call()).offer("call/1").label == "Change the call"
    fight.when(Threaten("Ogre", "Multiattack", "Bram"))
    assert [fight.offer(f"suggest/{number}", "Bram").label for number in (1, 2, 3)] == [
        "Suggest skills (Strength, DC 13)",
        "Suggest skills (fend off Ogre's Club)",
        "Suggest skills (fend off Ogre's Club, #2)",
    ]
    fight.when(call("Cara"))
    assert fight.offer("call/4").label == "Change the call (Cara, Strength, DC 13)"
    labels = [offer.label for offer in fight.view().offers if offer.key.split("/")[-1].isdigit()]
    assert len(set(labels)) == len(labels) == 16
