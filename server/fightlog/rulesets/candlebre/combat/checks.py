"""Help and own dice, on the checks and saves that the GM calls for (ALL-10, CB-19)."""

from fightlog import d20, effects
from fightlog.d20 import SAVES, CallFor, TakeTest, in_words
from fightlog.rulesets.candlebre.combat import rolls
from fightlog.rulesets.candlebre.state import Draft
from fightlog.scene import faces
from fightlog_schemas.prompts import Reply


def call_for(draft: Draft, command: CallFor) -> None:
    for task in d20.checks.called_on(draft.state, command):
        who = draft.state.combatants[task.combatant]
        if command.secret:
            aid = None if task.test in SAVES else rolls.usual_help(who)
            effects.perform(
                draft, [rolls.with_help(d20.checks.roll_of(who, task, secret=True), who, aid)]
            )
        else:
            effects.perform(draft, [task])


def take_test(draft: Draft, task: TakeTest) -> effects.Tasks:
    """The clock waits only for a roll that is part of an action."""
    who, test = draft.state.combatants[task.combatant], in_words(task.test)
    roll, is_check = d20.checks.roll_of(who, task), task.test not in SAVES
    if task.answer:
        return [rolls.spend_help(draft, roll, who, rolls.help_in(task.answer.reply))]
    if is_check and rolls.chooses_help(who):
        ways = rolls.ways_to_use_help(draft.state, who, roll, may_keep=not task.attempt)
        question = f"{test}. You have help: how do you use it?"
        effects.ask(draft, who.id, question, ways, task, rule="CB-19", holds=bool(task.attempt))
    elif who.sheet.own_dice and not task.attempt:
        replies = [Reply("roll", "Roll", (faces("d20"),))]
        effects.ask(draft, who.id, f"Roll: {test}.", replies, task, rule="ALL-10", holds=False)
    else:
        return [rolls.spend_help(draft, roll, who, rolls.usual_help(who) if is_check else None)]
    return []
