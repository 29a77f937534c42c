"""What this game remembers, beside the scene."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog import scene
from fightlog.d20 import State as D20State
from fightlog.rulesets.candlebre.clock.plans import Order, Plan
from fightlog.rulesets.candlebre.events import (
    BonusDeclared,
    Declared,
    RanOn,
    ReactionRolled,
    Strode,
)
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog_schemas import combatants
from fightlog_schemas.board import Square
from fightlog_schemas.terms import Term


class CombatantState(Struct, frozen=True):
    """Where one combatant stands with the clock. Fields that end in `_seq` name a commit."""

    joined: int
    order: Order | None = None

    declared: Declared | None = None
    declared_seq: int = 0
    due_at: int | None = None
    precedence: int = 0
    bound_for: Square | None = None
    last: Plan | None = None

    setbacks: tuple[Term, ...] = ()
    kept_penalties: tuple[Term, ...] = ()
    unbalanced_seq: int | None = None
    boon_seq: int | None = None
    fumbling: bool = False
    reactions: tuple[int, ...] = ()
    """The commit of each that it has taken since it last acted."""
    bonus: BonusDeclared | None = None
    finishing: bool = False
    """Its last action was declared on someone who was already down."""
    has_attacked: bool = False
    """In the action that it last began."""

    @property
    def plan(self) -> Plan | None:
        return self.declared.plan if self.declared else None


class State(Struct, frozen=True):
    combatants: Mapping[str, CombatantState] = {}
    joined: int = 0
    d20: D20State = D20State()
    too_slow: tuple[ReactionRolled, ...] = ()
    """The failed reaction rolls that the story has yet to tell."""
    interrupted: bool = False
    """A question has left work waiting."""
    stride: Strode = Strode()
    provoked: Mapping[str, tuple[str, ...]] = {}
    """For each mover, those who have had their roll against its present move (CB-16)."""
    sighted: Mapping[str, int] = {}
    """The commit in which each last came into view."""
    awaited: tuple[str, ...] = ()
    """Those whose next action ends some condition."""
    run: RanOn | None = None
    run_seq: int = 0
    tick_seq: int | None = None
    """The commit of the last tick, for as long as nothing has happened since."""

    # These last until the next tick.
    moved: Mapping[str, object] = {}
    changed: tuple[str, ...] = ()
    quiet: bool = False
    stalemate: bool = False


Fight = scene.Fight[Sheet, Options, State]
Draft = scene.Draft[Fight]
Combatant = combatants.Combatant[Sheet]


def state_of(fight: Fight, who: Combatant) -> CombatantState:
    return fight.rules.combatants[who.id]


def order_of(fight: Fight, who: Combatant) -> Order:
    """CB-5: the GM's creatures have a standing order from the start."""
    return fight.rules.combatants[who.id].order or ("ask" if who.player else "guard")


def rank(fight: Fight, who: Combatant) -> tuple[int, bool, int, int, bool, int]:
    """CB-6: who goes first within a tick. Someone with no action declared comes after the rest."""
    status = fight.rules.combatants[who.id]
    return (
        status.precedence,
        status.due_at is None,
        status.declared.raw_delay if status.declared else 0,
        -who.sheet.proficiency,
        who.player is None,
        status.joined,
    )
