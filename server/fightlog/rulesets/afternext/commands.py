"""What the people at the table can ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from fightlog.rulesets.afternext.sheet.sheet import MOST_LISTED, Amount, Face, Save, Skill
from fightlog_schemas.base import CombatantCommand, Command, Count, Id, Label, Name, Text
from fightlog_schemas.board import Place
from fightlog_schemas.creatures import Ability

Disclosure = Literal["open", "secret_dc", "secret"]
"""What the players see of a check or a save: all of it, all but its DC, or nothing."""


class _Order(Command, frozen=True, kw_only=True):
    """What a combatant does with its turn, after a move towards `to` if that is given.

    With no `to`, one who is out of reach of their target moves towards it.
    """

    combatant: Id
    to: Place | None = None


class Attack(_Order, frozen=True, kw_only=True, tag="attack"):
    """With no weapon named, every blow of the attacker's routine."""

    target: Id
    weapon: Name | None = None


class UsePower(_Order, frozen=True, kw_only=True, tag="use_power"):
    power: Name
    targets: Annotated[tuple[Id, ...], Meta(max_length=MOST_LISTED)] = ()


class OneOff(_Order, frozen=True, kw_only=True, tag="one_off"):
    """An action that is on no sheet, with its own time, roll and effect (ALL-6).

    It `takes` the turn's action, or only its move. An attack is played as a weapon's is, and
    anything else as a power, whose DC comes from the `ability`.
    """

    name: Name
    target: Id
    takes: Literal["action", "move"] = "action"
    range_zones: Amount = 0
    roll: Literal["attack", "none", Save] = "attack"
    ability: Ability = "strength"
    damage: Amount = 0
    heals: Amount = 0
    condition: Label = ""
    rounds: Amount = 1


class TakeSecondWind(_Order, frozen=True, kw_only=True, tag="take_second_wind"):
    pass


class Stanch(_Order, frozen=True, kw_only=True, tag="stanch"):
    """A Healing check to stop a bleeding. Outside a fight it takes no turn."""

    target: Id


class Attempt(_Order, frozen=True, kw_only=True, tag="attempt"):
    """Anything else, for the GM to settle (ALL-6). Outside a fight it takes no turn."""

    text: Text


class Move(_Order, frozen=True, kw_only=True, tag="move"):
    """Towards a place or a combatant. A turn's second move takes its action."""

    target: Id | None = None


class Wait(_Order, frozen=True, kw_only=True, tag="wait"):
    pass


class Engage(_Order, frozen=True, kw_only=True, tag="engage"):
    """One creature's share of a batch: close in and strike, at `target` while it stands."""

    target: Id | None = None


class Feature(_Order, frozen=True, kw_only=True, tag="feature"):
    """An action from a definition, as `use_feature` or a batch has aimed it."""

    name: Name
    targets: tuple[Id, ...] = ()
    aim: Place | None = None
    slot: Count | None = None
    choice: Name | None = None


Action = Attack | UsePower | OneOff | TakeSecondWind | Stanch | Attempt | Move | Wait
Deed = Action | Feature
Order = Deed | Engage


class OrderBatch(Command, frozen=True, tag="order_batch"):
    """The GM's creatures each take their turn, with one command (AN-20)."""

    combatants: Annotated[tuple[Id, ...], Meta(max_length=10_000)]
    deed: Literal["engage", "wait"] = "engage"
    target: Id | None = None


class Reconsider(CombatantCommand, frozen=True, tag="reconsider"):
    """Take back a declaration that is still sealed (AN-22)."""


class CloseRound(Command, frozen=True, tag="close_round"):
    """Go on without those who have not declared, or past a round in which nobody is due."""


class CallCheck(Command, frozen=True, tag="call_check"):
    """From one combatant, or with none named from the whole party (ALL-10)."""

    check: Skill | Ability
    dc: Amount
    combatant: Id | None = None
    disclosure: Disclosure = "secret_dc"


class CallSave(Command, frozen=True, tag="call_save"):
    """As `CallCheck`. With `half`, one who saves still takes half the damage."""

    save: Save
    dc: Amount
    combatant: Id | None = None
    disclosure: Disclosure = "secret_dc"
    damage: Amount = 0
    half: bool = False


class SetPolicy(CombatantCommand, frozen=True, tag="set_policy"):
    """What is left out stays as it is."""

    spend: Literal["ask", "never", "auto"] | None = None
    up_to: Face | None = None
    reserve: Amount | None = None
    own_dice: bool | None = None


class Recover(CombatantCommand, frozen=True, tag="recover"):
    """Spend 1 Stamina to heal, outside a fight (AN-7)."""


class Rest(Command, frozen=True, tag="rest"):
    """The party sleeps for a night, tended by `healer` if there is one (AN-12)."""

    healer: Id | None = None


class RollHitDice(CombatantCommand, frozen=True, tag="roll_hit_dice"):
    """Those that a written sheet left unrolled (AN-8)."""


class LevelUp(Command, frozen=True, tag="level_up"):
    """One combatant, or with none named the whole party."""

    combatant: Id | None = None
