"""What this game remembers, beside the scene: how far the round has come."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from fightlog import scene
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.commands import Order
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet.sheet import Sheet
from fightlog_schemas import combatants


class State(Struct, frozen=True):
    """Round 0 is no round at all. `last_target` is the one thing that outlasts a round."""

    number: int = 0
    quickened: Mapping[str, int] = {}
    turn: ev.TurnBegan | None = None
    spent: Mapping[str, Literal["move", "action"]] = {}
    orders: Mapping[str, Order] = {}
    revealed: bool = False
    begun: frozenset[str] = frozenset()
    """Those whose turn has come in this round."""
    spare_actions: frozenset[str] = frozenset()
    held: tuple[ev.DamageHeld, ...] = ()
    last_target: Mapping[str, str] = {}


Fight = scene.Fight[Sheet, Options, State]
Draft = scene.Draft[Fight]
Combatant = combatants.Combatant[Sheet]
