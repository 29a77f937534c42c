"""One tick, from the first step taken to the last plan renewed (CB-1, CB-6, CB-9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock import tasks
from fightlog.rulesets.candlebre.clock.movement import TICKS_A_ROUND, in_position, move_everyone
from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex, can_aim_at, within
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.standing_orders import lapse, review_plans
from fightlog.rulesets.candlebre.combat import attacks, checks, concentration, conditions, criticals
from fightlog.rulesets.candlebre.combat.actions import Action, Effect
from fightlog.rulesets.candlebre.combat.areas import foreseen, friends_harmed
from fightlog.rulesets.candlebre.combat.dying import note_falls, roll_death_saves
from fightlog.rulesets.candlebre.combat.friendly_fire import ask_first
from fightlog.rulesets.candlebre.combat.hiding import reveal
from fightlog.rulesets.candlebre.combat.manoeuvres import manoeuvre
from fightlog.rulesets.candlebre.combat.spells import begin_using, cast, recharge
from fightlog.rulesets.candlebre.events import Acted, PlanDropped, WorkLeft
from fightlog.rulesets.candlebre.reactions import rolls, triggers
from fightlog.rulesets.candlebre.sheet.sheet import blows_of
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, rank, state_of
from fightlog.scene import begin_action, in_action, look, new_part, pass_time, relieve, start_action


def tick(draft: Draft) -> None:
    """Movement, the reactions to it, then the actions that are due."""
    pass_time(draft)
    before = draft.state
    paths = move_everyone(draft)
    nearby = NearbyIndex(draft.state)
    reactions = triggers.provoked_by_moves(before, draft.state, nearby, paths)
    work_through(draft, [tasks.EndTick(), tasks.DueActions(), *reactions], nearby)


def settle(draft: Draft) -> None:
    """Bring falls, concentration and plans into line with whatever has happened."""
    with in_action(draft, None):
        note_falls(draft)
        concentration.review_concentration(draft)
        if draft.state.phase == "fighting" and not draft.state.rules.work:
            review_plans(draft, NearbyIndex(draft.state))


def work_through(
    draft: Draft, work: Sequence[tasks.Task], nearby: NearbyIndex | None = None
) -> None:
    """Do tasks from the end of the stack until there are none, or someone has to answer."""
    stack, nearby = list(work), nearby or NearbyIndex(draft.state)
    if draft.state.rules.work and not draft.state.awaits_answer:
        draft.record(WorkLeft(()))
    while stack and not (draft.state.prompts and draft.state.awaits_answer):
        task = stack.pop()
        draft.action = task.within
        for follower in reversed(_do(draft, nearby, task)):
            is_placed = follower.within or not draft.action
            stack.append(follower if is_placed else replace(follower, within=draft.action))
    draft.action = None
    if stack:
        draft.record(WorkLeft(_to_keep(stack)))


def _to_keep(stack: list[tasks.Task]) -> tuple[tasks.Task, ...]:
    """Who is due is worked out afresh after a prompt, since the GM may have changed it."""
    kept: list[tasks.Task] = []
    for task in stack:
        if not isinstance(task, tasks.Act):
            kept.append(task)
        elif tasks.DueActions() not in kept:
            kept.append(tasks.DueActions())
    return tuple(kept)


def _do(draft: Draft, nearby: NearbyIndex, task: tasks.Task) -> list[tasks.Task]:
    match task:
        case tasks.Act():
            return act(draft, nearby, task)
        case tasks.AttackRoll():
            if not task.asked:
                draft.action = new_part(draft)
            return attacks.roll_attack(draft, nearby, task)
        case tasks.ApplyHit():
            return attacks.apply_hit(draft, nearby, task)
        case tasks.Finish():
            return finish(draft, nearby, task)
        case tasks.RollReactions():
            return rolls.roll_reactions(draft, task)
        case tasks.React():
            return rolls.react(draft, task)
        case tasks.Cast():
            return cast(draft, nearby, task)
        case tasks.Manoeuvre():
            return manoeuvre(draft, nearby, task)
        case tasks.Improvise():
            return checks.put_to_the_gm(draft, task)
        case tasks.DueActions():
            return due_actions(draft.state)
        case tasks.EndTick():
            roll_death_saves(draft)
            if draft.state.now % TICKS_A_ROUND == 0:
                recharge(draft)
            if _party_changed(draft.steps[0].before, draft.state):
                look(draft)
            settle(draft)
            return []


def _party_changed(before: Fight, after: Fight) -> bool:
    """Whether the party has lost or gained a pair of eyes, which plans must take into account."""
    return any(
        who.down != after.combatants[who.id].down
        for who in before.combatants.values()
        if who.side == "party"
    )


def due_actions(fight: Fight) -> list[tasks.Task]:
    due = [
        fight.combatants[key]
        for key, status in fight.rules.combatants.items()
        if status.due_at is not None and status.due_at <= fight.now
    ]
    return [tasks.Act(who.id) for who in sorted(due, key=lambda who: rank(fight, who))]


def act(draft: Draft, nearby: NearbyIndex, task: tasks.Act) -> list[tasks.Task]:
    fight = draft.state
    who = fight.combatants[task.combatant]
    declared = state_of(fight, who).declared
    if not declared or lapse(fight, who, declared) or not in_position(fight, who, declared.plan):
        return []
    plan, action = declared.plan, declared.plan.action_on(who.sheet)
    if action and action.area and not task.confirmed:
        touched = foreseen(fight, who, plan)
        if any(one.id not in declared.despite for one in friends_harmed(who, action, touched)):
            ask_first(draft, who, action, touched, task)
            return []
    if who.id in fight.rules.awaited:
        begin_action(draft, who.id)
    else:
        start_action(draft, who.id)
    # CB-29: however it came by it, unless the GM gave it a term of its own.
    off_balance = who.condition(conditions.OFF_BALANCE)
    if off_balance and off_balance.ends_at is None and off_balance.until_acts is None:
        relieve(draft, who.id, conditions.OFF_BALANCE)
    # An attack roll shows the attacker only once it has had the advantage of being unseen.
    openly = plan.deed == "shove" or (action and action.hostile and not action.rolls_to_hit)
    if openly and reveal(draft, who.id):
        nearby.forget(draft.state)
    draft.record(Acted(who.id, plan))

    who, work = draft.state.combatants[who.id], list[tasks.Task]()
    match plan.deed:
        case "use" if action:
            begin_using(draft, who, action)
            work = tasks_of(draft.state, who, action, plan, declared.finishing)
        case "help" if plan.target:
            conditions.inflict(draft, [Effect(conditions.HELPED)], who.id, plan.target)
        case "shove" | "hide" | "search":
            work = [tasks.Manoeuvre(who.id, plan.deed, plan.target)]
        case "improvise":
            work = [tasks.Improvise(who.id, plan.text)]
    return [*work, tasks.Finish(who.id)]


def settle_area(draft: Draft, task: tasks.ConfirmArea, goes_ahead: bool) -> list[tasks.Task]:
    """A plan that has been changed since the question was put is not the one asked about."""
    then = task.then
    if isinstance(then, tasks.Act):
        status = draft.state.rules.combatants[then.combatant]
        if status.due_at is None or status.due_at > draft.state.now:
            return []
        if not goes_ahead:
            draft.record(PlanDropped(then.combatant, "held_back"))
    return [replace(then, confirmed=True)] if goes_ahead else []


def finish(draft: Draft, nearby: NearbyIndex, task: tasks.Finish) -> list[tasks.Task]:
    """CB-21: a fumble waits for the whole sequence. CB-19: help lasts for this one action."""
    who = draft.state.combatants.get(task.combatant)
    if who is None or who.down:
        return []
    relieve(draft, who.id, conditions.HELPED)
    if state_of(draft.state, who).fumbling:
        criticals.fumble(draft, who.id)
    return triggers.provoked_by_action(draft.state, nearby, who)


def tasks_of(
    fight: Fight, who: Combatant, action: Action, plan: Plan, finishing: bool
) -> list[tasks.Task]:
    others = (fight.combatants[key] for key in plan.also if key in fight.combatants)
    also = [
        other.id
        for other in others
        if can_aim_at(fight, who, other) and within(fight, who, other, action.furthest_ft)
    ]
    targets = (plan.target or who.id, *also)
    if not action.rolls_to_hit and not action.sequence:
        return [tasks.Cast(who.id, action.name, targets, plan.aim)]
    return [
        tasks.AttackRoll(who.id, targets[index % len(targets)], blow.name, index == 0, finishing)
        for index, blow in enumerate(blows_of(who.sheet, action))
    ]
