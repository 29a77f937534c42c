"""A disputed number leads back to the commit that caused it, in each ruleset."""

from fightlog.rulesets import afternext
from fightlog.rulesets.candlebre.commands import Provoke, SetHabits
from fightlog.rulesets.fudge6e.commands import Unleash
from fightlog_schemas.scene_commands import GrantBonus, SetSecrecy
from tests.rulesets.afternext import builders as after
from tests.rulesets.candlebre.builders import Arena, hero
from tests.rulesets.fudge6e import builders as fudge
from tests.rulesets.notdnd import builders as talk
from tests.table import Table


def sum_called(fight, label, by="Bram"):
    return next(one for line in fight.lines(by) for one in line.sums if one.label == label)


def terms(fight, label, by="Bram"):
    return [(t.label, t.value, t.rule, t.seq) for t in sum_called(fight, label, by).total.terms]


def test_a_hit_on_someone_off_balance_points_at_the_fumble():
    fight = Arena().still([hero(ac=17, scores={"dexterity": 14})])
    fumbled = fight.attack(1).seq

    fight.act("Ogre", "Blade", "Bram", [10, 4, 20])

    assert terms(fight, "Attack") == [("1d20", 10, "CB-17", None), ("modifiers", 5, "CB-17", None)]
    assert terms(fight, "AC") == [("AC", 17, "CB-17", None), ("Off-Balance", -2, "CB-29", fumbled)]
    rollers = [sum_called(fight, label).roller for label in ("Attack", "AC", "HP")]
    assert rollers == [fight.ids["Ogre"], None, fight.ids["Ogre"]]


def test_a_risen_reaction_dc_points_at_each_reaction():
    fight = Arena().still().when(GrantBonus("Bram", "reaction", "Alert", 20))
    reacted = fight.when(Provoke("Bram", "Ogre")).answer("use-0", "Bram").seq

    fight.when(GrantBonus("Bram", "reaction", "Alert", 20)).when(Provoke("Bram", "Ogre"))

    assert terms(fight, "DC")[1:] == [("a reaction since acting", 5, "CB-14", reacted)]


def test_damage_rolled_after_a_question_points_at_its_hit():
    fight = Arena().still().when(SetHabits("Bram", own_dice=True), "Bram").act("Bram")
    hit = fight.answer("roll", "Bram", [15]).seq

    assert ("the hit", 0, "CB-17", hit) in terms(fight.answer("roll", "Bram", [4]), "HP")


def test_a_save_points_at_the_breath_that_called_for_it():
    fight = fudge.scene()
    breathed = fight.when(Unleash("Dragon", "Breath")).seq

    assert terms(fight.answer("roll", "Bram"), "TN") == [("TN", 10, "F6-1", breathed)]


def test_a_delay_points_at_the_cooldown_that_it_adds_to():
    fight = fudge.scene()
    stabbed = fight.when(fudge.stab(), "Bram", [*fudge.BLANK, 1]).seq

    fight.when(Unleash("Dragon", "Breath")).answer("roll", "Bram", [-1, 0, 0, 0])

    assert terms(fight, "Tick") == [
        ("was due", 5, "F6-9", stabbed),
        ("minor penalty", 5, "F6-4", None),
    ]


def test_the_price_of_a_failure_points_at_the_call_and_is_the_players_own_roll():
    fight = talk.scene()
    called = fight.take("threaten/{Ogre}").seq

    talk.roll(fight, 1, 2, 3)

    assert terms(fight, "DC") == [("as called", 18, "ND-10", called)]
    assert terms(fight, "HP") == [("2d8", 5, "ND-8", called), ("modifier", 4, "ND-8", called)]
    assert sum_called(fight, "HP").roller == fight.ids["Bram"]
    assert fight.events()[-1].source == fight.ids["Ogre"]


def test_each_share_of_a_simultaneous_blow_points_at_its_hit_and_its_dealer():
    fight = Table(afternext.RULESET)
    party = [after.fighter(), after.fighter("Wren")]
    fight.given(party, [after.ogre()], options={"simultaneous": True})

    fight.when(after.attack()).when(after.attack("Wren")).when(after.wait("Ogre"), dice=[11, 16])

    hits = [line.seq for line in fight.lines() if " hits " in line.text]
    losses = [event for event in fight.events() if getattr(event, "lost", False)]
    assert [(loss.source, loss.amount.terms[0].seq) for loss in losses] == [
        (fight.ids["Bram"], hits[0]),
        (fight.ids["Wren"], hits[1]),
    ]


def test_a_roller_that_stays_hidden_is_not_named():
    fight = talk.scene(talk.fighter(), talk.fighter("Wren"))
    fight.when(SetSecrecy("Wren", "hidden")).take("attack/{Wren}/Longsword", "Wren")

    talk.roll(talk.make_the_call(fight), 20, 4, by="Wren")

    assert sum_called(fight, "HP", "Wren").roller == fight.ids["Wren"]
    assert sum_called(fight, "HP", "Bram").roller is None
