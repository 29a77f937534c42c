"""What a trigger can do to the roll, the blow or the action that set it off."""

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.play import damage, dice
from fightlog.effects.play.stack import amend, pending
from fightlog.effects.query.scope import Scope
from fightlog.scene.state import AnyDraft
from fightlog_schemas.effects.definitions import Change
from fightlog_schemas.effects.events import ValueRolled
from fightlog_schemas.effects.work import Harm, Moment, Pending, Redirection, Roll, Targeting, Use
from fightlog_schemas.terms import Term, Total

_OUTCOMES = {
    "attack": ("critical", "hit", "miss", "fumble"),
    "save": ("success", "failure"),
    "check": ("success", "failure"),
}


def change(draft: AnyDraft, use: Use, step: Change, scope: Scope) -> None:
    """A change that does not fit what is waiting, or comes too late for it, does nothing."""
    if (task := pending(draft, use.answers)) is None:
        return
    why = Term(use.name, 0, use.rule, use.cause)

    def amount() -> Term:
        return dice.as_term(
            dice.throw_amount(draft, use.owner, "bonus", step.by, scope, use.rule), why
        )

    moment = task.moment
    match step.change:
        case "cancel" | "redirect" if "initiative" in moment.tags:
            return  # No turn can begin until everyone has one.
        case "cancel":
            moment = replace(moment, cancelled=True)
        case "redirect" if isinstance(task, Roll | Targeting):
            # The actor is that of what is redirected, even in the steps of a save against it.
            who = replace(scope, moment=moment).who(step.picked_by or step.to)
            key = who.id if who else None
            how = Redirection(why, picker=key) if step.picked_by else Redirection(why, key)
            moment = replace(moment, cancelled=True, redirection=how)
        case "halve_damage":
            moment = replace(
                moment,
                damage=tuple(
                    damage.halved(one, why) if one.total else one for one in moment.damage
                ),
            )
        case "reduce_damage" if any(one.total for one in moment.damage):
            moment = replace(
                moment,
                damage=damage.reduced(moment.damage, max(amount(), why, key=lambda t: t.value)),
            )
        case "reroll_damage":
            moment = replace(moment, damage=_rerolled(draft, use, moment, step, scope, why))
        case "leave_hp":
            moment = replace(moment, leaves_hp=amount())
        case "add_damage" if isinstance(task, Roll):
            extra = Harm(amounts.resolve(step.by, scope.value), (), step.type, use.name, use.rule)
            moment = replace(moment, damage=(*moment.damage, extra))
        case "add_damage" if moment.damage:
            extra = Harm(type=step.type or moment.damage[0].type, total=Total.of(amount()))
            moment = replace(moment, damage=(*moment.damage, extra))
        case "add" if isinstance(task, Roll) and task.stage != "settled":
            moment = _added(moment, amount())
        case _ if isinstance(task, Roll) and task.stage != "settled":
            task = _changed_roll(draft, task, step, why)
            moment = task.moment
    changed: Pending = replace(task, moment=moment)
    amend(draft, use.answers, lambda _: changed)


def _rerolled(
    draft: AnyDraft, use: Use, moment: Moment, step: Change, scope: Scope, why: Term
) -> tuple[Harm, ...]:
    """The dice that have most to gain. What each comes to is a term beside the first roll."""
    harms = list(moment.damage)
    low = sorted(
        (2 * die.value - die.sides, at, die.sides, die.value)
        for at, harm in enumerate(harms)
        for die in (harm.total.dice if harm.total else ())
        if die.kept and die.sides != "F" and die.value <= (step.up_to or die.sides // 2)
    )
    count = dice.throw_amount(draft, use.owner, "bonus", step.by, scope, use.rule).value
    for _, at, sides, face in low[: max(0, count)]:
        again = dice.as_term(dice.throw(draft, use.owner, "damage", f"1d{sides}"), why)
        undone = replace(why, label=f"{why.label}: the first roll", value=-face)
        harms[at] = replace(harms[at], total=(harms[at].total or Total.of()).plus(undone, again))
    return tuple(harms)


def _added(moment: Moment, term: Term) -> Moment:
    if moment.total is None:
        return replace(moment, terms=(*moment.terms, term))
    term = replace(term, value=-term.value) if moment.reversed else term
    return replace(moment, total=moment.total.plus(term))


def _changed_roll(draft: AnyDraft, roll: Roll, step: Change, why: Term) -> Roll:
    moment = roll.moment
    match step.change:
        case "advantage":
            moment = replace(moment, advantage=(*moment.advantage, why))
        case "disadvantage":
            moment = replace(moment, disadvantage=(*moment.disadvantage, why))
        case "outcome" if step.outcome in _OUTCOMES[moment.tags[0]]:
            total = (
                moment.total.plus(replace(why, label=f"{why.label}: a {step.outcome}"))
                if moment.total
                else None
            )
            moment = replace(moment, forced=step.outcome, total=total)
        case "reroll" if moment.total and "rerolled" not in moment.tags:
            is_actors = (moment.tags[0] == "save") == moment.reversed
            roller = (moment.actor if is_actors else moment.victim) or roll.use.owner
            if roller in draft.state.combatants:
                draft.record(ValueRolled(roller, why.label, moment.total, why.rule, discarded=True))
            moment = replace(moment, total=None, outcome=None, tags=(*moment.tags, "rerolled"))
            return replace(roll, moment=moment, stage="ready")
    return replace(roll, moment=moment)
