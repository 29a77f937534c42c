"""Sending each command to the rule that it concerns."""

from msgspec.structs import asdict, replace

from fightlog import effects, scene
from fightlog.d20 import level_up, nearby, rest
from fightlog.rulesets.candlebre import commands as cmd
from fightlog.rulesets.candlebre.clock import declaring, run, standing_orders, tasks
from fightlog.rulesets.candlebre.combat import checks, criticals
from fightlog.rulesets.candlebre.reactions.rolls import why_no_roll
from fightlog.rulesets.candlebre.reactions.triggers import policy_of
from fightlog.rulesets.candlebre.sheet.sheet import SPIRIT_TOKENS
from fightlog.rulesets.candlebre.state import Draft
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged


def _set_habits(draft: Draft, actor: Actor, command: cmd.SetHabits) -> None:
    """They are kept on the sheet, and so go on to the next fight."""
    who = scene.commanded(draft, actor, command.combatant)
    sheet, said = who.sheet, {key: getattr(command, key) for key in asdict(who.sheet.reactions)}
    policies = {key: new for key, new in said.items() if new not in (None, policy_of(who, key))}
    own_dice = sheet.own_dice if command.own_dice is None else command.own_dice
    changed = replace(sheet, reactions=replace(sheet.reactions, **policies), own_dice=own_dice)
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
    if not effects.can(fight, who, "react"):
        raise Refusal("illegal", f"{scene.mention(who.id)} cannot act.")
    cause = tasks.Provocation(who.id, provoker.id, "ruling", near=True)
    if why := why_no_roll(fight, who, cause):
        raise Refusal("illegal", f"{scene.mention(who.id)} {why}.")
    scene.mark_as_ruling(draft)
    effects.perform(draft, [tasks.RollReactions((cause,))])


ROUTES = scene.Routes(
    for_anyone={
        cmd.Declare: declaring.declare,
        cmd.DeclareOneOff: declaring.declare,
        cmd.GiveOrder: standing_orders.give_order,
        cmd.SetHabits: _set_habits,
        cmd.SpendToken: criticals.spend_token,
    },
    for_the_gm={
        cmd.Step: run.step,
        cmd.Run: run.run,
        cmd.Reschedule: run.reschedule,
        cmd.Provoke: _provoke,
        cmd.CallFor: checks.call_for,
        cmd.Rest: lambda draft, command: rest(draft, command, (SPIRIT_TOKENS,)),
        cmd.LevelUp: level_up,
    },
)
