"""Taking an order: checking it, then carrying it out or sealing it (AN-20, AN-22)."""

from math import inf

from fightlog import effects, scene
from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock import movement, turn_order, turns
from fightlog.rulesets.afternext.combat import healing
from fightlog.rulesets.afternext.combat.attempts import attempt
from fightlog.rulesets.afternext.combat.damage import is_bleeding
from fightlog.rulesets.afternext.combat.one_offs import check_one_off
from fightlog.rulesets.afternext.combat.stamina import stamina_of
from fightlog.rulesets.afternext.combat.tactics import as_order
from fightlog.rulesets.afternext.sheet.definitions import WEAPON_RULE
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.board import Zones
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.refusals import Refusal


def give(draft: Draft, actor: Actor, action: cmd.Action) -> None:
    who = scene.commanded(draft, actor, action.combatant)
    scene.require_standing(who)
    fight = draft.state
    if fight.phase != "fighting" and isinstance(action, cmd.Attempt | cmd.Stanch):
        check(fight, actor, who, action)
        _do_outside_a_fight(draft, who, action)
        return
    require_open_round(fight)
    scene.refuse_if(_why_not_due(fight, who), who, "out_of_turn")
    check(fight, actor, who, action)
    if fight.options.simultaneous:
        draft.record(ev.Declared((action,)))
    else:
        _do_now(draft, who, action)


def why_not_now(fight: Fight, who: Combatant, definition: Definition) -> str | None:
    """For `use_feature` (AN-24)."""
    if not turn_order.takes_orders(fight):
        return "must wait until what is under way is settled"
    if definition.rule == WEAPON_RULE:
        return f"uses {definition.name} by the command `attack`"
    if turns.TAKES_THE_MOVE in definition.tags and not turn_order.moves_left(fight, who):
        return "has no move left"
    return None if definition.takes in ("legendary", "lair") else _why_not_due(fight, who)


def take_feature(
    draft: Draft, who: Combatant, definition: Definition, tasks: effects.Tasks
) -> effects.Tasks:
    """One that takes the action is an order like any other."""
    if turns.TAKES_THE_MOVE in definition.tags:
        draft.record(ev.MoveSpent(who.id))
    if definition.takes != "action" or not isinstance(use := tasks[0], TakeAction):
        return tasks
    order = as_order(who, use.name, effects.Aim(use.targets, use.aim, use.slot, use.choice))
    if draft.state.options.simultaneous:
        draft.record(ev.Declared((order,)))
        return ()
    return [turns.Act(order)]


def give_batch(draft: Draft, batch: cmd.OrderBatch) -> None:
    fight = draft.state
    require_open_round(fight)
    if not batch.combatants:
        raise Refusal("illegal", "A batch needs at least one creature.")
    if batch.target is not None:
        scene.known(fight, GM, batch.target)
    in_line = {who.id for who in turn_order.batch(fight)}
    orders: list[cmd.Order] = []
    for combatant in dict.fromkeys(batch.combatants):
        who = scene.known(fight, GM, combatant)
        if who.player is not None or not (who.id in in_line or turn_order.may_act(fight, who)):
            raise Refusal("out_of_turn", f"{scene.mention(who.id)} cannot act in this batch.")
        engage = cmd.Engage(combatant=who.id, target=batch.target)
        orders.append(engage if batch.deed == "engage" else cmd.Wait(combatant=who.id))
    draft.record(ev.Declared(tuple(orders)))


def reconsider(draft: Draft, actor: Actor, command: cmd.Reconsider) -> None:
    who = scene.commanded(draft, actor, command.combatant)
    require_open_round(draft.state)
    if who.id not in draft.state.rules.orders:
        raise Refusal("out_of_turn", f"{scene.mention(who.id)} has declared nothing.")
    draft.record(ev.Reconsidered(who.id))


def require_open_round(fight: Fight) -> None:
    scene.require_fighting(fight)
    if not turn_order.takes_orders(fight):
        raise Refusal("out_of_turn", "That has to wait until what is under way is settled.")


def _why_not_due(fight: Fight, who: Combatant) -> str | None:
    if turn_order.may_act(fight, who):
        return None
    return "has declared already" if who.id in fight.rules.orders else "is not due to act"


def _do_outside_a_fight(draft: Draft, who: Combatant, action: cmd.Attempt | cmd.Stanch) -> None:
    if isinstance(action, cmd.Attempt):
        attempt(draft, who, action.text)
    else:
        effects.perform(draft, [healing.healing_check(draft.state, who, patient=action.target)])


