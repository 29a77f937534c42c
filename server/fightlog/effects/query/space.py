"""Who is near whom, who sees whom, and the squares of an area. With no map, all are near."""

from functools import lru_cache

from fightlog.effects.game import game_of
from fightlog.effects.query.loadout import can, loadout
from fightlog.scene import board
from fightlog.scene.board import Body
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import SQUARE_FT, Grid, Place, Square, Zones
from fightlog_schemas.effects.parts import Area

ANY_DISTANCE_FT = 100_000
_LARGEST_REMEMBERED_FT = 120


def near(fight: AnyFight, who: AnyCombatant, other: AnyCombatant, feet: int) -> bool:
    """Whether the other is this near, with no wall between (ALL-7)."""
    return other.place is None or reaches(fight, who, other.place, feet, other.size)


def reaches(fight: AnyFight, who: AnyCombatant, place: Place, feet: int, size: int = 1) -> bool:
    if (grid := fight.grid) and isinstance(place, tuple) and (body := body_of(who)):
        return board.in_reach(grid, body, Body(*place, size), feet)
    zones, border_ft = fight.board, game_of(fight).zone_ft
    if (
        isinstance(zones, Zones)
        and border_ft
        and isinstance(who.place, str)
        and isinstance(place, str)
    ):
        route = board.zone_route(zones, who.place, place)
        border_ft = border_ft(fight.options) if callable(border_ft) else border_ft
        return route is not None and len(route) <= feet // border_ft
    return True


def gap_ft(who: AnyCombatant, other: AnyCombatant) -> int:
    here, there = body_of(who), body_of(other)
    return board.gap_ft(here, there) if here and there else SQUARE_FT


def locates(who: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether it knows where the other is, and so can aim at it."""
    return who.side == other.side or not (other.unseen or other.secrecy.presence == "unlocated")


def sees(fight: AnyFight, who: AnyCombatant, other: AnyCombatant) -> bool:
    if who.id == other.id:
        return True
    is_unseen = "go_unseen" in loadout(fight, other).can
    if is_unseen and "see_the_unseen" not in loadout(fight, who).can:
        return False
    return (
        can(fight, who, "see") and locates(who, other) and near(fight, who, other, ANY_DISTANCE_FT)
    )


def flanks(who: AnyCombatant, ally: AnyCombatant, target: AnyCombatant) -> bool:
    """Whether two who are next to the target face it from opposite sides or corners."""
    first, second, middle = body_of(who), body_of(ally), body_of(target)
    if not (first and second and middle):
        return False
    (x, y), other = side_of(first, middle), side_of(second, middle)
    return (x, y) != (0, 0) and other == (-x, -y)


def side_of(body: Body, of: Body) -> tuple[int, int]:
    """On which side of another a body lies, as -1, 0 or 1 across and down."""
    return (
        (body.x >= of.x + of.size) - (body.x + body.size <= of.x),
        (body.y >= of.y + of.size) - (body.y + body.size <= of.y),
    )


def squares_around(grid: Grid, body: Body, size_ft: int) -> frozenset[Square]:
    area = Area("burst", size_ft)
    return frozenset[Square]().union(
        *(squares_of(grid, area, body, s) for s in board.squares(body))
    )


def squares_of(grid: Grid, area: Area, origin: Body, aim: Square) -> frozenset[Square]:
    from_where = Body(*aim) if area.shape in ("burst", "cylinder", "cube") else origin
    cover = _covered_before if area.size_ft <= _LARGEST_REMEMBERED_FT else _covered
    return cover(grid, area.shape, area.size_ft, area.width_ft, from_where, aim)


def touches(who: AnyCombatant, squares: frozenset[Square]) -> bool:
    return (body := body_of(who)) is not None and not squares.isdisjoint(board.squares(body))


def _covered(
    grid: Grid, shape: str, size_ft: int, width_ft: int, origin: Body, aim: Square
) -> frozenset[Square]:
    match shape:
        case "cone":
            return board.cone(grid, origin, aim, size_ft)
        case "line":
            return board.line(grid, origin, aim, size_ft, width_ft)
        case "cube":
            return _box(grid, aim, size_ft, size_ft)
        case "wall":  # It stands across the way from its maker.
            is_beside = abs(aim[0] - origin.x) >= abs(aim[1] - origin.y)
            return _box(grid, aim, *((width_ft, size_ft) if is_beside else (size_ft, width_ft)))
    return board.burst(grid, aim, size_ft)


def _box(grid: Grid, centre: Square, width_ft: int, height_ft: int) -> frozenset[Square]:
    """An even side has its spare square to the right, or below."""
    columns, rows = (
        range(middle - (side - 1) // 2, middle + side // 2 + 1)
        for middle, side in zip(
            centre, (width_ft // SQUARE_FT, height_ft // SQUARE_FT), strict=True
        )
    )
    in_view = board.burst(grid, centre, max(width_ft, height_ft) // 2)
    return frozenset(square for square in in_view if square[0] in columns and square[1] in rows)


_covered_before = lru_cache(256)(_covered)
