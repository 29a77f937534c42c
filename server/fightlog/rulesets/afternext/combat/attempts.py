"""Anything that the rules do not cover, settled by the GM (ALL-6)."""

from fightlog import effects
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock.turn_order import lurks
from fightlog.rulesets.afternext.combat.trials import Trial, called_check
from fightlog.rulesets.afternext.sheet.numbers import CHECKS
from fightlog.rulesets.afternext.state import Combatant, Draft
from fightlog.scene import faces, look_up, mention, one_of
from fightlog_schemas.effects.work import CombatantTask
from fightlog_schemas.offers import NumberField, TextField
from fightlog_schemas.prompts import Reply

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


class Unsettled(CombatantTask, frozen=True, tag="unsettled"):
    """Free text that waits for the GM."""


def attempt(draft: Draft, who: Combatant, text: str) -> None:
    draft.record(ev.Attempted(who.id, text.strip()))
    question = f"{mention(who.id)} tries: {text.strip()}"
    effects.ask(
        draft, None, question, _REPLIES, Unsettled(who.id), rule="ALL-6", holds=not lurks(who)
    )


def settle_attempt(draft: Draft, task: Unsettled) -> effects.Tasks:
    assert task.answer
    who, answer, text = task.combatant, task.answer, task.answer.text.strip()
    if answer.reply != "check":
        draft.record(ev.AttemptSettled(who, answer.reply == "works", text))
        return ()
    return [check_called(who, text, answer.number)]


def check_called(who: str, name: str, dc: int) -> Trial:
    check = look_up({str(check): check for check in CHECKS}, name, "check")
    return called_check(who, check, dc, disclosure="secret_dc")
