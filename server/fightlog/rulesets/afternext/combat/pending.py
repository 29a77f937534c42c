"""Unfinished work, as data that a prompt or the log can hold across a restart (AN-6)."""

from typing import Literal

from fightlog.rulesets.afternext.combat.formulas import Roll
from fightlog.rulesets.afternext.commands import Disclosure
from fightlog.rulesets.afternext.sheet.sheet import Amount, Modifier, Save, Skill, Weapon
from fightlog_schemas.base import Computed, Id, Name, Record
from fightlog_schemas.creatures import Ability
from fightlog_schemas.terms import Term, Total

Purpose = Literal["attack", "defense", "armor", "save", "power", "check"]


class Blow(Record, frozen=True, tag="blow"):
    """A `follow_up` in a routine is held back if its target has fallen.

    Only a one-off's brings a `condition`.
    """

    attacker: Id
    target: Id
    weapon: Weapon
    follow_up: bool
    condition: Name | None = None
    rounds: Amount = 0


class Threat(Record, frozen=True, tag="threat"):
    """Something to save against: a combatant's power, or with no `source` the GM's hazard."""

    source: Id | None
    target: Id
    name: Name
    save: Save
    dc: Modifier
    disclosure: Disclosure
    damage: Amount
    half: bool
    ability: Ability = "intelligence"
    condition: Name | None = None
    rounds: Amount = 0


Work = Blow | Threat


class ToHit(Record, frozen=True, tag="to_hit"):
    """With no `defense`, the target has yet to roll it (AN-21)."""

    blow: Blow
    defense: Total | None


class ToDefend(Record, frozen=True, tag="to_defend"):
    blow: Blow
    attack: Roll


class ToEndure(Record, frozen=True, tag="to_endure"):
    """The Armor check (AN-17)."""

    blow: Blow


class ToOvercome(Record, frozen=True, tag="to_overcome"):
    threat: Threat
    save: Total


class ToResist(Record, frozen=True, tag="to_resist"):
    threat: Threat


class ToPass(Record, frozen=True, tag="to_pass"):
    check: Skill | Ability
    dc: Amount
    disclosure: Disclosure


class ToStanch(Record, frozen=True, tag="to_stanch"):
    patient: Id


class ToNurse(Record, frozen=True, tag="to_nurse"):
    patients: tuple[Id, ...]


Stake = ToHit | ToDefend | ToEndure | ToOvercome | ToResist | ToPass | ToStanch | ToNurse


class Trial(Record, frozen=True):
    """A d20 that a combatant is to roll, and what hangs on it.

    `against` is the target number, and null when that is kept from the players.
    """

    combatant: Id
    purpose: Purpose
    ability: Ability
    modifiers: tuple[Term, ...]
    stake: Stake
    against: Computed | None


class Unrolled(Record, frozen=True, tag="unrolled"):
    """A trial that waits for its player's own die."""

    trial: Trial


class Undecided(Record, frozen=True, tag="undecided"):
    """A roll that waits for its Stamina choice."""

    trial: Trial
    roll: Roll


class Unsettled(Record, frozen=True, tag="unsettled"):
    """Free text that waits for the GM (ALL-6)."""

    combatant: Id


RESUMES: tuple[type[Record], ...] = (Unrolled, Undecided, Unsettled)
