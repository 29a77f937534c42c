import pytest

from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.events import (
    Attacked,
    DamageLanded,
    Declared,
    Faltered,
    MoveTaken,
    Revealed,
    Waited,
)
from fightlog_schemas.log import Rewind, Undo, UndoAsked
from fightlog_schemas.scene_commands import End, Remove
from fightlog_schemas.scene_events import Left, Moved
from tests.rulesets.afternext.builders import (
    ASK,
    ROAD,
    acts,
    attack,
    due,
    fighter,
    health,
    new_round,
    ogre,
    spends_stamina,
    wait,
)
from tests.table import ANSWERED, RULING, Saw, Table, loses, seat

TOGETHER = {"simultaneous": True}
SHOUT = {"name": "Shout", "save": "will", "damage": 2}


def declarations(who, enemy):
    return [
        wait(who),
        attack(who, enemy),
        attack(who, enemy, weapon="Dagger", to="Hall"),
        cmd.Move(combatant=who, to="Crypt"),
        cmd.Move(combatant=who, target=enemy),
        cmd.TakeSecondWind(combatant=who),
        cmd.UsePower(combatant=who, power="Shout", targets=(enemy,)),
        cmd.Stanch(combatant=who, target="Dov"),
        cmd.Attempt(combatant=who, text="Bar the door"),
    ]


def all_that_reaches(fight, by, declarer):
    """The view, the whole story, and the answers to commands that pry."""
    refusals = []
    for prying in (cmd.Reconsider(declarer), wait(declarer), cmd.CloseRound(), wait("Dov")):
        refusal = fight.refuses(prying, None, by)
        refusals.append((refusal.reason, refusal.message))
    return fight.view(by), fight.rehearsal.lines(seat(by)), refusals


@pytest.mark.parametrize(("who", "by", "enemy"), [("Bram", "Bram", "Ogre"), ("Ogre", "GM", "Bram")])
def test_a_sealed_declaration_reaches_nobody_else_before_the_reveal(who, by, enemy):
    """AN-22"""
    able = {"weapons": ["longsword", "dagger"], "powers": [SHOUT], "gauges": {"vitality": 5}}
    dov = fighter("Dov", at="Yard", gauges={"vitality": 0, "wounds": 5})
    party = [fighter(at="Yard", **able), fighter("Cora", at="Gate"), dov]
    others, own = [], []
    for declaration in declarations(who, enemy):
        fight = Table(RULESET)
        fight.given(party, [ogre(at="Yard", stamina=3, **able)], zones=ROAD, options=TOGETHER)
        fight.when(declaration, by, dice=[])
        seen = [all_that_reaches(fight, other, who) for other in ("Cora", "Dov", "spectator")]
        fight.when(attack("Cora", "Ogre"), "Cora")
        others.append([*seen, all_that_reaches(fight, "Cora", who)])
        own.append(fight.view(by).timeline)
    assert all(seen == others[0] for seen in others)
    assert len(set(own)) == len(own)


def test_the_last_declaration_brings_the_reveal_which_cannot_be_undone_unasked(fight):
    """AN-22"""
    fight.given([fighter()], [ogre()], options=TOGETHER).when(wait("Ogre"))
    assert due(fight) == ["Bram"]
    fight.when(wait("Bram"), "Bram", dice=[]).then(
        Saw(Declared),
        Saw(Revealed),
        acts("Bram"),
        Saw(Waited, "Bram"),
        acts("Ogre"),
        Saw(Waited, "Ogre"),
        new_round(),
    )
    assert fight.story("spectator")[1:4] == [
        "The declarations are revealed.",
        "Bram means to do nothing.",
        "Ogre means to do nothing.",
    ]
    fight.when(Undo(), "Bram").then(Saw(UndoAsked))


def test_both_sides_can_drop_in_one_round(fight):
    """AN-22"""
    frail = {"gauges": {"vitality": 1}}
    fight.given([fighter(**frail)], [ogre(**frail)], options=TOGETHER).when(attack(), "Bram")
    fight.when(attack("Ogre", "Bram"), dice=[11, 11])
    assert fight.fight.sides_down == ("party", "foes")


def test_the_blows_of_one_round_land_as_one(fight):
    """AN-10, AN-22"""
    fight.given([fighter(gauges={"vitality": 1})], [ogre(count=2)], options=TOGETHER)
    fight.when(wait("Bram")).take("batch", dice=[8, 8])
    assert health(fight, "Bram") == (0, 14)


def test_held_damage_survives_a_restart_and_lands_if_the_fight_is_ended(fight):
    """AN-6, AN-22"""
    fight.given([fighter(), fighter("Cora", policy=ASK)], [ogre()], options=TOGETHER)
    fight.when(attack()).when(attack("Cora")).when(wait("Ogre"), dice=[11, 2])
    fight.rehearsal.restart()
    assert health(fight, "Ogre") == (30, 14)
    fight.refuses(wait("Bram"), "has to wait", "Bram")
    assert health(fight.when(End()), "Ogre") == (24, 14)


