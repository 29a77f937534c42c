"""Checking the plan that a person declares (CB-4, CB-33)."""

from typing import Literal

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import deeds, is_dead, jumping, nature_of, nearby, one_offs
from fightlog.effects import Source, parts
from fightlog.rulesets.candlebre.clock import delays
from fightlog.rulesets.candlebre.clock.movement import in_range
from fightlog.rulesets.candlebre.clock.plans import Plan, plan_of
from fightlog.rulesets.candlebre.clock.tactics import repeatable
from fightlog.rulesets.candlebre.clock.tasks import Finish, Provoking
from fightlog.rulesets.candlebre.combat.actions import as_action, source_of
from fightlog.rulesets.candlebre.commands import Declare, DeclareOneOff
from fightlog.rulesets.candlebre.events import BonusDeclared, OrderGiven
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, order_of, state_of
from fightlog.scene import check_place, commanded, known, mention, require_fighting, require_gm
from fightlog_schemas.base import Actor
from fightlog_schemas.board import Square
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.effects.definitions import ActAgain, Definition
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.refusals import Refusal


def declare(draft: Draft, actor: Actor, command: Declare | DeclareOneOff) -> None:
    require_fighting(draft.state)
    who, fight = commanded(draft, actor, command.combatant), draft.state
    bonus = command.bonus if isinstance(command, Declare) else None
    if why := _why_unable(fight, who) if bonus else why_not_now(fight, who):
        raise Refusal("out_of_turn", f"{mention(who.id)} {why}.")
    plan = plan_from(fight, actor, who, command)
    if bonus:
        _declare_bonus(draft, who, plan, bonus)
    else:
        _adopt(draft, who, plan)


def take_action(
    draft: Draft, who: Combatant, definition: Definition, tasks: effects.Tasks
) -> effects.Tasks:
    """For `use_feature`: an action or a bonus action is only declared. Any other is taken now."""
    (task,) = tasks
    if definition.takes not in ("action", "bonus") or not isinstance(task, TakeAction):
        return [task, Provoking(who.id)]
    aim = effects.Aim(task.targets, task.aim, task.slot, task.choice)
    plan = plan_of(who, definition, aim)
    if definition.takes == "bonus":
        _declare_bonus(draft, who, plan, "alone")
    else:
        _adopt(draft, who, plan)
    return []


def why_not_feature(fight: Fight, who: Combatant, definition: Definition) -> str | None:
    if any(parts(definition.do, ActAgain)) and state_of(fight, who).due_at is None:
        return "has declared no action to bring forward"
    return why_not_now(fight, who) if definition.takes == "action" else _why_unable(fight, who)


def _declare_bonus(
    draft: Draft, who: Combatant, plan: Plan, how: Literal["alone", "riding"]
) -> None:
    fight, source = draft.state, source_of(draft.state, who, plan)
    if source is None or source.definition.takes != "bonus":
        raise Refusal("illegal", f"{plan.name} is not a bonus action.")
    if how == "alone" and not in_range(fight, who, plan):
        raise Refusal("illegal", f"That is out of the range of {source.name}.")
    due_at = fight.now + fight.options.bonus_action_ticks if how == "alone" else None
    draft.record(BonusDeclared(who.id, replace(plan, to=None, dash=False, imod=None), due_at))


def _adopt(draft: Draft, who: Combatant, plan: Plan) -> None:
    fight = draft.state
    old = state_of(fight, who).plan
    if fight.options.redeclare_guard and plan == old:
        raise Refusal("illegal", f"That is already the plan of {mention(who.id)}.")
    if order_of(fight, who) in ("guard", "fight") and repeatable(fight, who, plan):
        draft.record(OrderGiven(who.id, "repeat"))
    delays.schedule(draft, who, plan, "changed" if old else "fresh")


def plan_from(fight: Fight, actor: Actor, who: Combatant, command: Declare | DeclareOneOff) -> Plan:
    if isinstance(command, DeclareOneOff):
        return _one_off(fight, actor, who, command)
    return _plan(fight, actor, who, command)


def can_be_readied(definition: Definition) -> bool:
    return (definition.aim, definition.takes) == ("foe", "action")


def mid_action(fight: Fight, who: Combatant) -> bool:
    """Whether a prompt has interrupted its action, whose fumble or boon is still to come."""
    work = effects.waiting_tasks(fight)
    return any(isinstance(task, Finish) and task.combatant == who.id for task in work)


def why_not_now(fight: Fight, who: Combatant) -> str | None:
    has_changed = who.id in fight.rules.changed and state_of(fight, who).plan
    if fight.options.redeclare_guard and has_changed:
        return _why_unable(fight, who) or "has already changed plans in this tick"
    return _why_unable(fight, who)


def _why_unable(fight: Fight, who: Combatant) -> str | None:
    if not effects.can(fight, who, "act"):
        return "is down" if who.down else "cannot act"
    return "is in the middle of an action" if mid_action(fight, who) else None


