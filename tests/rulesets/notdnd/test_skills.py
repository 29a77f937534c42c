import pytest

from fightlog.rulesets.notdnd.commands import Revoke, Roll, Strike, Suggest, Withdraw
from fightlog.rulesets.notdnd.events import Rolled, SkillJudged, Suggested
from fightlog_schemas.log import Rewind
from fightlog_schemas.scene_commands import End, Remove, SetGauge
from tests.rulesets.notdnd.builders import call, fighter, latest, make_the_call, roll, scene, terms
from tests.table import Saw, loses

SKILLS = ("Climbing", "Sailing", "Cooking", "Singing")


def called(level=1):
    return scene(fighter(level=level, background=SKILLS, scores={})).when(call())


def suggest(fight, *skills, by="Bram"):
    return fight.when(Suggest(latest(fight), skills), by)


def attack(fight):
    return make_the_call(fight.when(Strike("Bram", "Longsword", "Ogre"), "Bram"))


@pytest.mark.parametrize(("level", "limit"), [(3, 1), (4, 2), (6, 2), (7, 3), (10, 3), (11, 3)])
def test_the_skill_limit_rises_with_level(level, limit):
    """ND-5"""
    fight = called(level)
    fight.refuses(Suggest(1, SKILLS[: limit + 1]), f"the skill limit is {limit}", "Bram")
    assert len(suggest(fight, *SKILLS[:limit]).view().prompts) == limit


def test_each_accepted_skill_adds_two():
    """ND-6"""
    fight = suggest(called(level=7), *SKILLS[:3]).answer("yes").answer("yes").answer("yes")
    (rolled,) = roll(fight, 7).events(Rolled)
    assert terms(rolled.total)[2:] == [("Climbing", 2), ("Sailing", 2), ("Cooking", 2)]
    assert rolled.total.value == 13


def test_a_skill_must_be_on_the_sheet_and_counts_once():
    fight = called(level=4)
    fight.refuses(Suggest(1, ("Flying",)), "no skill called Flying", "Bram")
    suggest(fight, "Climbing", "CLIMBING").answer("yes")
    roll(fight, 5).then(Saw(Rolled, total=7))


def test_a_doubtful_gm_hears_the_case_for_a_skill_first():
    """ND-6"""
    fight = suggest(called(), "Sailing").answer("why")
    fight.refuses(Roll(1), "yet to decide on Sailing", "Bram")
    fight.answer("explain", "Bram", text="I know ropes")
    assert fight.view().prompts[0].text == "Does Sailing help Bram? “I know ropes”"
    roll(fight.answer("yes"), 5).then(Saw(Rolled, total=7))


def test_a_player_who_is_asked_why_can_do_without():
    fight = suggest(called(), "Cooking").answer("why").answer("drop", "Bram")
    roll(fight, 5).then(Saw(Rolled, total=5))


def test_after_a_no_the_player_may_try_another_skill_but_not_the_same():
    """ND-6"""
    fight = suggest(called(), "Cooking").answer("no")
    fight.refuses(Suggest(1, ("Cooking",)), "has refused Cooking", "Bram")
    roll(suggest(fight, "Climbing").answer("yes"), 5).then(Saw(Rolled, total=7))


def test_swapping_an_accepted_skill_never_passes_the_limit():
    fight = suggest(suggest(called(), "Cooking").answer("yes"), "Climbing").answer("yes")
    roll(fight, 5).then(Saw(Rolled, total=7))


def test_a_standing_yes_needs_no_second_asking_for_that_kind_of_roll_alone():
    """ND-6"""
    fight = attack(scene())
    roll(fight.take(f"suggest/{latest(fight)}", "Bram").answer("always"), 10, 1)
    roll(attack(fight), 10, 1).then(Saw(Rolled, total=15), loses("Ogre", 4))
    roll(fight.when(call()), 10).then(Saw(Rolled, total=13))


def test_a_single_yes_does_not_stand():
    fight = roll(suggest(attack(scene()), "Melee Weapon").answer("yes"), 10, 1)
    roll(attack(fight), 10, 1).then(Saw(Rolled, total=13), loses("Ogre", 4))


def test_standing_skills_keep_to_the_limit_and_swap_without_asking():
    accepted = [{"skill": skill, "for": "strength checks"} for skill in SKILLS]
    fight = scene(fighter(background=SKILLS, accepted=accepted)).when(call())
    assert fight.offer("roll/1", "Bram").hint.startswith("d20+5 with Climbing:")
    suggest(fight, "Singing").then(
        Saw(Suggested, 1, ("Singing",)), Saw(SkillJudged, 1, "Singing", "already")
    )
    roll(fight, 10).then(Saw(Rolled, total=15))


def test_the_gm_can_take_back_a_standing_yes():
    fight = scene(fighter(accepted=[{"skill": "melee weapon", "for": "Longsword"}])).take("revoke")
    roll(attack(fight), 10, 1).then(Saw(Rolled, total=13), loses("Ogre", 4))
    fight.refuses(Revoke("Bram", "Melee Weapon"), "no standing yes")


def test_the_gm_suggesting_for_a_player_asks_nobody():
    fight = suggest(suggest(called(), "Climbing"), "Climbing", by="GM")
    assert fight.view().prompts == ()
    roll(fight, 5).then(Saw(Rolled, total=7))


@pytest.mark.parametrize(
    "ending", [Withdraw(1), Remove("Bram"), SetGauge("Bram", "hp", 0), End(), Suggest(1, ())]
)
def test_a_question_about_a_skill_goes_when_its_roll_or_suggestion_does(ending):
    assert suggest(called(), "Climbing").when(ending).view().prompts == ()


def test_an_accepted_skill_outlasts_new_stakes_but_not_a_new_ability():
    fight = make_the_call(suggest(called(), "Climbing").answer("yes"), dc=16)
    assert fight.fight.rules.checks[0].skills == ("Climbing",)
    roll(make_the_call(fight, ability="charisma"), 5).then(Saw(Rolled, total=5))


def test_a_rewind_into_a_discussion_reopens_it_and_takes_back_the_standing_yes():
    """ND-6"""
    fight = suggest(called(), "Sailing").answer("why")
    asked = fight.seq
    roll(fight.answer("explain", "Bram").answer("always"), 11).when(Rewind(asked))
    assert fight["Bram"].sheet.accepted == ()
    roll(fight.answer("explain", "Bram").answer("no"), 11).then(Saw(Rolled, total=11))
