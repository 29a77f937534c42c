"""Whose room a commit takes."""

from msgspec import Raw

from fightlog.core.usage import Usage
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.log import FORMAT, NO_HASH, Commit, PlayedOn, Rewound

BRAM = Actor("player", "Bram")
MOVE, UNDO = PlayedOn(), Rewound(1, "undo", False)


def usage_of(*commits):
    usage = Usage()
    for cause, by, event, size in commits:
        about = {"format": FORMAT, "seq": 2, "id": None, "at_ms": 0, "nonce": "0" * 32}
        rest = {"command": Raw(b"null"), "faces": (), "previous": NO_HASH}
        usage = usage.after(Commit(cause=cause, by=by, events=(event,), **about, **rest), size)
    return usage


def test_what_the_rules_and_stand_ins_write_takes_no_players_room():
    usage = usage_of(("person", BRAM, MOVE, 1), ("rules", None, MOVE, 10), ("bot", BRAM, MOVE, 100))
    assert (usage.move_bytes, usage.total_bytes) == ({BRAM: 1}, 111)


def test_whoever_undoes_what_the_rules_wrote_pays_for_it():
    played = ("person", BRAM, MOVE, 1), ("rules", None, MOVE, 10)
    assert usage_of(*played, ("person", BRAM, UNDO, 100)).move_bytes == {BRAM: 111}
    assert usage_of(*played, ("person", GM, UNDO, 100)).move_bytes == {BRAM: 1, GM: 110}