def test_a_declaration_can_be_changed_until_the_reveal(fight):
    fight.given([fighter()], [ogre()], options=TOGETHER).when(attack(), "Bram")
    fight.refuses(wait("Bram"), "declared already", "Bram")
    fight.take("reconsider", "Bram").refuses(cmd.Reconsider("Bram"), "declared nothing", "Bram")
    fight.when(wait("Bram"), "Bram").when(wait("Ogre"), dice=[])
    assert fight.fight.now == 2


def test_the_gm_can_reveal_without_those_who_have_not_declared(fight):
    fight.given([fighter()], [ogre()], options=TOGETHER).when(attack("Ogre", "Bram"))
    fight.take("close_round", dice=[2]).then(
        Saw(Revealed), acts("Ogre"), Saw(Attacked, "Ogre"), new_round()
    )


def test_the_reveal_neither_waits_for_a_hidden_foe_nor_names_it(fight):
    hiding = [ogre(name, presence="hidden") for name in ("Imp", "Shade")]
    fight.given([fighter()], hiding, options=TOGETHER).when(wait("Imp")).when(wait("Bram"), "Bram")
    assert "Imp means to do nothing." in fight.story()
    assert not any("Imp" in line or "omeone" in line for line in fight.story("Bram"))
    assert fight.fight.now == 2


def test_two_who_charge_each_other_meet(fight):
    fight.given([fighter(at="Gate")], [ogre(at="Yard")], zones=ROAD, options=TOGETHER)
    fight.when(attack()).when(attack("Ogre", "Bram"), dice=[2, 2])
    assert fight["Bram"].place == fight["Ogre"].place == "Yard"


def test_an_attack_on_one_who_has_run_off_or_left_comes_to_nothing(fight):
    foes = [ogre(at="Yard"), ogre("Troll", at="Yard")]
    fight.given(
        [fighter(at="Yard"), fighter("Cora", at="Yard")], foes, zones=ROAD, options=TOGETHER
    )
    fight.when(attack("Ogre", "Bram")).when(attack("Troll", "Cora"))
    fight.when(cmd.Move(combatant="Bram", to="Crypt")).when(Remove("Cora"), dice=[])
    fight.then(
        RULING,
        Saw(Left, "Cora"),
        Saw(Revealed),
        Saw(Moved, {"Bram": "Hall"}),
        Saw(MoveTaken, "Bram", "Hall"),
        acts("Bram"),
        Saw(Moved, {"Bram": "Crypt"}),
        Saw(MoveTaken, "Bram", "Crypt"),
        Saw(Moved, {"Ogre": "Hall"}),
        Saw(MoveTaken, "Ogre", "Hall"),
        acts("Ogre"),
        Saw(Faltered, "Ogre", "out_of_reach"),
        acts("Troll"),
        Saw(Faltered, "Troll", "no_target"),
        new_round(),
    )


def test_held_damage_to_the_unconscious_is_not_announced_as_vitality(fight):
    """AN-10, AN-22"""
    fight.given([fighter(), fighter("Cora", gauges={"vitality": 0})], [ogre()], options=TOGETHER)
    fight.when(wait("Bram")).when(attack("Ogre", "Cora"), dice=[8])
    assert {"Cora will take 8 damage.", "Cora loses 8 Wounds."} <= set(fight.story("Cora"))


def test_every_option_at_once_with_a_rewind_between_two_questions(fight):
    """AN-4, AN-5, AN-10, AN-17, AN-21, AN-22"""
    options = {"active_defense": True, "overflow": True, "stamina_can_crit": True}
    options |= {"stamina_spend": "reroll", "ties_succeed": False, **TOGETHER}
    fight.given([fighter(policy=ASK, gauges={"vitality": 6})], [ogre()], options=options)
    fight.when(attack()).when(attack("Ogre", "Bram"), dice=[3])
    fight.answer("spend", dice=[20, 15, 5, 10, 2])
    defending = fight.seq
    fight.answer("spend", "Bram", dice=[14]).then(
        ANSWERED,
        spends_stamina("Bram"),
        Saw(Attacked, defense=16, verdict="miss"),
        Saw(DamageLanded),
        loses("Ogre", 8, "vitality"),
        loses("Ogre", 6, "wounds"),
        new_round(),
    )
    fight.when(Rewind(defending)).answer("keep", "Bram")
    # The ogre's 15 is 11 above a Defense of 4, for 12 damage, of which 6 overflow.
    assert (health(fight, "Bram"), health(fight, "Ogre")) == ((0, 8), (22, 8))
    assert fight.gauge("Bram", "stamina") == 13
