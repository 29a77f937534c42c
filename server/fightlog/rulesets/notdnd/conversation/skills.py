"""Suggesting skills for a roll, and the GM's word on each (ND-5, ND-6)."""

from msgspec.structs import replace

from fightlog.effects import ask
from fightlog.rulesets.notdnd import events as ev
from fightlog.rulesets.notdnd.commands import Revoke, Suggest
from fightlog.rulesets.notdnd.conversation.checks import Check, skill_limit
from fightlog.rulesets.notdnd.conversation.open_items import end_discussion, own_check
from fightlog.rulesets.notdnd.display.words import aim
from fightlog.rulesets.notdnd.sheet.sheet import MOST_LISTED, Accepted, as_spelt
from fightlog.rulesets.notdnd.state import Combatant, Draft
from fightlog.scene import known, mention
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged

_WHY = Reply("why", "Ask why", weight=0)
_EXPLAIN = Reply("explain", "Explain", (TextField("text", "Because (or say it aloud)"),))


def suggest(draft: Draft, actor: Actor, command: Suggest) -> None:
    check = own_check(draft, actor, command.number)
    who = draft.state.combatants[check.combatant]
    skills = tuple(dict.fromkeys(as_spelt(one, who.sheet.all_skills) for one in command.skills))
    if len(skills) > (limit := skill_limit(who.sheet.level)):
        raise Refusal("illegal", f"At level {who.sheet.level} the skill limit is {limit}.")
    for skill in skills:
        if skill not in who.sheet.all_skills:
            raise Refusal("not_found", f"{mention(who.id)} has no skill called {skill}.")
        if skill in check.refused and actor.role != "gm":
            raise Refusal("illegal", f"The GM has refused {skill} for this roll.")
    end_discussion(draft, check.number, but=() if actor.role == "gm" else skills)
    draft.record(ev.Suggested(check.number, skills))
    for skill in (skill for skill in skills if skill not in check.skills):
        if skill in who.sheet.accepted_for(check.kind):
            draft.record(ev.SkillJudged(check.number, skill, "already"))
        elif actor.role == "gm":
            draft.record(ev.SkillJudged(check.number, skill, "yes"))
        elif skill not in check.suggested:
            _ask_gm(draft, check, skill, "", _WHY)


def discuss(draft: Draft, about: ev.Suggestion) -> None:
    check, skill, answer = draft.state.rules.open_items.get(about.number), about.skill, about.answer
    assert answer
    if not isinstance(check, Check) or not (who := draft.state.combatants.get(check.combatant)):
        return
    match answer.reply:
        case "yes" | "no" as verdict:
            draft.record(ev.SkillJudged(check.number, skill, verdict))
        case "always":
            draft.record(ev.SkillJudged(check.number, skill, "always"))
            _accept(draft, who, (*who.sheet.accepted, Accepted(skill, check.kind)))
        case "why":
            draft.record(ev.SkillQuestioned(who.id, skill))
            replies = _EXPLAIN, Reply("drop", f"Do without {skill}", weight=0)
            ask(draft, who.id, f"The GM asks how {skill} helps.", replies, about, rule="ND-6")
        case "explain":
            reason = answer.text.strip()
            draft.record(ev.SkillExplained(who.id, skill, reason))
            _ask_gm(draft, check, skill, f" “{reason}”" if reason else "")
        case "drop":
            rest = tuple(one for one in (*check.skills, *check.suggested) if one != skill)
            draft.record(ev.Suggested(check.number, rest))


def revoke(draft: Draft, command: Revoke) -> None:
    who = known(draft.state, GM, command.combatant)
    skill = as_spelt(command.skill, (one.skill for one in who.sheet.accepted))
    kept = tuple(one for one in who.sheet.accepted if one.skill != skill)
    if kept == who.sheet.accepted:
        raise Refusal("not_found", f"{mention(who.id)} has no standing yes for {skill}.")
    draft.record(ev.SkillRevoked(who.id, skill))
    _accept(draft, who, kept)


def _accept(draft: Draft, who: Combatant, accepted: tuple[Accepted, ...]) -> None:
    latest = tuple(dict.fromkeys(accepted))[-MOST_LISTED:]
    draft.record(SheetChanged(who.id, replace(who.sheet, accepted=latest)))


def _ask_gm(draft: Draft, check: Check, skill: str, reason: str, *more: Reply) -> None:
    question = f"Does {skill} help {mention(check.combatant)}{aim(check.deed, ' ')}?{reason}"
    always = Reply("always", f"Yes, and always for {check.kind}", weight=3)
    replies = Reply("yes", "Yes"), always, *more, Reply("no", "No", weight=0)
    ask(draft, None, question, replies, ev.Suggestion(check.number, skill), rule="ND-6")
