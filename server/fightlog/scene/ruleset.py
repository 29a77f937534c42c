"""The contract between Fightlog and a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import Any, Generic, Literal, Protocol

from msgspec import Struct

from fightlog.core.decider import Upcasts
from fightlog.core.draft import Draft
from fightlog.core.migrations import Migrations
from fightlog.scene.board import Figure, Mover
from fightlog.scene.building.builder import Builder
from fightlog.scene.lines.types import Account, Facts, Situation
from fightlog.scene.rules.odds import Reckoner
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight, Fight, Rules
from fightlog.scene.views.effect_display import EffectDisplay
from fightlog_schemas.base import Actor, Command, Event, Record
from fightlog_schemas.board import Grid
from fightlog_schemas.combatants import Combatant, Gauge, Health, Recruit, Sheet
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.offers import Offer
from fightlog_schemas.prompts import Answer, Prompt
from fightlog_schemas.scene_commands import Options
from fightlog_schemas.views import ZoneOnMap

Origin = Literal["text", "reading", "house", "5e"]


class Rule(Struct, frozen=True):
    """A rule in our own words, and where its parts come from."""

    title: str
    text: str
    origins: tuple[Origin, ...]


class Clock(Struct, frozen=True):
    """What one step of `Fight.now` is called, and how many of them make a round."""

    unit: str
    round_length: int


class EffectEngine(Protocol):
    """What the scene asks of `fightlog.effects`, which lies above it."""

    blank: Any
    display: EffectDisplay
    commands: tuple[type[Command], ...]
    tasks: tuple[type[Record], ...]
    odds: Reckoner

    def events(self, sheet: Any) -> tuple[Any, ...]: ...

    def evolve(self, fight: AnyFight, event: Event) -> AnyFight: ...

    def add_packs(self, draft: AnyDraft, packs: Sequence[Pack]) -> None: ...

    def packs_of(self, fight: AnyFight) -> tuple[Pack, ...]:
        """What another log needs, to start with the same rules."""

    def admit(self, draft: AnyDraft, who: AnyCombatant, own: Sequence[Definition]) -> AnyCombatant:
        """Log the definitions of one who is about to join, and give it their pools."""

    def as_it_leaves(
        self, fight: AnyFight, who: AnyCombatant
    ) -> tuple[AnyCombatant, tuple[Definition, ...]] | None:
        """In its own shape, with the definitions that it needs. The summoned go nowhere."""

    def decide(self, draft: AnyDraft, actor: Actor, command: Command) -> None: ...

    def resume(self, draft: AnyDraft, prompt: Prompt[Any], answer: Answer) -> None: ...

    def pass_time(self, draft: AnyDraft) -> None: ...

    def settle(self, draft: AnyDraft) -> None:
        """Follow up all that the draft holds, and go on with any work that can."""

    def ground(self, fight: AnyFight, grid: Grid) -> Grid:
        """The map with the walls and the difficult ground that zones add to it."""

    def mover(self, fight: AnyFight, mover: Mover) -> Mover:
        """With the way of moving that its conditions and features give it."""

    def figures(self, fight: AnyFight, figures: Mapping[str, Figure]) -> Mapping[str, Figure]:
        """With the room that each creature really takes up, and any solid things."""

    def condition_names(self, fight: AnyFight) -> tuple[str, ...]: ...

    def offers(self, fight: AnyFight, actor: Actor, for_bot: bool) -> Iterable[Offer]: ...

    def describe(self, event: Event, before: AnyFight, after: AnyFight) -> Iterable[Account]: ...


class Ruleset(Struct, Generic[Sheet, Options, Rules], frozen=True, kw_only=True, eq=False):
    """A game: its types, its texts, and pure functions."""

    id: str
    title: str
    rules: Mapping[str, Rule]
    samples: Mapping[str, Traversable]
    """Encounter files by name. The first is the one that the ruleset's id alone stands for."""

    options: type[Options]
    """Every option has a default."""
    sheet: type[Sheet]
    written_sheet: type[Record]
    """A sheet as a GM writes it in an encounter file, for `fill_in`."""
    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    resumes: tuple[type[Record], ...] = ()
    """What its prompts carry: tagged types, so that they can be told apart when read back."""
    upcasts: Upcasts = {}
    migrations: Migrations = {}
    """What lifts the JSON of commits in an earlier format."""
    effects: EffectEngine | None = None
    """An `effects.Engine`, for a game whose conditions, features and house rules are data."""

    clock: Clock | None = None
    conditions: tuple[str, ...] = ()
    """Names to suggest to the GM."""
    purposes: tuple[str, ...]
    """The rolls that the GM can give a bonus to, the commonest first."""
    better_low: tuple[str, ...] = ()
    """The purposes on which a low face is the lucky one."""
    plays_on_zones: bool = True
    """If not, it treats zones as no map, and the GM is not offered them."""
    gm_rolls: bool = True
    foes_roll: bool = True
    """If not, any dice that a definition throws for a foe are told as the GM's."""
    foe_health: Health = "words"

    start: Callable[[Options], Rules]
    fill_in: Callable[[Any, Options], Sheet]
    """A whole sheet from a written one, with every weapon or spell that it names copied in."""
    vet: Callable[[Sheet, Options], Sheet] = lambda sheet, options: sheet
    """Checks a whole sheet from an editor as `fill_in` would, and gives it back complete."""
    known: Callable[[Options], Mapping[str, Sequence[object]]] = lambda options: {}
    """For keys of a sheet, the entries or words that an editor can suggest."""
    builder: Builder[Sheet, Options] | None = None
    """Derives a character from choices. With none, a new one is a form for `written_sheet`."""
    adopt: Callable[[StatBlock, Options], Sheet]
    caveats: Callable[[StatBlock], Iterable[str]] = lambda block: ()
    """What of a stat block this game leaves to the GM, or changes, for an import to warn of."""
    by_hand: Callable[[Sheet], Iterable[tuple[str, str]]] = lambda sheet: ()
    """The name and the words of each trait that is only text, for a forecast to own up to."""
    gauges: Callable[[Sheet], dict[str, Gauge]]
    """The gauges of a fresh combatant, health first."""
    carry_over: Callable[[Recruit[Sheet]], Recruit[Sheet]] | None = None
    """Drops from a party member whatever should not outlast the fight."""

    decide: Callable[[Draft[Fight[Sheet, Options, Rules]], Actor, Any], None]
    """Records what one of `commands` does, or raises a `Refusal`."""
    resume: Callable[[Draft[Fight[Sheet, Options, Rules]], Prompt[Any], Answer], None] | None = None
    """Goes on from a prompt, which the scene has checked the answer to and closed."""
    advance: Callable[[Draft[Fight[Sheet, Options, Rules]]], None] | None = None
    """Records the next automatic step, rulings' consequences included, or nothing."""
    beat: Callable[[Fight[Sheet, Options, Rules]], Command | None] | None = None
    """The command that moves a live-paced clock on by one, or None while it must wait."""
    evolve: Callable[[Rules, Event, int], Rules]
    """Applies any event, the scene's too, to the ruleset's own state. It runs no rule."""

    offers: Callable[[Fight[Sheet, Options, Rules], Actor], Iterable[Offer]]
    """Gets the fight as that actor knows it: no unseen combatants, true names or secret gauges."""
    offered_last: tuple[type[Command], ...] = ()
    """Such as doing nothing. Their offers follow those of a combatant's spells and features."""
    worthwhile: Callable[[Fight[Sheet, Options, Rules], Actor], Iterable[Offer]] | None = None
    """A quicker `offers` for forecasts, which may leave out any that a bot would never take."""
    unforecast: Callable[[Options], Iterable[str]] = lambda options: ()
    """The options that no forecast would feel changed: those for downtime, or already in sheets."""
    odds: Reckoner | None = None
    card: Callable[[Combatant[Sheet], Options], Iterable[Facts]] = lambda who, options: ()
    """The sections of a card that follow from the combatant alone."""
    card_in_play: Callable[[Fight[Sheet, Options, Rules], Combatant[Sheet]], Iterable[Facts]] = (
        lambda fight, who: ()
    )
    """Those that need `effects.standing`. They are kept until the combatant or a rule changes."""
    describe: Callable[
        [Event, Fight[Sheet, Options, Rules], Fight[Sheet, Options, Rules]], Iterable[Account]
    ]
    """Gets each event with the fight before and after it. The scene describes its own too."""
    situation: Callable[[Fight[Sheet, Options, Rules]], Situation]
    highlights: Callable[[Fight[Sheet, Options, Rules], Actor], Iterable[ZoneOnMap]] | None = None
    """Squares to mark on a seat's map, such as those in reach. Gets the fight as `offers` does."""
    is_default: bool = False
    """Whether it is the game of a new table until another is picked."""

    def __repr__(self) -> str:
        """Every fight holds its ruleset, which would fill a traceback."""
        return f"<Ruleset {self.id}>"


AnyRuleset = Ruleset[Any, Any, Any]


def condition_names(ruleset: AnyRuleset, fight: AnyFight) -> tuple[str, ...]:
    """The game's own, and those that the fight's packs bring."""
    brought = ruleset.effects.condition_names(fight) if ruleset.effects else ()
    return tuple(dict.fromkeys((*ruleset.conditions, *brought))) if brought else ruleset.conditions


def events_in(module: ModuleType) -> tuple[type[Event], ...]:
    """The events that a module defines. A base class, which names no tag, is left out."""
    own = (one for one in vars(module).values() if isinstance(one, type) and issubclass(one, Event))
    return tuple(
        event
        for event in own
        if event.__module__ == module.__name__ and event.__struct_config__.tag != event.__name__
    )
