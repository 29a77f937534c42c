"""What happens by itself: the next turn, the reveal, the end of a round."""

from msgspec.structs import replace

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock import turn_order, turns
from fightlog.rulesets.afternext.combat.damage import STABILIZED, bleed, land_held_damage
from fightlog.rulesets.afternext.combat.rolls import work_through
from fightlog.rulesets.afternext.sheet import downtime, numbers
from fightlog.rulesets.afternext.state import Draft
from fightlog.scene import in_action, pass_time, relieve
from fightlog_schemas.scene_events import ConditionAdded


def advance(draft: Draft) -> None:
    _tidy_up(draft)
    fight = draft.state
    if fight.phase != "fighting":
        land_held_damage(draft)
    elif fight.rules.number == 0:
        _start_clock(draft)
        _begin_round(draft)
    elif fight.awaits_answer:
        return
    elif fight.rules.postponed:
        draft.action = fight.rules.postponed_action
        draft.record(ev.Resumed())
        work_through(draft, fight.rules.postponed)
    elif fight.options.simultaneous:
        _advance_together(draft)
    else:
        _advance_in_turn(draft)


def close_round(draft: Draft) -> None:
    if draft.state.options.simultaneous:
        _reveal(draft)
    else:
        _end_round(draft)


def _tidy_up(draft: Draft) -> None:
    for who in draft.state.combatants.values():
        # Not before the fight, so that players can roll their own, and salt the dice first.
        if who.sheet.unrolled and draft.state.phase != "preparing":
            downtime.roll_hit_dice(draft, who)
        if who.conditions and not who.down:
            relieve(draft, who.id, STABILIZED)


def _start_clock(draft: Draft) -> None:
    """Reaching round 1 takes no time, so what the GM prepared keeps its full length (ALL-4)."""
    for who in draft.state.combatants.values():
        for held in who.conditions:
            if held.ends_at is not None:
                draft.record(ConditionAdded(who.id, replace(held, ends_at=held.ends_at + 1)))
    pass_time(draft)


def _advance_in_turn(draft: Draft) -> None:
    """AN-20"""
    fight = draft.state
    current = turn_order.due(fight)
    for given in fight.rules.orders.values():
        who = fight.combatants.get(given.combatant)
        if who and not who.down and (who is current or turn_order.acts_out_of_turn(fight, who)):
            with in_action(draft, None):
                turns.carry_out(draft, given)
            break
    if turn_order.is_busy(draft.state) or turn_order.due(draft.state):
        return
    # A round with nobody in view waits for the GM, or rounds would pass without end.
    is_empty = fight.rules.turn is None and turn_order.nobody_in_view(draft.state)
    if not _begin_turn(draft) and not is_empty:
        _end_round(draft)


def _advance_together(draft: Draft) -> None:
    """AN-22"""
    fight = draft.state
    if not fight.rules.revealed:
        if not turn_order.undeclared(fight) and not turn_order.nobody_in_view(fight):
            _reveal(draft)
        return
    for given in fight.rules.orders.values():
        who = fight.combatants.get(given.combatant)
        if who and not who.down:
            turns.carry_out(draft, given)
            return
    _end_round(draft)


def _reveal(draft: Draft) -> None:
    orders = draft.state.rules.orders
    standing = turn_order.in_order(draft.state)
    draft.record(ev.Revealed(tuple(orders[who.id] for who in standing if who.id in orders)))


def _begin_turn(draft: Draft) -> bool:
    who = next(
        (who for who in turn_order.still_to_come(draft.state) if not turn_order.lurks(who)), None
    )
    if who is not None:
        draft.record(ev.TurnBegan(who.id, numbers.initiative(who.sheet), who.side))
    return who is not None


def _end_round(draft: Draft) -> None:
    bleed(draft)
    land_held_damage(draft)
    pass_time(draft)
    _begin_round(draft)


def _begin_round(draft: Draft) -> None:
    draft.record(ev.RoundBegan(draft.state.now))
    if not draft.state.options.simultaneous:
        _begin_turn(draft)
