"""The actions that are a check or a contest: shoves, grapples, escapes, hiding and searching."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import deeds
from fightlog.rulesets.candlebre.clock.tasks import Manoeuvre
from fightlog.rulesets.candlebre.combat import rolls
from fightlog.rulesets.candlebre.sheet.library import PHRASES
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog_schemas.effects.work import Use


def of_step(draft: Draft, use: Use, named: str, target: Combatant) -> effects.Tasks:
    """A definition's `deed`."""
    return deeds.of_step(draft.state, use, named, target, Manoeuvre)


def manoeuvre(draft: Draft, task: Manoeuvre) -> effects.Tasks:
    """Each roller who has help says how they use it before any die is thrown (CB-19)."""
    if not deeds.goes_ahead(draft, task.combatant, task.deed, task.target):
        return []
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if answer := task.answer:
        chose = answer.by or who.id, rolls.help_in(answer.reply) or "keep"
        task = replace(task, helps=(*task.helps, chose))
    chosen, made = dict(task.helps), deeds.rolls_of(fight, who, task.deed, task.target)
    undecided = [one for one in made if rolls.chooses_help(one[0]) and one[0].id not in chosen]
    if undecided:
        roller, roll = undecided[0]
        what = PHRASES.say("manoeuvre", task, resists=roller is not who)
        ways = rolls.ways_to_use_help(fight, roller, roll, roller is not who, len(undecided) == 1)
        question = f"{what}. You have help: how do you use it?"
        effects.ask(draft, roller.id, question, ways, task, rule="CB-19")
        return []
    return [
        rolls.spend_help(draft, roll, roller, chosen.get(roller.id, rolls.usual_help(roller)))
        for roller, roll in made
    ]
