"""Anything that the rules do not cover, settled by the GM (ALL-6)."""

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock.turn_order import lurks
from fightlog.rulesets.afternext.combat.pending import Unsettled
from fightlog.rulesets.afternext.combat.rolls import make_check
from fightlog.rulesets.afternext.sheet.numbers import CHECKS
from fightlog.rulesets.afternext.state import Combatant, Draft
from fightlog.scene import ask, faces, mention, one_of
from fightlog_schemas.offers import NumberField, TextField
from fightlog_schemas.prompts import Answer, Reply
from fightlog_schemas.refusals import Refusal

CHECK_NAMES = {check: check.title() for check in CHECKS}

_WHAT_HAPPENS = (TextField("text", "What happens"),)
_WHICH_CHECK = (
    one_of("text", "Check", CHECK_NAMES),
    NumberField("number", "DC", 15, 0, 1000),
    faces("d20"),
)
_REPLIES = (
    Reply("works", "It works", _WHAT_HAPPENS),
    Reply("fails", "It fails", _WHAT_HAPPENS),
    Reply("check", "Call for a check", _WHICH_CHECK),
)


def attempt(draft: Draft, who: Combatant, text: str) -> None:
    draft.record(ev.Attempted(who.id, text.strip()))
    question = f"{mention(who.id)} tries: {text.strip()}"
    ask(draft, None, question, _REPLIES, Unsettled(who.id), rule="ALL-6", holds=not lurks(who))


def settle_attempt(draft: Draft, combatant: str, answer: Answer) -> None:
    if (who := draft.state.combatants.get(combatant)) is None:
        return
    text = answer.text.strip()
    if answer.reply != "check":
        draft.record(ev.AttemptSettled(who.id, answer.reply == "works", text))
    elif check := next((check for check in CHECKS if check == text.casefold()), None):
        make_check(draft, who, check, answer.number, "secret_dc")
    else:
        raise Refusal("illegal", f"The check must be one of: {', '.join(CHECKS)}.")
