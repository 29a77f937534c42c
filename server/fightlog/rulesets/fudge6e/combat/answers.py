"""Going on from an answer, and keeping open questions true to the fight."""

from typing import Any

from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.combat import attempts, reactions, saves, spells
from fightlog.rulesets.fudge6e.combat.questions import Question, ask_question
from fightlog.rulesets.fudge6e.state import Draft, Fight
from fightlog.scene import in_action
from fightlog_schemas.offers import ChoiceField
from fightlog_schemas.prompts import Answer, Prompt, PromptClosed
from fightlog_schemas.refusals import Refusal


def resume(draft: Draft, prompt: Prompt[Any], answer: Answer) -> None:
    pending: ev.Pending = prompt.resume
    question = _question(draft.state, pending)
    if question is None or all(reply.key != answer.reply for reply in question.replies):
        # A rewind can stop just short of the step that would have refreshed the question.
        _ask_again(draft, question, pending)
        return
    who = draft.state.combatants[pending.combatant]
    match pending:
        case ev.Attempting():
            attempts.rule_on(draft, who, answer)
        case ev.Testing():
            saves.settle(draft, pending, _spend(prompt, answer))
        case ev.Reacting() if answer.reply != "pass":
            reactions.react(draft, who, pending, answer.reply, _spend(prompt, answer))
        case ev.Landing(spell=spell) if answer.reply == "pass":
            draft.record(ev.CastLost(who.id, spell.name, "no_target"))
        case ev.Landing(spell=spell):
            spells.take_effect(draft, who, answer.reply, spell, _spend(prompt, answer))


def refresh_questions(draft: Draft) -> None:
    """Withdraw those that no longer arise, and ask again those whose odds have changed."""
    for prompt in draft.state.prompts.values():
        question = _question(draft.state, prompt.resume)
        if question is None or question.replies != prompt.replies:
            draft.record(PromptClosed(prompt.id, None))
            with in_action(draft, prompt.action):
                _ask_again(draft, question, prompt.resume)


def _ask_again(draft: Draft, question: Question | None, pending: ev.Pending) -> None:
    if question:
        ask_question(draft, question, pending)
    elif isinstance(pending, ev.Landing):
        fell = draft.state.combatants[pending.combatant].down
        draft.record(
            ev.CastLost(pending.combatant, pending.spell.name, "fell" if fell else "no_target")
        )


def _question(fight: Fight, pending: ev.Pending) -> Question | None:
    who = fight.combatants.get(pending.combatant)
    if who is None or who.down:
        return None
    match pending:
        case ev.Attempting():
            return attempts.attempt_question(fight, who, pending)
        case ev.Testing():
            return saves.roll_question(fight, who, pending)
        case ev.Reacting():
            return reactions.reaction_question(fight, who, pending)
        case ev.Landing():
            return spells.landing_question(fight, who, pending)


def _spend(prompt: Prompt[Any], answer: Answer) -> int:
    fields = next(reply.fields for reply in prompt.replies if reply.key == answer.reply)
    offered = [c.value for f in fields if isinstance(f, ChoiceField) for c in f.choices] or [0]
    if answer.number not in offered:
        raise Refusal("illegal", f"The spend must be one of: {', '.join(map(str, offered))}.")
    return answer.number
