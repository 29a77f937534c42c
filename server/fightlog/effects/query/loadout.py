"""All that is in force on one creature, indexed. It is worked out once for each change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.cache import MOST_REMEMBERED, remembered
from fightlog.effects.game import Game, Profile
from fightlog.effects.query import values
from fightlog.effects.query.alterations import altered
from fightlog.effects.query.features import features_of
from fightlog.effects.query.lookup import Names
from fightlog.effects.query.sources import FIXED as FIXED
from fightlog.effects.query.sources import Source as Source
from fightlog.effects.query.sources import changed, rescored, with_repeats
from fightlog.effects.state import Book
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.definitions import Definition, End, Save, Trigger
from fightlog_schemas.effects.parts import Modifier
from fightlog_schemas.effects.words import WEAPON, Capability, Movement, Sense, Takes

MAGIC_BONUS = "magic_bonus"
"""The value that holds a weapon's +1, +2 or +3."""
USUAL_TYPE = "humanoid"
"""What a creature is taken for if its sheet does not say."""
BELOW_MEDIUM = {"tiny": -1, "small": 0}
_MAGICAL = "magical"
_END_THIS = (End(("this",), to="self"),)
_SENSES: tuple[Sense, ...] = get_args(Sense)
_MOVEMENTS: tuple[Movement, ...] = get_args(Movement)
_TAGGED = frozenset({"feature", "trait", "item", "class", "race"})
"""The kinds whose tags `has` looks among."""
_HELPLESS = frozenset({"act", "take_actions", "react", "concentrate", "attack", "cast"})


