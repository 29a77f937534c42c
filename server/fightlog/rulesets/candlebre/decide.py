"""Sending each command, and each answer, to the rule that it concerns."""

from typing import Any

from msgspec.structs import asdict, replace

from fightlog.rulesets.candlebre import clock, tasks
from fightlog.rulesets.candlebre import commands as cmd
from fightlog.rulesets.candlebre.acting import settle_area
from fightlog.rulesets.candlebre.checks import call_for, settle_attempt, take_test
from fightlog.rulesets.candlebre.conditions import can_act
from fightlog.rulesets.candlebre.criticals import describe_blow, spend_token, with_boon
from fightlog.rulesets.candlebre.declaring import declare
from fightlog.rulesets.candlebre.downtime import level_up, rest
from fightlog.rulesets.candlebre.helping import help_chosen
from fightlog.rulesets.candlebre.muster import exposed
from fightlog.rulesets.candlebre.orders import give_order
from fightlog.rulesets.candlebre.reactions import chosen, why_no_roll
from fightlog.rulesets.candlebre.sheets import Policies
from fightlog.rulesets.candlebre.state import Play
from fightlog.rulesets.candlebre.ticks import settle, work_through
from fightlog.scene import (
    commanded,
    known,
    mark_as_ruling,
    mention,
    require_downtime,
    require_fighting,
    require_gm,
)
from fightlog_schemas.base import GM, Actor, Command
from fightlog_schemas.prompts import Answer, Prompt
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged

_Planning = cmd.Declare | cmd.DeclareOneOff


def decide(play: Play, actor: Actor, command: Command) -> None:
    if not isinstance(command, _Planning | cmd.GiveOrder | cmd.SetHabits | cmd.SpendToken):
        require_gm(actor)
    if isinstance(command, _Planning | cmd.Step | cmd.Run | cmd.Reschedule | cmd.Provoke):
        require_fighting(play.state)
    if isinstance(command, cmd.Rest | cmd.LevelUp):
        require_downtime(play.state)
    match command:
        case cmd.Step():
            clock.step(play, command)
        case cmd.Run():
            clock.run(play)
        case cmd.Declare() | cmd.DeclareOneOff():
            declare(play, actor, command)
        case cmd.GiveOrder():
            give_order(play, actor, command)
        case cmd.SetHabits():
            _set_habits(play, actor, command)
        case cmd.Reschedule():
            clock.reschedule(play, command)
        case cmd.Provoke():
            _provoke(play, command)
        case cmd.CallFor():
            call_for(play, command)
        case cmd.SpendToken():
            spend_token(play, actor, command)
        case cmd.Rest():
            rest(play, command)
        case cmd.LevelUp():
            level_up(play, command)


def resume(play: Play, prompt: Prompt[Any], answer: Answer) -> None:
    task, work = prompt.resume, list(play.state.rules.work)
    interrupted = bool(work)
    task = replace(task, within=play.action)
    match task:
        case tasks.DescribeBlow():
            describe_blow(play, task, answer)
        case tasks.TakeTest():
            take_test(play, task, aid=help_chosen(answer))
        case tasks.ConfirmArea():
            work += settle_area(play, task, answer.reply == "go")
        case tasks.Manoeuvre():
            chose = (prompt.combatant or task.combatant, help_chosen(answer) or "keep")
            work.append(replace(task, helps=(*task.helps, chose)))
        case tasks.Improvise():
            settle_attempt(play, task, answer)
        case tasks.React():
            work[work.index(prompt.resume)] = replace(chosen(prompt, answer), within=play.action)
        case tasks.Strike() if answer.reply != "roll":
            work.append(replace(task, help=answer.reply, asked=True))
        case tasks.Wound() if answer.reply != "roll":
            work.append(replace(with_boon(task, answer.reply), asked=True))
        case _:
            work.append(replace(task, asked=True))
    if prompt.holds:
        settle(play)
        work_through(play, work)
    if interrupted:
        clock.run_on_after_answer(play)


def _set_habits(play: Play, actor: Actor, command: cmd.SetHabits) -> None:
    """They are kept on the sheet, and so go on to the next fight."""
    sheet = commanded(play, actor, command.combatant).sheet
    policies = {key: getattr(command, key) or was for key, was in asdict(sheet.reactions).items()}
    own_dice = sheet.own_dice if command.own_dice is None else command.own_dice
    changed = replace(sheet, reactions=Policies(**policies), own_dice=own_dice)
    play.record(SheetChanged(command.combatant, changed))


def _provoke(play: Play, command: cmd.Provoke) -> None:
    clock.require_between_ticks(play)
    fight = play.state
    who, provoker = known(fight, GM, command.combatant), known(fight, GM, command.provoker)
    if who.id == provoker.id or provoker.down or not exposed(fight, provoker):
        raise Refusal("illegal", "A reaction is to someone else, who is standing and in view.")
    if not can_act(who, fight.options):
        raise Refusal("illegal", f"{mention(who.id)} cannot act.")
    cause = tasks.Provocation(who.id, provoker.id, "ruling", near=True)
    if why := why_no_roll(fight, who, cause):
        raise Refusal("illegal", f"{mention(who.id)} {why}.")
    mark_as_ruling(play)
    work_through(play, [tasks.RollReactions((cause,), within=play.action)])
