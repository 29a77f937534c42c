"""The zones and auras that are in play, and who is in each."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fightlog.core.cache import remembered
from fightlog.effects.content.walk import parts
from fightlog.effects.game import is_dying
from fightlog.effects.query.loadout import Source
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.map import space, terrain
from fightlog.effects.query.modifiers import passes_over
from fightlog.effects.query.predicates import fits, holds
from fightlog.effects.query.scope import NO_MOMENT, Scope, parties_to, scope_of_source
from fightlog.scene.board import Body, free_square_near
from fightlog.scene.rules.movement import chart_of
from fightlog.scene.rules.positions import occupied
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import Place, Square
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


def zones_in(fight: AnyFight, is_wanted: Callable[[Zone], object] = bool) -> Iterator[Placed]:
    for zone, who, source, squares in terrain.laid_in(fight, is_wanted):
        scope, instance = scope_of_source(fight, who, source, NO_MOMENT), source.instance
        if holds(zone.if_, scope):
            key = f"{IN_A_ZONE}{who.id}:{instance.id if instance else ''}:{source.name}"
            yield Placed(key, zone, who, source, scope, squares)


def inside(
    fight: AnyFight, placed: Placed, among: Iterable[AnyCombatant]
) -> Iterator[AnyCombatant]:
    zone, owner = placed.zone, placed.owner
    laid = terrain.Laid(zone, owner, placed.source, placed.squares)
    is_aura = placed.squares is None and (zone.follows or placed.source.instance is None)
    source = placed.source
    moment = Moment(owner.id, None, source.name, source.instance.tags if source.instance else ())
    # One that was laid on the map stays there while its owner is on another plane.
    is_left = not zone.follows and source.instance and space.plane_of(fight, owner)
    here = replace(owner, id="", conditions=()) if is_left else owner
    if (squares := placed.squares) is not None:
        among = [who for who in among if who.place in squares or who.size > 1]
    for who in among:
        if (
            (not who.down or is_dying(fight, who))
            and (
                space.near(fight, owner, who, zone.size_ft)
                if is_aura
                else terrain.covers(laid, who)
            )
            and not space.are_cut_off(fight, here, who)
            and fits(zone.affects, who, placed.scope)
            and not passes_over(fight, who, moment, source.values)
        ):
            yield who


def in_the_way(fight: AnyFight, attack: Moment) -> Source | None:
    """The zone, if any, that an attack cannot get through."""
    actor, victim = parties_to(fight, attack)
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


def place_for(fight: AnyFight, zone: Zone, owner: AnyCombatant, aim: Place | None) -> Place | None:
    """A thing goes to the free square that is nearest its aim, as far as its owner knows."""
    if not (zone.thing and fight.grid and isinstance(aim, tuple)):
        return aim
    taken = occupied(one for one in fight.combatants.values() if space.locates(owner, one))
    chart = chart_of(fight, owner, terrain.ground(fight, fight.grid))
    return free_square_near(chart, Body(*aim, zone.thing_size), taken) or aim


def condition_of(fight: AnyFight, what: str | Definition) -> Definition | None:
    return names_in(fight).condition(what) if isinstance(what, str) else what


@remembered
def _applied_by(action: Definition) -> tuple[Apply, ...]:
    return tuple(parts(action.do, Apply))
