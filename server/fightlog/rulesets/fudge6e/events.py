"""What can happen, and what an open question needs in order to go on."""

from typing import ClassVar, Literal

from fightlog.rulesets.fudge6e.combat.tiers import Degree, Tier
from fightlog.rulesets.fudge6e.sheet.sheet import Advance, Length, Penalty, Signed, Small, Spell
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import Computed, Count, Event, Id, Label, Name, Record, Seq, Text
from fightlog_schemas.board import Square
from fightlog_schemas.terms import Die, Total


class Roll(Record, frozen=True):
    """F6-1. A character with no player has faces, but no dice behind them."""

    faces: tuple[Signed, ...]
    dice: tuple[Die, ...]
    modifier: Total
    tn: Total
    tier: Tier


class Course(Record, frozen=True):
    """Where somebody is bound: a square, or to within so many spaces of a target."""

    square: Square | None = None
    target: Id | None = None
    within_spaces: Length = 1


class Step(Record, frozen=True):
    """Where one tick's movement took somebody."""

    start: Square
    end: Square


class Attacked(Event, frozen=True, tag="attacked"):
    reveals: ClassVar[bool] = True

    combatant: Id
    target: Id
    weapon: Name
    roll: Roll


class DamageTested(Event, frozen=True, tag="damage_tested"):
    combatant: Id
    roll: Roll


class Tested(Event, frozen=True, tag="tested"):
    combatant: Id
    kind: Literal["check", "save"]
    skill: Name
    roll: Roll


class CooldownStarted(Event, frozen=True, tag="cooldown_started"):
    combatant: Id
    cooldown: Literal["main", "reaction"]
    ticks: Total
    ready_at: Computed


class Delayed(Event, frozen=True, tag="delayed"):
    combatant: Id
    ticks: Total
    ready_at: Computed


class IncidentBefell(Event, frozen=True, tag="incident_befell"):
    combatant: Id
    degree: Degree
    text: Label


class Waited(Event, frozen=True, tag="waited"):
    combatant: Id
    until: Computed


class Reacted(Event, frozen=True, tag="reacted"):
    combatant: Id


class MadeUp(Event, frozen=True, tag="made_up"):
    """The terms of a one-off action, which the rest of the commit plays as a spell."""

    combatant: Id
    spell: Spell


class CastBegun(Event, frozen=True, tag="cast_begun"):
    combatant: Id
    target: Id
    spell: Spell
    lands_at: Computed
    action: ActionRef | None = None


class CastCompleted(Event, frozen=True, tag="cast_completed"):
    combatant: Id
    spell: Name


class CastLost(Event, frozen=True, tag="cast_lost"):
    combatant: Id
    spell: Name
    why: Literal["fell", "no_target"]


class SpellCast(Event, frozen=True, tag="spell_cast"):
    """A spell that needs no roll takes effect."""

    combatant: Id
    target: Id
    spell: Name


class Enchanted(Event, frozen=True, tag="enchanted"):
    """The condition adds this to the combatant's rolls for as long as it lasts."""

    combatant: Id
    condition: Name
    bonus: Signed


class SetOff(Event, frozen=True, tag="set_off"):
    combatant: Id
    course: Course


class MovementSaved(Event, frozen=True, tag="movement_saved"):
    """The feet that each mover has saved towards a step too long for one tick."""

    saved_ft: dict[Id, Count]


class Halted(Event, frozen=True, tag="halted"):
    combatant: Id
    why: Literal["arrived", "chose", "blocked", "lost"]


class BrokeAway(Event, frozen=True, tag="broke_away"):
    combatant: Id


class HeldBack(Event, frozen=True, tag="held_back"):
    """A rooting reaction undoes the step that drew it."""

    combatant: Id


class OneOnOneMarked(Event, frozen=True, tag="one_on_one_marked"):
    combatant: Id
    horde: Id
    one_on_one: bool


class Unleashed(Event, frozen=True, tag="unleashed"):
    combatant: Id
    action: Name
    targets: tuple[Id, ...]


class Scheduled(Event, frozen=True, tag="scheduled"):
    """A legendary action is next due at a tick, unless it recurs every 0."""

    combatant: Id
    action: Name
    every_ticks: Small
    due_at: Computed


class CalledFor(Event, frozen=True, tag="called_for"):
    kind: Literal["check", "save"]
    skill: Name
    tn: Signed
    targets: tuple[Id, ...]


class Attempted(Event, frozen=True, tag="attempted"):
    combatant: Id
    text: Text


class AttemptSettled(Event, frozen=True, tag="attempt_settled"):
    combatant: Id
    works: bool


class RunBegun(Event, frozen=True, tag="run_begun"):
    """The clock goes on by itself, to this tick at the latest."""

    until: Computed


class RunEnded(Event, frozen=True, tag="run_ended"):
    pass


class Beaten(Event, frozen=True, tag="beaten"):
    combatant: Id


class Rested(Event, frozen=True, tag="rested"):
    length: Literal["short", "long"]


class Bought(Event, frozen=True, tag="bought"):
    combatant: Id
    advance: Advance
    name: Label
    tier: Count


class LevelGained(Event, frozen=True, tag="level_gained"):
    combatant: Id
    level: Count
    skill: Name


class Testing(Record, frozen=True, tag="testing"):
    """A check or a save that has yet to be rolled, called for at `seq` by a foe or by the GM."""

    combatant: Id
    kind: Literal["check", "save"]
    against: Label
    skill: Name
    tn: Signed
    minor: Penalty
    major: Penalty
    source: Id | None = None
    seq: Seq | None = None


class Reacting(Record, frozen=True, tag="reacting"):
    """There is no `step` when it is the GM who says that the foe breaks away."""

    combatant: Id
    target: Id
    weapons: tuple[Name, ...]
    step: Step | None


class Landing(Record, frozen=True, tag="landing"):
    combatant: Id
    target: Id
    spell: Spell


class Attempting(Record, frozen=True, tag="attempting"):
    combatant: Id
    text: Text


Pending = Testing | Reacting | Landing | Attempting

RESUMES = Testing, Reacting, Landing, Attempting
EVENTS = (
    Attacked,
    DamageTested,
    Tested,
    CooldownStarted,
    Delayed,
    IncidentBefell,
    Waited,
    Reacted,
    MadeUp,
    CastBegun,
    CastCompleted,
    CastLost,
    SpellCast,
    Enchanted,
    SetOff,
    MovementSaved,
    Halted,
    BrokeAway,
    HeldBack,
    OneOnOneMarked,
    Unleashed,
    Scheduled,
    CalledFor,
    Attempted,
    AttemptSettled,
    RunBegun,
    RunEnded,
    Beaten,
    Rested,
    Bought,
    LevelGained,
)
