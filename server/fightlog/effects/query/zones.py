"""The zones and auras that are in play, and who is in each."""

from collections.abc import Iterator
from typing import NamedTuple

from fightlog.core.cache import remembered
from fightlog.effects.content.walk import parts
from fightlog.effects.query import space, terrain
from fightlog.effects.query.loadout import Source
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.modifiers import passes_over
from fightlog.effects.query.predicates import fits, holds
from fightlog.effects.query.scope import NO_MOMENT, Scope, scope_of_source
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import Square
from fightlog_schemas.combatants import IN_A_ZONE
from fightlog_schemas.effects.definitions import Apply, Definition, Zone
from fightlog_schemas.effects.work import Moment


class Placed(NamedTuple):
    """A zone in play. With no grid it has no squares."""

    id: str
    zone: Zone
    owner: AnyCombatant
    source: Source
    scope: Scope
    squares: frozenset[Square] | None


def zones_in(fight: AnyFight) -> Iterator[Placed]:
    for zone, who, source, squares in terrain.laid_in(fight):
        scope, instance = scope_of_source(fight, who, source, NO_MOMENT), source.instance
        if holds(zone.if_, scope):
            key = f"{IN_A_ZONE}{who.id}:{instance.id if instance else ''}:{source.name}"
            yield Placed(key, zone, who, source, scope, squares)


def inside(fight: AnyFight, placed: Placed) -> Iterator[AnyCombatant]:
    zone, owner = placed.zone, placed.owner
    laid = terrain.Laid(zone, owner, placed.source, placed.squares)
    is_aura = placed.squares is None and (zone.follows or placed.source.instance is None)
    source = placed.source
    moment = Moment(owner.id, None, source.name, source.instance.tags if source.instance else ())
    for who in fight.standing():
        is_in = (
            space.near(fight, owner, who, zone.size_ft) if is_aura else terrain.covers(laid, who)
        )
        if (
            is_in
            and not space.are_cut_off(fight, owner, who)
            and fits(zone.affects, who, placed.scope)
            and not passes_over(fight, who, moment, source.values)
        ):
            yield who


def in_the_way(fight: AnyFight, attack: Moment) -> Source | None:
    """The zone, if any, that an attack cannot get through."""
    actor, victim = (fight.combatants.get(key or "") for key in (attack.actor, attack.victim))
    for laid in terrain.terrain_of(fight):
        if (
            actor
            and victim
            and (
                terrain.walls_off(fight, laid, actor, victim)
                or (
                    laid.zone.stops
                    and terrain.lies_between(laid, actor, victim)
                    and holds(
                        laid.zone.stops, scope_of_source(fight, laid.owner, laid.source, attack)
                    )
                )
            )
        ):
            return laid.source
    return None


def left_by(fight: AnyFight, action: Definition) -> Zone | None:
    """The zone that it would leave where it is aimed."""
    if action.aim != "place" or action.area:
        return None
    brought = (condition_of(fight, step.apply) for step in _applied_by(action))
    return next((one.zone for one in brought if one and one.zone and not one.zone.follows), None)


def condition_of(fight: AnyFight, what: str | Definition) -> Definition | None:
    return names_in(fight).condition(what) if isinstance(what, str) else what


@remembered
def _applied_by(action: Definition) -> tuple[Apply, ...]:
    return tuple(parts(action.do, Apply))