def square_on_map(fight: Fight, square: Square, size: int = 1) -> Square:
    if fight.grid is None:
        raise Refusal("illegal", "This fight has no grid, so there are no squares.")
    check_place(fight.board, square, size)
    return square


def _plan(fight: Fight, actor: Actor, who: Combatant, command: Declare) -> Plan:
    """Only what matters to the deed is kept, so that an idle word makes no plan a new one."""
    deed, dash, imod = command.deed, "dash" in command.manner, command.imod
    if imod is not None:
        require_gm(actor)
    to = square_on_map(fight, command.to, who.size) if command.to else None
    if to is None and "from_square" in command.manner and isinstance(who.place, tuple):
        to = who.place
    match deed:
        case "move" | "wait":
            if deed == "move" and to is None:
                raise Refusal("illegal", "Say which square to move to.")
            if deed == "move" and to and "jump" in command.manner:
                running = effects.went_ft(who, to) >= jumping.RUN_UP_FT
                jump = jumping.checked(fight, who, who.place and to, command.aim, running)
                return Plan(deed, to=to, dash=dash, jump=jump)
            return Plan(deed, to=to, dash=dash)
        case "hide" | "search" | "dodge" | "disengage":
            return Plan(deed, to=to, dash=dash, imod=imod)
        case "improvise":
            if not command.text.strip():
                raise Refusal("illegal", "Say what is being attempted.")
            return Plan(deed, to=to, dash=dash, text=command.text.strip(), imod=imod)
        case "help" | "shove" | "grapple":
            other = _target(fight, actor, who, command.target)
            if other.id == who.id or other.down or (deed == "help" and other.side != who.side):
                whom = "an ally" if deed == "help" else "someone else"
                raise Refusal("illegal", f"You can {deed} only {whom} who is standing.")
            if deed != "help" and deeds.is_too_large(fight, who, other):
                raise Refusal("illegal", f"{mention(other.id)} is too large to {deed}.")
            return Plan(deed, target=other.id, to=to, dash=dash, imod=imod)
        case "ready":
            source = effects.action_called(fight, who, command.action)
            if not can_be_readied(source.definition):
                raise Refusal("illegal", "Only an action that is aimed at a foe can be readied.")
            if why := effects.why_not_use(fight, who, source, command.slot):
                raise Refusal("illegal", f"{mention(who.id)} {why}.")
            plan = plan_of(
                who, source.definition, effects.Aim((), None, command.slot, command.choice)
            )
            return replace(plan, deed=deed, to=to, dash=dash, imod=imod)
        case "use":
            source = effects.action_called(fight, who, command.action)
            if (takes := source.definition.takes) not in ("action", "bonus"):
                raise Refusal("illegal", f"{source.name} is a {takes} action, and has no delay.")
            source = source if command.bonus else as_action(fight, who, source)
            if why := effects.why_not_use(fight, who, source, command.slot):
                raise Refusal("illegal", f"{mention(who.id)} {why}.")
            return replace(_use(fight, actor, who, source, command), to=to, dash=dash, imod=imod)


def _one_off(fight: Fight, actor: Actor, who: Combatant, command: DeclareOneOff) -> Plan:
    target = known(fight, actor, command.target)
    action = one_offs.action_from(fight, who, target, command, command.ticks)
    action = replace(action, imod=command.imod)
    source = source_of(fight, who, Plan("use", one_off=action))
    assert source
    plan = _use(fight, actor, who, source, Declare(who.id, target=command.target))
    return replace(plan, one_off=action)


def _use(fight: Fight, actor: Actor, who: Combatant, source: Source, command: Declare) -> Plan:
    definition, is_laid = source.definition, command.on_ground or command.aim
    is_for_a_place = definition.area or definition.aim == "place"
    if definition.aim != "self" and is_laid and not (is_for_a_place and command.aim):
        raise Refusal("illegal", "Only an area is aimed at the ground, and it needs a square.")
    needs_target = definition.aim in ("foe", "ally") or command.target
    if definition.aim != "self" and not is_laid and needs_target:
        named, raises = (command.target, *command.also), nature_of(definition).raises
        target, *_ = (_target(fight, actor, who, key, raises) for key in named)
        # Or a body would be a source of criticals, and so of boons.
        if effects.is_harmful(definition) and target.down and target.side == "foes":
            raise Refusal("illegal", f"{mention(target.id)} has already fallen.")
    how = command.target, command.also, command.aim, command.slot, command.choice
    aim = effects.checked_aim(fight, actor, who, source, UseFeature(who.id, source.name, *how))
    return plan_of(who, definition, aim)


def _target(
    fight: Fight, actor: Actor, who: Combatant, target: str | None, raises: bool = False
) -> Combatant:
    if target is None:
        raise Refusal("illegal", "Say who the target is.")
    other = known(fight, actor, target)
    if not nearby.can_aim_at(fight, who, other):
        raise Refusal("illegal", f"{mention(who.id)} does not know where {mention(other.id)} is.")
    if is_dead(other) and not raises:
        raise Refusal("illegal", f"{mention(other.id)} is dead.")
    return other
