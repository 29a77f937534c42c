from fightlog.rulesets.notdnd.commands import Roll, Strike, Suggest, Threaten
from fightlog.rulesets.notdnd.events import Rolled
from fightlog.rulesets.notdnd.offers.odds import Question
from fightlog_schemas.scene_commands import GrantBonus
from tests.odds.counting import d, played, possible, reply, told, weigh
from tests.rulesets.notdnd.builders import call, fighter, latest, make_the_call, ogre, scene


def rolling(fight):
    """Counted by playing, and checked against the odds on the button."""
    command = Roll(latest(fight))
    counted = played(
        fight, command, [d(20)], Rolled, lambda e: "success" if e.succeeded else "failure", "Bram"
    )
    assert told(*weigh(fight, command, "Bram")) == counted
    return counted


def test_an_attack_from_its_declaring_to_its_roll():
    fight, command = scene(foes=[ogre(ac=16)]), Strike("Bram", "Longsword", "Ogre")
    fight.when(GrantBonus("Bram", "check", "High ground", 1))
    (gms,), (players,) = weigh(fight, command), weigh(fight, command, "Bram")
    make_the_call(fight.when(command, "Bram"))
    assert told(gms) == told(players, "DC 16") == rolling(fight)


def test_a_skill_as_it_is_suggested_judged_and_rolled():
    fight = scene(fighter(background=["Climbing"]))
    (called,) = weigh(fight, call(dc=16))
    unaided = rolling(fight.when(call(dc=16)))
    suggestion = Suggest(latest(fight), ("Climbing",))
    (hoped,) = weigh(fight, suggestion, "Bram")
    fight.when(suggestion, "Bram")
    (yes,), (no,) = (weigh(fight, reply(fight, word)) for word in ("yes", "no"))
    aided = rolling(fight.answer("yes"))
    assert told(called) == told(no) == unaided != aided
    assert told(hoped) == told(yes) == aided
    assert possible(Question(modifier=3, skills=1, dc=16).chances()) == aided


def test_a_defence():
    fight, command = scene(), Threaten("Ogre", "Club", "Bram")
    assert told(*weigh(fight, command)) == rolling(fight.when(command))
