"""What a combatant means to do, and what it does when nobody says."""

from typing import Annotated, Literal

from msgspec import Meta

from fightlog.d20 import Action, Jump, Modifier
from fightlog.effects import Aim, choice_named, slots_left
from fightlog.scene import AnyCombatant
from fightlog_schemas.base import Id, Name, Record, Text
from fightlog_schemas.board import Place, Square
from fightlog_schemas.effects.commands import Slot
from fightlog_schemas.effects.definitions import Definition

Deed = Literal[
    "use",
    "help",
    "hide",
    "search",
    "shove",
    "grapple",
    "dodge",
    "disengage",
    "ready",
    "improvise",
    "move",
    "wait",
]
"""`use` is the action of a definition, and `ready` holds one back for the first foe in range.

`move` and `wait` are not actions, and roll no delay.
"""

Order = Literal["ask", "repeat", "guard", "fight", "hold"]
"""A standing order (CB-5). Unlike `fight`, `guard` opens no door and does not leave an ambush."""

Others = Annotated[tuple[Id, ...], Meta(max_length=500)]


class Plan(Record, frozen=True, cache_hash=True):
    """With a square to go `to` it acts from there. With none it goes after its target.

    A `one_off` is an action that is on no sheet, and lasts for this plan alone (ALL-6).
    """

    deed: Deed
    action: Name | None = None
    target: Id | None = None
    also: Others = ()
    aim: Place | None = None
    to: Square | None = None
    dash: bool = False
    text: Text = ""
    imod: Modifier | None = None
    one_off: Action | None = None
    slot: Slot | None = None
    choice: Name | None = None
    jump: Jump | None = None

    @property
    def aiming(self) -> Aim:
        targets = (self.target, *self.also) if self.target else ()
        return Aim(targets, self.aim, self.slot, self.choice)

    @property
    def is_action(self) -> bool:
        return self.deed not in ("move", "wait")

    @property
    def name(self) -> str:
        return self.action or self.deed.title()


def plan_of(who: AnyCombatant, definition: Definition, aim: Aim) -> Plan:
    """It has one spelling, so that the guard knows it again. The lowest slot goes unsaid."""
    first, *also = (aim.targets if definition.aim != "self" else ()) or (None,)
    slot = None if aim.slot and [aim.slot] == slots_left(who, definition)[:1] else aim.slot
    choice = choice_named(definition, aim.choice)
    others, way = tuple(sorted(filter(None, also))), choice.name if choice else None
    return Plan("use", definition.name, first, others, aim.place, slot=slot, choice=way)
