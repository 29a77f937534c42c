"""Whatever a pack says, a fight goes on, keeps its secrets and can be verified."""

from random import Random

import pytest
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.conformance.random_play import moves, play
from fightlog.conformance.secret_cases import TRUE_NAME
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.scene.lines.build import story
from fightlog.verify import verify
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.board import Grid
from fightlog_schemas.combatants import Recruit, Secrecy
from fightlog_schemas.scene_commands import Begin, Open
from tests.effects.plain_game import BY_TICKS, BY_TURNS, Options, Sheet
from tests.effects.random_definitions import CONDITIONS, random_pack

GAMES = {"ticks": BY_TICKS, "turns": BY_TURNS} | {k: v for k, v in installed().items() if v.effects}
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 10))]


def opening_for(ruleset, random):
    if ruleset.samples:
        opening = sample_opening(ruleset, random.choice([*ruleset.samples]))
    else:
        sides = {"Ada": "party", "Bo": "party", "Orc": "foes", "Rat": "foes"}
        recruits = (
            Recruit(name, side, Sheet(), name if side == "party" else None)
            for name, side in sides.items()
        )
        board = random.choice([None, Grid(5, 5)])
        opening = Open("plain", "Random", Options(), board, tuple(recruits))
    *others, last = (
        replace(one, conditions=tuple(random.sample(CONDITIONS, random.randint(0, 2))))
        for one in opening.recruits
    )
    masked = replace(last, name=TRUE_NAME, secrecy=Secrecy("shown", "A stranger", "words"))
    return replace(opening, recruits=(*others, masked), packs=(*opening.packs, random_pack(random)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_random_definitions_play(game, seed):
    ruleset = GAMES[game]
    rehearsal = Rehearsal(ruleset, opening_for(ruleset, Random(f"{game} {seed}")), seed)
    rehearsal.send(GM, Begin())
    is_secret, secret_until = True, rehearsal.history.head.seq
    for move in moves(rehearsal, seed, 50):
        commits = play(rehearsal, move)
        fight = rehearsal.fight
        open_rolls = ruleset.effects.game.open_rolls
        is_awaited = fight.awaits_answer or (open_rolls and open_rolls(fight))
        assert is_awaited or not fight.effects.work, "work waits for nobody"
        is_secret &= move[1].command["type"] not in ("set_secrecy", "hand_over", "rename")
        if commits and is_secret:
            shown, secret_until = repr(rehearsal.view(SPECTATOR)), commits[-1].commit.seq
            assert TRUE_NAME not in shown
            hidden = [who.id for who in fight.combatants.values() if who.unseen]
            assert not [key for key in hidden if key in shown]
    assert TRUE_NAME not in repr([*story(ruleset, rehearsal.history, SPECTATOR, 1, secret_until)])
    played = rehearsal.fight
    rehearsal.restart()
    assert rehearsal.fight == played
    assert verify(ruleset, rehearsal.history.stored).warnings == []
