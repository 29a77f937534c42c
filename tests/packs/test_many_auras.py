"""A crowd in which everyone has an aura."""

import pytest

from fightlog.effects.play import zones
from fightlog_schemas.effects.rulings import DealDamage
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Put, Remove
from tests.effects.builders import EffectsTable, one

BANNER = """
[[condition]]
name = "Rallied"
modifiers = [{ roll = "save", add = 1 }]

[[trait]]
name = "Banner"
zone = { shape = "burst", size_ft = 10, follows = true, affects.side = "ally", gives = "Rallied" }
"""
NAMES = [f"Page {letter}" for letter in "ABCDEFGH"]
BOARDS = {"grid": {"grid": {"width": 16, "height": 4}}, "no map": {}}


def crowd(table, board):
    places = [{"at": [2 * n, 0]} if board == "grid" else {} for n in range(len(NAMES))]
    party = [one(name, "Banner", **at) for name, at in zip(NAMES, places, strict=True)]
    return table.start(party, [one("Orc")], BANNER, **BOARDS[board])


@pytest.mark.parametrize("board", BOARDS)
def test_a_wound_has_only_its_victim_tested_against_each_aura(fight, board, monkeypatch):
    crowd(fight, board)
    tested, inside = [], zones.inside
    monkeypatch.setattr(
        zones, "inside", lambda *given: tested.append(len(given[2])) or inside(*given)
    )
    fight.when(DealDamage("Page C", "1"))
    assert tested == [1] * len(NAMES)


@pytest.mark.parametrize("board", BOARDS)
def test_auras_are_as_if_all_were_tested_afresh_whatever_is_undone(fight, board, monkeypatch):
    move = Put("Page A", (7, 1)) if board == "grid" else DealDamage("Page A", "1")
    fall = DealDamage("Page C", "999")

    def play():
        table = crowd(EffectsTable(fight.ruleset), board)
        for command in (move, Undo(), fall, Undo(), fall, move, Remove("Page D"), Undo(), fall):
            table.when(command)
        return table.rehearsal.history.stored

    quickly = play()
    monkeypatch.setattr(zones, "_since_last_time", lambda *_: (set(), {}))
    assert play() == quickly
