"""Putting each definition in the log once, when it first matters, so that no edit can change it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from fightlog.core.conversion import suggestion
from fightlog.effects.content.checks import check_definition
from fightlog.effects.content.reading import KINDS
from fightlog.effects.content.variants import split
from fightlog.effects.content.walk import key_of, parts
from fightlog.effects.game import game_of
from fightlog.effects.play.library_rules import borrow
from fightlog.effects.query.features import features_of, may_bring
from fightlog.effects.query.loadout import profile_of
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.pools import fresh_pools
from fightlog.effects.query.prerequisites import check_prerequisites, how_to_name
from fightlog.effects.state import Book, state_of
from fightlog.scene.checks import blaming
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Apply, Definition, Zone
from fightlog_schemas.effects.events import CreatureDefined, Defined, HouseRuleSet
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import GaugeSet


def define(draft: AnyDraft, definition: Definition, *, shared: bool) -> str:
    """Gives its key."""
    define_all(draft, [definition], shared=shared)
    return key_of(definition)


def define_all(draft: AnyDraft, definitions: Sequence[Definition], *, shared: bool) -> None:
    """What they include goes into the log too: last, since it may be one of them."""
    included: list[str] = []
    for one in definitions:
        key, book = key_of(one), state_of(draft.state).book
        names = book.conditions if one.kind == "condition" else book.features
        if key not in book.definitions or (shared and names.get(one.name.casefold()) != key):
            draft.record(Defined(key, one, shared))
            included += one.includes
    for name in included:
        define_named(draft, name, condition=True)


def define_named(draft: AnyDraft, name: str, *, condition: bool) -> Definition | None:
    """A commit that is being verified uses what it logged, and not today's library."""
    names, wanted = names_in(draft.state), (condition, name.casefold())
    if key := (names.book.conditions if condition else names.book.features).get(wanted[1]):
        return names.book.definitions[key]
    if borrowed := borrow(draft, name, condition):
        for included in (name for one in borrowed for name in one.includes):
            define_named(draft, included, condition=True)
        return borrowed[0]
    logged = (
        event.definition for event in draft.logged if isinstance(event, Defined) and event.shared
    )
    found = next(
        (one for one in logged if (one.kind == "condition", one.name.casefold()) == wanted), None
    )
    if found := found or (names.condition(name) if condition else names.feature(name)):
        define(draft, found, shared=True)
    return found


def define_creature(draft: AnyDraft, name: str) -> StatBlock | None:
    names = names_in(draft.state)
    if block := names.book.creatures.get(name.casefold()):
        return block
    logged = (event.block for event in draft.logged if isinstance(event, CreatureDefined))
    block = next((one for one in logged if one.name.casefold() == name.casefold()), None)
    if block := block or names.creature(name):
        draft.record(CreatureDefined(block))
    return block


def add_packs(draft: AnyDraft, packs: Sequence[Pack]) -> None:
    """Of two namesakes, the one in the later pack counts."""
    everything = [one for pack in packs for one in pack.definitions]
    _check_all(everything)
    define_all(draft, everything, shared=True)
    for definition in everything:
        is_new = definition.name.casefold() not in state_of(draft.state).book.house_rules
        if definition.kind == "house_rule" and is_new:
            draft.record(HouseRuleSet(definition.name, in_force=True))
    for block in (block for pack in packs for block in pack.creatures):
        _check_all(block.definitions)
        draft.record(CreatureDefined(block))
    for who in draft.state.combatants.values():
        stock(draft, who.id)


def packs_of(fight: AnyFight) -> tuple[Pack, ...]:
    """One pack of all that the fight's names mean and the library's do not."""
    book = state_of(fight).book
    shared = (book.definitions[key] for key in (*book.conditions.values(), *book.features.values()))
    definitions = tuple(
        one
        for one in shared
        if (
            one.name.casefold() in book.house_rules
            if one.kind == "house_rule"
            else not _ships(fight, one)
        )
    )
    library = game_of(fight).library
    creatures = tuple(one for one in book.creatures.values() if library.creature(one.name) != one)
    return (Pack(fight.title, "", definitions, creatures),) if definitions or creatures else ()


