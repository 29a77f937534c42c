"""What this game remembers, beside the scene."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog import scene
from fightlog.rulesets.candlebre.clock.plans import Order, Plan
from fightlog.rulesets.candlebre.clock.tasks import Task
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.events import Declared, RanOn, Strode
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog_schemas import combatants
from fightlog_schemas.board import Square
from fightlog_schemas.terms import Term


class Dying(Struct, frozen=True):
    """Foes make no death saves, and so have no time for the next."""

    save_at: int | None
    successes: int = 0
    failures: int = 0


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
    stealth: int | None = None
    sustains: tuple[str, ...] = ()
    fallen: Dying | None = None

    @property
    def plan(self) -> Plan | None:
        return self.declared.plan if self.declared else None


class State(Struct, frozen=True):
    combatants: Mapping[str, CombatantState] = {}
    joined: int = 0
    work: tuple[Task, ...] = ()
    stride: Strode = Strode()
    provoked: Mapping[str, tuple[str, ...]] = {}
    """For each mover, those who have had their roll against its present move (CB-16)."""
    sighted: Mapping[str, int] = {}
    """The commit in which each last came into view."""
    awaited: tuple[str, ...] = ()
    """Those whose next action ends some condition."""
    departed: Mapping[str, tuple[str, ...]] = {}
    """What each who left the fight was concentrating on."""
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


def action_named(fight: Fight, who: Combatant, name: str) -> Action | None:
    """One of its sheet, or the one-off that it is in the middle of."""
    last = state_of(fight, who).last
    return last.one_off if last and last.one_off and last.action == name else who.sheet.action(name)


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
