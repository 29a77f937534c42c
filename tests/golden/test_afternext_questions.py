"""Fights that format 1 left at each kind of question play on as they would have then.

`expected.json` has an answer for each log, and what that version made of it.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from fightlog.core.history import History
from fightlog.rulesets.afternext import RULESET
from fightlog.scene.decider import decider_for
from fightlog_schemas.base import GM
from fightlog_schemas.prompts import Answer
from tests.rulesets.afternext.builders import fighter
from tests.table import Table

ARCHIVE = ZipFile(Path(__file__).parent / "afternext" / "questions.zip")
EXPECTED = json.loads(ARCHIVE.read("expected.json"))


def standing(who):
    gauges = {key: gauge.value for key, gauge in who.gauges.items()}
    return [gauges, [[held.name, held.ends_at] for held in who.conditions]]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_answer_has_the_same_result(name):
    expected, rehearsal = EXPECTED[name], Table(RULESET).given([fighter()]).rehearsal
    rehearsal.history = History(decider_for(RULESET))
    for stored in ARCHIVE.read(f"{name}.jsonl").splitlines():
        rehearsal.history.read(stored)
    answered_at, (prompt,) = rehearsal.history.head.seq + 1, rehearsal.view(GM).prompts

    rehearsal.send(GM, Answer(prompt.id, expected["reply"]), expected["faces"])
    rehearsal.restart()

    view, lines = rehearsal.view(GM), rehearsal.lines(GM, answered_at)
    rolls = [[one.total.value for one in line.sums] for line in lines if line.sums]
    everyone = rehearsal.fight.combatants.values()
    assert rolls == expected["rolls"]
    assert {who.name: standing(who) for who in everyone} == expected["combatants"]
    assert [prompt.question for prompt in rehearsal.fight.prompts.values()] == expected["questions"]
    assert list(view.waiting) == expected["waiting"]
