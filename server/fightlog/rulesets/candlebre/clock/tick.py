"""One tick, from the first step taken to the last plan renewed (CB-1, CB-6, CB-9, CB-32)."""

from fightlog import effects
from fightlog.d20 import dying, index_of
from fightlog.rulesets.candlebre.clock import tasks
from fightlog.rulesets.candlebre.clock.movement import move_everyone
from fightlog.rulesets.candlebre.clock.standing_orders import review_plans
from fightlog.rulesets.candlebre.events import FailuresTold
from fightlog.rulesets.candlebre.reactions import triggers
from fightlog.rulesets.candlebre.state import Draft, Fight, rank
from fightlog.scene import in_action, look


def tick(draft: Draft) -> None:
    """What recurs or runs out, movement, the reactions to it, then the actions that are due."""
    recurring = effects.pass_time(draft)
    effects.perform(draft, [*recurring, tasks.MoveEveryone(), tasks.DueActions(), tasks.EndTick()])
    tell_failures(draft)


def tell_failures(draft: Draft) -> None:
    """CB-16: as a tick ends or a question stops it, so that each die is told in its own commit."""
    if draft.state.rules.too_slow:
        with in_action(draft, None):
            draft.record(FailuresTold())


def move(draft: Draft, task: tasks.MoveEveryone) -> effects.Tasks:
    before = draft.state
    paths = move_everyone(draft)
    return triggers.provoked_by_moves(before, draft.state, index_of(draft), paths)


def due_actions(draft: Draft, task: tasks.DueActions) -> effects.Tasks:
    """One combatant at a time. A bonus action that is taken alone comes before its action."""
    fight, queue = draft.state, task.queue if task.seq == draft.seq else _who_is_due(draft.state)
    if not queue:
        return []
    key, rest = queue[0], [tasks.DueActions(queue[1:], draft.seq)] if queue[1:] else []
    if (status := fight.rules.combatants.get(key)) is None:
        return rest
    is_bonus_due = status.bonus and _is_due(fight, status.bonus.due_at)
    return [*([tasks.TakeBonus(key)] if is_bonus_due else []), tasks.Act(key), *rest]


def _who_is_due(fight: Fight) -> tuple[str, ...]:
    due = [
        fight.combatants[key]
        for key, status in fight.rules.combatants.items()
        if _is_due(fight, status.due_at) or (status.bonus and _is_due(fight, status.bonus.due_at))
    ]
    return tuple(who.id for who in sorted(due, key=lambda who: rank(fight, who)))


def _is_due(fight: Fight, due_at: int | None) -> bool:
    return due_at is not None and due_at <= fight.now


def end_tick(draft: Draft, task: tasks.EndTick) -> effects.Tasks:
    """CB-37: as a round ends, lairs act and pools refill."""
    fight = draft.state
    for key, fallen in dying.dying_in(fight).items():
        if _is_due(fight, fallen.save_at):
            dying.roll_death_save(draft, key)
    is_round_over = fight.now % fight.options.round_ticks == 0
    return [*(effects.end_round(draft) if is_round_over else ()), tasks.Settle()]


def close_tick(draft: Draft, task: tasks.Settle) -> effects.Tasks:
    if _party_changed(draft.steps[0].before, draft.state):
        look(draft)
    settle(draft)
    return []


def settle(draft: Draft) -> None:
    """Bring falls, the story and plans into line with whatever has happened."""
    with in_action(draft, None):
        dying.note_falls(draft)
        tell_failures(draft)
        if draft.state.phase == "fighting" and not effects.has_work(draft.state):
            review_plans(draft, index_of(draft))


def _party_changed(before: Fight, after: Fight) -> bool:
    """Whether the party has lost or gained a pair of eyes, which plans must take into account."""
    return any(
        who.id not in after.combatants or who.down != after.combatants[who.id].down
        for who in before.combatants.values()
        if who.side == "party"
    )
