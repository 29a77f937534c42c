"""An area says whom it catches, and nobody blasts a friend without choosing to."""

import msgspec
import pytest

from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, GiveOrder, Provoke
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_clients.choosing import fill
from fightlog_schemas.scene_commands import Put
from tests.rulesets.candlebre.builders import CALM, FIELD, Arena, caster, hero, ogre
from tests.table import ANSWERED, Saw, seat

BLAST = {"name": "Blast", "range_ft": 150, "area": {"shape": "burst", "size_ft": 20}}
BLAST |= {"save": "dexterity", "damage": "1d6"}


def dragon_fight(bram_at=(14, 5), spell=BLAST, wizard_at=(2, 5), **file):
    party = [
        hero(places=[bram_at], reactions=CALM),
        caster(spell, places=[wizard_at], reactions=CALM),
    ]
    return Arena().still(party, [ogre("Dragon", places=[(15, 5)])], **{"grid": FIELD, **file})


def preview(fight, command, by="Isolde"):
    scales = OddsCalculator(fight.ruleset, fight.rehearsal.history.head, seat(by))
    return scales.preview(msgspec.json.encode(fight._with_ids(command)))


def harmed(fight):
    return [name for name in ("Bram", "Isolde") if fight.gauge(name) < 40]


def test_the_first_odds_are_those_of_the_named_target():
    fight = dragon_fight()
    odds, catch = preview(fight, Declare("Isolde", "Blast", "Dragon"))
    assert [one.about for one in odds[:2]] == [fight.ids["Dragon"], fight.ids["Bram"]]
    assert catch.friends == (fight.ids["Bram"],)
    assert catch.text == "Catches Dragon, and also Bram (on your side)."


def test_an_area_tells_nothing_of_a_hidden_foe_in_it():
    foes = [ogre("Dragon", places=[(15, 5)]), ogre("Imp", places=[(16, 5)], presence="hidden")]
    fight = Arena().still([caster(BLAST, places=[(2, 5)])], foes, grid=FIELD)
    assert preview(fight, Declare("Isolde", "Blast", "Dragon"))[1].text == "Catches Dragon."


@pytest.mark.parametrize(
    ("area", "bram_at", "wizard_at"),
    [
        ({"shape": "burst", "size_ft": 20}, (14, 5), (2, 5)),
        ({"shape": "burst", "size_ft": 20}, (2, 5), (13, 5)),
        ({"shape": "cone", "size_ft": 15}, (15, 6), (12, 5)),
    ],
)
def test_the_default_aim_spares_friends_where_it_can(area, bram_at, wizard_at):
    fight = dragon_fight(bram_at, BLAST | {"area": area}, wizard_at)
    assert preview(fight, Declare("Isolde", "Blast", "Dragon"))[1].friends
    usual = fill(fight.offer("use/{Isolde}/Blast", "Isolde"))
    assert preview(fight, usual)[1].text == "Catches Dragon."


def test_it_follows_its_target_when_that_harms_no_friend():
    fight = dragon_fight(bram_at=(3, 5))
    assert fill(fight.offer("use/{Isolde}/Blast", "Isolde"))["target"] == fight.ids["Dragon"]


def test_a_program_that_names_a_target_gets_it_whatever_the_default_aim():
    fight = dragon_fight().take("use/{Isolde}/Blast", "Isolde", target="Dragon")
    assert fight.status("Isolde").plan.target == fight.ids["Dragon"]


def test_friends_who_were_in_it_when_it_was_declared_are_not_asked_about_again():
    assert harmed(dragon_fight().act("Isolde", "Blast", "Dragon", [6, 1, 1])) == ["Bram"]


@pytest.fixture
def walked_in():
    fight = dragon_fight(bram_at=(3, 5)).plan("Isolde", "Blast", "Dragon", imod=-20)
    return fight.when(Put("Bram", (14, 5))).step()


def test_a_friend_who_has_walked_in_since_is_asked_about(walked_in):
    (question,) = walked_in.view("Isolde").prompts
    assert (question.text, question.default) == ("Blast would now catch Bram. Go ahead?", "hold")
    assert harmed(walked_in.answer("go", dice=[6, 1, 1])) == ["Bram"]


def test_holding_back_costs_only_the_plan(walked_in):
    walked_in.answer("hold", "Isolde", dice=[]).then(
        ANSWERED, Saw(ev.PlanDropped, "Isolde", "held_back")
    )
    assert walked_in.fight.effects.work == ()


def test_going_ahead_does_not_hurry_a_plan_declared_since(walked_in):
    walked_in.plan("Isolde", "Blade", "Dragon", d6=6).answer("go", dice=[]).then_nothing(ev.Acted)


def test_neither_again_nor_a_standing_order_repeats_it_on_friends():
    fight = dragon_fight(bram_at=(3, 5)).act("Isolde", "Blast", "Dragon")
    assert fight.offer("again/{Isolde}", "Isolde")
    fight.when(Put("Bram", (14, 5)))
    assert not [one for one in fight.view("Isolde").offers if one.key.startswith("again")]
    fight.when(GiveOrder(("Isolde",), "repeat"), by="Isolde")
    assert harmed(fight.until(fight.due("Isolde"))) == []


def test_a_reaction_with_an_area_asks_too():
    fight = dragon_fight(spell=BLAST | {"reaction": True})
    fight.when(Provoke("Isolde", "Dragon"), dice=[14]).answer("use-1", dice=[])
    assert fight.view("Isolde").prompts[0].text == "Blast would now catch Bram. Go ahead?"
    assert harmed(fight.answer("go", dice=[6, 1, 1])) == ["Bram"]
