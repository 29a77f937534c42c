"""The zone that an action would leave where it is aimed, and who would be in it."""

from fightlog.effects.content.walk import parts
from fightlog.effects.query import aiming, space
from fightlog.effects.query.loadout import Source
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.scope import NO_MOMENT, scope_of_source
from fightlog.effects.query.worth import FOES_FOR_A_FRIEND
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import Place
from fightlog_schemas.effects import definitions as d


def left_by(fight: AnyFight, definition: d.Definition) -> d.Zone | None:
    if definition.aim != "place" or definition.area:
        return None
    brought = (_condition(fight, step.apply) for step in parts(definition.do, d.Apply))
    return next((one.zone for one in brought if one and one.zone and not one.zone.follows), None)


def covered(
    fight: AnyFight, who: AnyCombatant, source: Source, zone: d.Zone, place: Place
) -> tuple[list[AnyCombatant], list[AnyCombatant]]:
    """All who would be in it, and those of them whom their own side would be harming."""
    scope = scope_of_source(fight, who, source, NO_MOMENT)
    inside = aiming.caught(scope, zone, (), place, around=None)
    given = _condition(fight, zone.gives) if zone.gives else None
    steps = parts((given, zone.each_square), d.BaseStep)
    harms = any(isinstance(step, d.Damage | d.Save) for step in steps)
    return inside, [one for one in inside if harms and one.side == who.side]


def net_catch(
    fight: AnyFight, who: AnyCombatant, source: Source, zone: d.Zone, place: Place
) -> int:
    """How many foes it would cover, less the cost of any friends that it would harm."""
    inside, friends = covered(fight, who, source, zone, place)
    foes = sum(one.side != who.side and space.locates(who, one) for one in inside)
    return foes - FOES_FOR_A_FRIEND * len(friends)


def _condition(fight: AnyFight, what: str | d.Definition) -> d.Definition | None:
    return names_in(fight).condition(what) if isinstance(what, str) else what
