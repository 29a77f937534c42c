"""Where zones lie, and how they get in the way of sight, movement and attacks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fightlog.core.cache import latest
from fightlog.effects.query import areas
from fightlog.effects.query.loadout import Source, loadout
from fightlog.effects.query.scope import NO_MOMENT, scope_of_source
from fightlog.effects.state import is_terrain
from fightlog.scene import board
from fightlog.scene.board import Body
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import Grid, Segment, Square
from fightlog_schemas.effects.definitions import Zone

_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


class Laid(NamedTuple):
    """A zone, be its `if` true or not. With no grid it has no squares."""

    zone: Zone
    owner: AnyCombatant
    source: Source
    squares: frozenset[Square] | None


def laid_in(fight: AnyFight) -> Iterator[Laid]:
    """A feature's aura fails as its owner falls."""
    for who in fight.combatants.values() if fight.effects.book.has_zones else ():
        for source in loadout(fight, who).zones:
            if (zone := source.definition.zone) and (source.instance or not who.down):
                yield Laid(zone, who, source, _squares(fight, who, source, zone))


def terrain_of(fight: AnyFight) -> tuple[Laid, ...]:
    """The zones that are in the way of anything."""
    return _terrain_of(fight) if fight.effects.book.has_terrain else ()


def ground(fight: AnyFight, grid: Grid) -> Grid:
    """The map with the walls and the difficult ground that zones add to it."""
    if not (terrain := terrain_of(fight)):
        return grid
    rough = tuple(one.squares for one in terrain if one.zone.difficult and one.squares)
    solid = (one for one in terrain if "movement" in one.zone.blocks)
    walls = tuple((one.squares, _walled_sides(one)) for one in solid if one.squares)
    return _overlaid(grid, rough, walls) if rough or walls else grid


def covers(laid: Laid, who: AnyCombatant) -> bool:
    if laid.squares is not None:
        return areas.touches(who, laid.squares)
    instance = laid.source.instance
    if laid.zone.follows or instance is None:
        return who.id == laid.owner.id
    return who.place == instance.aim if isinstance(instance.aim, str) else who.id in instance.inside


def lies_between(laid: Laid, one: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether every line from one to the other touches it. With no grid, either is in it."""
    here, there = body_of(one), body_of(other)
    if laid.squares is None or here is None or there is None:
        return covers(laid, one) or covers(laid, other)
    return all(
        start in laid.squares or not laid.squares.isdisjoint(way(start, end))
        for start in board.squares(here)
        for end in board.squares(there)
    )


def walls_off(fight: AnyFight, laid: Laid, one: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether its edge parts two creatures."""
    grid, here, there = fight.grid, body_of(one), body_of(other)
    if "movement" not in laid.zone.blocks:
        return False
    if not (grid and here and there and laid.squares):
        return covers(laid, one) != covers(laid, other)
    walled = _overlaid(Grid(grid.width, grid.height), (), ((laid.squares, _walled_sides(laid)),))
    return not board.can_see(walled, here, there)


def way(start: Square, end: Square) -> Iterator[Square]:
    """Each square of the straight way after the first."""
    across, down = end[0] - start[0], end[1] - start[1]
    length = max(abs(across), abs(down))
    for n in range(1, length + 1):
        yield start[0] + round(across * n / length), start[1] + round(down * n / length)


@latest
def _terrain_of(fight: AnyFight) -> tuple[Laid, ...]:
    return tuple(one for one in laid_in(fight) if is_terrain(one.zone))


def _squares(
    fight: AnyFight, who: AnyCombatant, source: Source, zone: Zone
) -> frozenset[Square] | None:
    grid, body, instance = fight.grid, body_of(who), source.instance
    if grid is None or body is None:
        return None
    area = areas.grown(zone, scope_of_source(fight, who, source, NO_MOMENT))
    if instance is None or not isinstance(instance.aim, tuple):
        return areas.squares_around(grid, body, area.size_ft)
    origin = Body(*instance.origin, who.size) if isinstance(instance.origin, tuple) else body
    if zone.follows and isinstance(instance.origin, tuple):  # It keeps its direction.
        aim = instance.aim[0] + body.x - origin.x, instance.aim[1] + body.y - origin.y
        return areas.squares_of(grid, area, body, aim)
    return areas.squares_of(grid, area, origin, instance.aim)


def _walled_sides(laid: Laid) -> tuple[Square, ...]:
    """A wall has one face, away from its maker, so that it shuts nobody in."""
    instance = laid.source.instance
    aim, origin = (instance.aim, instance.origin) if instance else (None, None)
    if laid.zone.shape != "wall" or not (isinstance(aim, tuple) and isinstance(origin, tuple)):
        return _SIDES
    return (areas.far_side(Body(*origin), aim),)


@lru_cache(64)
def _overlaid(
    grid: Grid,
    rough: tuple[frozenset[Square], ...],
    walls: tuple[tuple[frozenset[Square], tuple[Square, ...]], ...],
) -> Grid:
    edges = sorted(edge for squares, sides in walls for edge in _edges(squares, sides))
    difficult = tuple(sorted(set(grid.difficult).union(*rough)))
    return replace(grid, walls=(*grid.walls, *edges), difficult=difficult)


def _edges(squares: frozenset[Square], sides: tuple[Square, ...]) -> Iterator[Segment]:
    for x, y in squares:
        for dx, dy in sides:
            if (x + dx, y + dy) not in squares:
                left, top = x + (dx > 0), y + (dy > 0)
                yield left, top, left + (not dx), top + (not dy)
