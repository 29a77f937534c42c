"""How far the round has come, and how events move it on."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.commands import OneOff, Order
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.pending import Work
from fightlog.rulesets.afternext.sheet import Sheet
from fightlog.scene import Draft, Fight, without
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import Event
from fightlog_schemas.combatants import Combatant
from fightlog_schemas.scene_events import Ended


class Round(Struct, frozen=True):
    """Round 0 is no round at all. `quarry` is whom each last attacked, and outlasts the round."""

    number: int = 0
    turn: ev.TurnBegan | None = None
    spent: Mapping[str, Literal["move", "action"]] = {}
    orders: Mapping[str, Order] = {}
    revealed: bool = False
    postponed: tuple[Work, ...] = ()
    postponed_action: ActionRef | None = None
    held: tuple[ev.DamageHeld, ...] = ()
    quarry: Mapping[str, str] = {}


Battle = Fight[Sheet, Options, Round]
Play = Draft[Battle]
Fighter = Combatant[Sheet]


def evolve(state: Round, event: Event, seq: int) -> Round:
    match event:
        case ev.RoundBegan(number):
            return Round(number, quarry=state.quarry)
        case ev.TurnBegan():
            return replace(state, turn=event)
        case ev.MoveTaken(who) | ev.MadeUp(OneOff(combatant=who, takes="move")) if (
            who not in state.spent
        ):
            return replace(state, spent={**state.spent, who: "move"})
        case ev.ActionTaken(who):
            orders = without(state.orders, who)
            return replace(state, spent={**state.spent, who: "action"}, orders=orders)
        case ev.Declared(declared):
            return replace(state, orders={**state.orders, **{o.combatant: o for o in declared}})
        case ev.Reconsidered(who):
            return replace(state, orders=without(state.orders, who))
        case ev.Revealed(revealed):
            return replace(state, orders={o.combatant: o for o in revealed}, revealed=True)
        case ev.Postponed(work, action):
            return replace(state, postponed=work, postponed_action=action)
        case ev.Resumed():
            return replace(state, postponed=())
        case ev.DamageHeld():
            return replace(state, held=(*state.held, event))
        case ev.DamageLanded():
            return replace(state, held=())
        case ev.Attacked(attacker, target) if state.quarry.get(attacker) != target:
            return replace(state, quarry={**state.quarry, attacker: target})
        case Ended():
            return Round(held=state.held)
    return state
