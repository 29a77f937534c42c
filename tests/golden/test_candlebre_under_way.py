"""Format 1 fights of Candle'Bre, each stopped at a question or with something under way."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from fightlog.core.history import History
from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre.commands import SetHabits
from fightlog_schemas.effects.rulings import DealDamage
from fightlog_schemas.scene_commands import EndCondition
from tests.rulesets.candlebre.builders import UNWATCHFUL, Arena

ARCHIVE = Path(__file__).parent / "under_way" / "candlebre-format-1.zip"


def stored(name):
    fight = Arena().still()
    history = History(fight.rehearsal.history.decider)
    with ZipFile(ARCHIVE) as archive:
        for commit in archive.read(f"{name}.jsonl").splitlines():
            history.read(commit)
    fight.rehearsal.history = history
    fight.rehearsal.restart()
    fight.ids = {who.name: who.id for who in fight.fight.combatants.values()}
    for who in list(fight.ids):
        fight.when(SetHabits(who, **UNWATCHFUL))
    return fight


def test_the_second_of_two_reactions_is_chosen_and_both_are_taken():
    fight = stored("reactions").answer("use-0", dice=[15, 4, 15, 2])
    assert (fight.gauge("Ogre"), fight.fight.effects.work) == (100 - 7 - 5, ())


def test_help_is_used_on_the_first_attack_of_a_sequence():
    fight = stored("help").answer("step", "Bram", [21, 4, 1])
    assert [one.outcome for one in fight.events(d20.Attacked)] == ["hit", "miss"]
    assert (fight.gauge("Ogre"), fight.conditions("Bram")) == (93, [])


def test_an_attack_takes_its_players_dice():
    assert (
        stored("strike").answer("roll", "Bram", [15]).answer("roll", "Bram", [4]).gauge("Ogre")
        == 93
    )
    assert stored("strike").answer("roll", "Bram", [1]).conditions("Bram") == ["Off-Balance"]


@pytest.mark.parametrize(
    ("name", "by", "dice", "lost"),
    [
        ("wound", "Bram", [4], 7),
        ("critical-wound", "Bram", [8, 8, 2], 32),
        ("spell", "GM", [2, 2, 2, 1], 6),
    ],
)
def test_damage_takes_its_players_dice(name, by, dice, lost):
    assert stored(name).answer("roll", by, dice).gauge("Ogre") == 100 - lost


def test_a_boon_is_chosen_and_the_sequence_goes_on():
    fight = stored("boon").answer("token", "Bram", [8, 15, 4])
    assert (fight.gauge("Bram", "spirit_tokens"), fight.gauge("Ogre")) == (1, 100 - 22 - 7)


def test_words_and_checks_are_still_taken():
    assert stored("attempt").answer("works").story() == ["Bram tries “Leap”, and it works."]
    assert stored("blow").answer("tell", "Bram", text="Thud.").story() == ["Bram: Thud."]
    assert stored("check").answer("roll", "Bram", [7]).events(d20.Tested)[0].passed


def test_plans_fall_due():
    fight = stored("plans").step([10, 1, 4]).step([]).step([1, 1, 1])
    assert (fight.gauge("Ogre"), fight.gauge("Isolde", "1st_level_slots_left")) == (87, 1)


def test_a_spell_still_ends_with_its_casters_concentration_and_nothing_else_does():
    assert stored("plans").when(EndCondition("Isolde", "Concentrating")).conditions("Bram") == []
    fight = stored("plans").when(DealDamage("Isolde", "1"), dice=[1])
    assert (fight.conditions("Bram"), fight.conditions("Isolde")) == ([], ["Marked"])
