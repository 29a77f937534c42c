"""A game with 5e's own way of wounding, healing, dying and hiding."""

from collections.abc import Callable
from typing import Any

from fightlog.d20 import conditions, game
from fightlog.d20.combat import dying, hiding, rolls
from fightlog.d20.sheet import classes


class Game(game.Game, frozen=True, kw_only=True, eq=False):
    record: Callable[..., Any] = rolls.record
    wound: Callable[..., Any] = dying.wound
    heal: Callable[..., Any] = dying.heal
    kill: Callable[..., Any] = dying.kill
    stabilise: Callable[..., Any] = conditions.stabilise
    is_dead: Callable[..., bool] = conditions.is_past_harm
    reveal: Callable[..., Any] = hiding.reveal
    with_mind: Callable[..., Any] = classes.with_mind
    sides_are_alike: bool = True
