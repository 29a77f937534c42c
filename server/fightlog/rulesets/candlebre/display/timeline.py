"""How things stand: who acts when, and what holds the clock."""

from collections.abc import Iterator
from functools import lru_cache

from fightlog import effects
from fightlog.d20 import dying_in, dying_notices, nearby
from fightlog.rulesets.candlebre.clock import movement, standing_orders
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.sheet.library import PHRASES
from fightlog.rulesets.candlebre.state import Combatant, Fight, order_of, rank, state_of
from fightlog.scene import Account, Due, Situation, mention

MOST_REASONS = 6


def manner_of(plan: Plan) -> str:
    """CB-36"""
    ways = ", ".join(filter(None, (plan.choice, f"at level {plan.slot}" if plan.slot else None)))
    return f" ({ways})" if ways else ""


def in_words(plan: Plan) -> str:
    square, aim = (
        f"{at[0]}, {at[1]}" if isinstance(at, tuple) else at for at in (plan.to, plan.aim)
    )
    how = (f" from {square}" if square else "") + (", dashing" if plan.dash else "")
    name, also = plan.name + manner_of(plan), len(plan.also)
    return PHRASES.say("plan", plan, name=name, square=square, aim=aim, also=also, how=how)


def situation(fight: Fight) -> Situation:
    if fight.phase != "fighting":
        return Situation()
    label = f"Tick {fight.now}, round {max(0, fight.now - 1) // movement.TICKS_A_ROUND + 1}"
    waiting = standing_orders.awaited(fight)
    return Situation(label, _entries(fight), tuple(_notices(fight, waiting)), waiting)


def stalemate_in_words(fight: Fight) -> str:
    """CB-9"""
    reasons = [f"{mention(who.id)} {_why_idle(fight, who)}" for who in fight.standing()]
    more = f"; and {len(reasons) - MOST_REASONS} more" if len(reasons) > MOST_REASONS else ""
    # The foes come last in the roster, and theirs are the reasons that the GM can mend.
    listed = "; ".join(reasons[::-1][:MOST_REASONS]) or "nobody is standing"
    return f"The clock stops, for nothing can happen: {listed}{more}."


def _why_idle(fight: Fight, who: Combatant) -> str:
    plan, obstacle = state_of(fight, who).plan, fight.rules.stride.blocked.get(who.id)
    deed, order, is_hidden = plan and plan.deed, order_of(fight, who), nearby.is_hidden(who)
    return PHRASES.say("why_idle", obstacle=obstacle, deed=deed, order=order, is_hidden=is_hidden)


def _entries(fight: Fight) -> tuple[Due, ...]:
    timed, untimed = [], []
    between_ticks = not effects.has_work(fight)
    soonest, dying = fight.now + between_ticks, dying_in(fight)
    for key, status in fight.rules.combatants.items():
        who, at = fight.combatants[key], status.due_at
        if (bonus := status.bonus) and bonus.due_at:
            entry = _entry(key, bonus.due_at, bonus.plan, False)
            timed.append((bonus.due_at, -1, rank(fight, who), entry))
        if status.declared and at is not None:
            entry = _entry(key, at, status.declared.plan, between_ticks and at < soonest)
            timed.append((at if at > soonest else soonest, 0, rank(fight, who), entry))
        elif status.declared:
            untimed.append(_entry(key, None, status.declared.plan, False))
        elif (fallen := dying.get(key)) and fallen.save_at:
            text = f"Death save ({fallen.successes} made, {fallen.failures} failed)"
            timed.append((fallen.save_at, 1, rank(fight, who), Due(key, fallen.save_at, text)))
    return (*[entry for _, _, _, entry in sorted(timed)], *untimed)


@lru_cache(4096)
def _entry(key: str, at: int | None, plan: Plan, held: bool) -> Due:
    """Players see when a foe will act, but not what it will do."""
    note = " (held)" if held else ""
    return Due(key, at, in_words(plan) + note, "side", None if at is None else "Acts" + note)


def _notices(fight: Fight, waiting: tuple[str, ...]) -> Iterator[Account]:
    blocked = fight.rules.stride.blocked
    for key in waiting:
        if key in blocked:
            yield Account(f"{mention(key)} {_why_idle(fight, fight.combatants[key])}.", key, "side")
    yield from dying_notices(fight)
    if fight.rules.stalemate and not fight.sides_down:
        yield Account(stalemate_in_words(fight), audience="gm")
