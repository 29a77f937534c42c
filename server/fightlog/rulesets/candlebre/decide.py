"""Sending each command, and each answer, to the rule that it concerns."""

from typing import Any

from msgspec.structs import asdict, replace

from fightlog import scene
from fightlog.rulesets.candlebre import commands as cmd
from fightlog.rulesets.candlebre.clock import declaring, nearby, run, standing_orders, tasks
from fightlog.rulesets.candlebre.clock.tick import settle, settle_area, work_through
from fightlog.rulesets.candlebre.combat import checks, conditions, criticals, rolls
from fightlog.rulesets.candlebre.reactions.rolls import chosen, why_no_roll
from fightlog.rulesets.candlebre.sheet.downtime import level_up, rest
from fightlog.rulesets.candlebre.sheet.sheet import Policies
from fightlog.rulesets.candlebre.state import Draft
from fightlog_schemas.base import GM, Actor, Command
from fightlog_schemas.prompts import Answer, Prompt
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged

_Planning = cmd.Declare | cmd.DeclareOneOff


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    if not isinstance(command, _Planning | cmd.GiveOrder | cmd.SetHabits | cmd.SpendToken):
        scene.require_gm(actor)
    if isinstance(command, _Planning | cmd.Step | cmd.Run | cmd.Reschedule | cmd.Provoke):
        scene.require_fighting(draft.state)
    if isinstance(command, cmd.Rest | cmd.LevelUp):
        scene.require_downtime(draft.state)
    match command:
        case cmd.Step():
            run.step(draft, command)
        case cmd.Run():
            run.run(draft)
        case cmd.Declare() | cmd.DeclareOneOff():
            declaring.declare(draft, actor, command)
        case cmd.GiveOrder():
            standing_orders.give_order(draft, actor, command)
        case cmd.SetHabits():
            _set_habits(draft, actor, command)
        case cmd.Reschedule():
            run.reschedule(draft, command)
        case cmd.Provoke():
            _provoke(draft, command)
        case cmd.CallFor():
            checks.call_for(draft, command)
        case cmd.SpendToken():
            criticals.spend_token(draft, actor, command)
        case cmd.Rest():
            rest(draft, command)
        case cmd.LevelUp():
            level_up(draft, command)


def resume(draft: Draft, prompt: Prompt[Any], answer: Answer) -> None:
    task, work = prompt.resume, list(draft.state.rules.work)
    interrupted = bool(work)
    task = replace(task, within=draft.action)
    match task:
        case tasks.DescribeBlow():
            criticals.describe_blow(draft, task, answer)
        case tasks.TakeTest():
            checks.take_test(draft, task, aid=rolls.help_chosen(answer))
        case tasks.ConfirmArea():
            work += settle_area(draft, task, answer.reply == "go")
        case tasks.Manoeuvre():
            chose = (prompt.combatant or task.combatant, rolls.help_chosen(answer) or "keep")
            work.append(replace(task, helps=(*task.helps, chose)))
        case tasks.Improvise():
            checks.settle_attempt(draft, task, answer)
        case tasks.React():
            work[work.index(prompt.resume)] = replace(chosen(prompt, answer), within=draft.action)
        case tasks.AttackRoll() if answer.reply != "roll":
            work.append(replace(task, help=answer.reply, asked=True))
        case tasks.ApplyHit() if answer.reply != "roll":
            work.append(replace(criticals.with_boon(task, answer.reply), asked=True))
        case _:
            work.append(replace(task, asked=True))
    if prompt.holds:
        settle(draft)
        work_through(draft, work)
    if interrupted:
        run.run_on_after_answer(draft)


def _set_habits(draft: Draft, actor: Actor, command: cmd.SetHabits) -> None:
    """They are kept on the sheet, and so go on to the next fight."""
    sheet = scene.commanded(draft, actor, command.combatant).sheet
    policies = {key: getattr(command, key) or was for key, was in asdict(sheet.reactions).items()}
    own_dice = sheet.own_dice if command.own_dice is None else command.own_dice
    changed = replace(sheet, reactions=Policies(**policies), own_dice=own_dice)
    draft.record(SheetChanged(command.combatant, changed))


def _provoke(draft: Draft, command: cmd.Provoke) -> None:
    run.require_between_ticks(draft)
    fight = draft.state
    who, provoker = (
        scene.known(fight, GM, command.combatant),
        scene.known(fight, GM, command.provoker),
    )
    if who.id == provoker.id or provoker.down or not nearby.exposed(fight, provoker):
        raise Refusal("illegal", "A reaction is to someone else, who is standing and in view.")
    if not conditions.can_act(who, fight.options):
        raise Refusal("illegal", f"{scene.mention(who.id)} cannot act.")
    cause = tasks.Provocation(who.id, provoker.id, "ruling", near=True)
    if why := why_no_roll(fight, who, cause):
        raise Refusal("illegal", f"{scene.mention(who.id)} {why}.")
    scene.mark_as_ruling(draft)
    work_through(draft, [tasks.RollReactions((cause,), within=draft.action)])
