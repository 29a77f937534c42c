"""Checking each command and sending it to its rule, and what then happens by itself."""

from msgspec.structs import replace

from fightlog import d20, effects, scene
from fightlog.d20 import CallFor, Improvise, LevelUp, Rest, dying, one_offs
from fightlog.effects import TICKS_A_ROUND, Aim, Source
from fightlog.rulesets.srd5 import commands as cmd
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.combat import acting, movement, reactions, routes
from fightlog.rulesets.srd5.state import (
    Combatant,
    Draft,
    Fight,
    order_of,
    plays_itself,
    turn_of,
)
from fightlog.rulesets.srd5.state import acting as whose_turn
from fightlog.rulesets.srd5.turns import budget, initiative, rounds, tasks
from fightlog.rulesets.srd5.turns.tactics import Tactics
from fightlog.scene import mention
from fightlog_schemas.base import GM, Actor, CombatantCommand, Command
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.effects.definitions import Definition, Group
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged

_FOR_THE_GM = cmd.PlayGroup, cmd.NextRound, cmd.Reorder, cmd.Provoke, CallFor, Rest, LevelUp
_AN_ACTION = Definition("an action", "action", rule="SRD-4", aim="self", do=(Group(()),))
"""Stands for one that has no definition."""


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    fight = draft.state
    if isinstance(command, _FOR_THE_GM):
        scene.require_gm(actor)
    match command:
        case Rest():
            d20.rest(draft, command)
        case LevelUp():
            d20.level_up(draft, command)
        case CallFor():
            for test in d20.checks.called_on(fight, command):
                who = fight.combatants[test.combatant]
                effects.perform(draft, [d20.checks.roll_of(who, test, command.secret)])
        case cmd.GiveOrder(combatants, order):
            for who in [scene.commanded(draft, actor, key) for key in dict.fromkeys(combatants)]:
                draft.record(ev.OrderGiven(who.id, order))
        case cmd.SetOwnDice(key, own_dice):
            who = scene.commanded(draft, actor, key)
            draft.record(SheetChanged(who.id, replace(who.sheet, own_dice=own_dice)))
        case cmd.NextRound(number):
            if not rounds.awaits_the_gm(fight) or number not in (None, fight.now + 1):
                raise Refusal("out_of_turn", "This round is not over, or the next has begun.")
            rounds.start_round(draft)
        case cmd.Reorder(key, count, first):
            scene.require_fighting(fight)
            scene.mark_as_ruling(draft)
            draft.record(ev.Reordered(scene.known(fight, GM, key).id, count, first))
        case CombatantCommand():
            scene.require_fighting(fight)
            who = scene.commanded(draft, actor, command.combatant)
            if rounds.is_busy(fight):
                raise Refusal("out_of_turn", "A question must be answered first.")
            _in_play(draft, actor, who, command)


def advance(draft: Draft) -> None:
    """Each thing that a creature does by itself is a commit of its own."""
    if draft.state.phase != "fighting" or rounds.is_busy(draft.state):
        return
    dying.note_falls(draft)
    fight, who = draft.state, whose_turn(draft.state)
    if rollers := initiative.rollers(fight):
        for roller in rollers:
            scene.start_action(draft, roller.id)
            effects.perform(draft, [tasks.RollInitiative(roller.id)])
    elif who is None:
        rounds.go_on(draft)
    elif not initiative.is_asked(fight, who):
        deed = Tactics(fight, who).deed if plays_itself(fight, who) and not who.down else None
        if deed is None:
            rounds.end_turn(draft, who)
        elif deed.source:
            _take(draft, who, tasks.Take(who.id, TakeAction(who.id, deed.source.name, *deed.aim)))
        else:
            _walk(draft, who, cmd.Move(who.id, deed.to))


