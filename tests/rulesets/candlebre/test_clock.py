import pytest

from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, GiveOrder, Reschedule, Run, Step
from fightlog_schemas.log import Redo, Rewind, Undo
from fightlog_schemas.prompts import Answer
from fightlog_schemas.scene_commands import (
    End,
    Improvise,
    Narrate,
    Remove,
    RollFreely,
    SetNotes,
    UseDoor,
)
from tests.rulesets.candlebre.builders import CALM, FIELD, fighter, hero, ogre, room
from tests.table import seat


def actors(fight):
    return [fight.fight.combatants[event.combatant].name for event in fight.events(ev.Acted)]


def test_a_tick_is_one_commit_however_much_happens_in_it(fight):
    fight.given([hero(player="", count=3, hp=900)], [ogre(count=3, hp=900)], grid=FIELD)
    acted = 0
    for _ in range(20):
        assert len(fight.step().pages) == 1
        acted += len(fight.events(ev.Acted))
    assert acted > 6


def test_a_tick_that_names_its_number_happens_once(fight):
    fight.still().when(Step(1))
    assert fight.refuses(Step(1), "next tick is 2").reason == "stale"


def test_a_player_with_no_plan_does_not_block_a_step(fight):
    assert fight.still().view().waiting == (fight.ids["Bram"],)
    assert fight.step().fight.now == 1


def test_a_run_stops_when_a_character_needs_a_plan_with_a_commit_for_each_tick(fight):
    fight.still().plan("Bram", d6=4).when(Run(), dice=[2])
    assert [page.snapshot.state.now for page in fight.pages] == [1, 2, 3, 4]
    assert fight.view().waiting == (fight.ids["Bram"],)


def test_a_run_passes_over_a_player_who_was_already_undecided(fight):
    fight.still([hero(), hero("Wren")]).plan("Bram", d6=4).when(Run())
    assert fight.fight.now == 4


def interrupted(fight, drive=Run):
    """At tick 1 Bram and Wren are asked about a reaction. Bram acts at 5, and Wren at 6."""
    party = [fighter(at=[5, 5]), fighter("Wren", at=[5, 6])]
    fight.still(party, [ogre(at=[7, 5], reactions=CALM)], grid=FIELD)
    fight.plan("Bram", d6=5, to=(5, 5)).plan("Wren", d6=6, to=(5, 6))
    return fight.when(Declare("Ogre", deed="move", to=(6, 5))).when(drive(), dice=[20, 20])


@pytest.mark.parametrize("talk", [Narrate("Careful!"), SetNotes("Flee."), RollFreely("d6")])
def test_a_run_waits_for_every_answer_and_then_goes_on_until_a_plan_is_needed(fight, talk):
    interrupted(fight).refuses(Step(), "question is still open")
    assert fight.answer("pass", by="Bram").fight.now == 1
    fight.rehearsal.restart()
    fight.when(talk).answer("pass", by="Wren")
    assert [page.snapshot.state.now for page in fight.pages] == [1, 2, 3, 4, 5]
    assert fight.view().waiting == (fight.ids["Bram"],)


@pytest.mark.parametrize(
    "between",
    [
        lambda fight: fight.when(Rewind(fight.seq - 1)).answer("pass", by="Bram"),
        lambda fight: fight.when(Undo()).when(Redo()),
        lambda fight: fight.when(Undo()).when(Redo()).when(Narrate("Again.")),
        lambda fight: fight.set("Ogre", 50),
    ],
    ids=["a rewind", "undo and redo", "talk after a rewind", "a ruling"],
)
def test_a_rewind_or_a_ruling_in_the_middle_of_a_question_ends_the_run(fight, between):
    between(interrupted(fight).answer("pass", by="Bram")).answer("pass", by="Wren")
    assert (fight.fight.now, fight.fight.effects.work) == (1, ())


def test_an_answer_turns_no_step_into_a_run(fight):
    assert interrupted(fight, Step).answer("pass").answer("pass").fight.now == 1


def test_a_run_does_not_go_on_past_an_answer_that_leaves_a_character_with_no_plan(fight):
    fight.still([fighter(gauges={"spirit_tokens": 0})]).plan("Bram", d6=2)
    assert fight.when(Run(), dice=[20]).answer("token", by="Bram").fight.now == 2


def test_a_spare_die_entered_with_an_answer_is_never_spent_on_a_later_tick(fight):
    interrupted(fight).answer("pass", by="Wren")
    miss_and_damage = (2, 1)
    answer = Answer(fight.view("Bram").prompts[0].id, "use-0")
    fight.rehearsal.send(seat("Bram"), answer, miss_and_damage)
    assert (fight.fight.now, fight.fight.effects.work) == (1, ())


def test_a_run_stops_when_a_side_is_down(fight):
    fight.still([hero(player="")], [ogre(hp=1)]).when(GiveOrder(("Bram",), "fight"), dice=[3])
    fight.when(Run(), dice=[15, 4])
    assert (fight.fight.now, fight.fight.sides_down) == (3, ("foes",))


