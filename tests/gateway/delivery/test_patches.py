import pytest

from fightlog.conformance import random_play
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.gateway.delivery.patches import PatchEncoder
from fightlog.rehearsal import Rehearsal
from fightlog.scene.lines.build import describe_commit, lines_for
from fightlog_schemas.base import GM
from fightlog_schemas.frames import Cursor
from fightlog_schemas.scene_commands import SetSecrecy


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_a_seat_gets_anothers_frame_only_when_its_own_would_be_the_same(ruleset):
    rehearsal = Rehearsal(ruleset, read_encounter(ruleset.id, installed()))
    rehearsal.send(GM, SetSecrecy(rehearsal.fight.standing("foes")[0].id, alias="A shadow"))
    views = {actor: rehearsal.view(actor) for actor in rehearsal.seats()}
    shared = apart = 0
    for move in random_play.moves(rehearsal, seed=2, commands=40):
        told = [
            one
            for page in random_play.play(rehearsal, move)
            for one in describe_commit(ruleset, page)
        ]
        cursor = Cursor("fight", rehearsal.history.head.seq, rehearsal.history.head.hash)
        encoder, last = PatchEncoder(cursor), None
        for actor, was in views.items():
            views[actor], lines = rehearsal.view(actor), lines_for(actor, told)
            frame = encoder.update(was, views[actor], lines).frame
            assert frame == PatchEncoder(cursor).update(was, views[actor], lines).frame
            shared, apart, last = shared + (frame is last), apart + (frame != last), frame
    assert shared
    assert apart > 40
