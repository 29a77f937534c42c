"""Choosing how help serves a check or a contest (CB-19)."""

from fightlog.rulesets.candlebre.clock.tasks import HelpUse, Manoeuvre, TakeTest
from fightlog.rulesets.candlebre.combat.conditions import HELPED
from fightlog.rulesets.candlebre.combat.rolls import check_dice
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog.scene import ask, faces
from fightlog_schemas.prompts import Answer, Reply

_LABELS: dict[HelpUse, str] = {
    "advantage": "Advantage",
    "step": "Roll a d24",
    "keep": "Keep it for my action",
}


def chooses_help(who: Combatant) -> bool:
    return who.player is not None and who.condition(HELPED) is not None


def usual_help(who: Combatant) -> HelpUse | None:
    """What a creature takes, and anyone on a roll that they do not see."""
    return "advantage" if who.condition(HELPED) else None


def help_chosen(answer: Answer) -> HelpUse | None:
    return next((use for use in _LABELS if use == answer.reply), None)


def ask_about_help(
    draft: Draft, who: Combatant, roll: str, task: Manoeuvre | TakeTest, rolls_next: bool = True
) -> None:
    """Help ends with its owner's action, so it can be kept only from a roll outside that."""
    if isinstance(task, TakeTest):
        is_own_action = holds = bool(task.attempt)
    else:
        is_own_action, holds = task.combatant == who.id, True
    replies = [
        Reply(use, label, (faces(check_dice(draft.state, who, use)),) if rolls_next else ())
        for use, label in _LABELS.items()
        if use != "keep" or not is_own_action
    ]
    question = f"{roll}. You have help: how do you use it?"
    ask(draft, who.id, question, replies, task, rule="CB-19", holds=holds)