def test_a_run_with_no_decision_in_it_is_bounded(fight):
    fight.given([hero(player="", hp=9000)], [ogre(hp=9000)]).when(Run())
    assert fight.fight.now == 120
    assert "120 ticks" in fight.story()[-1]


def test_the_clock_stops_and_says_why_when_nobody_can_arrive(fight):
    """CB-9"""
    fight.given([hero(at=[2, 5])], [ogre(at=[15, 5])], grid=room())
    fight.when(Declare("Bram", deed="wait")).when(Run())
    assert fight.fight.now <= 6
    assert "Ogre is shut in by a closed door; Bram is waiting" in fight.view().notices[0].text
    assert fight.view("Bram").notices == ()
    assert fight.story("Bram") == []
    assert RULESET.beat(fight.fight) is None
    assert RULESET.beat(fight.when(UseDoor(0, True)).plan("Bram").fight) is not None


def test_a_live_pace_waits_for_plans_and_answers(fight):
    fight.still([fighter(gauges={"spirit_tokens": 0})])
    assert RULESET.beat(fight.fight) is None
    assert RULESET.beat(fight.plan("Bram").fight) == Step(1)
    assert RULESET.beat(fight.step([20]).fight) is None


def test_a_rewind_into_a_run_leaves_the_clock_still(fight):
    fight.still().plan("Bram", d6=6).when(Run())
    fight.when(Rewind(fight.pages[1].commit.seq)).when(Narrate("Wait."))
    assert fight.fight.now == 2


def test_ties_go_to_the_lower_delay_then_proficiency_then_players_then_joining(fight):
    """CB-6"""
    party = [hero("Ally", player=""), hero("Bram"), hero("Cole"), hero("Deft", proficiency=3)]
    fight.still(party, [ogre(hp=900), ogre("Quick", proficiency=5)])
    for name, d6 in {"Cole": 1, "Ally": 1, "Bram": 1, "Deft": 2}.items():
        fight.plan(name, d6=d6)
    fight.plan("Quick", target="Bram", d6=1)
    order = ["Quick", "Deft", "Bram", "Cole", "Ally"]
    for by in ("GM", "Bram", "spectator"):
        assert [name for name, _, _ in fight.timeline(by)] == order
    fight.rehearsal.restart()
    assert actors(fight.step([2] * 5)) == order


def test_the_gm_can_reorder(fight):
    """CB-6"""
    fight.still([hero(), hero("Wren"), hero("Odo")]).plan("Bram").plan("Wren").plan("Odo", d6=6)
    fight.when(Reschedule("Bram", first=False)).when(Reschedule("Odo", 1))
    assert actors(fight.step([2] * 3)) == ["Odo", "Wren", "Bram"]
    fight.refuses(Reschedule("Bram"), "no action")


def test_removing_one_in_the_middle_of_a_tick_changes_nobody_elses_turn(fight):
    party = [fighter("A", gauges={"spirit_tokens": 0}), hero("B"), hero("C")]
    fight.still(party).plan("A").plan("B").plan("C").step([20])
    assert actors(fight.when(Remove("A"), dice=[2, 2])) == ["B", "C"]


def test_a_newcomer_fires_nothing_for_anyone_else(fight):
    fight.still().plan("Bram", d6=2).step().when(Improvise("Rat", 5, 10))
    assert (fight.due("Bram"), actors(fight)) == (2, [])
    assert fight.due("Rat") is not None


def test_ending_the_fight_drops_the_rest_of_a_tick(fight):
    fight.still([fighter(gauges={"spirit_tokens": 0}), hero("Wren")]).plan("Bram").plan("Wren")
    fight.step([20]).when(End()).then_nothing(ev.Acted)
    assert fight.view().prompts == ()


def test_a_rewind_brings_back_an_expired_condition_with_its_time(fight):
    fight.still().afflict("Bram", "Poisoned", lasts="ticks", length=7).until(6)
    sixth = fight.seq
    assert fight.step().conditions("Bram") == []
    assert fight.when(Rewind(sixth))["Bram"].condition("Poisoned").ends_at == 7


def test_an_effect_until_a_foe_acts_outlasts_other_actions_and_the_round(fight):
    fight.still().afflict("Bram", "Marked", lasts="until_acts", until_acts="Ogre")
    assert fight.attack(2).until(8).conditions("Bram") == ["Marked"]
    assert fight.attack(2, who="Ogre", target="Bram").conditions("Bram") == []


def test_three_undos_bring_back_place_health_and_turn(fight):
    fight.still([hero(at=[0, 0])], [ogre(at=[9, 0])], grid=FIELD).set("Bram", 7).plan("Bram", d6=6)
    before = fight.fight
    fight.step().step().when(Remove("Bram"))
    assert fight.when(Undo()).when(Undo()).when(Undo()).fight == before
