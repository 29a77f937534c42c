"""Checking the plan that a person declares (CB-4)."""

from fightlog.rulesets.candlebre.clock import delays, nearby
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import Finish
from fightlog.rulesets.candlebre.combat import conditions, one_offs, tactics
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.commands import Declare, DeclareOneOff
from fightlog.rulesets.candlebre.events import OrderGiven
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, order_of, state_of
from fightlog.scene import check_place, commanded, known, mention, require_gm
from fightlog_schemas.base import Actor
from fightlog_schemas.board import Square
from fightlog_schemas.refusals import Refusal


def declare(draft: Draft, actor: Actor, command: Declare | DeclareOneOff) -> None:
    who, fight = commanded(draft, actor, command.combatant), draft.state
    if why := why_not_now(fight, who):
        raise Refusal("out_of_turn", f"{mention(who.id)} {why}.")
    plan = plan_from(fight, actor, who, command)
    old = state_of(fight, who).plan
    if fight.options.redeclare_guard and plan == old:
        raise Refusal("illegal", f"That is already the plan of {mention(who.id)}.")
    if order_of(fight, who) in ("guard", "fight") and tactics.repeatable(who, plan):
        draft.record(OrderGiven(who.id, "repeat"))
    delays.schedule(draft, who, plan, "changed" if old else "fresh")


def plan_from(fight: Fight, actor: Actor, who: Combatant, command: Declare | DeclareOneOff) -> Plan:
    if isinstance(command, DeclareOneOff):
        return _one_off(fight, actor, who, command)
    return _plan(fight, actor, who, command)


def mid_action(fight: Fight, who: Combatant) -> bool:
    """Whether a prompt has interrupted its action, whose fumble or boon is still to come."""
    return any(isinstance(task, Finish) and task.combatant == who.id for task in fight.rules.work)


def why_not_now(fight: Fight, who: Combatant) -> str | None:
    if not conditions.can_act(who, fight.options):
        return "is down" if who.down else "cannot act"
    if mid_action(fight, who):
        return "is in the middle of an action"
    if (
        fight.options.redeclare_guard
        and who.id in fight.rules.changed
        and state_of(fight, who).plan
    ):
        return "has already changed plans in this tick"
    return None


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
            return Plan(deed, to=to, dash=dash)
        case "hide" | "search":
            return Plan(deed, to=to, dash=dash, imod=imod)
        case "improvise":
            if not command.text.strip():
                raise Refusal("illegal", "Say what is being attempted.")
            return Plan(deed, to=to, dash=dash, text=command.text.strip(), imod=imod)
        case "help" | "shove":
            other = _target(fight, actor, who, command.target)
            if other.id == who.id or other.down or (deed == "help" and other.side != who.side):
                whom = "an ally" if deed == "help" else "someone else"
                raise Refusal("illegal", f"You can {deed} only {whom} who is standing.")
            return Plan(deed, target=other.id, to=to, dash=dash, imod=imod)
        case "use":
            action = _action(who, command.action)
            if action.aim == "self":
                return Plan(deed, action.name, to=to, dash=dash, imod=imod)
            if command.on_ground or command.aim:
                aim = _aim(fight, action, command.aim)
                return Plan(deed, action.name, aim=aim, to=to, dash=dash, imod=imod)
            first, *also = _targets(fight, actor, who, action, command)
            return Plan(deed, action.name, first, tuple(also), None, to, dash, imod=imod)


def _one_off(fight: Fight, actor: Actor, who: Combatant, command: DeclareOneOff) -> Plan:
    action = one_offs.action_from(who, known(fight, actor, command.target), command)
    (target,) = _targets(fight, actor, who, action, Declare(who.id, target=command.target))
    return Plan("use", action.name, target, one_off=action)


def _action(who: Combatant, name: str | None) -> Action:
    action = who.sheet.action(name)
    if action is None:
        names = ", ".join(action.name for action in who.sheet.actions)
        raise Refusal("not_found", f"The action must be one of: {names}.")
    if not tactics.has_uses(who, action):
        raise Refusal("illegal", f"{mention(who.id)} has no use of {action.name} left.")
    return action


def _aim(fight: Fight, action: Action, aim: Square | None) -> Square:
    if action.area is None or aim is None:
        raise Refusal("illegal", "Only an area is aimed at the ground, and it needs a square.")
    return square_on_map(fight, aim)


def _targets(
    fight: Fight, actor: Actor, who: Combatant, action: Action, command: Declare
) -> list[str]:
    target = _target(fight, actor, who, command.target)
    first = target.id
    if first == who.id and action.aim == "foe":
        raise Refusal("illegal", f"{action.name} is aimed at someone else.")
    # Or a body would be a source of criticals, and so of boons.
    if action.hostile and target.down and target.side == "foes":
        raise Refusal("illegal", f"{mention(first)} has already fallen.")
    others = sorted({_target(fight, actor, who, other).id for other in command.also} - {first})
    # With no map, whoever declares an area says whom it catches.
    if len(others) >= action.targets and not (action.area and fight.grid is None):
        raise Refusal("illegal", f"{action.name} has at most {action.targets} target(s).")
    return [first, *others]


def _target(fight: Fight, actor: Actor, who: Combatant, target: str | None) -> Combatant:
    if target is None:
        raise Refusal("illegal", "Say who the target is.")
    other = known(fight, actor, target)
    if not nearby.can_aim_at(fight, who, other):
        raise Refusal("illegal", f"{mention(who.id)} does not know where {mention(other.id)} is.")
    if other.down and other.condition(conditions.DEAD):
        raise Refusal("illegal", f"{mention(other.id)} is dead.")
    return other