class Loadout:
    """In order: its conditions as they came, the features on its sheet, and the house rules."""

    def __init__(self, profile: Profile, sources: Iterable[Source], labels: Iterable[str]) -> None:
        sources = list(sources)
        self.profile, corrections = rescored(profile, sources)
        if self.profile is not profile:
            sources = [replace(one, profile=self.profile) for one in sources]
        self.values = values.of_sheet(self.profile)
        self.sources = _with_alterations(sources, self.values)
        self.names = {*labels, *(source.name.casefold() for source in self.sources)}
        self.modifiers: dict[str, list[tuple[Source, Modifier]]] = defaultdict(list)
        self.triggers: dict[str, list[tuple[Source, Trigger]]] = defaultdict(list)
        self.actions: dict[str, Source] = {}
        self.riders: dict[str, list[Source]] = {}
        self.zones: list[Source] = []
        self.lapsing = [one for one in self.sources if one.instance and one.definition.ends_if]
        holders = (one.instance for one in self.sources if one.definition.inside)
        self.inside = next((instance.source for instance in holders if instance), None)
        """Whom it is carried inside."""
        planes = (one.definition.plane for one in reversed(self.sources) if one.instance)
        self.plane = next(filter(None, planes), None)
        self.medium = next(filter(None, (one.definition.medium for one in self.sources)), None)
        self.shuns: set[str] = set()
        """Those whom it cannot approach."""
        self.spares: set[str] = set()
        """Those whom it cannot aim harm at."""
        self.averts: set[str] = set()
        """Those whom it cannot see."""
        self.serves: str | None = None
        """Whose proxy it is."""
        self.cannot: set[str] = set()
        self.can: set[str] = set()
        for source, is_repeat in with_repeats(self.sources):
            self._index(source, is_repeat)
        for source, modifier in corrections:
            for roll in modifier.roll:
                self.modifiers[roll].append((source, modifier))
        if "act" in self.cannot:
            self.cannot |= _HELPLESS
        elif "take_actions" in self.cannot:
            self.cannot.add("act")
        self.senses = {sense: feet for sense in _SENSES if (feet := self._range_ft(sense)) > 0}
        self.sees_the_unseen_ft = changed(-1, self.modifiers.get("see_the_unseen", ()))
        self.movements = {way for way in _MOVEMENTS if way in self.modifiers} | {*profile.speeds}
        self.names.update(self.senses, self.can & {"hover"}, (f"{w} speed" for w in self.movements))

    @cached_property
    def types(self) -> set[str]:
        """Its own, and any that a tag such as `is fey` adds. `is no beast` takes its own away."""
        tags = (tag.casefold() for one in self.sources for tag in one.definition.tags)
        further = {tag.removeprefix("is ") for tag in tags if tag.startswith("is ")}
        own = self.profile.creature_type.casefold() or USUAL_TYPE
        return further if f"no {own}" in further else {own, *further}

    @cached_property
    def limited(self) -> list[Source]:
        """All that it has, or is granted, which spends from a pool."""
        each = {id(one): one for one in (*self.sources, *self.actions.values())}.values()
        return [s for s in each if s.definition.uses or s.definition.pool or s.definition.level]

    @cached_property
    def takes(self) -> set[Takes]:
        """What its actions take, such as `legendary`."""
        return {source.definition.takes for source in self.actions.values()}

    @cached_property
    def melee_reach_ft(self) -> int:
        """That of its longest melee attack, other than a spell."""
        actions = (
            one.definition for one in self.actions.values() if one.definition.kind != "spell"
        )
        melee = (one for one in actions if getattr(one.do[0], "attack", None) == "melee")
        return max([SQUARE_FT, *(one.range_ft for one in melee)])

    def _range_ft(self, sense: Sense) -> int:
        return changed(self.profile.senses.get(sense, 0), self.modifiers.get(sense, ()))

    def _index(self, source: Source, is_repeat: bool) -> None:
        """A second instance adds nothing, but it begins, ends and lies where it does by itself."""
        definition, instance = source.definition, source.instance
        for trigger in definition.triggers:
            for hook in trigger.on:
                if not is_repeat or hook in ("begins", "enters", "ends"):
                    self.triggers[hook].append((source, trigger))
        if definition.kind in _TAGGED:
            self.names.update(map(str.casefold, definition.tags))
        if instance and instance.source:
            lost = {what for modifier in definition.modifiers for what in modifier.cannot}
            self.shuns.update([instance.source] * ("approach" in lost))
            self.spares.update([instance.source] * ("harm" in lost))
            self.averts.update([instance.source] * ("see_source" in lost))
            if any("be_a_proxy" in modifier.can for modifier in definition.modifiers):
                self.serves = instance.source
        # Or zones could give each other without end.
        if definition.zone and not (instance and instance.is_from_a_zone):
            self.zones.append(source)
        if is_repeat:
            return
        for modifier in definition.modifiers:
            for selector in _selectors(modifier):
                self.modifiers[selector].append((source, modifier))
            self.cannot.update(() if modifier.if_ else modifier.cannot)
            self.can.update(modifier.can)
        for attack in definition.rides_on:
            self.riders.setdefault(attack.casefold(), []).append(source)
        for action in (definition, *definition.grants):
            if action.do and not action.rides_on:
                granted = source if action is definition else Source(action, self.profile, instance)
                self.actions.setdefault(action.name.casefold(), granted)

    def add_endings(self, instance: Condition, definition: Definition | None) -> None:
        """`ends_on` and `save_ends` are short for triggers."""
        endings = []
        if definition and definition.ends_on:
            endings.append(Trigger(definition.ends_on, _END_THIS, while_down=True))
        if repeated := instance.save_ends:
            save = Save(repeated.ability, str(repeated.dc), succeed=_END_THIS, to="self")
            endings.append(Trigger(repeated.on, (save,)))
        for trigger in endings:
            ending = Definition(instance.name, rule="ALL-4", tags=instance.tags, quiet=True)
            for hook in trigger.on:
                self.triggers[hook].append((Source(ending, self.profile, instance), trigger))


class _Innate(Struct, frozen=True):
    """What a sheet and the house rules bring. It outlasts conditions, and so do its sources."""

    names: Names
    profile: Profile
    features: list[Source]
    alone: Loadout | None
    """Its loadout while nothing ails it, unless a feature includes a condition."""


