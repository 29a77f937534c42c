"""Zones and auras: whoever is in one has its condition, for as long as they stay."""

from collections import defaultdict
from collections.abc import Container, Mapping
from operator import is_
from typing import NamedTuple

from msgspec.structs import replace

from fightlog.core.cache import remembered
from fightlog.effects.game import Tasks
from fightlog.effects.play import actions, instances
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import loadout
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.map import space, terrain
from fightlog.effects.query.map.layouts import way
from fightlog.effects.query.map.zones import Placed, inside, zones_in
from fightlog.effects.query.predicates import fits
from fightlog.effects.query.scope import Scope
from fightlog.scene import board
from fightlog.scene.rules.actions import end_instance
from fightlog.scene.rules.movement import chart_of, travel
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.board import SQUARE_FT, Place, Square
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.definitions import Zone
from fightlog_schemas.effects.events import ZoneMoved
from fightlog_schemas.effects.predicates import Who
from fightlog_schemas.effects.work import DoSteps, Moment, Use

_OF_THE_TWO = "side", "other", "has", "lacks", "creature_type", "not_creature_type"


class _Tested(NamedTuple):
    """These creatures had just what these zones give. That is so in any fight, be it rewound."""

    setting: tuple[object, ...] = ()
    lying: Mapping[str, object] = {}
    creatures: Mapping[str, AnyCombatant] = {}


_last = _Tested()


def update_zones(draft: AnyDraft, movers: Container[str]) -> list[tuple[str, Condition]]:
    """Gives those who have come into one by their own movement, each with what it gained."""
    global _last
    fight, everyone = draft.state, draft.state.combatants
    zones = [*zones_in(fight, lambda zone: zone.gives)] if fight.phase != "ended" else []
    now = _Tested((fight.effects.book, fight.board, fight.options), _how_they_lie(fight, zones))
    settled, changed = _since_last_time(fight, zones, was := _last, now)
    is_still = settled and settled == now.lying.keys() == was.lying.keys()
    due = {
        (zone.id, who.id): zone
        for zone in zones
        if (among := changed if zone.id in settled else everyone)
        for who in inside(fight, zone, among.values())
    }
    for who in (changed if is_still else everyone).values():
        for instance in who.conditions:
            if instance.parent in settled and who.id not in changed:
                continue
            if instance.is_from_a_zone and not due.pop((instance.parent or "", who.id), None):
                end_instance(draft, who.id, instance)
    entered = []
    for (_, key), zone in due.items():
        source, owner = zone.source, zone.owner.id
        tags = source.instance.tags if source.instance else ()
        instance = instances.defined(draft, zone.zone.gives or "")[1]
        instance = replace(
            instance, source=owner, parent=zone.id, values={**source.values}, tags=tags
        )
        given = instances.give(draft, key, instance, Moment(owner, key, source.name, tags))
        if given and key in movers:
            entered.append((key, given))
    after = draft.state.combatants
    _last = now._replace(creatures={key: who for key, who in everyone.items() if after[key] is who})
    return entered


def _how_they_lie(fight: AnyFight, zones: list[Placed]) -> dict[str, object]:
    """All that bears on whom each takes in. Its owner's wounds do not."""
    lying = defaultdict(list)
    for key, _, owner, source, _, squares in zones:
        held = loadout(fight, owner)
        lying[key].append(
            (source, squares, owner.place, owner.size, owner.side, held.plane, held.inside)
        )
    return {**lying}


def _since_last_time(
    fight: AnyFight, zones: list[Placed], was: _Tested, now: _Tested
) -> tuple[set[str], dict[str, AnyCombatant]]:
    """The ids of the zones that are as they were when last tested, and who is not.

    Without this, each blow would have everyone tested against every aura.
    """
    if not (was.setting and all(map(is_, was.setting, now.setting))):
        return set(), {}
    # On a grid, one with no squares may be cut off by another's wall.
    fickle = {
        one.id
        for one in zones
        if (fight.grid and one.squares is None) or _asks_beyond(one.zone.affects)
    }
    settled = {key for key, how in now.lying.items() if how == was.lying.get(key)} - fickle
    changed = {
        key: who
        for key, who in (fight.combatants.items() if settled else ())
        if was.creatures.get(key) is not who or _is_spared_at_times(fight, who)
    }
    return settled, changed


