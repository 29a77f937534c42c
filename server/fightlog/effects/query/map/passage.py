"""What each creature can go through, what keeps it back, and how much room it takes up."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from fightlog.effects.query.loadout import loadout, own_size
from fightlog.effects.query.map import areas, speeds, terrain
from fightlog.effects.query.map.terrain import Laid
from fightlog.effects.query.modifiers import stat
from fightlog.effects.query.predicates import fits, holds
from fightlog.effects.query.scope import NO_MOMENT, Scope, scope_of_source
from fightlog.scene import board
from fightlog.scene.board import Figure, Mover, Toll, Way
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import SQUARE_FT, Grid, Square
from fightlog_schemas.terms import Term, Total

_USUAL_WAY = Way()
_STRIDES = "ignore_natural_difficult_ground"
_CLEARING = frozenset({"pass_walls", "pass_doors", _STRIDES})
"""What gives a creature a map of its own."""


def size_of(fight: AnyFight, who: AnyCombatant) -> int:
    """Its width in squares, where Small is 0 and Tiny -1. It may have had no room to grow so."""
    size = own_size(fight, who)
    if "size" not in loadout(fight, who).modifiers:
        return size
    return stat(fight, who, "size", Total.of(Term("size", size))).value


def figures(fight: AnyFight, plain: Mapping[str, Figure]) -> Mapping[str, Figure]:
    found = {key: Figure(body, board.NO_SIDE) for key, body in terrain.solid_things(fight)}
    for key, figure in plain.items():
        who = fight.combatants.get(key)
        is_shared = who and "let_others_in" in loadout(fight, who).can
        found[key] = replace(figure, is_shared=True) if is_shared else figure
    return found


def mover(fight: AnyFight, plain: Mover) -> Mover:
    if (who := fight.combatants.get(plain.key)) is None:
        return plain
    held = loadout(fight, who)
    if not (held.can or held.shuns or held.movements or fight.effects.book.has_terrain):
        return plain
    shuns, is_nimble = held.shuns, speeds.is_nimble(fight, who)
    way = _way(fight, who, plain.way or _USUAL_WAY)
    if not (shuns or is_nimble or way != _USUAL_WAY):
        return plain
    return replace(plain, is_nimble=is_nimble, shuns=shuns, way=None if way == _USUAL_WAY else way)


def keeps_out(fight: AnyFight, laid: Laid, who: AnyCombatant) -> bool:
    test = laid.zone.keeps_out
    return test is not None and who.id != laid.owner.id and holds(test, _scope(fight, laid, who))


def keeps_back(fight: AnyFight, laid: Laid, who: AnyCombatant) -> bool:
    """Whether the zone lets others over its edge, but not this one from where it stands."""
    if not terrain.covers(laid, who):
        return keeps_out(fight, laid, who)
    return laid.zone.keeps_in is not None and holds(laid.zone.keeps_in, _scope(fight, laid, who))


def barred(fight: AnyFight, who: AnyCombatant) -> set[Square]:
    """The squares along the edges that it cannot cross."""
    found: set[Square] = set()
    for laid in terrain.terrain_of(fight):
        zone = laid.zone
        if (zone.keeps_out or zone.keeps_in) and laid.squares and keeps_back(fight, laid, who):
            within, beyond = _rims(laid.squares)
            found |= beyond if areas.touches(who, laid.squares) else within
    return found.difference(board.squares(body)) if found and (body := body_of(who)) else found


def _scope(fight: AnyFight, laid: Laid, who: AnyCombatant) -> Scope:
    return scope_of_source(fight, laid.owner, laid.source, NO_MOMENT, who.id)


def _way(fight: AnyFight, who: AnyCombatant, way: Way) -> Way:
    able, everyone = loadout(fight, who).can, fight.combatants
    if terrain.terrain_of(fight):
        way = replace(way, barred=barred(fight, who) or (), tolls=tuple(_tolls(fight, who)))
    if not able:
        return way
    if "share_squares" in able:
        way = replace(way, shares=everyone)
    if "pass_creatures" in able:
        way = replace(way, passes=everyone)
    elif "pass_larger_creatures" in able:
        own = size_of(fight, who)
        passed = (k for k, one in everyone.items() if k in way.passes or size_of(fight, one) > own)
        way = replace(way, passes={*passed})
    if (grid := fight.grid) and (cleared := frozenset(able & _CLEARING)):
        ground = terrain.ground(fight, _cleared(grid, cleared), only_magical=_STRIDES in able)
        is_slowed = "pass_walls" in able and "ignore_difficult_ground" not in able
        way = replace(way, ground=ground, wall_ft=SQUARE_FT * is_slowed)
    return way


def _tolls(fight: AnyFight, who: AnyCombatant) -> Iterator[Toll]:
    for laid in terrain.terrain_of(fight):
        zone = laid.zone
        if zone.cost > 1 and laid.squares and fits(zone.affects, who, _scope(fight, laid, who)):
            towards = body_of(laid.owner) if zone.upwind else None
            yield Toll(laid.squares, (zone.cost - 1) * SQUARE_FT, towards)


@lru_cache(64)
def _cleared(grid: Grid, able: frozenset[str]) -> Grid:
    return replace(
        grid,
        walls=() if "pass_walls" in able else grid.walls,
        windows=() if "pass_walls" in able else grid.windows,
        doors=() if able & {"pass_walls", "pass_doors"} else grid.doors,
        difficult=() if _STRIDES in able else grid.difficult,
    )


@lru_cache(64)
def _rims(squares: frozenset[Square]) -> tuple[frozenset[Square], frozenset[Square]]:
    """Those just within its edge, and those just beyond."""
    beyond = areas.spread(squares, 1) - squares
    return areas.spread(beyond, 1) & squares, beyond
