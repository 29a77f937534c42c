"""Applying events to this game's state."""

from msgspec.structs import replace

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.commands import OneOff
from fightlog.rulesets.afternext.state import State
from fightlog.scene import any_of, events_in, without
from fightlog_schemas.base import Event
from fightlog_schemas.scene_events import Ended

_is_remembered = any_of(*events_in(ev), Ended)


def evolve(state: State, event: Event, seq: int) -> State:
    if not _is_remembered(type(event)):
        return state
    match event:
        case ev.TurnBegan():
            return replace(state, turn=event, begun=state.begun | {event.combatant})
        case ev.Attacked(attacker, target):
            return replace(state, last_target={**state.last_target, attacker: target})
        case ev.ActionTaken(who) if who in state.spare_actions:
            return replace(state, spare_actions=state.spare_actions - {who})
        case ev.ActionTaken(who):
            orders = without(state.orders, who)
            return replace(state, spent={**state.spent, who: "action"}, orders=orders)
        case ev.RoundBegan(number, quickened):
            return State(number, quickened, last_target=state.last_target)
        case ev.MoveTaken(who) | ev.MoveSpent(who) | ev.MadeUp(OneOff(combatant=who, takes="move")):
            return (
                state if who in state.spent else replace(state, spent={**state.spent, who: "move"})
            )
        case ev.ActionGained(who) if state.spent.get(who) == "action":
            return replace(state, spent={**state.spent, who: "move"})
        case ev.ActionGained(who):
            return replace(state, spare_actions=state.spare_actions | {who})
        case ev.Declared(declared):
            return replace(state, orders={**state.orders, **{o.combatant: o for o in declared}})
        case ev.Reconsidered(who):
            return replace(state, orders=without(state.orders, who))
        case ev.Revealed(revealed):
            return replace(state, orders={o.combatant: o for o in revealed}, revealed=True)
        case ev.DamageHeld():
            return replace(state, held=(*state.held, event))
        case ev.DamageLanded():
            return replace(state, held=())
        case Ended():
            return State(held=state.held)
    return state
