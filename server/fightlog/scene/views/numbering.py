"""The numbers by which players know namesakes, which must not count those whom they have not met.

To meet "Wolf 3" first would tell of two more. So while any namesake is kept from the players, those
whom they meet are numbered as if there were no others. A number lasts from then on.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Event

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def note_meetings(fight: AnyFight, event: Event, seq: int) -> AnyFight:
    """Given the state after one of the scene's events."""
    match event:
        case ev.Joined(combatant):
            fight = _meet(fight, combatant.id, seq)
        case ev.SecrecyChanged(key) | ev.SightChanged(key):
            if key in fight.met_at and fight.phase != "preparing":
                return fight
            fight = _meet(_forget(fight, key), key, seq)
        case ev.Renamed(key):
            fight = _meet(_forget(fight, key), key, seq)
        case ev.Left(key):
            fight = _forget(fight, key)
        case ev.WaveHeld() | ev.WaveReleased():
            pass
        case _:
            return fight
    return _renumbered(fight, seq)


def _meet(fight: AnyFight, key: str, seq: int) -> AnyFight:
    who = fight.combatants[key]
    if who.unseen or who.secrecy.alias:
        return fight
    return replace(fight, met_at={**fight.met_at, key: seq})


def _forget(fight: AnyFight, key: str) -> AnyFight:
    if key not in fight.met_at:
        return fight
    fight = replace(fight, met_at={one: at for one, at in fight.met_at.items() if one != key})
    return _known_as(fight, {key: None}) if key in fight.combatants else fight


def _renumbered(fight: AnyFight, seq: int) -> AnyFight:
    """Those met in one commit are numbered together, and so are all who are there at Begin."""
    everyone, met_at = fight.combatants, fight.met_at
    has_secrets = fight.waves or len(met_at) < len(everyone)
    if not (met_at and (has_secrets or any(who.known_as for who in everyone.values()))):
        return fight
    secret = {_split(one.name)[0] for wave in fight.waves.values() for one in wave}
    last: dict[str, int] = {}
    newcomers: dict[str, list[AnyCombatant]] = {}
    for key, who in everyone.items():
        kind, number = _split(who.name)
        is_character = who.side == "party" and who.player
        if key not in met_at:
            secret.add(kind)
        elif number and not is_character and (met_at[key] == seq or fight.phase == "preparing"):
            newcomers.setdefault(kind, []).append(who)
        else:
            last[kind] = max(last.get(kind, 0), _split(who.known_as or who.name)[1] or 1)
            if who.known_as:
                secret.add(kind)
    names: dict[str, str | None] = {}
    for kind, some in newcomers.items():
        for who, name in zip(some, _names(kind, len(some), last.get(kind, 0)), strict=True):
            names[who.id] = name if kind in secret and name != who.name else None
    return _known_as(fight, names)


def _names(kind: str, count: int, last: int) -> Iterator[str]:
    """As the bestiary gives them. One alone has no number, since "Wolf 1" tells of a second."""
    if (count, last) == (1, 0):
        yield kind
    else:
        yield from (f"{kind} {last + 1 + index}" for index in range(count))


def _known_as(fight: AnyFight, names: Mapping[str, str | None]) -> AnyFight:
    everyone = fight.combatants
    changed = {
        key: replace(everyone[key], known_as=name)
        for key, name in names.items()
        if everyone[key].known_as != name
    }
    return replace(fight, combatants={**everyone, **changed}) if changed else fight


@lru_cache(4096)
def _split(name: str) -> tuple[str, int]:
    """Its kind, and its number or 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)
