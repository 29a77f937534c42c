"""What the effect engine remembers, and applying events to it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fightlog.effects.content.walk import parts
from fightlog.scene.evolve import is_down, without
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas import scene_events
from fightlog_schemas.base import Event
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects import events as ev
from fightlog_schemas.effects.definitions import Definition, Trigger
from fightlog_schemas.effects.work import Task

ONCE_A_ROUND = ("reaction", "bonus")


class Book(Struct, frozen=True):
    """The definitions in the log. Names are in lower case, and conditions have their own."""

    definitions: Mapping[str, Definition] = {}
    features: Mapping[str, str] = {}
    conditions: Mapping[str, str] = {}
    creatures: Mapping[str, StatBlock] = {}
    house_rules: tuple[str, ...] = ()
    watched: frozenset[str] = frozenset()
    """The hooks on which some trigger fires for what happens to others."""
    has_zones: bool = False
    has_legendary: bool = False


class TrueShape(Struct, frozen=True):
    instance: str
    was: AnyCombatant


class EffectState(Struct, frozen=True):
    book: Book = Book()
    work: tuple[Task, ...] = ()
    turns: Mapping[str, int] = {}
    """How many turns each has begun, in a game that has them."""
    limits: Mapping[str, Mapping[str, int]] = {}
    """When each combatant last did each thing that it can do only once a turn or a round."""
    shapes: Mapping[str, TrueShape] = {}


def state_of(fight: AnyFight) -> EffectState:
    state: EffectState = fight.effects
    return state


_OWN = frozenset((*ev.EVENTS, ev.WorkLeft, ev.ShapeChanged, scene_events.Ended, scene_events.Left))


def evolve(fight: AnyFight, event: Event) -> AnyFight:
    if type(event) not in _OWN:
        return fight
    state = state_of(fight)
    match event:
        case ev.WorkLeft(tasks):
            state = replace(state, work=tasks)
        case scene_events.Ended():
            state = replace(state, work=(), limits={})
        case scene_events.Left(who):
            state = replace(state, shapes=without(state.shapes, who))
        case ev.TurnStarted(who):
            kept = {
                other: {what: when for what, when in its.items() if what in ONCE_A_ROUND}
                for other, its in state.limits.items()
                if other != who
            }
            turns = {**state.turns, who: state.turns.get(who, 0) + 1}
            state = replace(state, turns=turns, limits=kept)
        case ev.LimitReached(who, what):
            its = {**state.limits.get(who, {}), what: fight.now}
            state = replace(state, limits={**state.limits, who: its})
        case ev.StandingAnswerSet(who, name, answer):
            answers = {**fight.combatants[who].answers, name: answer}
            return _with(fight, replace(fight.combatants[who], answers=answers))
        case ev.ShapeChanged(combatant=who, instance=instance):
            shapes = {**state.shapes, who: TrueShape(instance, fight.combatants[who])}
            fight, state = (
                _with(fight, in_shape(fight.combatants[who], event)),
                replace(state, shapes=shapes),
            )
        case ev.ShapeRestored(who):
            fight = _with(fight, in_shape(fight.combatants[who], state.shapes[who].was))
            state = replace(state, shapes=without(state.shapes, who))
        case ev.PackAdded(replaces=replaced) if replaced:
            for member in fight.party:
                own = tuple(key for key in member.definitions if key not in replaced)
                fight = _with(fight, replace(member, definitions=own))
        case ev.Defined() | ev.CreatureDefined() | ev.HouseRuleSet():
            state = replace(state, book=_evolve_book(state.book, event))
    return fight if state is fight.effects else replace(fight, effects=state)


def in_shape(who: AnyCombatant, shape: AnyCombatant | ev.ShapeChanged[Any]) -> AnyCombatant:
    return replace(
        who,
        sheet=shape.sheet,
        gauges=shape.gauges,
        size=shape.size,
        definitions=shape.definitions,
        down=is_down(shape.gauges),
    )


def _with(fight: AnyFight, who: AnyCombatant) -> AnyFight:
    return replace(fight, combatants={**fight.combatants, who.id: who})


def _evolve_book(book: Book, event: ev.Defined | ev.CreatureDefined | ev.HouseRuleSet) -> Book:
    match event:
        case ev.CreatureDefined(block):
            return replace(book, creatures={**book.creatures, block.name.casefold(): block})
        case ev.HouseRuleSet(name, in_force):
            others = tuple(one for one in book.house_rules if one != name.casefold())
            return replace(book, house_rules=(*others, name.casefold()) if in_force else others)
    key, definition, name = event.key, event.definition, event.definition.name.casefold()
    watched = {hook for one in parts(definition, Trigger) if one.of != "self" for hook in one.on}
    definitions = {**book.definitions, key: definition}
    nested = [*parts(definition, Definition)]
    book = replace(
        book,
        definitions=definitions,
        watched=book.watched | watched,
        has_zones=book.has_zones or any(one.zone for one in nested),
        has_legendary=book.has_legendary or any(one.takes == "legendary" for one in nested),
    )
    if not event.shared:
        return book
    if definition.kind == "condition":
        return replace(book, conditions={**book.conditions, name: key})
    return replace(book, features={**book.features, name: key})
