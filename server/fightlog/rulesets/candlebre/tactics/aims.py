"""Where to lay an area so that it catches most foes, and no friend."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from fightlog import effects
from fightlog.d20 import can_aim_at
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.areas import foreseen, friends_harmed
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of
from fightlog.scene.board import Body, fits, in_reach
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects.definitions import Definition

LARGEST_USUAL_FT = 120
"""A larger area has too many squares to try in several places."""
FOES_TRIED = 4


class _Try(NamedTuple):
    friends: int
    foes: int
    plan: Plan

    def cost(self) -> tuple[bool, int, int]:
        return not self.foes, self.friends, -self.foes


def safest_aim(
    fight: Fight, soon: Fight, who: Combatant, action: Definition, foes: Sequence[Combatant]
) -> Plan:
    """At a foe, or at a square if that spares a friend, now or where it will `soon` be."""

    def tried(plan: Plan) -> _Try:
        touched = foreseen(fight, who, plan)
        friends = friends_harmed(who, action, touched)
        others = (one for one in touched if one.side != who.side and not one.down)
        caught = sum(can_aim_at(fight, who, one) for one in others)
        if caught and not friends and soon is not fight:
            return _Try(bool(friends_harmed(who, action, foreseen(soon, who, plan))), caught, plan)
        return _Try(2 * len(friends), caught, plan)

    at_foes = [Plan("use", action.name, foe.id) for foe in foes[:FOES_TRIED]]
    if not action.area or action.area.size_ft > LARGEST_USUAL_FT:
        return at_foes[0]
    tries = [*map(tried, at_foes)]
    best, most = min(tries, key=_Try.cost), max(tries, key=lambda one: one.foes)
    if best.friends or best.foes < most.foes:
        around = foes[tries.index(most)]
        best = min((best, *map(tried, _at_squares(fight, who, action, around))), key=_Try.cost)
    return best.plan


def _at_squares(fight: Fight, who: Combatant, action: Definition, foe: Combatant) -> Iterator[Plan]:
    """Round the foe and in range, out to where it is only just inside the area."""
    grid, here, there, area = fight.grid, body_of(who), body_of(foe), action.area
    if grid is None or here is None or there is None or area is None:
        return
    is_burst, feet = not effects.is_pointed(action), effects.reach_ft(action)
    edge = area.size_ft // SQUARE_FT if is_burst else 1
    for step in dict.fromkeys((max(1, edge // 2), edge)):
        columns, rows = ((at, at - step, at + there.size - 1 + step) for at in there.square)
        for aim in (Body(x, y) for x, y in product(columns, rows)):
            if fits(grid, aim) and (not is_burst or in_reach(grid, here, aim, feet)):
                yield Plan("use", action.name, aim=aim.square)
