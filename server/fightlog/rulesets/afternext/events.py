"""What happens in a fight, beside what the scene records of gauges, conditions and places."""

from typing import ClassVar, Literal

from fightlog.rulesets.afternext.combat.formulas import Protection, Verdict
from fightlog.rulesets.afternext.combat.trials import Purpose
from fightlog.rulesets.afternext.commands import Disclosure, OneOff, Order
from fightlog.rulesets.afternext.sheet.sheet import Amount, Level, Modifier, Policy, Save, Skill
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import (
    CombatantEvent,
    Computed,
    Count,
    Event,
    Id,
    Name,
    Record,
    Seq,
    Side,
    Text,
)
from fightlog_schemas.board import Place
from fightlog_schemas.creatures import Ability
from fightlog_schemas.effects.work import Moment
from fightlog_schemas.terms import Total


class Result(Event, frozen=True):
    """It `reveals`, since after a Stamina choice it can come with no new die."""

    reveals: ClassVar[bool] = True


class RoundBegan(Event, frozen=True, tag="round_began"):
    """`quickened` has what modifiers add to initiatives for this round."""

    number: Count
    quickened: dict[Id, Modifier] = {}


class TurnBegan(CombatantEvent, frozen=True, tag="turn_began"):
    """`initiative` and `side` mark how far the round has come, even if the combatant leaves."""

    initiative: Modifier
    side: Side


class ActionTaken(CombatantEvent, frozen=True, tag="action_taken"):
    """Its action for this round is spent."""


class ActionGained(CombatantEvent, frozen=True, tag="action_gained"):
    """It has one more action in this round (AN-24)."""


class MoveTaken(CombatantEvent, frozen=True, tag="move_taken"):
    """Its move for this round is spent. No place means that it found no way."""

    to: Place | None


class MoveSpent(CombatantEvent, frozen=True, tag="move_spent"):
    """On a feature, such as standing up."""


class MadeUp(Event, frozen=True, tag="made_up"):
    """The terms of a one-off. One that takes the move has spent it."""

    order: OneOff


class Waited(CombatantEvent, frozen=True, tag="waited"):
    pass


class Faltered(CombatantEvent, Result, frozen=True, tag="faltered"):
    """What it meant to do came to nothing."""

    why: Literal["no_target", "out_of_reach", "no_stamina"]


class Declared(Event, frozen=True, tag="declared"):
    """Orders that wait: sealed until the reveal, or a batch's until each one's turn."""

    orders: tuple[Order, ...]


class Reconsidered(CombatantEvent, frozen=True, tag="reconsidered"):
    pass


class Revealed(Event, frozen=True, tag="revealed"):
    """Every declaration of the round, in the order in which they are carried out (AN-22)."""

    reveals: ClassVar[bool] = True

    orders: tuple[Order, ...]


class StaminaOffered(CombatantEvent, frozen=True, tag="stamina_offered"):
    """A d20 is on the table, and nothing follows until its Stamina choice is made (AN-6)."""

    purpose: Purpose
    total: Total


class StaminaSpent(CombatantEvent, frozen=True, tag="stamina_spent"):
    """Stamina was spent on a roll, which is now `total`."""

    was: Total
    total: Total


class Attacked(Result, frozen=True, tag="attacked"):
    attacker: Id
    target: Id
    weapon: Name
    attack: Total
    defense: Total | None
    verdict: Verdict
    damage: Total | None


class ArmorChecked(CombatantEvent, Result, frozen=True, tag="armor_checked"):
    attacker: Id
    total: Total
    dc: Amount
    protection: Protection
    wounds: Total | None


class DamageHeld(CombatantEvent, frozen=True, tag="damage_held"):
    """It lands as the round ends (AN-22)."""

    gauge: Literal["vitality", "wounds"]
    amount: Total
    seq: Seq
    source: Id | None = None
    action: ActionRef | None = None
    blow: Moment | None = None


class DamageLanded(Event, frozen=True, tag="damage_landed"):
    pass


class BeganBleeding(CombatantEvent, frozen=True, tag="began_bleeding"):
    pass


class Died(CombatantEvent, frozen=True, tag="died"):
    pass


class PowerUsed(CombatantEvent, frozen=True, tag="power_used"):
    power: Name
    targets: tuple[Id, ...]


class Threat(Record, frozen=True):
    """What was saved against: a combatant's doing, or with no `source` the GM's hazard."""

    source: Id | None
    target: Id
    name: Name
    save: Save
    dc: Computed
    disclosure: Disclosure


class SaveSettled(Result, frozen=True, tag="save_settled"):
    """`total` is the threat's roll against a `static` save, or else the defender's own."""

    threat: Threat
    total: Total
    static: Total | None
    saved: bool


class Checked(CombatantEvent, Result, frozen=True, tag="checked"):
    check: Skill | Ability
    total: Total
    dc: Computed
    disclosure: Disclosure
    passed: bool


class Tended(CombatantEvent, Result, frozen=True, tag="tended"):
    """A Healing check: on a `patient` who bleeds, or with none on the party at rest."""

    patient: Id | None
    total: Total
    passed: bool


class Attempted(CombatantEvent, frozen=True, tag="attempted"):
    text: Text


class AttemptSettled(CombatantEvent, Result, frozen=True, tag="attempt_settled"):
    works: bool
    text: Text


class Recovered(CombatantEvent, frozen=True, tag="recovered"):
    """Stamina is about to be spent on healing: in a fight, as a second wind (AN-7)."""

    second_wind: bool


class Rested(Event, frozen=True, tag="rested"):
    pass


class LevelGained(CombatantEvent, frozen=True, tag="level_gained"):
    level: Level


class HitDieRolled(CombatantEvent, frozen=True, tag="hit_die_rolled"):
    """`vitality` is all that this level adds."""

    level: Level
    vitality: Total


class PolicySet(CombatantEvent, frozen=True, tag="policy_set"):
    policy: Policy
