import pytest

from fightlog.catalogue.encounters import read_encounter
from fightlog.catalogue.rulesets import installed
from fightlog.conformance import wandering
from fightlog.gateway.press import Press
from fightlog.rehearsal import Rehearsal
from fightlog.scene.story import lines_for, tell
from fightlog_schemas.base import GM
from fightlog_schemas.frames import Cursor
from fightlog_schemas.scene_commands import SetSecrecy


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_a_seat_gets_anothers_frame_only_when_its_own_would_be_the_same(ruleset):
    rehearsal = Rehearsal(ruleset, read_encounter(ruleset.id, installed()))
    rehearsal.send(GM, SetSecrecy(rehearsal.fight.standing("foes")[0].id, alias="A shadow"))
    views = {actor: rehearsal.view(actor) for actor in rehearsal.seats()}
    shared = apart = 0
    for move in wandering.moves(rehearsal, seed=2, commands=40):
        told = [one for page in wandering.play(rehearsal, move) for one in tell(ruleset, page)]
        cursor = Cursor("fight", rehearsal.history.head.seq, rehearsal.history.head.hash)
        press, last = Press(cursor), None
        for actor, was in views.items():
            views[actor], lines = rehearsal.view(actor), lines_for(actor, told)
            frame = press.update(was, views[actor], lines).frame
            assert frame == Press(cursor).update(was, views[actor], lines).frame
            shared, apart, last = shared + (frame is last), apart + (frame != last), frame
    assert shared
    assert apart > 40
