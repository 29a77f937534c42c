"""What a person can ask of this game. Spells and features are taken by `use_feature`."""

from typing import Annotated, Literal

from msgspec import Meta

from fightlog.d20 import CallFor, LevelUp, MadeUp, Rest
from fightlog_schemas.base import CombatantCommand, Command, Count, Id, Label, Name, Text
from fightlog_schemas.board import Place
from fightlog_schemas.effects.commands import Slot

Order = Literal["ask", "fight", "guard"]
"""Who plays a combatant (SRD-21). Unlike `fight`, `guard` opens no door and keeps to an ambush."""
Group = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=10_000)]


class Attack(CombatantCommand, frozen=True, tag="attack"):
    """It attacks until the target falls, or only `once`.

    Unless it `stays` as it is, it first stands up and walks into range (SRD-8).
    """

    weapon: Name
    target: Id
    once: bool = False
    stays: bool = False


class Move(CombatantCommand, frozen=True, tag="move"):
    """As far towards a place as it can. One who is prone first stands up, unless it `crawls`.

    One that `jumps` goes straight there from where it stands (SRD-6).
    """

    to: Place | None = None
    crawls: bool = False
    jumps: bool = False


class Ready(CombatantCommand, frozen=True, tag="ready"):
    """An action, or with none a move, for `when` something happens (SRD-11)."""

    action: Name | None = None
    when: Label = ""
    slot: Slot | None = None
    choice: Name | None = None


class Release(CombatantCommand, frozen=True, tag="release"):
    """What it has readied. A move goes to the `aim`."""

    target: Id | None = None
    also: Annotated[tuple[Id, ...], Meta(max_length=500)] = ()
    aim: Place | None = None
    on_ground: bool = False


class OneOff(MadeUp, frozen=True, tag="one_off"):
    """An action that is on no sheet. A `condition` of 0 `rounds` lasts until removed."""

    rounds: Annotated[int, Meta(ge=0, le=100)] = 1


class Attempt(CombatantCommand, frozen=True, tag="attempt"):
    """An action in words, which the GM settles (ALL-6)."""

    text: Text


class TakeTurn(CombatantCommand, frozen=True, tag="take_turn"):
    """It goes next, of those who may go in any order (SRD-22)."""


class EndTurn(CombatantCommand, frozen=True, tag="end_turn"):
    pass


class PlayGroup(CombatantCommand, frozen=True, tag="play_group"):
    """It and the rest of its group play this round's turns, on any `target` (SRD-21)."""

    target: Id | None = None


class GiveOrder(Command, frozen=True, tag="give_order"):
    combatants: Group
    order: Order = "fight"


class NextRound(Command, frozen=True, tag="next_round"):
    """For when nobody is left to wait for. If it names a round, that one must be next."""

    round: Count | None = None


class Reorder(CombatantCommand, frozen=True, tag="reorder"):
    """The GM sets an initiative, and whether it wins a tie (SRD-3)."""

    initiative: Annotated[int, Meta(ge=-100, le=100)]
    first: bool = True


class Provoke(CombatantCommand, frozen=True, tag="provoke"):
    """The GM allows an opportunity attack that no map has brought about (ALL-7)."""

    provoker: Id


class SetOwnDice(CombatantCommand, frozen=True, tag="set_own_dice"):
    own_dice: bool


COMMANDS = (
    *(Attack, Move, Ready, Release, OneOff, Attempt, TakeTurn, EndTurn, SetOwnDice),
    *(PlayGroup, GiveOrder, NextRound, Reorder, Provoke, CallFor, Rest, LevelUp),
)
