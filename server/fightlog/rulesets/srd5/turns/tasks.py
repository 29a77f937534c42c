"""This game's own work, for the effect engine's stack."""

from fightlog.d20 import Action, D20Roll, Deed, Jump
from fightlog_schemas.base import Count, Id
from fightlog_schemas.board import Place
from fightlog_schemas.effects.work import CombatantTask, TakeAction


class RollInitiative(CombatantTask, frozen=True, tag="roll_initiative"):
    pass


class DeathSave(CombatantTask, frozen=True, tag="death_save"):
    pass


class Take(CombatantTask, frozen=True, tag="take"):
    """An action, if it is in range. One that `repeats` makes all of its attacks on one target."""

    action: TakeAction
    repeats: bool = False
    one_off: Action | None = None


class AttackAgain(CombatantTask, frozen=True, tag="attack_again"):
    last: Take


class Use(CombatantTask, frozen=True, tag="use"):
    """An action whose time has been spent. It may be one that was `readied`."""

    action: TakeAction
    one_off: Action | None = None
    readied: bool = False


class Walk(CombatantTask, frozen=True, tag="walk"):
    """To a place, or into range for what it will `then` do.

    If it `warns`, its player is asked before it provokes anyone. The `spent` have had their chance
    at its next step.
    """

    to: Place | None = None
    then: Take | None = None
    crawls: bool = False
    warns: bool = False
    spent: tuple[Id, ...] = ()


class TakeOff(CombatantTask, frozen=True, tag="take_off"):
    """Its player is asked first if the jump would provoke anyone."""

    jump: Jump


class Opportunity(CombatantTask, frozen=True, tag="opportunity"):
    """The `provoker` is about to step `to` a place. With none, the GM has allowed the attack."""

    provoker: Id
    to: Place | None = None


class Cue(CombatantTask, frozen=True, tag="cue"):
    """A foe has come into range of what it has readied."""

    foe: Id


class Manoeuvre(CombatantTask, frozen=True, tag="manoeuvre"):
    deed: Deed
    target: Id | None = None


class AttackRoll(D20Roll, frozen=True, tag="attack_roll", kw_only=True):
    """One that has been thrown."""

    critical_from: Count
