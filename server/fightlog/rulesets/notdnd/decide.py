"""Routing each command to its rule."""

from fightlog.rulesets.notdnd import commands as cmd
from fightlog.rulesets.notdnd.conversation import calls, declaring, open_items, outcomes, skills
from fightlog.rulesets.notdnd.sheet import downtime
from fightlog.scene import Routes

_DEEDS = cmd.Declare, cmd.Move, cmd.Strike, cmd.Exploit, cmd.Use, cmd.OneOff

ROUTES = Routes(
    for_anyone={
        **dict.fromkeys(_DEEDS, declaring.declare),
        cmd.Suggest: skills.suggest,
        cmd.Roll: outcomes.roll_check,
        cmd.Withdraw: open_items.back_out,
        cmd.Threaten: calls.threaten,
        cmd.LevelUp: downtime.level_up,
        cmd.Learn: downtime.learn,
    },
    for_the_gm={
        cmd.Settle: outcomes.settle,
        cmd.Call: calls.call,
        cmd.CallFor: calls.call_for,
        cmd.Revoke: skills.revoke,
        cmd.Rest: downtime.rest,
        cmd.AwardLevel: downtime.award_level,
    },
)
