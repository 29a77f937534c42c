"""The GM's preparations, which are no part of the past for anyone else.

Those at the table before Begin see the fight as it stands. Nobody can look back at it, since the
GM may yet hide a foe, give it an alias, or lay fog over the map.
"""

from msgspec.structs import replace

from fightlog.core.draft import Step
from fightlog.scene.lines.types import Account, mentioned
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Actor
from fightlog_schemas.map_events import MapChange

_ARRANGING = ev.Placed, ev.SecrecyChanged, ev.SightChanged, ev.DoorUsed, MapChange


def as_recalled(fight: AnyFight, actor: Actor) -> AnyFight:
    """An earlier state. Before Begin it holds only the players' characters, and no map."""
    if fight.phase != "preparing" or actor.role == "gm":
        return fight
    combatants = {key: _off_the_map(who) for key, who in fight.combatants.items()}
    return replace(fight, combatants=combatants, board=None, fog=None)


def is_preparation(step: Step[AnyFight], account: Account) -> bool:
    """Whether a line tells how the GM set the scene. Talk, and the players' own doings, do not."""
    event, fight = step.event, step.after
    if fight.phase != "preparing":
        return False
    if isinstance(event, _ARRANGING):
        return True
    named = {account.about, *mentioned(account.text)}
    if isinstance(event, ev.Corrected):
        named.update(event.combatants)
    return not all(
        (who := fight.combatants.get(key) or step.before.combatants.get(key)) and _is_played(who)
        for key in named
        if key
    )


def _is_played(who: AnyCombatant) -> bool:
    return who.side == "party" and who.player is not None


def _off_the_map(who: AnyCombatant) -> AnyCombatant:
    secrecy = who.secrecy if _is_played(who) else replace(who.secrecy, presence="hidden")
    return replace(who, place=None, secrecy=secrecy)
