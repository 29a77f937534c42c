"""The offers and the odds that follow from a definition."""

import msgspec
import pytest

from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_clients.choosing import fill
from fightlog_schemas.board import Grid
from fightlog_schemas.effects.events import Used
from fightlog_schemas.offers import Area
from fightlog_schemas.scene_commands import SetGauge
from tests.effects.builders import one
from tests.table import seat

RULES = """
[[spell]]
name = "Blast"
level = 1
range_ft = 60
dc = 11
area = { shape = "cylinder", size_ft = 5 }
do = [{ save = "dexterity", half = true, fail = [{ damage = "2d6", type = "fire" }] }]

[[spell]]
name = "Cheer"
level = 1
aim = "ally"
range_ft = 30
concentration = true
targets = { count = "slot" }
do = [{ apply = "Cheered" }]

[[action]]
name = "Mend"
aim = "ally"
range_ft = 30
do = [{ heal = "1d8" }]

[[action]]
name = "Blink"
aim = "place"
range_ft = 30
do = [{ move = "teleport", to = "self" }]

[[action]]
name = "Fire Wall"
aim = "place"
range_ft = 60
do = [{ to = "self", apply = "Wall" }]

[[condition]]
name = "Wall"
zone = { shape = "wall", size_ft = 30, gives = "Scorched" }

[[condition]]
name = "Scorched"
triggers = [{ on = ["turn_end"], do = [{ damage = "1", to = "self" }] }]

[[action]]
name = "Two Swords"
do = [{ use = "Sword" }, { use = "Sword" }]

[[action]]
name = "Tail"
takes = "legendary"
do = [{ damage = "1" }]

[[feature]]
name = "Riposte"
attack_bonus = 1
[[feature.triggers]]
on = "was_missed"
reaction = true
do = [{ attack = "melee", hit = [{ damage = 1 }] }]

[[feature]]
name = "Lucky"
triggers = [{ on = ["would_miss"], optional = true, do = [{ change = "reroll" }] }]
"""
GRID = Grid(20, 20)


def ada(*features, **more):
    return one("Ada", *features, player="Ada", **more)


def actions(fight, by="Ada"):
    return {o.label: o for o in fight.view(by).offers if o.command["type"] == "use_feature"}


def preview(fight, offer, **values):
    calculator = OddsCalculator(fight.ruleset, fight.rehearsal.history.head, seat("Ada"))
    return calculator.preview(msgspec.json.encode(fill(offer, values)))


def test_only_those_who_are_known_and_in_range_are_offered_as_targets(fight):
    foes = [one("Far", at=[9, 9]), one("Orc", at=[1, 0]), one("Spy", at=[0, 1], presence="hidden")]
    fight.start([ada(at=[0, 0])], foes, grid=GRID)
    assert actions(fight)["Sword"].fields[0].among == (fight.ids["Orc"],)
    fight.take("use_feature/{Ada}/Sword", "Ada", dice=[15, 8])
    assert fight.gauge("Orc") == 22
    fight.when(SetGauge("Orc", "hp", 0))
    assert not actions(fight)


def test_an_area_is_aimed_at_the_most_foes_and_can_be_laid_on_a_square(fight):
    party = [ada("Blast", at=[0, 0]), one("Bo", at=[3, 0])]
    foes = [one("Orc", at=[4, 0]), one("Rat", at=[8, 8]), one("Bat", at=[9, 8])]
    blast = actions(fight.start(party, foes, RULES, grid=GRID))["Blast"]
    assert blast.fields[0].choices[1].fields[0].area == Area("burst", 5, fight.ids["Ada"])
    assert preview(fight, blast)[1].text == "Catches Rat and Bat."
    odds, catch = preview(fight, blast, aim=(4, 1))
    assert catch.friends == (fight.ids["Bo"],)
    assert [(one.about, one.brief) for one in odds] == [
        (fight.ids[name], "50% failure") for name in ("Orc", "Bo")
    ]
    fight.take(blast.key, "Ada", aim=(5, 0))
    assert (fight.gauge("Orc") < 30, fight.gauge("Bo")) == (True, 30)


def test_a_zone_that_hurts_starts_clear_of_friends_and_warns_of_them(fight):
    party = [ada("Fire Wall", at=[1, 1]), one("Bo", at=[2, 3])]
    fight.start(party, [one("Orc", at=[2, 1]), one("Rat", at=[8, 2])], RULES, grid=GRID)
    wall = actions(fight)["Fire Wall"]
    assert preview(fight, wall)[1].text == "Catches Rat."
    assert preview(fight, wall, aim=(2, 1))[1].friends == (fight.ids["Bo"],)
    assert fight.take(wall.key, "Ada").conditions("Rat") == ["Scorched"]


