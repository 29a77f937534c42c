"""Carrying out the actions that have fallen due (CB-6, CB-9)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.actions import Action, Effect
from fightlog.rulesets.candlebre.areas import foreseen, friends_harmed
from fightlog.rulesets.candlebre.bubbles import provoked_by_action
from fightlog.rulesets.candlebre.conditions import HELPED, OFF_BALANCE, inflict
from fightlog.rulesets.candlebre.events import Acted, PlanDropped
from fightlog.rulesets.candlebre.friendly_fire import ask_first
from fightlog.rulesets.candlebre.fumbles import fumble
from fightlog.rulesets.candlebre.hiding import reveal
from fightlog.rulesets.candlebre.movement import in_position
from fightlog.rulesets.candlebre.muster import Muster, can_aim_at, within
from fightlog.rulesets.candlebre.orders import lapse
from fightlog.rulesets.candlebre.plans import Plan
from fightlog.rulesets.candlebre.sheets import blows_of
from fightlog.rulesets.candlebre.spells import begin_using
from fightlog.rulesets.candlebre.state import Battle, Fighter, Play, footing_of, rank
from fightlog.rulesets.candlebre.tasks import (
    Act,
    ConfirmArea,
    Finish,
    Improvise,
    Manoeuvre,
    Strike,
    Task,
    Unleash,
)
from fightlog.scene import begin_action, relieve, start_action


def due_actions(fight: Battle) -> list[Task]:
    due = [
        fight.combatants[key]
        for key, footing in fight.rules.footings.items()
        if footing.due_at is not None and footing.due_at <= fight.now
    ]
    return [Act(who.id) for who in sorted(due, key=lambda who: rank(fight, who))]


def act(play: Play, muster: Muster, task: Act) -> list[Task]:
    fight = play.state
    who = fight.combatants[task.combatant]
    declared = footing_of(fight, who).declared
    if not declared or lapse(fight, who, declared) or not in_position(fight, who, declared.plan):
        return []
    plan, action = declared.plan, declared.plan.action_on(who.sheet)
    if action and action.area and not task.confirmed:
        touched = foreseen(fight, who, plan)
        if any(one.id not in declared.despite for one in friends_harmed(who, action, touched)):
            ask_first(play, who, action, touched, task)
            return []
    if who.id in fight.rules.awaited:
        begin_action(play, who.id)
    else:
        start_action(play, who.id)
    # CB-29: however it came by it, unless the GM gave it a term of its own.
    off_balance = who.condition(OFF_BALANCE)
    if off_balance and off_balance.ends_at is None and off_balance.until_acts is None:
        relieve(play, who.id, OFF_BALANCE)
    # An attack roll shows the attacker only once it has had the advantage of being unseen.
    openly = plan.deed == "shove" or (action and action.hostile and not action.rolls_to_hit)
    if openly and reveal(play, who.id):
        muster.forget(play.state)
    play.record(Acted(who.id, plan))

    who, tasks = play.state.combatants[who.id], list[Task]()
    match plan.deed:
        case "use" if action:
            begin_using(play, who, action)
            tasks = tasks_of(play.state, who, action, plan, declared.finishing)
        case "help" if plan.target:
            inflict(play, [Effect(HELPED)], who.id, plan.target)
        case "shove" | "hide" | "search":
            tasks = [Manoeuvre(who.id, plan.deed, plan.target)]
        case "improvise":
            tasks = [Improvise(who.id, plan.text)]
    return [*tasks, Finish(who.id)]


def settle_area(play: Play, task: ConfirmArea, goes_ahead: bool) -> list[Task]:
    """A plan that has been changed since the question was put is not the one asked about."""
    then = task.then
    if isinstance(then, Act):
        footing = play.state.rules.footings[then.combatant]
        if footing.due_at is None or footing.due_at > play.state.now:
            return []
        if not goes_ahead:
            play.record(PlanDropped(then.combatant, "held_back"))
    return [replace(then, confirmed=True)] if goes_ahead else []


def finish(play: Play, muster: Muster, task: Finish) -> list[Task]:
    """CB-21: a fumble waits for the whole sequence. CB-19: help lasts for this one action."""
    who = play.state.combatants.get(task.combatant)
    if who is None or who.down:
        return []
    relieve(play, who.id, HELPED)
    if footing_of(play.state, who).fumbling:
        fumble(play, who.id)
    return provoked_by_action(play.state, muster, who)


def tasks_of(
    fight: Battle, who: Fighter, action: Action, plan: Plan, finishing: bool
) -> list[Task]:
    others = (fight.combatants[key] for key in plan.also if key in fight.combatants)
    also = [
        other.id
        for other in others
        if can_aim_at(fight, who, other) and within(fight, who, other, action.furthest_ft)
    ]
    targets = (plan.target or who.id, *also)
    if not action.rolls_to_hit and not action.sequence:
        return [Unleash(who.id, action.name, targets, plan.aim)]
    return [
        Strike(who.id, targets[index % len(targets)], blow.name, index == 0, finishing)
        for index, blow in enumerate(blows_of(who.sheet, action))
    ]
