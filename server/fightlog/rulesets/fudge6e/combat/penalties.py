"""What a less than strong roll costs."""

from fightlog.rulesets.fudge6e.clock.cooldowns import delay
from fightlog.rulesets.fudge6e.combat.tiers import Degree
from fightlog.rulesets.fudge6e.events import IncidentBefell
from fightlog.rulesets.fudge6e.sheet.sheet import Penalty
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.scene import afflict, counted, lose
from fightlog_schemas.combatants import Condition
from fightlog_schemas.terms import Term, Total


def suffer(
    draft: Draft, combatant: str, degree: Degree, penalty: Penalty, source: str | None
) -> None:
    """F6-4. `source` is the foe whose penalty it is, unless the GM set it."""
    fight = draft.state
    who = fight.combatants[combatant]

    def cost(amount: int) -> Total:
        return Total.of(Term(f"{degree} penalty", amount, "F6-4"))

    if penalty.incident:
        draft.record(IncidentBefell(combatant, degree, penalty.incident))
    if penalty.delay_ticks and fight.phase == "fighting":
        delay(draft, combatant, cost(penalty.delay_ticks))
    for resource, amount in penalty.loses.items():
        if resource.casefold() in who.gauges:
            lose(draft, combatant, resource.casefold(), cost(amount), source)
    if penalty.condition:
        ends_at = fight.now + penalty.condition_ticks if penalty.condition_ticks else None
        prolong(draft, combatant, Condition(penalty.condition, ends_at))
    if penalty.wounds:
        wounds = cost(penalty.wounds * fight.options.hp_per_wound)
        lose(draft, combatant, who.sheet.health, wounds, source)


def prolong(draft: Draft, combatant: str, condition: Condition) -> None:
    """Start a condition, unless the combatant has it already for as long."""
    held = draft.state.combatants[combatant].condition(condition.name)
    if held and held.until_acts is None:
        if held.ends_at is None:
            return
        if condition.ends_at is not None and condition.ends_at <= held.ends_at:
            return
    afflict(draft, combatant, condition)


def penalty_in_words(penalty: Penalty) -> str:
    """An incident is a surprise, so its words are kept until it happens."""
    lasting = f" for {counted(penalty.condition_ticks, 'tick')}" if penalty.condition_ticks else ""
    parts = (
        counted(penalty.wounds, "wound") if penalty.wounds else "",
        f"{counted(penalty.delay_ticks, 'tick')} of delay" if penalty.delay_ticks else "",
        *(f"{resource} -{amount}" for resource, amount in penalty.loses.items()),
        f"{penalty.condition}{lasting}" if penalty.condition else "",
        "an incident" if penalty.incident else "",
    )
    return ", ".join(filter(None, parts)) or "nothing"


def stakes_in_words(minor: Penalty, major: Penalty) -> str:
    return f"Minor: {penalty_in_words(minor)}. Major: {penalty_in_words(major)}."
