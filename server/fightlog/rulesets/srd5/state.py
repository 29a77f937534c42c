"""What this game remembers, beside the scene."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog import scene
from fightlog.d20 import State as D20State
from fightlog.rulesets.srd5.commands import Order
from fightlog.rulesets.srd5.events import GroupPlayed, Readied, Spell
from fightlog.rulesets.srd5.options import Options
from fightlog.rulesets.srd5.sheet.sheet import Sheet
from fightlog_schemas import combatants


class CombatantState(Struct, frozen=True):
    """Of two with one `initiative`, the lower `precedence` goes first."""

    initiative: int | None = None
    precedence: int = 0
    order: Order | None = None
    target: str | None = None
    """Whom it last acted against."""
    moved_ft: int = 0
    diagonals: int = 0
    readied: Readied | None = None


class Turn(Struct, frozen=True):
    combatant: str
    actions: int = 1
    attacks: int = 0
    """Those left of an Attack action that it has begun."""
    has_loaded: bool = False
    """In that action."""
    on_the_fallen: bool = False
    """Its latest action was aimed at one who was already down."""
    spells: tuple[Spell, ...] = ()
    run_ft: int = 0
    """How far it has gone on foot since it last did anything else that takes time."""
    tries: int = 0
    """How much it has done or tried, so that no creature tries for ever."""


class Round(Struct, frozen=True):
    begun: tuple[str, ...] = ()
    """Those whose turn has come."""
    count: int | None = None
    """The initiative of the last of them."""
    lairs_acted: bool = False
    played: GroupPlayed | None = None


class State(Struct, frozen=True):
    combatants: Mapping[str, CombatantState] = {}
    round: Round = Round()
    turn: Turn | None = None
    d20: D20State = D20State()


Fight = scene.Fight[Sheet, Options, State]
Draft = scene.Draft[Fight]
Combatant = combatants.Combatant[Sheet]


def state_of(fight: Fight, who: Combatant) -> CombatantState:
    return fight.rules.combatants[who.id]


def turn_of(fight: Fight, who: Combatant) -> Turn | None:
    turn = fight.rules.turn
    return turn if turn and turn.combatant == who.id else None


def acting(fight: Fight) -> Combatant | None:
    """Whose turn it is, if this is a fight in which they are known."""
    turn = fight.rules.turn
    return fight.combatants.get(turn.combatant) if turn else None


def order_of(fight: Fight, who: Combatant) -> Order:
    """SRD-21: to wait for a creature that the players cannot see would give it away."""
    return state_of(fight, who).order or ("guard" if who.unseen and not who.player else "ask")


def plays_itself(fight: Fight, who: Combatant) -> bool:
    played = fight.rules.round.played
    return order_of(fight, who) != "ask" or (played is not None and who.id in played.group)
