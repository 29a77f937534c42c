"""Each event as a line of the story."""

from collections.abc import Iterator

from fightlog import d20
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.commands import Order
from fightlog.rulesets.srd5.state import Fight
from fightlog.scene import Account, Phrases
from fightlog_schemas.base import Event

ORDERS: dict[Order, str] = {
    "ask": "Played by hand",
    "fight": "Plays itself",
    "guard": "Plays itself, but keeps to an ambush or a closed room",
}
_tell = Phrases("fightlog.rulesets.srd5").tell


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    return d20.describe(event, before, _own(event, before))


def _own(event: Event, fight: Fight) -> Iterator[Account]:
    match event:
        case ev.InitiativeRolled(group=group):
            is_shared = sum(not fight.combatants[key].unseen for key in group) > 1
            return _tell(event, is_shared=is_shared)
        case ev.Readied(action=action):
            return _tell(event, what=action or "a move")
        case ev.OrderGiven(order=order):
            return _tell(event, order=ORDERS[order].lower())
    return _tell(event)
