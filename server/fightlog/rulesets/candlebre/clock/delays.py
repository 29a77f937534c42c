"""Declaring a plan, and rolling how long it takes (CB-2 to CB-4)."""

from typing import Literal

from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.areas import friends_in_the_way
from fightlog.rulesets.candlebre.events import Declared
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import Combatant, CombatantState, Draft, state_of
from fightlog.scene import roll
from fightlog_schemas.terms import Term, Total

OFF_BALANCE_TICKS = 2


def imod_of(sheet: Sheet, plan: Plan, options: Options) -> int:
    """CB-3"""
    if plan.imod is not None:
        return plan.imod
    action = plan.action_on(sheet)
    return action.imod if action and action.imod is not None else options.imod(plan.name)


def penalties(status: CombatantState, options: Options) -> tuple[Term, ...]:
    """Those that are new, and under the guard those of the plan being dropped (CB-4)."""
    owed = [*(status.kept_penalties if options.redeclare_guard else ()), *status.setbacks]
    if status.unbalanced_seq is not None:
        # Nobody is Off-Balance twice over, though a table's penalties do add up.
        owed = [term for term in owed if term.rule != "CB-29"]
        owed.append(Term("Off-Balance", OFF_BALANCE_TICKS, "CB-29", status.unbalanced_seq))
    if not options.fumble_stacks and any(term.rule == "CB-22" for term in owed):
        owed = [term for term in owed if term.rule != "CB-29"]
    return tuple(owed)


def delay_terms(
    who: Combatant, status: CombatantState, plan: Plan, options: Options
) -> tuple[Term, ...]:
    """CB-2: all that is added to the d6."""
    return (
        Term("proficiency", -who.sheet.proficiency, "CB-2"),
        Term("iMod", imod_of(who.sheet, plan, options), "CB-3"),
        *penalties(status, options),
    )


def delay_dice(status: CombatantState) -> str:
    """CB-27: on a delay, advantage is the lower die."""
    return "1d6" if status.boon_seq is None else "2d6kl1"


def delay_of(rolled: Total) -> Total:
    """CB-2"""
    return rolled.at_least(1, "CB-2")


def schedule(
    draft: Draft, who: Combatant, plan: Plan, how: Literal["fresh", "changed", "ordered"]
) -> None:
    fight, status = draft.state, state_of(draft.state, who)
    finishing = plan.target is not None and fight.combatants[plan.target].down
    if not plan.is_action:
        draft.record(Declared(who.id, plan, how, finishing, None, None, 0, ()))
        return
    terms = delay_terms(who, status, plan, fight.options)
    if status.boon_seq is not None:
        terms += (Term("advantage: a critical's boon", 0, "CB-27", status.boon_seq),)
    raw = roll(draft, who.id, "delay", delay_dice(status), *terms)
    delay, kept = delay_of(raw), penalties(status, fight.options)
    due_at = fight.now + delay.value
    # An order is given with no look at whom it catches.
    friends = friends_in_the_way(fight, who, plan) if how != "ordered" else ()
    despite = tuple(friend.id for friend in friends)
    draft.record(Declared(who.id, plan, how, finishing, delay, due_at, raw.value, kept, despite))
