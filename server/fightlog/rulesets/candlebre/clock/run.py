"""The three ways to move the clock: Step, Run and the live beat."""

from typing import Any

from fightlog import effects
from fightlog.d20 import dying_in
from fightlog.rulesets.candlebre.clock.standing_orders import awaited
from fightlog.rulesets.candlebre.clock.tick import settle, tell_failures, tick
from fightlog.rulesets.candlebre.commands import Reschedule, Run, Step
from fightlog.rulesets.candlebre.events import ClockStopped, RanOn, Rescheduled
from fightlog.rulesets.candlebre.state import Draft, Fight, state_of
from fightlog.scene import known, mark_as_ruling, mention, require_fighting
from fightlog.scene.board import prepare
from fightlog_schemas.base import GM
from fightlog_schemas.prompts import Prompt
from fightlog_schemas.refusals import Refusal

LONGEST_RUN_TICKS = 120


def is_between_ticks(fight: Fight) -> bool:
    return not fight.awaits_answer and not effects.has_work(fight)


def require_between_ticks(draft: Draft) -> None:
    require_fighting(draft.state)
    if not is_between_ticks(draft.state):
        raise Refusal("out_of_turn", "The last tick is not over: a question is still open.")
    # After a rewind, what a ruling had set in motion may not have happened yet.
    _catch_up(draft)


def step(draft: Draft, command: Step) -> None:
    """It does not wait for anyone who has yet to declare."""
    require_fighting(draft.state)
    if command.tick is not None and command.tick != draft.state.now + 1:
        raise Refusal("stale", f"The next tick is {draft.state.now + 1}, not {command.tick}.")
    require_between_ticks(draft)
    tick(draft)
    fight = draft.state
    if is_stalemate(fight) and all(fight.rules.combatants[key].declared for key in awaited(fight)):
        draft.record(ClockStopped("stalemate"))


def run(draft: Draft, command: Run) -> None:
    """It passes over those who could have declared before it began."""
    require_between_ticks(draft)
    _run_on(draft, RanOn(draft.state.now + LONGEST_RUN_TICKS, awaited(draft.state)))


def beat(fight: Fight) -> Step | None:
    """A live pace waits for every decision, since nobody can declare within a second."""
    if fight.sides_down or fight.rules.stalemate or not is_between_ticks(fight) or awaited(fight):
        return None
    return Step(fight.now + 1)


def advance(draft: Draft) -> None:
    fight = draft.state
    if (running := _unbroken_run(draft)) and is_between_ticks(fight) and not fight.sides_down:
        _run_on(draft, running)
        return
    if fight.now == 0 and (grid := fight.grid):
        # Work on the map that would otherwise make the first tick slow.
        for size in {who.size for who in fight.combatants.values()}:
            prepare(grid, size)
    _catch_up(draft)
    if effects.has_work(fight) and not fight.awaits_answer:
        effects.perform(draft)
        tell_failures(draft)


def run_on_after_answer(draft: Draft, prompt: Prompt[Any]) -> None:
    """Not with entered dice to spare, which would be taken for the rolls of a later tick."""
    tell_failures(draft)
    was_interrupted = effects.has_work(draft.steps[0].before)
    if was_interrupted and (running := _unbroken_run(draft)) and not draft.dice.has_spare_faces:
        _stop_or_run_on(draft, running)


def reschedule(draft: Draft, command: Reschedule) -> None:
    """CB-6"""
    require_fighting(draft.state)
    who = known(draft.state, GM, command.combatant)
    due_at = state_of(draft.state, who).due_at
    if due_at is None:
        raise Refusal("illegal", f"{mention(who.id)} has declared no action.")
    if command.tick is not None and command.tick < draft.state.now:
        raise Refusal("illegal", f"It is already tick {draft.state.now}.")
    mark_as_ruling(draft)
    draft.record(
        Rescheduled(who.id, due_at if command.tick is None else command.tick, command.first)
    )


def is_stalemate(fight: Fight) -> bool:
    """CB-9: the last tick changed nothing, and nothing is on its way."""
    state = fight.rules
    if not state.quiet or state.stride.spare or state.stride.rising or dying_in(fight):
        return False
    return not any(
        (status.due_at or 0) > fight.now
        or (status.bonus and status.bonus.due_at)
        or any(one.ends_at or one.save_ends for one in fight.combatants[key].conditions)
        for key, status in state.combatants.items()
    )


def _catch_up(draft: Draft) -> None:
    """A tick settles its own consequences, so after one there is nothing to look for."""
    if draft.state.rules.tick_seq is None:
        settle(draft)


def _unbroken_run(draft: Draft) -> RanOn | None:
    """A run goes on only from the commit just before, so a rewind or a ruling stops it."""
    state = draft.state.rules
    return state.run if state.run_seq == draft.seq - 1 else None


def _run_on(draft: Draft, running: RanOn) -> None:
    tick(draft)
    _stop_or_run_on(draft, running)


def _stop_or_run_on(draft: Draft, running: RanOn) -> None:
    fight = draft.state
    if not is_between_ticks(fight):
        draft.record(running)
    elif not set(awaited(fight)) <= set(running.passing):
        return
    elif is_stalemate(fight):
        draft.record(ClockStopped("stalemate"))
    elif fight.now >= running.until:
        draft.record(ClockStopped("limit"))
    else:
        draft.record(running)
