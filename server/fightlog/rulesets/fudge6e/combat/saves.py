"""Saves and checks, which can be made at any point of a cooldown and cost no time of their own."""

from msgspec.structs import replace

from fightlog.rulesets.fudge6e.combat import penalties, reach, tiers
from fightlog.rulesets.fudge6e.combat.questions import Question, ask_question
from fightlog.rulesets.fudge6e.combat.rolls import (
    dice_field,
    pool_for,
    roll_skill,
    spend_odds,
    throws_dice,
)
from fightlog.rulesets.fudge6e.commands import CallFor
from fightlog.rulesets.fudge6e.events import CalledFor, Tested, Testing
from fightlog.rulesets.fudge6e.sheet.library import LIBRARY, look_up, skills_of
from fightlog.rulesets.fudge6e.sheet.sheet import Penalty
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import in_action, mention, new_part, start_action
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total


def skills_at_the_table(fight: Fight) -> dict[str, str]:
    own = (name for who in fight.standing("party") for name in skills_of(who.sheet))
    return {name: name for name in (*LIBRARY.skills, *own)}


def call_for(draft: Draft, call: CallFor) -> None:
    skill = look_up(skills_at_the_table(draft.state), call.skill, "skill")
    characters = reach.chosen_characters(draft.state, call.targets)
    if not characters:
        raise Refusal("illegal", "Nobody in the party is standing.")
    minor = Penalty(delay_ticks=call.delay_ticks)
    major = Penalty(wounds=call.wounds, incident=call.incident)
    start_action(draft)
    draft.record(CalledFor(call.kind, skill, call.tn, tuple(who.id for who in characters)))
    for who in characters:
        with in_action(draft, new_part(draft)):
            call_for_roll(draft, who, Testing(who.id, call.kind, "", skill, call.tn, minor, major))


def call_for_roll(draft: Draft, who: Combatant, testing: Testing) -> None:
    """Ask for the roll, unless there are neither dice to throw nor points to spend."""
    testing = replace(testing, seq=draft.seq)
    _, points = pool_for(draft.state, who, testing.skill)
    if throws_dice(who) or points:
        ask_question(draft, roll_question(draft.state, who, testing), testing)
    else:
        settle(draft, testing, 0)


def roll_question(fight: Fight, who: Combatant, testing: Testing) -> Question:
    odds = spend_odds(fight, who, testing.kind, testing.skill, testing.tn)
    text = f"{mention(who.id)}: {call_in_words(testing)}"
    reply = Reply("roll", f"Roll ({odds.brief})", (*odds.spend_field("number"), *dice_field(who)))
    return Question(text, (reply,), "F6-5" if testing.kind == "save" else "ALL-10")


def call_in_words(testing: Testing, more: str = "") -> str:
    against = f" against {testing.against}" if testing.against else ""
    text = f"{testing.skill} {testing.kind}{against}{more}."
    if (testing.minor, testing.major) == (Penalty(), Penalty()):
        return text
    return f"{text} {penalties.stakes_in_words(testing.minor, testing.major)}"


def settle(draft: Draft, testing: Testing, spend: int) -> None:
    who, kind = testing.combatant, testing.kind
    tn = Total.of(Term("TN", testing.tn, "F6-1", testing.seq))
    rolled = roll_skill(draft, who, kind, testing.skill, tn, spend)
    draft.record(Tested(who, kind, testing.skill, rolled))
    for degree in (tiers.SAVE_EFFECTS if kind == "save" else tiers.PENALTIES)[rolled.tier]:
        penalty = testing.minor if degree == "minor" else testing.major
        penalties.suffer(draft, who, degree, penalty, testing.source)
