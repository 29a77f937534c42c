"""Where a caster goes to keep its distance."""

from collections.abc import Iterator, Sequence
from itertools import product

from fightlog import effects
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of
from fightlog.scene.board import Body, fits, gap_ft, in_reach
from fightlog_schemas.board import SQUARE_FT, Grid, Square
from fightlog_schemas.effects.definitions import Definition, Move

TOO_NEAR_FT = 20
_FROM_AFAR_FT = 30
_WORTH_THE_WALK_FT = 10
_WAYS = [way for way in product((0, -1, 1), repeat=2) if any(way)]


def is_cast_from_afar(definition: Definition) -> bool:
    is_aimed = definition.aim != "self" and not effects.is_pointed(definition)
    return definition.kind == "spell" and is_aimed and definition.range_ft >= _FROM_AFAR_FT


def is_a_teleport(definition: Definition) -> bool:
    moves = (step.move for step in definition.do if isinstance(step, Move))
    return definition.aim == "place" and "teleport" in moves


def nearest_ft(who: Combatant, foes: Sequence[Combatant]) -> int:
    return min((effects.gap_ft(who, foe) for foe in foes), default=effects.ANY_DISTANCE_FT)


def refuge(
    fight: Fight,
    who: Combatant,
    foes: Sequence[Combatant],
    most_ft: int,
    keeping: tuple[Body, int] | None = None,
) -> Square | None:
    """A square in a straight line that is well further from the foes, `keeping` one in range."""
    grid, here, threats = fight.grid, body_of(who), [*filter(None, map(body_of, foes))]
    if grid is None or here is None or not threats:
        return None

    def safety(body: Body) -> int:
        return min(gap_ft(body, threat) for threat in threats)

    known = (one for one in fight.standing() if one.id != who.id and effects.locates(who, one))
    bodies = [body for one in known if (body := body_of(one)) and gap_ft(here, body) <= most_ft]
    squares = sorted(_in_lines(grid, here, most_ft, bodies), key=lambda body: -safety(body))
    for body in squares:
        if safety(body) < safety(here) + _WORTH_THE_WALK_FT:
            break
        if keeping is None or in_reach(grid, body, *keeping):
            return body.square
    return None


def _in_lines(grid: Grid, start: Body, most_ft: int, others: list[Body]) -> Iterator[Body]:
    for across, down in _WAYS:
        here = start
        for _ in range(most_ft // SQUARE_FT):
            there = Body(here.x + across, here.y + down, here.size)
            is_open = fits(grid, there) and in_reach(grid, here, there, SQUARE_FT)
            if not is_open or not all(gap_ft(there, other) for other in others):
                break
            yield (here := there)
