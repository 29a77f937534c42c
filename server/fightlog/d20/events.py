"""What happens in every game built on 5e."""

from typing import Literal

from fightlog_schemas.base import CombatantEvent, Computed, Count, Event, Id, Name, Text
from fightlog_schemas.effects.words import Outcome
from fightlog_schemas.terms import Total


class Attacked(CombatantEvent, frozen=True, tag="attacked"):
    target: Id
    outcome: Outcome
    action: Name
    roll: Total
    ac: Total


class Tested(CombatantEvent, frozen=True, tag="tested"):
    """A check or a save. With no roll it failed outright. The DC is `against`'s, or the GM's."""

    test: Name
    passed: bool
    roll: Total | None
    dc: Total
    rule: Name
    against: Id | None = None
    secret: bool = False
    avoided: Total | None = None
    """The damage that had been rolled, of which the save has left none."""


class Shoved(CombatantEvent, frozen=True, tag="shoved"):
    target: Id
    landed: bool
    roll: Total
    resistance: Total


class Wrestled(CombatantEvent, frozen=True, tag="wrestled"):
    """A try at grappling the `target`, or at an escape from it."""

    target: Id
    deed: Literal["grapple", "escape"]
    won: bool
    roll: Total
    resistance: Total


class Jumped(CombatantEvent, frozen=True, tag="jumped"):
    feet: Count


class Hid(CombatantEvent, frozen=True, tag="hid"):
    """With no roll, a foe was looking."""

    hidden: bool
    roll: Total | None


class Searched(CombatantEvent, frozen=True, tag="searched"):
    roll: Total


class Found(CombatantEvent, frozen=True, tag="found"):
    by: Id


class Collapsed(CombatantEvent, frozen=True, tag="collapsed"):
    death_save_at: Computed | None


class DeathSaveTallied(CombatantEvent, frozen=True, tag="death_save_tallied"):
    """A death save, or with no roll a wound taken while down, and the tally after it."""

    successes: Count
    failures: Count
    roll: Total | None
    death_save_at: Computed | None


class Recovered(CombatantEvent, frozen=True, tag="recovered"):
    pass


class Rested(Event, frozen=True, tag="rested"):
    length: Literal["short", "long"]


class LevelGained(CombatantEvent, frozen=True, tag="level_gained"):
    level: Count
    hp: Total


class Settled(CombatantEvent, frozen=True, tag="settled"):
    """The GM's word on something improvised (ALL-6)."""

    attempt: Text
    worked: bool
    text: Text
