"""Keeping an area off its user's friends: a safer aim, and a question before it lands."""

from collections.abc import Iterator, Sequence
from itertools import product

from fightlog import effects
from fightlog.effects.query import aiming
from fightlog.effects.query.worth import FOES_FOR_A_FRIEND
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import Act, ConfirmArea, React, TakeBonus
from fightlog.rulesets.candlebre.combat.areas import foreseen, friends_harmed
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import body_of, listed, mention
from fightlog.scene.board import Body, fits, in_reach
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.prompts import Reply

LARGEST_USUAL_FT = 120
"""A larger area has too many squares to try in several places."""
_FOES_TRIED = 4


def net_catch(who: Combatant, touched: Sequence[Combatant]) -> int:
    return sum(1 if other.side != who.side else -FOES_FOR_A_FRIEND for other in touched)


def safest_aim(fight: Fight, who: Combatant, action: Definition, foes: Sequence[Combatant]) -> Plan:
    """At the likeliest foe if that harms no friend. Else whatever harms fewest, and most foes."""

    def cost(plan: Plan) -> tuple[bool, int, int]:
        touched = foreseen(fight, who, plan)
        known = [foe for foe in touched if foe.id in exposed]
        return not known, len(friends_harmed(who, action, touched)), -len(known)

    exposed, usual = {foe.id for foe in foes}, Plan("use", action.name, foes[0].id)
    if not action.area or action.area.size_ft > LARGEST_USUAL_FT or not cost(usual)[1]:
        return usual
    at_foes = (Plan("use", action.name, foe.id) for foe in foes[:_FOES_TRIED])
    return min((*at_foes, *_at_squares(fight, who, action, foes[0])), key=cost)


def asks_first(
    draft: Draft,
    who: Combatant,
    action: Definition,
    touched: Sequence[Combatant],
    task: Act | React | TakeBonus,
    despite: Sequence[str] = (),
) -> bool:
    """It does if it would harm a friend whom nobody has chosen to. The default harms nobody."""
    harmed = friends_harmed(who, action, touched)
    if task.confirmed or all(one.id in despite for one in harmed):
        return False
    friends = listed([mention(one.id) for one in harmed])
    is_worth_it = net_catch(who, touched) > 0
    replies = (
        Reply("hold", "Hold it back", weight=float(not is_worth_it)),
        Reply("go", "Do it anyway", weight=float(is_worth_it)),
    )
    question = f"{action.name} would now catch {friends}. Go ahead?"
    effects.ask(draft, who.id, question, replies, ConfirmArea(task), rule="CB-17")
    return True


def _at_squares(fight: Fight, who: Combatant, action: Definition, foe: Combatant) -> Iterator[Plan]:
    """Round the foe and in range, out to where it is only just inside the area."""
    grid, here, there, area = fight.grid, body_of(who), body_of(foe), action.area
    if grid is None or here is None or there is None or area is None:
        return
    is_burst, feet = not aiming.is_pointed(action), aiming.reach_ft(action)
    edge = area.size_ft // SQUARE_FT if is_burst else 1
    for step in dict.fromkeys((max(1, edge // 2), edge)):
        columns, rows = ((at, at - step, at + there.size - 1 + step) for at in there.square)
        for aim in (Body(x, y) for x, y in product(columns, rows)):
            if fits(grid, aim) and (not is_burst or in_reach(grid, here, aim, feet)):
                yield Plan("use", action.name, aim=aim.square)