@remembered
def _asks_beyond(test: Who | None) -> bool:
    """Whether anything could bear on it but the creature and the zone's owner."""
    return test is not None and test != Who(**{key: getattr(test, key) for key in _OF_THE_TWO})


def _is_spared_at_times(fight: AnyFight, who: AnyCombatant) -> bool:
    held = loadout(fight, who).modifiers
    return "ignores" in held or ("immune_to" in held and any(m.if_ for _, m in held["immune_to"]))


def move_zone(draft: AnyDraft, use: Use, scope: Scope, feet: int) -> Square:
    """Towards where the use was aimed, as far as it can go. A line or a cone turns that way.

    It gives how many squares across and down the zone went.
    """
    instance, aim, origin = scope.held(), use.aim, scope.owner.place
    definition = names_in(draft.state).of_instance(instance) if instance else None
    if instance is None or definition is None or definition.zone is None:
        return 0, 0
    shift = 0, 0
    if not definition.zone.follows and isinstance(aim, tuple) and isinstance(instance.aim, tuple):
        if thing := terrain.thing_of(definition.zone, instance):
            aim = _end_of_way(scope, instance.id, thing, definition.zone, aim, feet)
        else:
            aim = [instance.aim, *way(instance.aim, aim)][: feet // SQUARE_FT + 1][-1]
        origin, shift = instance.origin, (aim[0] - instance.aim[0], aim[1] - instance.aim[1])
    if (aim, origin, use.aimed_at) != (instance.aim, instance.origin, instance.inside):
        draft.record(ZoneMoved(use.owner, instance.id, instance.name, aim, origin, use.aimed_at))
    return shift


def _end_of_way(
    scope: Scope, key: str, thing: board.Body, zone: Zone, aim: Square, feet: int
) -> Square:
    """A thing goes up to its target, or else to the square. A loose one floats over creatures."""
    fight, owner, target = scope.fight, scope.owner, scope.who("target")
    assert fight.grid
    figures = {key: board.Figure(thing, board.NO_SIDE)}
    for who in fight.combatants.values():
        if space.locates(owner, who) and (not who.down or who is target) and (body := body_of(who)):
            figures[who.id] = board.Figure(body, who.side, zone.thing == "loose")
    is_chasing = target and target.id != owner.id and target.id in figures
    goal = board.Chase(target.id) if target and is_chasing else aim
    chart = chart_of(fight, owner, terrain.ground(fight, fight.grid))
    mover = board.Mover(key, feet, goal, chart=chart, is_nimble=True)
    return (thing.square, *travel(fight, fight.grid, figures, [mover])[key].path)[-1]


def drift(draft: AnyDraft, scope: Scope, feet: int) -> None:
    """Straight away from its maker, as far as the edge of the map."""
    instance, grid, body = scope.held(), draft.state.grid, body_of(scope.owner)
    if instance and grid and body and isinstance(aim := instance.aim, tuple):
        (dx, dy), far = space.side_of(board.Body(*aim), body), max(0, feet) // SQUARE_FT
        x, y = aim[0] + dx * far, aim[1] + dy * far
        to = max(0, min(x, grid.width - 1)), max(0, min(y, grid.height - 1))
        if to != aim:
            key = scope.owner.id
            draft.record(ZoneMoved(key, instance.id, instance.name, to, instance.origin, ()))


def crossed(fight: AnyFight, key: str, start: Place | None) -> Tasks:
    """What zones do to one who has just come from there, taken to be by the straight way."""
    who, tasks = fight.combatants.get(key), list[DoSteps]()
    if not terrain.terrain_of(fight) or who is None:
        return tasks
    if not (isinstance(start, tuple) and isinstance(who.place, tuple)):
        return tasks
    bodies = [board.Body(*square, who.size) for square in way(start, who.place)]
    for _, zone, owner, source, scope, squares in zones_in(fight, lambda one: one.each_square):
        if squares and fits(zone.affects, who, scope):
            step = DoSteps(actions.use_of(fight, owner, source, Aim((key,))), zone.each_square)
            tasks += (step for body in bodies if not squares.isdisjoint(board.squares(body)))
    return tasks