def _in_play(draft: Draft, actor: Actor, who: Combatant, command: CombatantCommand) -> None:
    fight = draft.state
    match command:
        case cmd.TakeTurn():
            if fight.rules.turn or who not in initiative.up_next(fight):
                raise Refusal("out_of_turn", f"{mention(who.id)} cannot go next.")
            rounds.start_turn(draft, who)
        case cmd.Release():
            effects.perform(
                draft, reactions.release(draft, who, *released(fight, actor, who, command))
            )
        case cmd.Provoke(_, key):
            provoker = scene.known(fight, GM, key)
            if provoker.id == who.id or not reactions.attacks_on(fight, who, provoker, None):
                raise Refusal(
                    "illegal", f"{mention(who.id)} cannot attack {mention(key)} as a reaction."
                )
            scene.mark_as_ruling(draft)
            effects.perform(draft, [tasks.Opportunity(who.id, key)])
        case _ if not turn_of(fight, who):
            raise Refusal("out_of_turn", f"{mention(who.id)} must wait for its turn.")
        case cmd.EndTurn():
            rounds.end_turn(draft, who)
        case cmd.PlayGroup(_, target):
            target = scene.known(fight, GM, target).id if target else None
            draft.record(ev.GroupPlayed(tuple(one.id for one in group_from(fight, who)), target))
        case cmd.Move(to=to, jumps=True):
            jump = movement.checked_jump(fight, who, to)
            scene.start_action(draft, who.id)
            effects.perform(draft, [jump])
        case cmd.Move(to=to):
            if to is not None:
                scene.check_place(fight.board, to, who.size)
            if not (
                budget.feet_left(fight, who) if to is not None else routes.can_stand_up(fight, who)
            ):
                what = "has no movement left" if to is not None else "cannot stand up"
                raise Refusal("illegal", f"{mention(who.id)} {what}.")
            _walk(draft, who, command)
        case cmd.Attack() | cmd.OneOff():
            source, aim, one_off = aimed(fight, actor, who, command)
            repeats = isinstance(command, cmd.Attack) and not command.once
            take = tasks.Take(who.id, TakeAction(who.id, source.name, *aim), repeats, one_off)
            _take(draft, who, take, stays=isinstance(command, cmd.Attack) and command.stays)
        case cmd.Ready(_, action, when, slot, choice):
            source = (
                effects.action_called(fight, who, action)
                if action
                else effects.source_for(fight, who, _AN_ACTION)
            )
            if source.definition.takes != "action":
                raise Refusal("illegal", f"{source.name} takes no action, so cannot be readied.")
            _require_able(fight, who, d20.changed(source, tags=()), slot)
            paid = effects.payment(who, source.definition, slot)
            how = paid.slot if paid else None, choice
            readied = ev.Readied(who.id, source.name if action else None, when.strip(), *how)
            reactions.ready(draft, who, readied, source)
        case cmd.Attempt(_, text):
            _require_able(fight, who, source := effects.source_for(fight, who, _AN_ACTION))
            if not text.strip():
                raise Refusal("illegal", "Say what is being attempted.")
            budget.spend(draft, who, source)
            effects.perform(draft, [Improvise(who.id, text.strip())])


def aimed(
    fight: Fight, actor: Actor, who: Combatant, command: cmd.Attack | cmd.OneOff
) -> tuple[Source, Aim, d20.Action | None]:
    target, one_off = scene.known(fight, actor, command.target), None
    if isinstance(command, cmd.OneOff):
        one_off = one_offs.action_from(fight, who, target, command, command.rounds * TICKS_A_ROUND)
    name = command.weapon if isinstance(command, cmd.Attack) else command.name
    source = acting.source_of(fight, who, name, one_off) or effects.action_called(fight, who, name)
    _require_able(fight, who, source)
    if effects.is_harmful(source.definition) and d20.is_past_harm(target):
        raise Refusal("illegal", f"{mention(target.id)} has already fallen.")
    use = UseFeature(who.id, source.name, target.id)
    return source, effects.checked_aim(fight, actor, who, source, use), one_off


def released(
    fight: Fight, actor: Actor, who: Combatant, command: cmd.Release
) -> tuple[ev.Readied, Aim]:
    if (readied := reactions.readied_by(fight, who)) is None:
        raise Refusal("illegal", f"{mention(who.id)} has nothing readied, or cannot react.")
    if readied.action is None:
        if command.aim is None:
            raise Refusal("illegal", "Say where to move to.")
        scene.check_place(fight.board, command.aim, who.size)
        return readied, Aim(place=command.aim)
    source = acting.as_released(effects.action_called(fight, who, readied.action))
    how = command.target, command.also, command.aim, readied.slot
    aim = effects.checked_aim(fight, actor, who, source, UseFeature(who.id, source.name, *how))
    if not routes.is_in_range(fight, who, source.definition, aim, long=True):
        raise Refusal("illegal", f"That is out of the range of {source.name}.")
    return readied, aim._replace(slot=readied.slot)


def group_from(fight: Fight, who: Combatant) -> list[Combatant]:
    """It, and those of its group who have yet to go."""
    group = initiative.group_of(fight, who)
    coming = (one for one in initiative.still_to_come(fight) if not one.player)
    asked = (one for one in coming if order_of(fight, one) == "ask")
    return [who, *(one for one in asked if initiative.group_of(fight, one) == group)]


def _require_able(fight: Fight, who: Combatant, source: Source, slot: int | None = None) -> None:
    why = effects.why_not_use(fight, who, source, slot)
    if why := why or budget.why_not_now(fight, who, source.definition):
        raise Refusal("out_of_turn", f"{mention(who.id)} {why}.")


def _take(draft: Draft, who: Combatant, take: tasks.Take, stays: bool = False) -> None:
    scene.start_action(draft, who.id)
    effects.perform(draft, [take] if stays else acting.going_to(draft.state, who, take))


def _walk(draft: Draft, who: Combatant, command: cmd.Move) -> None:
    scene.start_action(draft, who.id)
    warns = not plays_itself(draft.state, who)
    effects.perform(draft, [tasks.Walk(who.id, command.to, None, command.crawls, warns)])
