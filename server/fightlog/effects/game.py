"""What a game tells the effect engine: how to read its sheets, and how it settles things."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from fightlog.effects.content.library import COMMON_PACKS, Library
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import Actor
from fightlog_schemas.board import Square
from fightlog_schemas.creatures import Ability, Scores
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Movement, Outcome, Sense
from fightlog_schemas.effects.work import DamageRoll, Harm, Moment, Roll, Task, Use
from fightlog_schemas.odds import Odds
from fightlog_schemas.prompts import Prompt
from fightlog_schemas.terms import Term, Total

Tasks = Sequence[Task]
Paths = Mapping[str, tuple[Square, ...]]
"""The squares that each mover has stepped on."""
Handler = Callable[[AnyDraft, Any], Tasks | None]
"""Does one task, and gives any that follow from it, in order."""

TICKS_A_ROUND = 6
"""For a length in ticks, in a game that counts rounds."""
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}


class Profile(Struct, frozen=True, kw_only=True):
    """A sheet as definitions see it.

    `features` has names, and the definitions that the sheet's own keys are a short way to write.
    `pools` has the size of any pool, such as "1st-level slots", that the sheet sets.
    """

    features: Sequence[str | Definition] = ()
    pools: Mapping[str, int] = {}
    character_class: str = ""
    """If a pack has a class of this name, it brings its features and slots by `level`."""
    without: Sequence[str] = ()
    """Features that nothing brings."""
    challenge: float | None = None
    level: int = 1
    proficiency: int = 2
    scores: Scores = Scores()
    casting: Ability = "intelligence"
    casting_for: Mapping[str, Ability] = {}
    """In place of `casting`, for a class and all that it brings, or a spell. By casefolded name."""
    creature_type: str = ""
    speed_ft: int = 30
    speeds: Mapping[Movement, int] = {}
    senses: Mapping[Sense, int] = {}
    hp: int = 0


class Game(Struct, frozen=True, kw_only=True, eq=False):
    """Only the first three are needed. For any other that is None, the engine has a plain way."""

    profile: Callable[[Any], Profile]
    throw: Callable[[AnyDraft, Any], Roll | None]
    """Gives a `Roll` with its `moment.total`, or with a `forced` outcome. It gives None once it
    has asked a question, and is then called again with the `answer`."""
    judge: Callable[[AnyFight, Any], tuple[Total, Outcome]]
    """What a thrown `Roll` had to meet, and what it comes to. Triggers may change either."""

    prepare: Callable[[AnyDraft, Any], Roll | None] | None = None
    """A `Roll` as this game makes it, before any trigger, or None if it is not to be made."""
    open_rolls: Callable[[AnyFight], Iterable[ActionRef]] | None = None
    """The `draft.action` of each `Roll` that `prepare` has left for a player to make when they
    like. The rest of its action waits until it is no longer listed, and all other work goes on."""
    record: Callable[[AnyDraft, Any], Roll | None] | None = None
    """Records a `Roll` that is settled. It may give it back with more in it, for `follow`."""
    follow: Callable[[AnyDraft, Any, Tasks], Tasks] | None = None
    """All that comes of a settled `Roll`, given what its own steps bring."""
    dice: Callable[[AnyDraft, str | None, str, str], Total] | None = None
    """Rolls any other dice, from the roller, the purpose and the notation. The GM is None."""
    throw_damage: Callable[[AnyDraft, DamageRoll], Sequence[Harm] | None] | None = None
    """Gives each part of `moment.damage` its total, or None once it has asked a question."""
    wound: Callable[[AnyDraft, Moment, Total], Tasks | None] | None = None
    """Takes from the victim's health what is left of a blow after defences and temporary HP."""
    damage_due: Callable[[AnyFight, AnyCombatant], int] | None = None
    """What `wound` has held back, to take later. A blow is judged by the health left after it."""
    heal: Callable[[AnyDraft, AnyCombatant, Total, str | None, bool], None] | None = None
    """Takes the patient, the amount, the healer, and whether it can raise the dead."""
    rescale: Callable[[AnyFight, AnyCombatant, Moment, int, bool], Term | None] | None = None
    """Where health is not counted in HP: what to add to so much damage, or if True healing."""
    hp_each: Callable[[AnyCombatant], float] | None = None
    """Where health is not counted in HP: how many HP one point of it stands for."""
    stabilise: Callable[[AnyDraft, AnyCombatant], None] | None = None
    """Stops one who has fallen from dying, in a game where they can."""
    kill: Callable[[AnyDraft, AnyCombatant], None] | None = None
    """Makes one who has fallen dead, in a game where the two differ."""
    sides_are_alike: bool = False
    """Whether a creature can play on either side. If not, the GM settles one who changes."""
    with_mind: Callable[[Any, Any], Any] | None = None
    """From a creature's own sheet and a shape's: its sheet in that shape, if it keeps its mind."""
    is_dead: Callable[[AnyCombatant], bool] = lambda who: who.down and who.side == "foes"
    """Areas pass over the dead."""
    fallen: str = "Unconscious"
    """The condition that the fallen count as having."""

    why_not_now: Callable[[AnyFight, AnyCombatant, Definition], str | None] | None = None
    """Why it cannot take that action by `use_feature` now, as in "has already acted"."""
    take_action: Callable[[AnyDraft, AnyCombatant, Definition, Tasks], Tasks] | None = None
    """Spends the time that the action takes, and gives the tasks to do now, usually those given."""
    declares_actions: bool = False
    """Whether `take_action` only declares an action, which the game begins when its time comes."""
    times_casting: bool = False
    """Whether its clock runs a long casting time. If not, such a spell is refused in a fight."""
    in_position: Callable[[AnyFight, AnyCombatant, Definition, Any], AnyFight] | None = None
    """In a game where one walks into range to act: the fight once it has, given the `Aim`."""
    press_on: Callable[[AnyFight, AnyCombatant, Sequence[Any]], Tasks] | None = None
    """Any walk that a multiattack needs before its next attack, which is one of these `Source`s."""
    asks_about: tuple[str, ...] = ()
    """The game's own questions that can have a standing answer, by name."""
    offered: Callable[[Any, Definition], bool] | None = None
    """Whether the engine offers that action of that sheet, where the game has its own for some."""
    weigh: Callable[[AnyFight, AnyCombatant, Definition, float], float] | None = None
    """A bot's weight for an action that is worth that many HP, beside the game's own offers."""
    odds: Callable[[AnyDraft, Actor, Roll], Iterable[Odds]] | None = None
    """Of a `Roll` that is yet to be prepared, in a draft such as a `Reckoner` is given."""
    act_again: Callable[[AnyDraft, AnyCombatant], Tasks | None] | None = None
    delay: Callable[[AnyDraft, AnyCombatant, Total], None] | None = None
    deed: Callable[[AnyDraft, Use, str, AnyCombatant], Tasks] | None = None
    """Takes the use of a `deed` step, which deed it is, and whom the step is done to."""
    provoke: Callable[[AnyDraft, AnyFight, Paths], Tasks | None] | None = None
    """What a step of a definition's walk sets off, given the fight as it was before that step."""
    reveal: Callable[[AnyDraft, AnyCombatant], object] | None = None
    """Brings out of hiding one who does harm."""
    earns_reaction: Callable[[AnyDraft, AnyCombatant, str], bool] | None = None
    """Whether it may react to that combatant. The plain way allows one reaction a round."""
    reacted: Callable[[AnyDraft, AnyCombatant, str], None] | None = None

    has_turns: bool = False
    """Whether the game calls `start_turn` and `end_turn`. If not, turns recur by the clock."""
    round_length: Callable[[Any], int] | None = None
    """From the options, if it is not simply that of the ruleset's clock."""
    extra_rounds: int = 0
    """Added to every duration, where the round in which it begins does not count."""
    zone_ft: int | Callable[[Any], int] | None = None
    """How far one border of a zone is, perhaps from the options. With none, all are in reach."""

    tasks: Mapping[type[Task], Handler] = {}
    rolls: tuple[type[Roll], ...] = ()
    """Its subclasses of `Roll`."""
    answered: Callable[[AnyDraft, Prompt[Any]], None] | None = None
    """Called once an answer's work is done, as far as it goes."""
    library: Library = Library(*COMMON_PACKS)
    conditions: Callable[[Any], Iterable[Definition]] | None = None
    """Those that the options are a short way to write. Use `remembered` on it."""


def game_of(fight: AnyFight) -> Game:
    game: Game = fight.ruleset.effects.game
    return game


def is_dying(fight: AnyFight, who: AnyCombatant) -> bool:
    """It has fallen, in a game where that is not yet death. It may be stable."""
    return who.down and game_of(fight).stabilise is not None and not game_of(fight).is_dead(who)


def round_length(fight: AnyFight) -> int:
    """How many steps of the clock make a round."""
    if length := game_of(fight).round_length:
        return length(fight.options)
    return fight.ruleset.clock.round_length if fight.ruleset.clock else 1


def length_of(fight: AnyFight, lasts: str) -> int:
    """How many steps of the clock make a length such as `1 minute`."""
    number, _, unit = lasts.removesuffix("s").partition(" ")
    length = round_length(fight)
    if unit != "tick":
        return int(number) * _ROUNDS[unit] * length
    return int(number) if length > 1 else -(-int(number) // TICKS_A_ROUND)
