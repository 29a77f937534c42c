"""Not&D Next fights that format 1 stored with something open, each played on from there."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from fightlog.core.history import History
from fightlog.rulesets.notdnd.commands import Settle
from tests.rulesets.notdnd.builders import latest, make_the_call, roll, scene

ARCHIVE = Path(__file__).parent / "under_way" / "notdnd-format-1.zip"


def stored(name):
    table = scene()
    table.rehearsal.history = History(table.rehearsal.history.decider)
    with ZipFile(ARCHIVE) as archive:
        for commit in archive.read(f"{name}.jsonl").splitlines():
            table.rehearsal.history.read(commit)
    table.rehearsal.restart()
    table.ids = {who.name: who.id for who in table.fight.combatants.values()}
    return table


def test_a_declared_attack_is_called_and_rolled():
    assert roll(make_the_call(stored("declared-attack")), 8, 5).gauge("Ogre") == 22


@pytest.mark.parametrize(
    ("name", "dice", "who", "left"),
    [
        ("called-attack", (8, 5), "Ogre", 22),
        ("called-attack", (7, 1, 2), "Bram", 13),
        ("defence", (11, 3, 3), "Bram", 10),
        ("save", (13, 4), "Bram", 16),
        ("power", (8, 2, 3), "Ogre", 24),
        ("opening", (17,), "Ogre", 0),
    ],
)
def test_an_open_call_is_rolled(name, dice, who, left):
    assert roll(stored(name), *dice).gauge(who) == left


def test_a_power_is_spent():
    assert roll(stored("power"), 8, 2, 3).gauge("Bram", "smite") == 0


def test_a_one_off_does_all_that_was_proposed():
    fight = roll(stored("one-off"), 13, 3, 4)
    assert (fight.gauge("Ogre"), fight["Ogre"].condition("Stunned").ends_at) == (23, 3)


def test_a_healing_one_off_is_settled():
    fight = stored("healing-one-off")
    assert fight.when(Settle(latest(fight)), dice=[3]).gauge("Bram") == 8


def test_a_suggested_skill_is_accepted():
    assert roll(stored("suggested-skill").answer("yes"), 6, 5).gauge("Ogre") == 22


def test_a_questioned_skill_is_explained():
    fight = stored("asked-why").answer("explain", "Bram").answer("yes")
    assert roll(fight, 6, 5).gauge("Ogre") == 22


def test_a_proposed_skill_is_learnt():
    assert "Juggling" in stored("proposed-skill").answer("yes")["Bram"].sheet.skills
