"""What happens in this game, beside what happens in every game."""

from typing import Literal

from fightlog.rulesets.candlebre.clock.plans import Order, Plan
from fightlog.rulesets.candlebre.clock.tasks import Boon, Provocation, Task
from fightlog_schemas.base import CombatantEvent, Computed, Count, Event, Id, Label, Name, Text
from fightlog_schemas.terms import Term, Total

Outcome = Literal["fumble", "miss", "hit", "critical"]
Lapse = Literal[
    "target_down",
    "target_lost",
    "helpless",
    "spent",
    "edited",
    "arrived",
    "alerted",
    "ordered",
    "held_back",
]
Obstacle = Literal["crowd", "walls", "door", "rooted"]


class Declared(CombatantEvent, frozen=True, tag="declared"):
    """`raw_delay` is the delay before its minimum, and `penalties` the terms that a change keeps.

    It is `finishing` when its target was already down. It is declared `despite` the friends
    who were then in its area.
    """

    plan: Plan
    how: Literal["fresh", "changed", "ordered"]
    finishing: bool
    delay: Total | None
    due_at: Computed | None
    raw_delay: Computed
    penalties: tuple[Term, ...]
    despite: tuple[Id, ...] = ()


class PlanDropped(CombatantEvent, frozen=True, tag="plan_dropped"):
    why: Lapse


class OrderGiven(CombatantEvent, frozen=True, tag="order_given"):
    order: Order


class Rescheduled(CombatantEvent, frozen=True, tag="rescheduled"):
    due_at: Computed
    first: bool


class Strode(Event, frozen=True, tag="strode"):
    """What a tick's movement leaves over, whenever that differs from the tick before.

    `spare` is in sixths of a foot, and `rising` in ticks spent on standing up. Those who have
    `halted` have ended a continuous move that drew a reaction roll.
    """

    spare: dict[Id, Count] = {}
    rising: dict[Id, Count] = {}
    blocked: dict[Id, Obstacle] = {}
    arrived: tuple[Id, ...] = ()
    halted: tuple[Id, ...] = ()


class Acted(CombatantEvent, frozen=True, tag="acted"):
    plan: Plan


class Attacked(CombatantEvent, frozen=True, tag="attacked"):
    target: Id
    outcome: Outcome
    action: Name
    roll: Total
    ac: Total


class Fumbled(CombatantEvent, frozen=True, tag="fumbled"):
    pass


class SetBack(CombatantEvent, frozen=True, tag="set_back"):
    """A penalty on the next delay."""

    penalty: Term


class BoonTaken(CombatantEvent, frozen=True, tag="boon_taken"):
    boon: Boon


class TableRolled(CombatantEvent, frozen=True, tag="table_rolled"):
    table: Literal["fumble", "critical"]
    roll: Total
    text: Text


class BlowDescribed(CombatantEvent, frozen=True, tag="blow_described"):
    text: Text


class ReactionRolled(CombatantEvent, frozen=True, tag="reaction_rolled"):
    passed: bool
    roll: Total
    dc: Total
    provocation: Provocation


class Reacted(CombatantEvent, frozen=True, tag="reacted"):
    provoker: Id
    action: Name | None


class Tested(CombatantEvent, frozen=True, tag="tested"):
    """A check or a save. With no roll it failed outright. The DC is `against`'s, or the GM's."""

    test: Name
    passed: bool
    roll: Total | None
    dc: Total
    rule: Name
    against: Id | None = None
    secret: bool = False


class RechargeRolled(CombatantEvent, frozen=True, tag="recharge_rolled"):
    action: Name
    roll: Total
    needs: Count


class Shoved(CombatantEvent, frozen=True, tag="shoved"):
    target: Id
    landed: bool
    roll: Total
    resistance: Total


class Hid(CombatantEvent, frozen=True, tag="hid"):
    """With no roll, a foe was looking."""

    hidden: bool
    roll: Total | None


class Searched(CombatantEvent, frozen=True, tag="searched"):
    roll: Total


class Found(CombatantEvent, frozen=True, tag="found"):
    by: Id


class Settled(CombatantEvent, frozen=True, tag="settled"):
    """The GM's word on something improvised (ALL-6)."""

    attempt: Text
    worked: bool
    text: Text


class Concentrated(CombatantEvent, frozen=True, tag="concentrated"):
    """The conditions that it keeps up. With none, its concentration is over."""

    conditions: tuple[Name, ...]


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


class TokenSpent(CombatantEvent, frozen=True, tag="token_spent"):
    note: Label


class Rested(Event, frozen=True, tag="rested"):
    length: Literal["short", "long"]


class LevelGained(CombatantEvent, frozen=True, tag="level_gained"):
    level: Count
    hp: Total


class WorkLeft(Event, frozen=True, tag="work_left"):
    """What remains of a tick that a prompt has interrupted, next task last. None, once resumed."""

    tasks: tuple[Task, ...]


class RanOn(Event, frozen=True, tag="ran_on"):
    """A run goes on from this commit, and does not stop for those it is `passing`."""

    until: Computed
    passing: tuple[Id, ...]


class ClockStopped(Event, frozen=True, tag="clock_stopped"):
    why: Literal["stalemate", "limit"]