def test_a_large_foe_in_range_gives_no_square_that_is_out_of_it(fight):
    foes = [one("Ogre", at=[1, 1], size=2)]
    fight.start([ada("Fire Wall", at=[14, 1])], foes, RULES, grid=GRID)
    assert fight.take("use_feature/{Ada}/Fire Wall", "Ada").conditions("Ada")[0] == "Wall"


def test_with_no_map_an_area_starts_with_as_many_as_its_size_suggests(fight):
    fight.start([ada("Blast")], [one("Orc", count=6)], RULES.replace("size_ft = 5", "size_ft = 20"))
    assert len(preview(fight, actions(fight)["Blast"])[1].caught) == 4


def test_a_higher_slot_brings_more_targets(fight):
    pools = {"1st-level slots": 1, "2nd-level slots": 1}
    fight.start([ada("Cheer", pools=pools), one("Bo")], [one("Orc")], RULES)
    first, second = actions(fight)["Cheer"].fields[1].choices
    assert (first.label, first.fields, second.fields[0].most) == ("1st level, 1 left", (), 1)
    fight.take("use_feature/{Ada}/Cheer", "Ada", slot=2, also=[fight.ids["Bo"]])
    assert fight.conditions("Bo") == ["Cheered"]
    assert actions(fight)["Cheer"].weight == 0, "a bot keeps up the spell that it has"
    assert "Cheer" not in actions(fight.take("use_feature/{Ada}/Cheer", "Ada"))


def test_healing_goes_to_whoever_needs_it_and_weighs_nothing_until_then(fight):
    fight.start([ada("Mend"), one("Bo")], [one("Orc")], RULES)
    assert actions(fight)["Mend"].weight == 0
    mend = actions(fight.when(SetGauge("Bo", "hp", 5)))["Mend"]
    assert (fill(mend)["target"], mend.weight) == (fight.ids["Bo"], 4.5)


def test_a_teleport_asks_for_a_square(fight):
    fight.start([ada("Blink", at=[0, 0])], [one("Orc", at=[1, 0])], RULES, grid=GRID)
    assert fight.take("use_feature/{Ada}/Blink", "Ada", aim=(4, 4))["Ada"].place == (4, 4)


def test_only_the_gm_is_offered_a_legendary_action_and_no_bot_takes_it(fight):
    fight.start([ada("Tail")], [one("Orc", "Tail")], RULES)
    assert "Tail" not in actions(fight)
    assert fight.offer("use_feature/{Orc}/Tail").weight == 0


def test_a_standing_answer_is_a_policy(fight):
    fight.start([ada("Riposte")], [one("Orc")], RULES)
    assert fight.offer("standing/{Ada}/Riposte", "Ada").policy
    fight.take("standing/{Ada}/Riposte", "Ada", answer="always")
    assert fill(fight.offer("standing/{Ada}/Riposte", "Ada"))["answer"] == "always"
    fight.use("Orc", "Sword", "Ada", dice=[2, 2])
    assert [used.name for used in fight.events(Used)] == ["Riposte"]


def test_a_horde_has_offers_for_only_a_few(fight):
    fight.start([ada()], [one("Orc", count=60)])
    assert sum(offer.label == "Sword" for offer in fight.view().offers) == 1 + 20


@pytest.mark.parametrize("name", ["Sword", "Two Swords"])
def test_an_action_has_the_odds_of_its_first_attack(fight, name):
    fight.start([ada("Two Swords")], [one("Orc")], RULES)
    (odds,), catch = preview(fight, actions(fight)[name])
    assert (odds.brief, odds.about, catch) == ("70% hit", fight.ids["Orc"], None)


@pytest.mark.parametrize(
    ("feature", "attacker", "target", "brief"),
    [("Riposte", "Orc", "Ada", "50% hit"), ("Lucky", "Ada", "Orc", "70% hit")],
)
def test_saying_yes_to_a_trigger_has_the_odds_of_its_roll(fight, feature, attacker, target, brief):
    fight.start([ada(feature)], [one("Orc")], RULES).use(attacker, "Sword", target, dice=[2])
    yes, no, *_ = (offer for offer in fight.view("Ada").offers if offer.group == "prompt")
    assert [odds.brief for odds in preview(fight, yes)[0]] == [brief]
    assert preview(fight, no) == ((), None)
