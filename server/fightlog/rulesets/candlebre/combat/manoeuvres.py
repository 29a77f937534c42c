"""The actions that are a check or a contest: shoves, grapples, escapes, hiding and searching."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import D20Roll, Deed, Hid, deeds, hiding
from fightlog.rulesets.candlebre.clock.tasks import Manoeuvre
from fightlog.rulesets.candlebre.combat import rolls
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import mention
from fightlog_schemas.effects.work import Use

_ROLLS: dict[Deed, str] = {
    "shove": "Athletics, to shove",
    "grapple": "Athletics, to grapple",
    "escape": "Your escape",
    "hide": "Stealth",
    "search": "Perception",
}


def of_step(draft: Draft, use: Use, named: str, target: Combatant) -> effects.Tasks:
    """A definition's `deed`."""
    deed = next(one for one in _ROLLS if one == named)
    if deed == "escape":
        holder = deeds.holder(draft.state, use)
        return [
            Manoeuvre(use.owner, deed, holder)
            if holder
            else deeds.escape_by_check(draft.state, use)
        ]
    if deed in ("hide", "search"):
        return [Manoeuvre(use.owner, deed)]
    return [Manoeuvre(use.owner, deed, target.id)] if target.id != use.owner else []


def rolls_of(fight: Fight, task: Manoeuvre) -> list[tuple[Combatant, D20Roll]]:
    who = fight.combatants[task.combatant]
    made = [(who, deeds.roll_for(fight, who, task.deed, task.target))]
    if task.target:
        target = fight.combatants[task.target]
        made.append((target, deeds.roll_to_resist(fight, target, task.deed, who.id)))
    return made


def manoeuvre(draft: Draft, task: Manoeuvre) -> effects.Tasks:
    """Each roller who has help says how they use it before any die is thrown (CB-19)."""
    fight, who = draft.state, draft.state.combatants.get(task.combatant)
    if who is None or (task.target and task.target not in fight.combatants):
        return []
    if not effects.can(fight, who, "act"):
        return []
    is_a_hold = task.deed in ("shove", "grapple")
    if is_a_hold and deeds.is_too_large(fight, who, fight.combatants[task.target or ""]):
        return []
    if task.deed == "hide" and hiding.is_watched(fight, who):
        draft.record(Hid(who.id, False, None))
        return []
    if answer := task.answer:
        chose = answer.by or who.id, rolls.help_in(answer.reply) or "keep"
        task = replace(task, helps=(*task.helps, chose))
    chosen, made = dict(task.helps), rolls_of(fight, task)
    undecided = [one for one in made if rolls.chooses_help(one[0]) and one[0].id not in chosen]
    if undecided:
        roller, roll = undecided[0]
        what = _ROLLS[task.deed] if roller is who else f"{mention(who.id)} {task.deed}s you"
        ways = rolls.ways_to_use_help(fight, roller, roll, roller is not who, len(undecided) == 1)
        question = f"{what}. You have help: how do you use it?"
        effects.ask(draft, roller.id, question, ways, task, rule="CB-19")
        return []
    return [
        rolls.spend_help(draft, roll, roller, chosen.get(roller.id, rolls.usual_help(roller)))
        for roller, roll in made
    ]
