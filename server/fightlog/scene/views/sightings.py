"""The names under which the players have seen each combatant. No hiding takes them back."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog.scene.state import AnyFight
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Event

MOST_NAMES = 5


def note_sightings(fight: AnyFight, event: Event) -> AnyFight:
    """Given the state after one of the scene's events."""
    if fight.phase == "preparing":
        return fight
    match event:
        case ev.Began():
            return _sighted(fight, fight.combatants)
        case ev.Joined(combatant):
            return _sighted(fight, [combatant.id])
        case ev.SecrecyChanged(key) | ev.SightChanged(key) | ev.Renamed(key):
            return _sighted(fight, [key])
    return fight


def _sighted(fight: AnyFight, keys: Iterable[str]) -> AnyFight:
    news = {}
    for key in keys:
        who, names = fight.combatants[key], fight.seen_as.get(key, ())
        if not who.unseen and (name := who.secrecy.alias or who.name) not in names:
            news[key] = (*names, name)[-MOST_NAMES:]
    return replace(fight, seen_as={**fight.seen_as, **news}) if news else fight