class _Kept(Struct, frozen=True):
    who: AnyCombatant
    book: Book
    options: Any
    innate: _Innate
    held: Loadout


_last: dict[str, _Kept] = {}


def loadout(fight: AnyFight, who: AnyCombatant) -> Loadout:
    """It is asked for so often that each combatant's last is kept under its id, to save hashing."""
    last = _last.get(who.id)
    if (
        last
        and last.who is who
        and last.book is fight.effects.book
        and last.options is fight.options
    ):
        return last.held
    if last is None and len(_last) >= MOST_REMEMBERED:
        _last.clear()
    last = _last[who.id] = _renewed(fight, who, last)
    return last.held


def _renewed(fight: AnyFight, who: AnyCombatant, last: _Kept | None) -> _Kept:
    """Only what a change bears on is worked out again. A step or a wound bears on nothing."""
    book, options = fight.effects.book, fight.options
    if (
        last
        and last.who.sheet is who.sheet
        and last.who.definitions is who.definitions
        and last.options is options
        and last.book.features is book.features
        and last.book.house_rules is book.house_rules
    ):
        if (
            last.book is book
            and last.who.conditions is who.conditions
            and last.who.down is who.down
        ):
            return _Kept(who, book, options, last.innate, last.held)
        innate = last.innate
    else:
        innate = _innate(fight.ruleset.effects.game, options, who.sheet, who.definitions, book)
    alone = None if who.conditions or who.down else innate.alone
    return _Kept(
        who, book, options, innate, alone or _loadout(innate, book, who.conditions, who.down)
    )


def can(fight: AnyFight, who: AnyCombatant, what: Capability) -> bool:
    """The fallen can only be healed."""
    return (what == "heal" or not who.down) and what not in loadout(fight, who).cannot


def has(fight: AnyFight, who: AnyCombatant, name: str) -> bool:
    """A condition or a feature, be it only as part of another."""
    return name.casefold() in loadout(fight, who).names


def own_size(fight: AnyFight, who: AnyCombatant) -> int:
    """Its width in squares before any modifier, where Small is 0 and Tiny -1."""
    size, names = who.size - fight.effects.grown.get(who.id, 0), loadout(fight, who).names
    return size if size > 1 else next((to for word, to in BELOW_MEDIUM.items() if word in names), 1)


def tested_size(fight: AnyFight, who: AnyCombatant) -> int:
    """With the modifiers that test at most a choice, since other tests could lead back here."""
    lasting = [
        (source, one)
        for source, one in loadout(fight, who).modifiers.get("size", ())
        if one.if_ is None or (one.if_.chose or "").casefold() == source.values.get("choice")
    ]
    return max(changed(own_size(fight, who), lasting), BELOW_MEDIUM["tiny"])


def proxy_of(fight: AnyFight, who: AnyCombatant) -> AnyCombatant | None:
    """Whom it can act and sense through."""
    others = (one for one in fight.combatants.values() if one.conditions and one.id != who.id)
    return next((one for one in others if loadout(fight, one).serves == who.id), None)


def action_named(fight: AnyFight, who: AnyCombatant, name: str) -> Source | None:
    return loadout(fight, who).actions.get(name.casefold())


def source_for(fight: AnyFight, who: AnyCombatant, definition: Definition) -> Source:
    """For one that the game has made on the spot."""
    return Source(definition, loadout(fight, who).profile)


def with_included(names: Names, definition: Definition | None) -> list[Definition]:
    found = [definition] if definition else []
    for one in found:
        included = filter(None, map(names.condition, one.includes))
        found += [other for other in included if other not in found]
    return found


@remembered
def profile_of(game: Game, sheet: Any) -> Profile:
    return game.profile(sheet)