def _do_now(draft: Draft, who: Combatant, action: cmd.Action) -> None:
    moves = turn_order.moves_left(draft.state, who)
    if turns.takes_only_the_move(action):
        if not moves or action.to not in (None, who.place):
            raise Refusal("illegal", f"{scene.mention(who.id)} has only one move in a turn.")
        moves = 0
    elif not moves and action.to not in (None, who.place) and not isinstance(action, cmd.Move):
        raise Refusal("illegal", f"{scene.mention(who.id)} has moved already.")
    if stray := _beyond(draft.state, action, moves):
        raise Refusal("illegal", f"{scene.mention(stray.id)} is out of reach.")
    if moves:
        turns.take_position(draft, action)
    if isinstance(action, cmd.Move) and moves:
        return
    if _beyond(draft.state, action, 0):
        # A wall or a crowd cut the move short, which should not cost the action too.
        draft.record(ev.Faltered(who.id, "out_of_reach"))
    else:
        effects.perform(draft, [turns.Act(action)])


def _beyond(fight: Fight, action: cmd.Action, moves: int) -> Combatant | None:
    """A target that is too far off. One whose place is a secret is never said to be."""
    if fight.board is None or (aim := turns.aim_of(fight, action)) is None:
        return None
    who = fight.combatants[action.combatant]
    located = (target for target in aim.targets if movement.locates(who, target))
    return next((t for t in located if not movement.within(fight, who, t, aim.reach, moves)), None)


def check(fight: Fight, actor: Actor, who: Combatant, action: cmd.Action) -> None:
    """Refuse what could never be done, going only by what the actor knows."""
    scene.refuse_if(turns.why_unable(fight, who, action), who)
    if action.to is not None:
        scene.check_place(fight.board, action.to, who.size)
        zones = fight.board
        if isinstance(zones, Zones) and movement.borders(zones, who.place, action.to) == inf:
            raise Refusal("illegal", f"No way leads to {action.to}.")
    match action:
        case cmd.Attack(target=target, weapon=weapon):
            if scene.known(fight, actor, target) is who:
                raise Refusal("illegal", "Nobody attacks themselves.")
            if not who.sheet.blows(weapon):
                carried = ", ".join(weapon.name for weapon in who.sheet.weapons)
                raise Refusal("not_found", f"The weapon must be one of: {carried}.")
        case cmd.UsePower():
            _check_power(fight, actor, who, action)
        case cmd.OneOff(target=target):
            scene.known(fight, actor, target)
            check_one_off(action)
            if action.takes == "move" and fight.options.simultaneous:
                raise Refusal("illegal", "A sealed one-off is the whole of its turn.")
        case cmd.TakeSecondWind():
            scene.refuse_if(healing.why_no_recovery(fight, who), who)
        case cmd.Stanch(target=target):
            patient = scene.known(fight, actor, target)
            if not patient.down or (patient.secrecy.health == "exact" and not is_bleeding(patient)):
                raise Refusal("illegal", f"{scene.mention(patient.id)} is not bleeding.")
        case cmd.Attempt(text=text) if not text.strip():
            raise Refusal("illegal", "Say what is being tried.")
        case cmd.Move(to=to, target=target):
            if fight.board is None:
                raise Refusal("illegal", "This fight has no map, so everyone is in reach.")
            if (to is None) == (target is None):
                raise Refusal("illegal", "A move is towards either a place or a combatant.")
            if target is not None and not movement.locates(who, scene.known(fight, actor, target)):
                raise Refusal("illegal", f"There is no telling where {scene.mention(target)} is.")


def _check_power(fight: Fight, actor: Actor, who: Combatant, action: cmd.UsePower) -> None:
    if (power := scene.named(who.sheet.powers, action.power)) is None:
        raise Refusal("not_found", f"{scene.mention(who.id)} has no power called {action.power}.")
    if stamina_of(who) < power.stamina:
        raise Refusal("illegal", f"{power.name} takes {power.stamina} Stamina.")
    targets = {scene.known(fight, actor, target).id for target in action.targets}
    fewest = 1 if power.save or power.heals else 0
    if len(targets) < len(action.targets) or not fewest <= len(targets) <= power.targets:
        raise Refusal(
            "illegal", f"{power.name} takes {fewest} to {power.targets} different targets."
        )
