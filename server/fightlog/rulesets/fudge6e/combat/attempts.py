"""Whatever else a character tries: the GM allows it, refuses it or asks for a check (ALL-6)."""

from fightlog.rulesets.fudge6e.clock.cooldowns import cool_down, delay, is_ready, require_ready
from fightlog.rulesets.fudge6e.combat.questions import Question, ask_question
from fightlog.rulesets.fudge6e.combat.rolls import modifier_for
from fightlog.rulesets.fudge6e.combat.saves import call_for_roll
from fightlog.rulesets.fudge6e.events import Attempted, Attempting, AttemptSettled, Testing
from fightlog.rulesets.fudge6e.sheet.library import look_up, skills_of
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import begin_action, mention, one_of
from fightlog_schemas.offers import NumberField
from fightlog_schemas.prompts import Answer, Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

USUAL_TN = 7


def attempt(draft: Draft, who: Combatant, text: str) -> None:
    require_ready(draft.state, who)
    if not text.strip():
        raise Refusal("illegal", "Say what you are trying to do.")
    attempting = Attempting(who.id, text.strip())
    draft.record(Attempted(who.id, attempting.text))
    ask_question(draft, attempt_question(draft.state, who, attempting), attempting)


def attempt_question(fight: Fight, who: Combatant, attempting: Attempting) -> Question:
    ticks = NumberField("number", "Ticks it takes", fight.options.attempt_ticks, 0, 1000)
    skills = {
        name: f"{name} {modifier_for(fight, who, name).value:+}" for name in skills_of(who.sheet)
    }
    roll = one_of("text", "Skill", skills), NumberField("number", "TN", USUAL_TN, -1000, 1000)
    replies = (
        Reply("allow", "It works", (ticks,)),
        Reply("roll", "Roll for it", roll),
        Reply("deny", "It cannot be done"),
    )
    return Question(f"{mention(who.id)} tries: {attempting.text}", replies, "ALL-6")


def rule_on(draft: Draft, who: Combatant, answer: Answer) -> None:
    options = draft.state.options
    if answer.reply == "deny":
        draft.record(AttemptSettled(who.id, works=False))
        return
    begin_action(draft, who.id, draft.action)
    if answer.reply == "allow":
        draft.record(AttemptSettled(who.id, works=True))
        _take_time(draft, who, answer.number)
        return
    look_up(skills_of(who.sheet), answer.text, "skill")
    _take_time(draft, who, options.attempt_ticks)
    stakes = options.attempt_minor, options.attempt_major
    call_for_roll(
        draft, who, Testing(who.id, "check", "", answer.text.casefold(), answer.number, *stakes)
    )


def _take_time(draft: Draft, who: Combatant, ticks: int) -> None:
    if not ticks:
        return
    recovery = Total.of(Term("the attempt", ticks, "ALL-6"))
    if is_ready(draft.state, who):
        cool_down(draft, who.id, recovery, reacting=False)
    else:
        # A save or a reaction came while the GM was thinking.
        delay(draft, who.id, recovery)
