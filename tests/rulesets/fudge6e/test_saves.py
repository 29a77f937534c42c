import pytest

from fightlog.rulesets.fudge6e import events
from fightlog.rulesets.fudge6e.commands import Attempt, CallFor, Tick, Unleash
from fightlog_schemas.prompts import Answer
from fightlog_schemas.scene_commands import GrantBonus, Remove, SetGauge
from tests.rulesets.fudge6e.builders import BLANK, ROLLS, hero, ready_at, scene, stab, tick_to

BREATHE = Unleash("Dragon", "Breath")


@pytest.mark.parametrize(
    ("tier", "ready", "hp"),
    [("strong", 0, 10), ("moderate", 5, 10), ("weak", 0, 7), ("failure", 5, 7)],
)
def test_a_save_against_the_breath(tier, ready, hp):
    """F6-5, F6-18"""
    points, faces = ROLLS[tier]
    fight = scene(hero(points=points)).when(BREATHE).answer("roll", "Bram", faces)
    assert (ready_at(fight), fight.gauge("Bram")) == (ready, hp)


@pytest.mark.parametrize(("stabs_at", "was_ready", "ready"), [(1, 6, 14), (7, 12, 17)])
def test_a_delay_counts_from_now_or_from_readiness_whichever_is_later(stabs_at, was_ready, ready):
    """F6-4, F6-5"""
    fight = tick_to(scene(), stabs_at).when(stab(), "Bram", [*BLANK, 1])
    assert ready_at(fight) == was_ready
    tick_to(fight, 9).when(BREATHE).answer("roll", "Bram", [-1, 0, 0, 0])
    assert ready_at(fight) == ready


def test_a_save_takes_a_spend_that_was_offered():
    """F6-6"""
    fight = scene(hero(points=8)).when(BREATHE)
    prompt = fight.view("Bram").prompts[0].id
    for spend in (-1, 4):
        fight.refuses(Answer(prompt, "roll", number=spend), "one of: 0, 1, 2, 3", "Bram")
    fight.answer("roll", "Bram", BLANK, number=2)
    assert (fight.gauge("Bram"), fight.gauge("Bram", "dexterity")) == (10, 1)


def test_an_open_save_holds_the_clock_and_its_own_character_but_nobody_else():
    fight = scene(hero(), hero("Wren")).when(BREATHE).answer("roll", "Wren", BLANK)
    fight.refuses(Tick(1), "waits for an answer")
    fight.refuses(stab(), "settled first", "Bram")
    assert fight.when(stab("Wren"), "Wren", [*BLANK, 1]).gauge("Dragon", "boxes") == 99


def test_the_odds_in_an_open_question_follow_the_fight():
    fight = scene(hero(points=8)).when(BREATHE).when(GrantBonus("Bram", "save", "Cover", 6))
    assert fight.view("Bram").offers[0].label == "Roll (+14 against TN 10: always strong)"


@pytest.mark.parametrize("ruling", [Remove("Bram"), SetGauge("Bram", "hp", 0)])
@pytest.mark.parametrize("question", [BREATHE, Attempt("Bram", "I sing.")])
def test_a_question_about_someone_who_is_gone_is_withdrawn(question, ruling):
    assert not scene().when(question).when(ruling).fight.prompts


@pytest.mark.parametrize(("roll", "ready"), [("check", 0), ("save", 4)])
def test_a_failed_check_costs_the_major_penalty_and_a_failed_save_both(roll, ready):
    """ALL-10, F6-3, F6-5"""
    fight = scene(hero(), hero("Wren")).when(CallFor(roll, "Lore", 7, ("Bram",), 4, 2))
    fight.answer("roll", "Bram", BLANK)
    assert (ready_at(fight), fight.gauge("Bram"), fight.fight.prompts) == (ready, 8, {})


def test_everyone_can_be_called_on_before_the_fight_and_nobody_starts_it_delayed():
    """ALL-10, F6-8"""
    wren = hero("Wren", skills={"Sailing": {"stat": "wisdom", "points": 7}})
    fight = scene(hero(untrained=3), wren, begin=False)
    fight.when(CallFor("check", "sailing", 7, delay_ticks=4))
    rolls = [
        fight.answer("roll", name, [-1, 0, 0, 0]).events(events.Tested)[0].roll
        for name in ("Bram", "Wren")
    ]
    assert [(r.modifier.value, r.tier) for r in rolls] == [(3, "failure"), (7, "moderate")]
    assert ready_at(fight, "Wren") == 0


@pytest.mark.parametrize(
    ("call", "saying"),
    [
        (CallFor("check", "juggling", 7), "no skill called juggling"),
        (CallFor("check", "lore", 7, ()), "at least one"),
        (CallFor("save", "dodge", 7, ("Dragon",)), "foes never roll"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(call, saying):
    scene().refuses(call, saying)


@pytest.mark.parametrize(
    ("reply", "ready", "line"),
    [("allow", 3, "Bram manages it."), ("deny", 0, "Bram cannot do it.")],
)
def test_the_gm_settles_an_attempt_without_a_roll(reply, ready, line):
    """ALL-6"""
    fight = scene().when(Attempt("Bram", "I topple the statue."), "Bram")
    assert fight.view("Bram").prompts == ()
    fight.answer(reply, number=3)
    assert (ready_at(fight), fight.story("Bram")[0]) == (ready, line)


@pytest.mark.parametrize(
    ("options", "tn", "ready", "hp"),
    [
        ({}, 10, 8, 10),
        ({}, 11, 5, 9),
        ({"attempt_ticks": 2, "attempt_minor": {"delay_ticks": 9}}, 10, 11, 10),
        ({"attempt_major": {"wounds": 4}}, 11, 5, 6),
    ],
)
def test_the_gm_has_the_player_roll_for_an_attempt(options, tn, ready, hp):
    """ALL-6"""
    fight = scene(**options).when(Attempt("Bram", "I topple the statue."), "Bram")
    fight.answer("roll", text="melee", number=tn).answer("roll", "Bram", [-1, 0, 0, 0])
    assert (ready_at(fight), fight.gauge("Bram")) == (ready, hp)
