import pytest

from fightlog.rulesets.notdnd import RULESET
from fightlog.rulesets.notdnd.commands import AwardLevel, Learn, LevelUp, Rest, Strike, Suggest
from fightlog.scene.commands.roster import party_of
from fightlog_schemas.scene_commands import Add, AddCondition, Begin, End, SetGauge
from tests.rulesets.notdnd.builders import fighter, latest, make_the_call, roll, scene

RAGE = {"name": "Rage", "uses": 2}


def resting(hp=22, left=1, **file):
    bram = fighter(hp=hp, powers=[RAGE], gauges={"hp": left, "rage": 0})
    return scene(bram, begin=False, **file)


@pytest.mark.parametrize(("hp", "left", "after"), [(22, 1, 6), (22, 20, 22), (3, 0, 1)])
def test_a_short_rest_gives_back_some_hp_and_no_uses(hp, left, after):
    """ND-11, ALL-8"""
    fight = resting(hp, left).take("rest/short")
    assert (fight.gauge("Bram"), fight.gauge("Bram", "rage")) == (after, 0)


@pytest.mark.parametrize(("percent", "after"), [(0, 1), (50, 12), (100, 22)])
def test_the_share_that_a_short_rest_heals_is_an_option(percent, after):
    fight = resting(options={"short_rest_percent": percent}).when(Rest("short"))
    assert fight.gauge("Bram") == after


def test_a_long_rest_restores_everything_to_the_party_alone():
    """ND-11"""
    fight = resting().when(SetGauge("Ogre", "hp", 5)).when(AddCondition("Bram", "Cursed"))
    fight.when(AddCondition("Bram", "Prone", "rounds")).take("rest/long")
    assert (fight.gauge("Bram"), fight.gauge("Bram", "rage"), fight.gauge("Ogre")) == (22, 2, 5)
    assert fight.conditions("Bram") == ["Cursed"]


@pytest.mark.parametrize(
    "command", [Rest("long"), AwardLevel(), LevelUp("Bram"), Learn("Bram", "Charge")]
)
def test_rests_and_advancement_wait_until_the_fight_is_over(command):
    """ALL-8"""
    fight = scene(fighter(level=2))
    fight.refuses(command, "until the fight is over")
    assert fight.when(End()).when(command).story()


@pytest.mark.parametrize(("constitution", "face", "gained"), [(14, 7, 9), (4, 1, 1)])
def test_a_level_adds_a_hit_die_and_constitution(constitution, face, gained):
    """ND-11"""
    fight = scene(fighter(scores={"constitution": constitution}, gauges={"hp": 5}), begin=False)
    fight.take("award_level").take("level_up/{Bram}", "Bram", dice=[face])
    hp, sheet = fight["Bram"].gauges["hp"], fight["Bram"].sheet
    assert (sheet.level, sheet.hp, hp.maximum, hp.value) == (2, 20 + gained, sheet.hp, 5 + gained)
    fight.refuses(LevelUp("Bram"), "has not awarded", "Bram")


def test_a_sheet_can_have_its_own_hit_die():
    scene(fighter(hit_die=6), begin=False).refuses(LevelUp("Bram"), "A d6 shows", dice=[7])


def test_levels_have_a_top_and_foes_have_none():
    fight = scene(fighter(level=100), begin=False)
    fight.refuses(AwardLevel(), "none past 100")
    fight.refuses(LevelUp("Bram"), "no level past 100")
    fight.refuses(LevelUp("Ogre"), "Only the party")


@pytest.mark.parametrize(
    ("name", "skills"),
    [
        ("cleric", ("Spell Attack",)),
        ("fighter", ("Melee Weapon", "Ranged Weapon")),
        ("rogue", ("Sneaky Weapons",)),
        ("wizard", ("Spell Attack",)),
    ],
)
def test_each_class_starts_with_its_own_skills(name, skills):
    """ND-12"""
    assert scene(fighter() | {"class": name})["Bram"].sheet.skills == skills


@pytest.mark.parametrize(("name", "count"), [("fighter", 7), ("wizard", 6)])
def test_each_even_level_adds_one_skill(name, count):
    """ND-13"""
    fight = scene(fighter() | {"class": name}, begin=False)
    for level in range(2, 11):
        fight.when(LevelUp("Bram"))
        if level % 2 == 0:
            fight.take("learn/{Bram}", "Bram")
        fight.refuses(Learn("Bram", "Juggling"), "next even level", "Bram")
    assert len(fight["Bram"].sheet.skills) == count


@pytest.mark.parametrize(("reply", "learnt"), [("yes", True), ("no", False)])
def test_a_made_up_skill_needs_the_gms_approval(reply, learnt):
    """ND-13"""
    fight = scene(fighter(level=2), begin=False).when(Learn("Bram", "Juggling"), "Bram")
    assert "Juggling" not in fight["Bram"].sheet.skills
    assert ("Juggling" in fight.answer(reply)["Bram"].sheet.skills) == learnt


def test_choosing_from_the_list_withdraws_a_made_up_skill():
    fight = scene(fighter(level=2), begin=False).when(Learn("Bram", "Juggling"), "Bram")
    fight.refuses(Learn("Bram", "melee weapon"), "already has Melee Weapon", "Bram")
    fight.when(Learn("Bram", "iron gut"), "Bram")
    assert (fight["Bram"].sheet.skills[-1], fight.view().prompts) == ("Iron Gut", ())


def test_wounds_uses_levels_and_standing_skills_go_on_to_the_next_encounter():
    first = resting(left=9).when(Begin()).when(Strike("Bram", "Longsword", "Ogre"), "Bram")
    make_the_call(first).when(Suggest(latest(first), ("Melee Weapon",)), "Bram").answer("always")
    roll(first, 20, 1).when(End()).when(AwardLevel())

    second = scene(fighter("Cara"), begin=False).when(Add(tuple(party_of(RULESET, first.fight))))
    second.take("level_up/{Bram}", "Bram", dice=[3]).when(Begin())
    assert (second.gauge("Bram"), second.gauge("Bram", "rage")) == (12, 0)
    make_the_call(second.when(Strike("Bram", "Longsword", "Ogre"), "Bram"))
    assert second.fight.rules.checks[0].skills == ("Melee Weapon",)
