import pytest

from fightlog.rulesets.notdnd.commands import Declare, Settle, Threaten
from fightlog_schemas.scene_commands import HandOver, Improvise, Remove
from tests.rulesets.notdnd.builders import call, fighter, latest, ogre, roll, scene


def three(**file):
    return scene(fighter(), fighter("Cara"), fighter("Dov"), **file)


def timeline(fight):
    view = fight.view()
    return [(view.cards[entry.combatant].name, entry.text) for entry in view.timeline.entries]


def worthwhile(fight, by):
    return [offer.label for offer in fight.view(by).offers if offer.weight]


def act(fight, name):
    fight.when(Declare(name), name).when(Settle(latest(fight)))


def test_the_timeline_puts_the_longest_wait_first():
    """ND-11"""
    fight = three()
    act(fight, "Bram")
    fight.when(Declare("Dov"), "Dov")
    assert timeline(fight) == [
        ("Dov", "waits for the GM"),
        ("Cara", "has waited longest"),
        ("Bram", "is free to act"),
    ]
    assert fight.take("call/strength").story()[0].startswith("Cara must roll")


def test_declarations_reach_the_gm_in_the_order_made():
    fight = three().when(Declare("Dov"), "Dov").when(Declare("Bram"), "Bram")
    requests = [offer.label for offer in fight.view().offers if offer.group == "request"]
    assert [label.split()[0] for label in requests] == ["Dov", "Dov", "Bram", "Bram"]


def test_comings_and_goings_leave_the_order_alone():
    """ALL-5"""
    fight = three()
    act(fight, "Bram")
    fight.when(Remove("Bram")).when(Improvise("Eli", 5, 10, side="party"))
    assert [name for name, _ in timeline(fight)] == ["Cara", "Dov", "Eli"]


def test_a_bot_does_not_wait_for_a_silent_player_but_does_for_the_gm():
    fight = three().when(HandOver("Dov", bot=True))
    act(fight, "Dov")
    assert worthwhile(fight, "Dov") == ["Longsword"]
    assert fight.view().waiting == (fight.ids["Bram"], fight.ids["Dov"])
    assert worthwhile(fight.take("attack/{Dov}/Longsword", "Dov"), "Dov") == []
    assert worthwhile(fight, "GM") == ["Dov rolls to attack Ogre with Longsword"]


@pytest.mark.parametrize("doers", [("Bram", "Cara", "Dov"), ("Dov", "Dov", "Dov")])
def test_a_foe_grows_restless_after_as_many_deeds_as_characters_and_a_lurker_does_not(doers):
    fight = three(foes=[ogre(), ogre("Lurker", presence="hidden")])
    for name in doers:
        assert worthwhile(fight, "GM") == []
        act(fight, name)
    assert worthwhile(fight, "GM") == ["Ogre strikes"]
    assert worthwhile(fight.when(Remove("Ogre")), "GM") == ["Lurker strikes"]


def test_the_table_waits_for_whoever_has_a_roll_to_make():
    fight = three().when(call("Dov"))
    assert fight.view("spectator").waiting == (fight.ids["Dov"], fight.ids["Bram"])


def test_a_defence_that_is_never_rolled_turns_the_foes_on_someone_else():
    fight = scene(fighter(), fighter("Cara")).when(Threaten("Ogre", "Club", "Bram"))
    roll(fight.when(Threaten("Ogre", "Club", "Cara")), 20, by="Cara")
    act(fight, "Cara")
    act(fight, "Cara")
    assert worthwhile(fight, "GM") == ["Ogre strikes"]
    assert fight.take("threaten/{Ogre}").story()[0].startswith("Cara must roll")
