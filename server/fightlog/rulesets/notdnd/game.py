"""How this game runs on the effect engine."""

from fightlog import effects
from fightlog.rulesets.notdnd import events as ev
from fightlog.rulesets.notdnd.conversation import (
    calls,
    declaring,
    harm,
    outcomes,
    rolls,
    rounds,
    rule_calls,
    skills,
)
from fightlog.rulesets.notdnd.conversation.checks import CalledRoll, Close
from fightlog.rulesets.notdnd.offers import odds, player
from fightlog.rulesets.notdnd.sheet import downtime
from fightlog.rulesets.notdnd.sheet.definitions import profile
from fightlog.rulesets.notdnd.sheet.library import LIBRARY

GAME = effects.Game(
    profile=profile,
    prepare=rule_calls.prepare,
    open_rolls=rule_calls.open_rolls,
    throw=rolls.throw,
    judge=rolls.judge,
    record=rolls.record,
    follow=outcomes.follow,
    dice=harm.dice,
    throw_damage=harm.throw_damage,
    wound=harm.wound,
    why_not_now=declaring.why_not_now,
    take_action=declaring.take_action,
    declares_actions=True,
    act_again=rounds.act_again,
    offered=player.is_offered_by_engine,
    weigh=player.weigh,
    odds=odds.of_roll,
    tasks={
        calls.Threat: calls.make_threat,
        outcomes.Undertaking: outcomes.undertake,
        outcomes.Achieve: outcomes.achieve,
        outcomes.TakeTime: outcomes.take_time,
        Close: outcomes.close,
        ev.Suggestion: skills.discuss,
        ev.Proposal: downtime.judge_proposal,
    },
    rolls=(CalledRoll,),
    library=LIBRARY,
)
