"""An action whose time has come, and a bonus action (CB-9, CB-21, CB-33, CB-37)."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import (
    Improvise,
    friends_harmed,
    index_of,
    is_open,
    reveal,
    suffer,
)
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.clock import tasks
from fightlog.rulesets.candlebre.clock.movement import awaited_foe, in_position, in_range
from fightlog.rulesets.candlebre.clock.standing_orders import chooses_for_itself, lapse, why_not_do
from fightlog.rulesets.candlebre.combat import criticals
from fightlog.rulesets.candlebre.combat.actions import source_of
from fightlog.rulesets.candlebre.combat.areas import foreseen
from fightlog.rulesets.candlebre.combat.friendly_fire import asks_first
from fightlog.rulesets.candlebre.reactions.triggers import provoked_by_action
from fightlog.rulesets.candlebre.sheet.library import HELPED, OFF_BALANCE
from fightlog.rulesets.candlebre.state import Combatant, Draft, state_of
from fightlog.scene import begin_action, end_instance, relieve, start_action
from fightlog_schemas.effects.work import Task

_STANCES = {"dodge": "Dodging", "disengage": "Disengaging"}


def act(draft: Draft, task: tasks.Act) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    declared, due_at = state_of(fight, who).declared, state_of(fight, who).due_at
    if declared is None or due_at is None or due_at > fight.now:
        return []
    if lapse(fight, who, declared) or not in_position(fight, who, declared.plan):
        return []
    plan, source = declared.plan, source_of(fight, who, declared.plan)
    if plan.deed == "ready" and (foe := awaited_foe(fight, who, plan)):
        plan = replace(plan, deed="use", target=foe.id)
    if source and source.definition.area:
        touched = foreseen(fight, who, plan)
        if chooses_for_itself(fight, who) and friends_harmed(who, source.definition, touched):
            draft.record(ev.PlanDropped(who.id, "held_back"))
            return []
        if asks_first(draft, who, source.definition, touched, task, declared.despite):
            return []
    (begin_action if who.id in fight.rules.awaited else start_action)(draft, who.id)
    # CB-29: however it came by it, unless that gave it a term of its own.
    for held in who.conditions:
        if held.name == OFF_BALANCE and held.ends_at is None and held.until_acts is None:
            end_instance(draft, who.id, held)
    if plan.deed in ("shove", "grapple") or (source and is_open(source.definition)):
        reveal(draft, who)
    draft.record(ev.Acted(who.id, plan))
    work = list[Task]()
    match plan.deed:
        case "use":
            work = [tasks.CarryOut(who.id, plan)]
        case "help" if plan.target:
            suffer(draft, plan.target, HELPED, who.id)
        case "dodge" | "disengage":
            suffer(draft, who.id, _STANCES[plan.deed], lasts="1 round")
        case "shove" | "grapple" | "hide" | "search":
            work = [tasks.Manoeuvre(who.id, plan.deed, plan.target)]
        case "improvise":
            work = [Improvise(who.id, plan.text)]
    return [*work, tasks.Finish(who.id)]


def finish(draft: Draft, task: tasks.Finish) -> effects.Tasks:
    """CB-21: a fumble waits for the whole sequence. CB-19: help lasts for this one action."""
    who = draft.state.combatants.get(task.combatant)
    if who is None or who.down:
        return effects.after_action(draft.state, task.combatant)
    relieve(draft, who.id, HELPED)
    status = state_of(draft.state, who)
    return [
        *(criticals.fumble(draft, who.id) if status.fumbling else ()),
        tasks.Provoking(who.id),
        *([tasks.TakeBonus(who.id)] if status.bonus and status.bonus.due_at is None else []),
        *effects.after_action(draft.state, who.id),
    ]


def provoke(draft: Draft, task: tasks.Provoking) -> effects.Tasks:
    who = draft.state.combatants[task.combatant]
    return [] if who.down else provoked_by_action(draft.state, index_of(draft), who)


def take_bonus(draft: Draft, task: tasks.TakeBonus) -> effects.Tasks:
    """It waits for nothing: one that cannot be taken when its time comes is dropped."""
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if (bonus := state_of(fight, who).bonus) is None:
        return []
    plan, source = bonus.plan, source_of(fight, who, bonus.plan)
    why = why_not_do(fight, who, plan, source, finishing=False)
    if why or source is None or not in_range(fight, who, plan):
        draft.record(ev.BonusDropped(who.id, why or "out_of_range"))
        return []
    if asks_first(draft, who, source.definition, foreseen(fight, who, plan), task):
        return []
    start_action(draft, who.id)
    if is_open(source.definition):
        reveal(draft, who)
    draft.record(ev.BonusTaken(who.id, plan))
    return [tasks.CarryOut(who.id, plan, "bonus"), tasks.Provoking(who.id)]


def act_again(draft: Draft, who: Combatant) -> effects.Tasks:
    """CB-33: the declared action comes to the present tick."""
    if state_of(draft.state, who).due_at is None:
        return []
    draft.record(ev.Rescheduled(who.id, draft.state.now, first=True))
    return [tasks.Act(who.id)]


def confirm_area(draft: Draft, task: tasks.ConfirmArea) -> effects.Tasks:
    """A plan that has been changed since the question was put is not the one asked about."""
    then, fight = task.then, draft.state
    if task.answer and task.answer.reply == "go":
        return [replace(then, confirmed=True, within=None)]
    if isinstance(then, tasks.TakeBonus):
        draft.record(ev.BonusDropped(then.combatant, "held_back"))
    elif isinstance(then, tasks.Act):
        due_at = fight.rules.combatants[then.combatant].due_at
        if due_at is not None and due_at <= fight.now:
            draft.record(ev.PlanDropped(then.combatant, "held_back"))
    return []