@remembered
def _innate(game: Game, options: Any, sheet: Any, own: tuple[str, ...], book: Book) -> _Innate:
    names, profile = Names(game, options, book), profile_of(game, sheet)
    found = features_of(profile, lambda name: names.feature(name, own))
    found += filter(None, (names.feature(name, own) for name in book.house_rules))
    features = [Source(one, profile) for one in found]
    alone = None if any(one.includes for one in found) else _at_work(names, profile, features, ())
    return _Innate(names, profile, features, alone)


@remembered
def _loadout(innate: _Innate, book: Book, conditions: tuple[Condition, ...], down: bool) -> Loadout:
    names, profile = replace(innate.names, book=book), innate.profile
    defined = [(names.of_instance(instance), instance) for instance in conditions]
    held = [Source(definition, profile, instance) for definition, instance in defined if definition]
    if down and (fallen := names.condition(names.game.fallen)):
        held.append(Source(fallen, profile))
    whole = _at_work(names, profile, held + innate.features, conditions)
    for definition, instance in defined:
        whole.add_endings(instance, definition)
    return whole


def _at_work(
    names: Names, profile: Profile, held: list[Source], conditions: Iterable[Condition]
) -> Loadout:
    """These with all that they include, less whatever is suppressed."""
    found = []
    for source in held:
        found.append(source)
        if source.definition.includes:
            included = with_included(names, source.definition)[1:]
            found += (Source(one, profile, source.instance) for one in included)
    idle = {name.casefold() for source in found for name in source.definition.suppresses}
    labels = {instance.name.casefold() for instance in conditions} - idle
    working = [*_but_the_immune(found, held)] if len(found) > len(held) else found
    if idle:
        working = [one for one in working if not _is_idle(one, idle)]
        working = [_disenchanted(one) for one in working] if _MAGICAL in idle else working
        labels -= {one.name.casefold() for one in found if _is_idle(one, idle)}
    return Loadout(profile, working, labels)


def _is_idle(source: Source, idle: set[str]) -> bool:
    """By its name, or by a tag of a condition or an item. What suppresses goes on working."""
    definition, instance = source.definition, source.instance
    if source.name.casefold() in idle:
        return True
    if definition.suppresses or definition.undispellable or definition.outlasts:
        return False
    tags = definition.tags if instance or definition.kind == "item" else ()
    return not idle.isdisjoint((*map(str.casefold, tags), *(instance.tags if instance else ())))


def _disenchanted(source: Source) -> Source:
    """A magic weapon still strikes while its magic is suppressed, but as a plain one."""
    weapon = source.definition
    if WEAPON not in weapon.tags or _MAGICAL not in weapon.tags:
        return source
    tags = tuple(tag for tag in weapon.tags if tag != _MAGICAL)
    plain = replace(weapon, tags=tags, values={**weapon.values, MAGIC_BONUS: "0"})
    return replace(source, definition=plain)


def _with_alterations(sources: list[Source], of_sheet: values.Values) -> list[Source]:
    for by in [one for one in sources if one.definition.alters]:
        known = {**of_sheet, **by.values}
        for how in by.definition.alters:
            sources = [
                replace(one, definition=altered(one.definition, how, known)) for one in sources
            ]
    return sources


def _but_the_immune(sources: list[Source], held: list[Source]) -> Iterator[Source]:
    """What a condition includes does not come with it to one who is always immune to that."""
    modifiers = (one for source in sources for one in source.definition.modifiers if not one.if_)
    immune = {name.casefold() for modifier in modifiers for name in modifier.immune_to}
    for source in sources:
        if source.name.casefold() not in immune or any(
            source.definition is one.definition for one in held
        ):
            yield source


def _selectors(modifier: Modifier) -> Iterator[str]:
    yield from modifier.roll
    if modifier.stat:
        yield modifier.stat
    if modifier.resist or modifier.immune or modifier.vulnerable:
        yield "defences"
    if modifier.counts_as:
        yield "counts_as"
    if modifier.ignores:
        yield "ignores"
    if modifier.immune_to:
        yield "immune_to"
    if modifier.cannot and modifier.if_:
        yield "cannot"
