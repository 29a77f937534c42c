"""Applying events to this game's state."""

from typing import Any

from msgspec.structs import replace

from fightlog.d20 import Jumped
from fightlog.d20 import state as d20
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.state import CombatantState, Round, State, Turn
from fightlog.scene import any_of, events_in, without
from fightlog_schemas import scene_events
from fightlog_schemas.base import CombatantEvent, Event
from fightlog_schemas.board import SQUARE_FT

_OF_THE_SCENE = scene_events.Joined, scene_events.Left, scene_events.TimePassed, scene_events.Ended
_is_remembered = any_of(*events_in(ev), Jumped, *_OF_THE_SCENE, *d20.CHANGED_BY)


def evolve(state: State, event: Event, seq: int) -> State:
    if not _is_remembered(type(event)):
        return state
    if type(event) in d20.CHANGED_BY:
        state = replace(state, d20=d20.evolve(state.d20, event))
    if state.turn and isinstance(event, CombatantEvent) and event.combatant == state.turn.combatant:
        state = replace(state, turn=_evolve_turn(state.turn, event))
    match event:
        case ev.TurnBegan(who):
            status = replace(state.combatants[who], moved_ft=0, diagonals=0, readied=None)
            begun = replace(state.round, begun=(*state.round.begun, who), count=status.initiative)
            return State({**state.combatants, who: status}, begun, Turn(who), state.d20)
        case ev.TurnEnded():
            return state
        case ev.ActionTaken(who, target=target):
            if target and target != state.combatants[who].target:
                return _with(state, who, target=target)
        case scene_events.Joined(who):
            return replace(state, combatants={**state.combatants, who.id: CombatantState()})
        case scene_events.Left(who):
            turn = None if state.turn and state.turn.combatant == who else state.turn
            return replace(state, combatants=without(state.combatants, who), turn=turn)
        case scene_events.TimePassed():
            return replace(state, round=Round())
        case scene_events.Ended():
            return replace(state, turn=None)
        case ev.InitiativeRolled(_, roll, group):
            for member in group:
                state = _with(state, member, initiative=roll.value)
        case ev.Reordered(who, initiative, first):
            if who not in state.round.begun and (count := state.round.count) is not None:
                # One who is moved ahead of the present turn goes next, and so loses none.
                state = replace(state, round=replace(state.round, count=max(count, initiative)))
            return _with(state, who, initiative=initiative, precedence=-seq if first else seq)
        case ev.LairsActed():
            return replace(state, round=replace(state.round, lairs_acted=True))
        case ev.GroupPlayed():
            return replace(state, round=replace(state.round, played=event))
        case ev.OrderGiven(who, order):
            return _with(state, who, order=order)
        case ev.Walked(who, feet, diagonals):
            was = state.combatants[who]
            return _with(
                state, who, moved_ft=was.moved_ft + feet, diagonals=was.diagonals + diagonals
            )
        case ev.Readied(who):
            return _with(state, who, readied=event)
        case ev.Reacted(who, None):
            is_its_turn = state.turn is not None and state.turn.combatant == who
            moved_ft = state.combatants[who].moved_ft * is_its_turn
            return _with(state, who, readied=None, moved_ft=moved_ft)
    return state


def _evolve_turn(turn: Turn, event: CombatantEvent) -> Turn | None:
    match event:
        case ev.TurnEnded():
            return None
        case ev.ActionTaken(_, takes, attacks, _, loads, on_the_fallen):
            turn = replace(turn, tries=turn.tries + 1, on_the_fallen=on_the_fallen)
            turn = replace(turn, run_ft=0) if takes in ("action", "attack") else turn
            if takes == "action":
                return replace(turn, actions=turn.actions - 1, attacks=attacks, has_loaded=loads)
            if takes == "attack":
                return replace(turn, attacks=attacks, has_loaded=turn.has_loaded or loads)
        case ev.ActionGained():
            return replace(turn, actions=turn.actions + 1)
        case ev.SpellCast(_, spell):
            return replace(turn, spells=(*turn.spells, spell))
        case ev.FellShort() | ev.Walked(feet=0):
            return replace(turn, tries=turn.tries + 1)
        case ev.Walked(stood_up=True) | Jumped():
            return replace(turn, run_ft=0)
        case ev.Walked(passed=passed):
            return replace(turn, run_ft=turn.run_ft + SQUARE_FT * (1 + passed))
    return turn


def _with(state: State, who: str, **changes: Any) -> State:
    changed = replace(state.combatants[who], **changes)
    return replace(state, combatants={**state.combatants, who: changed})
