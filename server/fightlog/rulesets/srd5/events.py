"""What happens in this game, beside what happens in every game."""

from typing import Literal

from fightlog.rulesets.srd5.commands import Group, Order
from fightlog_schemas.base import CombatantEvent, Count, Event, Id, Label, Name, Number
from fightlog_schemas.effects.commands import Slot
from fightlog_schemas.terms import Total

Spell = Literal["cantrip", "levelled", "bonus"]
"""What a spell counts as for SRD-5. One that takes a bonus action is `bonus`, at any level."""


class InitiativeRolled(CombatantEvent, frozen=True, tag="initiative_rolled"):
    """It has rolled for all of the `group`, which includes itself."""

    roll: Total
    group: Group


class Reordered(CombatantEvent, frozen=True, tag="reordered"):
    initiative: Number
    first: bool


class TurnBegan(CombatantEvent, frozen=True, tag="turn_began"):
    pass


class TurnEnded(CombatantEvent, frozen=True, tag="turn_ended"):
    pass


class LairsActed(Event, frozen=True, tag="lairs_acted"):
    pass


class ActionTaken(CombatantEvent, frozen=True, tag="action_taken"):
    """It leaves `attacks_left` of an Attack action. A further `attack` is one of those."""

    takes: Literal["action", "attack", "bonus", "free"]
    attacks_left: Count = 0
    target: Id | None = None
    loads: bool = False
    """Its weapon must be loaded, and so has had its one shot."""
    on_the_fallen: bool = False


class ActionGained(CombatantEvent, frozen=True, tag="action_gained"):
    pass


class SpellCast(CombatantEvent, frozen=True, tag="spell_cast"):
    """On its own turn."""

    spell: Spell


class Walked(CombatantEvent, frozen=True, tag="walked"):
    """Movement spent, on so many `diagonals` or on standing up."""

    feet: Count
    diagonals: Count = 0
    stood_up: bool = False
    passed: Count = 0
    """Squares that it crossed and could not stop on, such as a friend's."""


class FellShort(CombatantEvent, frozen=True, tag="fell_short"):
    """It did not get into range, and so kept its action."""

    action: Name


class Readied(CombatantEvent, frozen=True, tag="readied"):
    """With no `action`, it has readied a move."""

    action: Name | None
    when: Label
    slot: Slot | None = None
    choice: Name | None = None


class Reacted(CombatantEvent, frozen=True, tag="reacted"):
    """An opportunity attack on the `provoker`, or with none whatever it had readied."""

    provoker: Id | None


class OrderGiven(CombatantEvent, frozen=True, tag="order_given"):
    order: Order


class GroupPlayed(Event, frozen=True, tag="group_played"):
    group: Group
    target: Id | None
