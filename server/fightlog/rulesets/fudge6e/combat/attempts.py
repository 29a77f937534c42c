"""Whatever else a character tries: the GM allows it, refuses it or asks for a check (ALL-6)."""

from fightlog import effects
from fightlog.rulesets.fudge6e.clock.cooldowns import character, require_ready
from fightlog.rulesets.fudge6e.combat.questions import Question
from fightlog.rulesets.fudge6e.combat.rolls import modifier_for
from fightlog.rulesets.fudge6e.combat.saves import roll_for
from fightlog.rulesets.fudge6e.commands import Attempt
from fightlog.rulesets.fudge6e.events import Attempted, AttemptSettled
from fightlog.rulesets.fudge6e.sheet.library import skills_of
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.rulesets.fudge6e.tasks import Attempting, FudgeRoll, Recover
from fightlog.scene import begin_action, look_up, mention, one_of
from fightlog_schemas.base import Actor
from fightlog_schemas.effects.work import Moment
from fightlog_schemas.offers import NumberField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

USUAL_TN = 7


def attempt(draft: Draft, actor: Actor, command: Attempt) -> None:
    who, text = character(draft, actor, command.combatant), command.text.strip()
    require_ready(draft.state, who)
    if not text:
        raise Refusal("illegal", "Say what you are trying to do.")
    draft.record(Attempted(who.id, text))
    effects.perform(draft, [Attempting(who.id, text)])


def attempt_question(fight: Fight, who: Combatant, attempting: Attempting) -> Question:
    ticks = NumberField("number", "Ticks it takes", fight.options.attempt_ticks, 0, 1000)
    check = Moment(who.id, tags=("check",))
    skills = {
        name: f"{name} {modifier_for(fight, who, name, check).value:+}"
        for name in skills_of(who.sheet)
    }
    roll = one_of("text", "Skill", skills), NumberField("number", "TN", USUAL_TN, -1000, 1000)
    replies = (
        Reply("allow", "It works", (ticks,)),
        Reply("roll", "Roll for it", roll),
        Reply("deny", "It cannot be done"),
    )
    return Question(f"{mention(who.id)} tries: {attempting.text}", replies, "ALL-6")


def rule_on(draft: Draft, task: Attempting) -> effects.Tasks:
    fight, answer = draft.state, task.answer
    if (who := fight.combatants[task.combatant]).down:
        return []
    if answer is None:
        question = attempt_question(fight, who, task)
        effects.ask(draft, None, question.text, question.replies, task, rule=question.rule)
        return []
    if answer.reply == "deny":
        draft.record(AttemptSettled(who.id, works=False))
        return []
    begin_action(draft, who.id, draft.action)
    if answer.reply == "allow":
        draft.record(AttemptSettled(who.id, works=True))
        return _time_taken(who, answer.number)
    check = check_called(draft, who, answer.text, answer.number)
    return [*_time_taken(who, fight.options.attempt_ticks), check]


def check_called(draft: Draft, who: Combatant, skill: str, tn: int) -> FudgeRoll:
    look_up(skills_of(who.sheet), skill, "skill")
    stakes = draft.state.options.attempt_minor, draft.state.options.attempt_major
    return roll_for(draft, who, "check", skill.casefold(), tn, stakes)


def _time_taken(who: Combatant, ticks: int) -> list[Recover]:
    return [Recover(who.id, Total.of(Term("the attempt", ticks, "ALL-6")))] if ticks else []
