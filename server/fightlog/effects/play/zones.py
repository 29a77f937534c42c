"""Zones and auras: whoever is in one has its condition, for as long as they stay."""

from collections.abc import Container

from msgspec.structs import replace

from fightlog.effects.play import instances
from fightlog.effects.query.zones import inside, zones_in
from fightlog.scene.rules.actions import end_instance
from fightlog.scene.state import AnyDraft
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.work import Moment


def update_zones(draft: AnyDraft, movers: Container[str]) -> list[tuple[str, Condition]]:
    """Gives those who have come into one by their own movement, each with what it gained."""
    fight = draft.state
    zones = [*zones_in(fight)] if fight.phase != "ended" else []
    due = {(zone.id, who.id): zone for zone in zones for who in inside(fight, zone)}
    for who, instance in instances.instances(fight):
        if instance.is_from_a_zone and not due.pop((instance.parent or "", who.id), None):
            end_instance(draft, who.id, instance)
    entered = []
    for (_, key), zone in due.items():
        source, owner = zone.source, zone.owner.id
        tags = source.instance.tags if source.instance else ()
        instance = instances.defined(draft, zone.zone.gives)[1]
        instance = replace(
            instance, source=owner, parent=zone.id, values={**source.values}, tags=tags
        )
        given = instances.give(draft, key, instance, Moment(owner, key, source.name, tags))
        if given and key in movers:
            entered.append((key, given))
    return entered
