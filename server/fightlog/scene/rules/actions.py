"""What rules do in every game: roll, wound, heal, start and end conditions, and mark actions.

An action outlives its commit: a prompt resumes the one that asked it, and a ruleset can keep
`draft.action` in any work that it puts off.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from fightlog.core.notation import Expression
from fightlog.scene.state import AnyCombatant, AnyDraft
from fightlog_schemas import scene_events as ev
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.combatants import Condition
from fightlog_schemas.prompts import PromptClosed
from fightlog_schemas.terms import Term, Total

GAUGE_CEILING = 1_000_000


def meets(total: int, target: int, ties_succeed: bool = True) -> bool:
    """ALL-1"""
    return total >= target if ties_succeed else total > target


def roll(draft: AnyDraft, roller: str, purpose: str, dice: str | Expression, *terms: Term) -> Total:
    """A combatant's roll: the dice, these terms, and any bonus that the GM has given it."""
    return draft.dice.roll(dice, roller, purpose).plus(
        *terms, *take_bonuses(draft, roller, purpose)
    )


def take_bonuses(draft: AnyDraft, roller: str, purpose: str) -> tuple[Term, ...]:
    bonuses = [b for b in draft.state.combatants[roller].bonuses if b.purpose == purpose]
    if bonuses:
        draft.record(ev.BonusesSpent(roller, purpose))
    return tuple(Term(bonus.label, bonus.value, "ALL-3", bonus.seq) for bonus in bonuses)


def lose(
    draft: AnyDraft,
    combatant: str,
    gauge: str,
    amount: Total,
    source: str | None = None,
    roller: str | None = None,
) -> None:
    """Take from a gauge, which stops at 0. A negative amount takes nothing.

    `source` is whose doing it is, and `roller` who threw its dice if that was someone else.
    """
    amount = amount.at_least(0)
    value = max(0, draft.state.combatants[combatant].gauges[gauge].value - amount.value)
    draft.record(ev.GaugeChanged(combatant, gauge, True, amount, value, source, roller))


def gain(
    draft: AnyDraft, combatant: str, gauge: str, amount: Total, source: str | None = None
) -> None:
    """Add to a gauge, which stops at its maximum."""
    amount, held = amount.at_least(0), draft.state.combatants[combatant].gauges[gauge]
    maximum = GAUGE_CEILING if held.maximum is None else held.maximum
    value = min(maximum, held.value + amount.value)
    draft.record(ev.GaugeChanged(combatant, gauge, False, amount, value, source))


def refill(draft: AnyDraft, combatant: str, gauge: str, why: str, rule: str) -> None:
    """Bring a gauge back to its maximum, if it is short of it."""
    held = draft.state.combatants[combatant].gauges[gauge]
    if held.maximum is not None and held.value < held.maximum:
        gain(draft, combatant, gauge, Total.of(Term(why, held.maximum - held.value, rule)))


def afflict(draft: AnyDraft, combatant: str, condition: Condition) -> None:
    """Start a condition, which remembers this commit as its cause."""
    draft.record(ev.ConditionAdded(combatant, replace(condition, seq=draft.seq)))


def relieve(draft: AnyDraft, combatant: str, name: str) -> None:
    """End a condition, if the combatant has it."""
    if condition := draft.state.combatants[combatant].condition(name):
        draft.record(ev.ConditionEnded(combatant, condition.name))


def pass_time(draft: AnyDraft, steps: int = 1) -> None:
    """Move the clock on, and end the conditions whose time has come (ALL-4)."""
    now = draft.state.now + steps
    draft.record(ev.TimePassed(now))
    for who in draft.state.combatants.values():
        for condition in who.conditions:
            if condition.ends_at is not None and condition.ends_at <= now:
                draft.record(ev.ConditionEnded(who.id, condition.name))


def begin_action(draft: AnyDraft, actor: str, declared: ActionRef | None = None) -> None:
    """Start an action, and end the conditions that last until this combatant acts (ALL-4).

    Call it first, so that a condition which the action brings survives it. An action that was
    `declared` earlier goes on as the same one.
    """
    if declared:
        resume_action(draft, declared)
    else:
        start_action(draft, actor)
    for who in draft.state.combatants.values():
        for condition in who.conditions:
            if condition.until_acts == actor:
                draft.record(ev.ConditionEnded(who.id, condition.name))


def end_timed_conditions(draft: AnyDraft, who: AnyCombatant) -> None:
    """For a rest, since no time passes and nobody acts outside a fight."""
    for condition in who.conditions:
        if condition.ends_at is not None or condition.until_acts:
            relieve(draft, who.id, condition.name)


def show(draft: AnyDraft, who: AnyCombatant) -> None:
    """Let the players see a combatant, and where it is."""
    if who.secrecy.presence != "shown":
        draft.record(ev.SecrecyChanged(who.id, replace(who.secrecy, presence="shown")))


def start_action(draft: AnyDraft, by: str | None = None) -> ActionRef:
    """A new action. It is a ruling if the GM has just decided it for that combatant."""
    last = draft.action
    ruled = last is not None and last.ruled and (last.by in (None, by) or _answered(draft, by))
    draft.action = ActionRef((draft.new_action_key(),), by, ruled)
    return draft.action


def new_part(draft: AnyDraft) -> ActionRef:
    """A part of the present action that can be corrected alone, such as one blow of several."""
    key, whole = (draft.new_action_key(),), draft.action
    return ActionRef(whole.path + key, whole.by, whole.ruled) if whole else ActionRef(key)


def resume_action(draft: AnyDraft, action: ActionRef | None) -> None:
    """Go on with an earlier command's action. It is a ruling only if this command is one."""
    if action:
        draft.action = replace(action, ruled=draft.action is not None and draft.action.ruled)


@contextmanager
def in_action(draft: AnyDraft, action: ActionRef | None) -> Iterator[None]:
    """Work within an action, or outside any, and then go back to the present one."""
    present, draft.action = draft.action, action
    yield
    draft.action = present


def _answered(draft: AnyDraft, combatant: str | None) -> bool:
    return any(
        step.before.prompts[step.event.prompt].combatant == combatant
        for step in draft.steps
        if isinstance(step.event, PromptClosed) and step.event.reply
    )
