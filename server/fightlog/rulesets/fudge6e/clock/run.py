"""The clock (F6-8): one tick, a run to the next decision, and what falls due by itself."""

from fightlog import effects
from fightlog.rulesets.fudge6e.clock import cooldowns, movement
from fightlog.rulesets.fudge6e.combat import answers, spells
from fightlog.rulesets.fudge6e.combat.legendary import fire_recurring, recurrences
from fightlog.rulesets.fudge6e.commands import Run, Tick
from fightlog.rulesets.fudge6e.events import RunBegun, RunEnded
from fightlog.rulesets.fudge6e.sheet.downtime import award_xp
from fightlog.rulesets.fudge6e.sheet.sheet import TICKS_A_ROUND
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.rulesets.fudge6e.tasks import MoveEveryone
from fightlog.scene import require_fighting
from fightlog_schemas.refusals import Refusal

LONGEST_RUN = 100


def beat(fight: Fight) -> Tick | None:
    """Only an open question holds the clock. A ready character never does."""
    return Tick(fight.now + 1) if fight.phase == "fighting" and not fight.awaits_answer else None


def step(draft: Draft, tick: Tick) -> None:
    _require_free_clock(draft.state)
    if tick.number != draft.state.now + 1:
        raise Refusal("stale", f"The next tick is {draft.state.now + 1}, not {tick.number}.")
    _tick(draft)


def run(draft: Draft, command: Run) -> None:
    _require_free_clock(draft.state)
    draft.record(RunBegun(draft.state.now + LONGEST_RUN))
    _tick(draft)


def stop_run(draft: Draft) -> None:
    if draft.state.rules.runs_until is not None:
        draft.record(RunEnded())


def advance(draft: Draft) -> None:
    """Each call is one commit, so a run makes one for each tick."""
    _settle(draft)
    if draft.state.awaits_answer:
        stop_run(draft)
    elif draft.state.rules.runs_until is not None and not draft.steps:
        _tick(draft)


def _require_free_clock(fight: Fight) -> None:
    require_fighting(fight)
    if fight.awaits_answer:
        raise Refusal("out_of_turn", "The clock waits for an answer.")


def _tick(draft: Draft) -> None:
    before = draft.state
    due = [*effects.pass_time(draft)]
    due += effects.end_round(draft) if not draft.state.now % TICKS_A_ROUND else ()
    effects.perform(draft, [*due, MoveEveryone()] if before.rules.courses else due)
    _settle(draft)
    if before.rules.runs_until is not None and _ends_a_run(before, draft.state):
        stop_run(draft)


def _settle(draft: Draft) -> None:
    if draft.state.phase == "fighting" and not cooldowns.is_interrupted(draft.state):
        movement.drop_lost_courses(draft)
        spells.land_casts(draft)
        fire_recurring(draft)
    if draft.state.phase != "preparing":
        award_xp(draft)
    answers.refresh_questions(draft)


def _ends_a_run(before: Fight, after: Fight) -> bool:
    seen = (foe for foe in after.standing("foes") if not foe.unseen)
    known = {foe.id for foe in before.combatants.values() if not foe.unseen}
    appeared = any(foe.id not in known for foe in seen)
    return (
        after.awaits_answer
        or appeared
        or not set(cooldowns.undecided(after)) <= set(cooldowns.undecided(before))
        or after.now == after.rules.runs_until
        or not _has_something_coming(after)
    )


def _has_something_coming(fight: Fight) -> bool:
    statuses = [fight.rules.of(who.id) for who in fight.standing("party")]
    times = (
        *(max(status.ready_at, status.waits_until) for status in statuses),
        *(due.due_at for due in recurrences(fight) if not fight.combatants[due.combatant].unseen),
    )
    helpless = (who for who in fight.standing("party") if not effects.can(fight, who, "act"))
    recovering = any(map(_has_timed_condition, helpless))
    moving = any(_will_move(fight, fight.combatants[mover]) for mover in fight.rules.courses)
    return bool(statuses) and (moving or recovering or max(times) > fight.now)


def _will_move(fight: Fight, who: Combatant) -> bool:
    return effects.can(fight, who, "move") or _has_timed_condition(who)


def _has_timed_condition(who: Combatant) -> bool:
    return any(one.ends_at is not None for one in who.conditions)
