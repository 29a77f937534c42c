"""The names under which the players have seen each combatant. No hiding takes them back."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog.scene.state import AnyFight
from fightlog.scene.views.numbering import note_meetings
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Event

MOST_NAMES = 5


def note_sightings(fight: AnyFight, event: Event, seq: int) -> AnyFight:
    """Given the state after one of the scene's events."""
    earlier, fight = fight, note_meetings(fight, event, seq)
    if fight.phase == "preparing":
        return fight
    if fight.combatants is not earlier.combatants:
        fight = _with_numbers_settled(fight, earlier, event)
    match event:
        case ev.Began():
            return _sighted(fight, fight.combatants)
        case ev.Joined(combatant):
            return _sighted(fight, [combatant.id])
        case ev.SecrecyChanged(key) | ev.SightChanged(key) | ev.Renamed(key):
            return _sighted(fight, [key])
    return fight


def _with_numbers_settled(fight: AnyFight, earlier: AnyFight, event: Event) -> AnyFight:
    """A newcomer's number can change within its commit, and the players are told only the last."""
    renamed = event.combatant if isinstance(event, ev.Renamed) else None
    settled = {
        key: (*fight.seen_as[key][:-1], who.public_name)
        for key, who in fight.combatants.items()
        if key in earlier.met_at and key != renamed and who is not earlier.combatants[key]
    }
    return replace(fight, seen_as={**fight.seen_as, **settled})


def _sighted(fight: AnyFight, keys: Iterable[str]) -> AnyFight:
    news = {}
    for key in keys:
        who, names = fight.combatants[key], fight.seen_as.get(key, ())
        if not who.unseen and (name := who.public_name) not in names:
            news[key] = (*names, name)[-MOST_NAMES:]
    return replace(fight, seen_as={**fight.seen_as, **news}) if news else fight
