"""For a game that keeps 5e's own d20: hits and criticals, initiative, and average damage."""

from math import floor

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.combat import attacks
from fightlog.d20.combat.rolls import D20Roll, Prospect, prospect_of
from fightlog.scene import average, parse, take_bonuses
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects.words import Outcome
from fightlog_schemas.effects.work import DamageRoll, Harm
from fightlog_schemas.terms import Term, Total


def outcome_of(natural: int, bonus: int, ac: int, critical_from: int = 20) -> Outcome:
    """A 20 always hits and a 1 never does. Whatever else is a critical must hit too."""
    if not attacks.hits(natural, bonus, ac, 20, ties_succeed=True):
        return "miss"
    return "critical" if natural >= critical_from else "hit"


def critical_from(fight: AnyFight, roll: D20Roll, prospect: Prospect | None = None) -> int:
    """The lowest face that is a critical. Some conditions make one of any hit."""
    prospect = prospect or prospect_of(fight, roll)
    wider = effects.stat(fight, prospect.roller, "critical_range", Total.of(), roll.moment)
    return 2 if prospect.modified.critical else 20 - max(0, wider.value)


def average_damage(draft: AnyDraft, who: AnyCombatant, task: DamageRoll, rule: str) -> list[Harm]:
    """It still gains a roll of its dice on a critical."""
    thrown = list[Harm]()
    for harm in task.moment.damage:
        dice = harm.dice or "0"
        terms = [Term(f"the average of {dice}", floor(average(parse(dice))), rule)]
        if "critical" in task.moment.tags and effects.has_dice(dice):
            again = draft.dice.roll(dice, who.id, "damage").terms
            terms += (replace(one, label=f"critical: {one.label}") for one in again if one.dice)
        terms += () if thrown else take_bonuses(draft, who.id, "damage")
        thrown.append(effects.with_total(harm, Total.of(*terms)))
    return thrown
