"""What a game built on 5e tells this package.

Its sheet is a `sheet.Sheet` with `own_dice`, its options have `ties_succeed`, and its state keeps a
`state.State` as `d20`. Its events include those of `events`, and its rolls `combat.rolls.D20Roll`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from fightlog import effects
from fightlog.scene.state import AnyFight


class RuleIds(NamedTuple):
    """The game's own ids for the rules that are carried out here."""

    base: str
    hiding: str
    shoving: str
    resting: str
    grappling: str
    cover: str
    dying: str
    moving: str


class Game(effects.Game, frozen=True, kw_only=True, eq=False):
    rule_ids: RuleIds
    death_save_gap: Callable[[Any], int]
    """From the options: the steps of the game's clock between one death save and the next."""


def game_of(fight: AnyFight) -> Game:
    game: Game = fight.ruleset.effects.game
    return game


def rule_ids(fight: AnyFight) -> RuleIds:
    return game_of(fight).rule_ids
