"""What a less than strong roll costs, and what a rooting attack does."""

from fightlog import effects
from fightlog.rulesets.fudge6e.events import IncidentBefell
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Penalty
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.rulesets.fudge6e.tasks import Root, Suffer
from fightlog.scene import counted, lose
from fightlog_schemas.effects.definitions import Apply, Delay, Step
from fightlog_schemas.effects.work import DoSteps, Harm, Use
from fightlog_schemas.terms import Term, Total


def suffer(draft: Draft, task: Suffer) -> effects.Tasks:
    """F6-4"""
    fight, penalty, name = draft.state, task.penalty, f"{task.degree} penalty"
    who = fight.combatants[task.combatant]
    source = task.source if task.source in fight.combatants else None
    use = Use(name, who.id, source, (who.id,), rule="F6-4", tags=("penalty",))
    if penalty.incident:
        draft.record(IncidentBefell(who.id, task.degree, penalty.incident))
    for resource, amount in penalty.loses.items():
        if resource.casefold() in who.gauges:
            lose(draft, who.id, resource.casefold(), Total.of(Term(name, amount, "F6-4")), source)
    steps: list[Step] = [Delay(str(penalty.delay_ticks))] if penalty.delay_ticks else []
    steps += effects.condition_step(penalty.condition, penalty.condition_ticks, "ticks")
    wounds = Total.of(Term(name, penalty.wounds * fight.options.hp_per_wound, "F6-4"))
    hurt = [effects.hurt(use, who.id, [Harm(total=wounds)])] if wounds.value else []
    return [DoSteps(use, tuple(steps)), *hurt]


def root(draft: Draft, task: Root) -> effects.Tasks:
    """F6-14"""
    fight, status = draft.state, draft.state.rules.of(task.use.owner)
    is_separate = "reaction" in task.use.tags and fight.options.reactions == "separate"
    until = status.reacts_at if is_separate else status.ready_at
    ticks = fight.options.root_ticks or max(1, until - fight.now)
    return [DoSteps(task.use, (Apply(ROOTED, f"{ticks} ticks"),))]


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
