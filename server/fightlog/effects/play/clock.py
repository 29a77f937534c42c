"""Turns and rounds on a game's own clock: what recurs, what refills and what runs out."""

from collections.abc import Iterator
from typing import Literal

from fightlog.effects.game import Tasks, game_of, round_length
from fightlog.effects.play import actions, dice, hooks, instances
from fightlog.effects.query import pools
from fightlog.effects.query.loadout import Source, loadout
from fightlog.effects.query.scope import Scope
from fightlog.effects.state import state_of
from fightlog.scene.rules.actions import end_instance, expire, gain, refill
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects.events import RechargeRolled, TurnStarted
from fightlog_schemas.effects.words import Hook, Refill
from fightlog_schemas.effects.work import Announce, Expire, Moment, OutOfTurn, Task
from fightlog_schemas.scene_events import GaugeSet, TimePassed

_RESTORED_BY: dict[Refill, tuple[Refill, ...]] = {
    "turn": ("turn",),
    "fight": ("turn", "fight"),
    "short_rest": ("turn", "fight", "short_rest"),
    "long_rest": ("turn", "fight", "short_rest", "long_rest"),
}
_TURN: tuple[Hook, ...] = "turn_start", "turn_end"


def pass_time(draft: AnyDraft) -> Tasks:
    """One step of the clock. What recurs comes before what runs out, so it has its last time.

    With no turns, each thing has its own, a round after it began and each round from then on.
    """
    draft.record(TimePassed(draft.state.now + 1))
    fight, due = draft.state, list[Task]()
    if not game_of(fight).has_turns:
        for who in fight.combatants.values():
            if not loadout(fight, who).triggers.keys().isdisjoint(_TURN):
                due += _recurring(fight, who)
    if not due:
        expire(draft)
    return [*due, Expire()] if due else []


def end_round(draft: AnyDraft) -> Tasks:
    """Lairs act. With no turns, this is also when pools refill and recharge."""
    fight = draft.state
    for who in fight.standing() if not game_of(fight).has_turns else ():
        _renew(draft, who)
    return [*_out_of_turn(fight, "lair", None)]


def start_turn(draft: AnyDraft, who: AnyCombatant) -> Tasks:
    draft.record(TurnStarted(who.id))
    _renew(draft, who)
    return [Announce("turn_start", who.id, Moment(who.id)), Expire(who.id)]


def end_turn(who: AnyCombatant) -> Tasks:
    return [Announce("turn_end", who.id, Moment(who.id)), Expire(who.id, at_end=True)]


def after_action(fight: AnyFight, actor: str) -> Tasks:
    """Every other creature's chance to take a legendary action."""
    return [*_out_of_turn(fight, "legendary", actor)] if state_of(fight).book.has_legendary else []


def run_out(draft: AnyDraft, task: Expire) -> Tasks:
    if task.combatant is None:
        expire(draft)
        return []
    turns = state_of(draft.state).turns
    for who, instance in instances.instances(draft.state):
        if (mark := instance.until_turn) is None or mark.at_end != task.at_end:
            continue
        # Whatever lasts to the end of a turn that has begun is over once any turn ends.
        is_due = task.at_end or mark.combatant == task.combatant
        if is_due and mark.number <= turns.get(mark.combatant, 0):
            end_instance(draft, who.id, instance)
    return []


def refill_pools(draft: AnyDraft, combatant: str, after: Refill, why: str, rule: str = "") -> None:
    """Each pool that this much time, or less, restores."""
    who = draft.state.combatants[combatant]
    held = loadout(draft.state, who)
    due = [pools.pool_key(name) for name in held.profile.pools] if after == "long_rest" else []
    for source in held.limited:
        is_its_own = source.definition.uses or pools.takes_a_slot(source.definition)
        if is_its_own and source.definition.refill in _RESTORED_BY[after]:
            due.append(pools.gauge_of(who, source.definition) or "")
    spent = (one.definition for one in held.limited if one.definition.refill == "never")
    for_good = {pools.gauge_of(who, definition) for definition in spent}
    rested = (one for one in pools.class_slots(held) if one.refill in _RESTORED_BY[after])
    if slots := [pools.pool_key(one.pool) for one in rested]:
        due += slots
        every = [*map(pools.pool_key, pools.SLOTS.values())] if after == "long_rest" else []
        _drop_extra_slots(draft, who, [*dict.fromkeys(slots + every)])
    in_part = {
        pools.gauge_of(who, one.definition): one for one in held.limited if one.definition.regains
    }
    for key in (key for key in dict.fromkeys(due) if key in who.gauges and key not in for_good):
        if key not in in_part:
            refill(draft, who.id, key, why, rule or "ALL-4")
        elif who.gauges[key].missing:
            _regain(draft, who, key, in_part[key])


def _regain(draft: AnyDraft, who: AnyCombatant, key: str, source: Source) -> None:
    scope, amount = Scope(draft.state, who, source.values), source.definition.regains or "0"
    gain(draft, who.id, key, dice.throw_amount(draft, who.id, "table", amount, scope, source.rule))


def _drop_extra_slots(draft: AnyDraft, who: AnyCombatant, keys: list[str]) -> None:
    """Those that a rule made beyond the usual number."""
    fresh = pools.fresh_pools(draft.state, who)
    for key in keys:
        if held := who.gauges.get(key):
            usual = fresh.get(key) or pools.full(held.label, 0)
            if (held.maximum or 0) > usual.value:
                draft.record(GaugeSet(who.id, key, usual))


def _renew(draft: AnyDraft, who: AnyCombatant) -> None:
    if not (limited := loadout(draft.state, who).limited):
        return
    refill_pools(draft, who.id, "turn", "a new round")
    recharging = {
        pools.gauge_of(who, one.definition): one
        for one in reversed(limited)
        if one.definition.recharge
    }
    for key, source in reversed(recharging.items()):
        needs, gauge = (
            source.definition.recharge or 0,
            draft.state.combatants[who.id].gauges.get(key or ""),
        )
        if key and gauge and gauge.missing:
            total = dice.throw(draft, who.id, "recharge", "1d6")
            draft.record(RechargeRolled(who.id, source.name, total, needs))
            actions.adjust(draft, who.id, key, total.value >= needs)


def _recurring(fight: AnyFight, who: AnyCombatant) -> Iterator[Task]:
    triggers, length = loadout(fight, who).triggers, round_length(fight)
    for hook in _TURN:
        held = triggers.get(hook, ())
        ages = (fight.now - (source.instance.began if source.instance else 0) for source, _ in held)
        due = [one for one, age in zip(held, ages, strict=True) if age > 0 and not age % length]
        yield from hooks.triggered_among(fight, hook, who, due) if due else ()


def _out_of_turn(
    fight: AnyFight, takes: Literal["legendary", "lair"], but: str | None
) -> Iterator[Task]:
    for who in fight.standing():
        if who.id != but and takes in loadout(fight, who).takes:
            yield OutOfTurn(who.id, takes)
