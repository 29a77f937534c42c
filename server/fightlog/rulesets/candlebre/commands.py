"""What a person can ask of this game."""

from typing import Annotated, Literal

from msgspec import Meta

from fightlog.d20 import Amount, MadeUp, Modifier
from fightlog.d20 import CallFor as CallFor
from fightlog.d20 import LevelUp as LevelUp
from fightlog.d20 import Rest as Rest
from fightlog.rulesets.candlebre.clock.plans import Deed, Order, Others
from fightlog.rulesets.candlebre.sheet.sheet import Policy
from fightlog_schemas.base import CombatantCommand, Command, Count, Id, Label, Name, Text
from fightlog_schemas.board import Place, Square
from fightlog_schemas.effects.commands import Slot


class Declare(CombatantCommand, frozen=True, tag="declare"):
    """A new plan (CB-2, CB-4). Only the GM sets an `imod`.

    It acts from the square `to`, or with a `manner` of `from_square` alone from where it stands,
    or else goes after its target. An area is laid on the square `aim` if `on_ground`, or else
    follows its target. With `bonus` it is a bonus action, which leaves the plan alone (CB-33).
    A move with a `manner` of `jump` goes on from `to` with a jump to `aim` (CB-7).
    """

    action: Name | None = None
    target: Id | None = None
    deed: Deed = "use"
    also: Others = ()
    on_ground: bool = False
    aim: Place | None = None
    manner: Annotated[tuple[Literal["dash", "from_square", "jump"], ...], Meta(max_length=3)] = ()
    to: Square | None = None
    text: Text = ""
    imod: Modifier | None = None
    slot: Slot | None = None
    choice: Name | None = None
    bonus: Literal["alone", "riding"] | None = None


class DeclareOneOff(MadeUp, frozen=True, tag="declare_one_off"):
    """A plan for a one-off, with its own time. A `condition` of 0 `ticks` lasts until removed."""

    imod: Annotated[int, Meta(ge=0, le=100)] = 6
    ticks: Amount = 6


class GiveOrder(Command, frozen=True, tag="give_order"):
    """One order to a group (CB-5). With no action each picks its best, and with no target the
    nearest. `go` walks to a square and holds there."""

    combatants: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=10_000)]
    order: Literal[Order, "attack", "go"] = "fight"
    action: Name | None = None
    target: Id | None = None
    to: Square | None = None
    manner: Annotated[tuple[Literal["dash"], ...], Meta(max_length=1)] = ()


class SetHabits(CombatantCommand, frozen=True, tag="set_habits"):
    """Reaction policies (CB-16), and who rolls the attacks. What is left out stays as it is."""

    enters: Policy | None = None
    leaves: Policy | None = None
    moves: Policy | None = None
    acts: Policy | None = None
    ally_hit: Policy | None = None
    own_dice: bool | None = None


class Step(Command, frozen=True, tag="step"):
    """One tick. If it names the tick, it is refused unless that one is next."""

    tick: Count | None = None


class Run(Command, frozen=True, tag="run"):
    """Tick after tick, up to the next decision."""


class Reschedule(CombatantCommand, frozen=True, tag="reschedule"):
    """The GM moves an action to the start or the end of a tick (CB-6)."""

    tick: Count | None = None
    first: bool = True


class Provoke(CombatantCommand, frozen=True, tag="provoke"):
    """The GM allows a reaction roll that no map has triggered (ALL-7)."""

    provoker: Id


class SpendToken(CombatantCommand, frozen=True, tag="spend_token"):
    note: Label = ""