def admit(draft: AnyDraft, who: AnyCombatant, own: Sequence[Definition]) -> AnyCombatant:
    """One who is about to join, with its own definitions and its pools."""
    _check_all(own)
    known = state_of(draft.state).book.conditions
    new = [one for one in own if one.kind == "condition" and one.name.casefold() not in known]
    define_all(draft, new, shared=True)
    keys = tuple(define(draft, one, shared=False) for one in own if one.kind != "condition")
    who = replace(who, definitions=keys)
    define_features(draft, who, is_a_shape=who.id in draft.state.combatants)
    gauges, usual = dict(who.gauges), draft.state.ruleset.gauges(who.sheet)
    for key, full in fresh_pools(draft.state, who).items():
        held = gauges.setdefault(key, full)
        # The ruleset went by its library, and a pack of this fight may say otherwise.
        if key in usual and held.maximum == usual[key].maximum != full.maximum:
            gauges[key] = replace(full, value=max(0, full.value - held.missing))
    return replace(who, gauges=gauges)


def define_features(draft: AnyDraft, who: AnyCombatant, *, is_a_shape: bool = False) -> None:
    """Refuses a sheet that names something which nobody has defined, or that it may not have."""
    game, book = game_of(draft.state), state_of(draft.state).book
    own = {book.definitions[key].name.casefold(): book.definitions[key] for key in who.definitions}
    for name in profile_of(game, who.sheet).features:
        is_shared = isinstance(name, str) and name.casefold() not in own
        if isinstance(name, str) and is_shared and not define_named(draft, name, condition=False):
            if (general := game.library.find(split(name)[0])) and general.one_of:
                raise Refusal("not_found", f"`features`: {how_to_name(general)}")
            # After the opening a player may be asking, and the log has the foes' features too.
            keys = book.features.values() if draft.seq == 1 else ()
            logged = (book.definitions[key].name for key in keys)
            known = *logged, *game.library.names(*(kind for kind in KINDS if kind != "condition"))
            hint = suggestion(name.title(), known)
            raise Refusal("not_found", f"`features`: nothing is called {name}. {hint}")

    def find(name: str) -> Definition | None:
        return own.get(name.casefold()) or define_named(draft, name, condition=False)

    profile = profile_of(game, who.sheet)
    held = features_of(profile, find)
    if not (is_a_shape or who.id in state_of(draft.state).shapes):
        check_prerequisites(profile, held)


def to_take_along(fight: AnyFight, who: AnyCombatant) -> tuple[Definition, ...]:
    """Its own definitions, and those of this fight's packs that it needs."""
    names = names_in(fight)
    profile = profile_of(names.game, who.sheet)
    named = *(one for one in profile.features if isinstance(one, str)), profile.character_class
    own = [names.book.definitions[key] for key in who.definitions]
    needed = [one for name in named if (one := names.feature(name, who.definitions))]
    needed += [one for held in who.conditions if (one := names.condition(held.name))]
    for one in needed:
        applied = (step.apply for step in parts(one, Apply) if isinstance(step.apply, str))
        given = (zone.gives for zone in parts(one, Zone) if isinstance(zone.gives, str))
        more = [*filter(None, map(names.condition, (*one.includes, *applied, *given)))]
        more += filter(None, (names.feature(name, who.definitions) for name in may_bring(one)))
        needed += [other for other in more if other not in needed]
    return *own, *(one for one in needed if one not in own and not _ships(fight, one))


def stock(draft: AnyDraft, combatant: str) -> None:
    """Give it any pool that it lacks."""
    who = draft.state.combatants[combatant]
    for key, full in fresh_pools(draft.state, who).items():
        if key not in who.gauges:
            draft.record(GaugeSet(who.id, key, full))


def resize_pools(draft: AnyDraft, were: Mapping[str, Gauge], who: AnyCombatant) -> None:
    """After a change of sheet or of rules, given its fresh pools as they `were`.

    What has been spent stays spent.
    """
    are = fresh_pools(draft.state, who)
    for key in dict.fromkeys((*were, *are)):
        held, size = who.gauges.get(key), are[key].value if key in are else 0
        if held and were.get(key) != are.get(key) and held.maximum != size:
            value = max(0, size - held.missing)
            draft.record(GaugeSet(who.id, key, replace(held, value=value, maximum=size)))
    stock(draft, who.id)


def _ships(fight: AnyFight, definition: Definition) -> bool:
    """Whether the next fight will find it by its name alone."""
    names = replace(names_in(fight), book=Book())
    is_condition = definition.kind == "condition"
    return (names.condition if is_condition else names.feature)(definition.name) == definition


def _check_all(definitions: Iterable[Definition]) -> None:
    for definition in definitions:
        with blaming(definition.name):
            check_definition(definition)
