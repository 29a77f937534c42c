"""Routing each command to its rule."""

from fightlog.rulesets.notdnd import commands as cmd
from fightlog.rulesets.notdnd.conversation import calls, declaring, open_items, skills
from fightlog.rulesets.notdnd.conversation.outcomes import roll_check, settle
from fightlog.rulesets.notdnd.sheet import downtime
from fightlog.rulesets.notdnd.state import Draft
from fightlog.scene import require_gm
from fightlog_schemas.base import Actor, Command


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    match command:
        case cmd.Declaring():
            declaring.declare(draft, actor, command)
        case cmd.Suggest():
            skills.suggest(draft, actor, command)
        case cmd.Roll():
            roll_check(draft, actor, command)
        case cmd.Withdraw():
            open_items.back_out(draft, actor, command)
        case cmd.Threaten():
            calls.threaten(draft, actor, command)
        case cmd.LevelUp():
            downtime.level_up(draft, actor, command)
        case cmd.Learn():
            downtime.learn(draft, actor, command)
        case _:
            require_gm(actor)
            _decide_for_gm(draft, command)


def _decide_for_gm(draft: Draft, command: Command) -> None:
    match command:
        case cmd.Settle():
            settle(draft, command)
        case cmd.Call():
            calls.call(draft, command)
        case cmd.CallFor():
            calls.call_for(draft, command)
        case cmd.Revoke():
            skills.revoke(draft, command)
        case cmd.Rest():
            downtime.rest(draft, command)
        case cmd.AwardLevel():
            downtime.award_level(draft, command)
