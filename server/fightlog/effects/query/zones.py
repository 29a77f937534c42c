"""Where each zone and aura lies, and who is in it."""

from collections.abc import Iterator
from typing import NamedTuple

from fightlog.effects.query import space
from fightlog.effects.query.loadout import Source, loadout
from fightlog.effects.query.predicates import fits, holds
from fightlog.effects.query.scope import NO_MOMENT, Scope, scope_of_source
from fightlog.scene.board import Body
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import Square
from fightlog_schemas.combatants import IN_A_ZONE
from fightlog_schemas.effects.definitions import Zone


class Placed(NamedTuple):
    """A zone in play. With no grid it has no squares."""

    id: str
    zone: Zone
    owner: AnyCombatant
    source: Source
    scope: Scope
    squares: frozenset[Square] | None


def zones_in(fight: AnyFight) -> Iterator[Placed]:
    """A feature's aura fails as its owner falls."""
    for who in fight.combatants.values() if fight.effects.book.has_zones else ():
        for source in loadout(fight, who).zones:
            zone, instance = source.definition.zone, source.instance
            scope = scope_of_source(fight, who, source, NO_MOMENT)
            if zone and (instance or not who.down) and holds(zone.if_, scope):
                key = f"{IN_A_ZONE}{who.id}:{instance.id if instance else ''}:{source.name}"
                yield Placed(key, zone, who, source, scope, _squares(fight, who, source, zone))


def inside(fight: AnyFight, placed: Placed) -> Iterator[AnyCombatant]:
    zone, instance = placed.zone, placed.source.instance
    for who in fight.standing():
        if placed.squares is not None:
            is_in = space.touches(who, placed.squares)
        elif zone.follows or instance is None:
            is_in = space.near(fight, placed.owner, who, zone.size_ft)
        elif isinstance(instance.aim, str):
            is_in = who.place == instance.aim
        else:
            is_in = who.id in instance.inside
        if is_in and fits(zone.affects, who, placed.scope):
            yield who


def _squares(
    fight: AnyFight, who: AnyCombatant, source: Source, zone: Zone
) -> frozenset[Square] | None:
    grid, body, instance = fight.grid, body_of(who), source.instance
    if grid is None or body is None:
        return None
    if instance is None or not isinstance(instance.aim, tuple):
        return space.squares_around(grid, body, zone.size_ft)
    origin = Body(*instance.origin, who.size) if isinstance(instance.origin, tuple) else body
    return space.squares_of(grid, zone, origin, instance.aim)
