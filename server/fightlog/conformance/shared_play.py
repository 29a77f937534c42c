"""One random play, which any number of checks follow."""

from collections.abc import Iterable, Sequence
from typing import Any

from fightlog.conformance.random_play import Move, moves, play
from fightlog.core.snapshot import AppliedCommit
from fightlog.rehearsal import Rehearsal
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.scene_commands import Open

Commits = Sequence[AppliedCommit[AnyFight]]


class Watcher:
    """A check, which raises `Nonconformance`. It may change the rehearsal only at the end."""

    def __init__(self, rehearsal: Rehearsal, opening: Open[Any, Any], seed: int) -> None:
        self.rehearsal, self.opening, self.seed = rehearsal, opening, seed

    def at_the_start(self) -> None:
        pass

    def after(self, move: Move, commits: Commits) -> None:
        """A move that was refused has no commits."""

    def at_the_end(self) -> None:
        pass


def watch(
    ruleset: AnyRuleset, opening: Open[Any, Any], seed: int, kinds: Iterable[type[Watcher]]
) -> None:
    rehearsal = Rehearsal(ruleset, opening, seed)
    watchers = [kind(rehearsal, opening, seed) for kind in kinds]
    for watcher in watchers:
        watcher.at_the_start()
    for move in moves(rehearsal, seed):
        commits = play(rehearsal, move)
        for watcher in watchers:
            watcher.after(move, commits)
    for watcher in watchers:
        watcher.at_the_end()
