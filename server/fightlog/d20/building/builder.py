"""A game's `Builder` and its `fill_in`, from its own way of completing a written sheet."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from fightlog.d20.building import gear
from fightlog.d20.building.choices import OTHER_FEATURES, RACE, Answered, ask_all
from fightlog.d20.sheet import items
from fightlog.d20.sheet.catalogue import Catalogue
from fightlog.d20.sheet.compiling import definition_of
from fightlog.d20.sheet.short_forms import Action
from fightlog.d20.sheet.written import S, WrittenSheet, check_class, known_entries, vet
from fightlog.effects.building import Reading, read_classes
from fightlog.effects.building.classes import CLASS
from fightlog.effects.building.scores import HIGHEST
from fightlog.effects.building.tables import tables
from fightlog.effects.content.variants import level_in
from fightlog.scene import Builder, Interview
from fightlog_schemas.building import Choices
from fightlog_schemas.creatures import ABILITIES, Scores
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.refusals import Refusal

FIGURES = {
    "hp": "HP",
    "ac": "AC before a shield",
    "ac_by_features": "Features raise its AC",
    "armour": "Kind of armour",
    "scores": "Score",
    "proficiency": "Proficiency",
    "attacks": "Attacks",
    "hit_die": "Hit Die",
    "speed_ft": "Speed (ft)",
    "casting": "Casting ability",
    "class_features": "Class features",
    "saves": "Save",
    "skills": "Skill",
    "expertise": "Expertise",
    "proficiencies": "Weapons and armour",
    "actions": "Action",
    "features": "Feature",
    "without": "Without",
    "uses": "Uses",
}
_LISTS = "weapons", "spells", "abilities", "features", "items", "skills", "expertise"
_LIST_FOR = {"weapon": "weapons", "spell": "spells", "ability": "abilities"}
_MOST_TRIES = 3


class Maker(Struct, Generic[S], frozen=True, kw_only=True):
    """`complete` makes a whole sheet of a `written` one that says everything."""

    written: type[WrittenSheet]
    complete: Callable[[Any, Any], S]
    catalogue: Callable[[Any], Catalogue]

    def builder(self, own_figures: Mapping[str, str] = {}) -> Builder[S, Any]:
        figures = FIGURES | dict(own_figures)
        return Builder(
            derive=self._derive,
            read=self._read,
            figures=figures,
            totals=("hp",),
            written=self._as_homebrew,
        )

    def fill_in(self, typed: WrittenSheet, options: Any) -> S:
        """A character that gives its HP and AC is taken as written. Any other is built."""
        catalogue = self.catalogue(options)
        check_class(typed.character_class, catalogue)
        is_whole = typed.hp and (typed.ac is not None or typed.items or typed.armour == "none")
        is_ours = typed.character_class.casefold() in tables().classes
        if not typed.choices and (is_whole or not is_ours):
            return self.complete(typed, options)
        if not typed.character_class:
            raise Refusal("malformed", "`choices` are for a character, so give it a `class`.")
        return self.complete(self._built(typed, catalogue), options)

    def vet(self, sheet: S, options: Any) -> S:
        return vet(sheet, self.catalogue(options))

    def known(self, options: Any) -> dict[str, tuple[object, ...]]:
        return known_entries(self.catalogue(options))

    def _derive(self, ask: Interview, options: Any) -> S:
        keys, own = ask_all(ask, self.catalogue(options).library).keys, self._own_actions(options)
        named = keys["features"]
        keys["features"] = tuple(name for name in named if name.casefold() not in own)
        for action in filter(None, (own.get(name.casefold()) for name in named)):
            key = _LIST_FOR[action.kind]
            keys[key] = *keys.get(key, ()), action.name
        return self.complete(self.written(**keys), options)

    def _own_actions(self, options: Any) -> dict[str, Action]:
        """Those that the fight's options write out, by name in small letters."""
        ours, usual = self.catalogue(options), self.catalogue(type(options)())
        return {
            name: action
            for kind in ours.written
            if ours.written[kind] != usual.written[kind]
            for name, action in ours.by_name(kind).items()
            if action not in usual.written[kind]
        }

    def _as_homebrew(self, options: Any) -> list[Definition]:
        """As actions, since they are on no class's list."""
        anyone = self.complete(self.written(hp=1, ac=10), options)
        own = self._own_actions(options).values()
        return [replace(definition_of(one, anyone, ""), kind="action") for one in own]

    def _built(self, typed: WrittenSheet, catalogue: Catalogue) -> WrittenSheet:
        """What it lists answers the questions that it fits, and its other keys are overrides."""
        own = {kind: catalogue.by_name(kind) for kind in catalogue.written}
        spells, own_spells = _names_and_others(typed.spells, own["spell"])
        abilities, own_abilities = _names_and_others(typed.abilities, own["ability"])
        arms, own_arms = _names_and_others(typed.weapons, {})
        carried = [name for one in typed.items for name in items.spelt(one)]
        named = *spells, *abilities, *typed.features, *carried
        listed = _Listed(catalogue, named, arms, typed.skills, typed.expertise)
        given = read_classes(typed.character_class, typed.level, named)
        given = {key: answer for key, answer in given.items() if answer}
        given |= {RACE: typed.race} if typed.race else {}
        given |= {gear.WEAPONS: ()} if typed.weapons and not listed.has_weapon() else {}
        has_scores = typed.scores is not None
        ask = Reading(
            given | typed.choices,
            listed.of,
            leaves_open=False,
            has_scores=has_scores,
            without=typed.without,
            strict=True,
        )
        ask_all(ask, catalogue.library)
        ask.refuse_unasked()
        choices, (keys, _) = _with_scores(ask.choices, typed.scores, catalogue)
        blank = asdict(self.written())
        keys |= {k: v for k, v in asdict(typed).items() if k not in _LISTS and v != blank[k]}
        keys["weapons"] += (*listed.weapons, *own_arms)
        keys["items"] += tuple(name for name in listed.known if name in carried)
        keys["features"] += tuple(name for name in listed.known if name not in carried)
        keys["skills"] += tuple(listed.skills)
        keys["expertise"] += tuple(listed.expertise)
        keys |= {"spells": own_spells, "abilities": own_abilities, "choices": choices}
        return self.written(**keys)

    def _read(self, sheet: S, options: Any) -> S | None:
        if not sheet.character_class:
            return None
        catalogue = self.catalogue(options)
        stated = read_classes(sheet.character_class, sheet.level, sheet.features)
        stated[RACE] = tuple(filter(None, [sheet.race]))
        is_known = all(_words(sheet.choices.get(k)) == _words(stated[k]) for k in (CLASS, RACE))
        if is_known:
            choices, answered = _with_scores(sheet.choices, sheet.scores, catalogue)
            choices = choices | {
                key: one for key, one in stated.items() if _words(one) != _words(choices.get(key))
            }
        else:
            arms = [one.name for one in sheet.actions if one.kind == "weapon"]
            # Among its items, a scroll of another class would be refused.
            scrolls = {one.name for one in items.among(sheet.features) if "scroll" in one.tags}
            named = (name for name in sheet.features if name not in scrolls)
            listed = _Listed(catalogue, named, arms, sheet.skills, sheet.expertise)
            ask = Reading(stated, listed.of, leaves_open=True, without=sheet.without)
            ask_all(ask, catalogue.library)
            choices, answered = _with_scores(ask.choices, sheet.scores, catalogue)
            if sheet.class_features:
                sheet = replace(sheet, features=_restated(sheet.features, sheet.without, answered))
        spelt = {key: answered.keys[key] for key in ("character_class", "race")}
        if not is_known and any(
            _words(one) != _words(getattr(sheet, k)) for k, one in spelt.items()
        ):
            return None  # Its class or race has the name of something else.
        return replace(sheet, choices=choices, **({} if is_known else spelt))


class _Listed:
    """The names on a sheet that no question has taken yet."""

    def __init__(
        self,
        catalogue: Catalogue,
        features: Iterable[str],
        weapons: Iterable[str],
        skills: Iterable[str],
        expertise: Iterable[str],
    ) -> None:
        named = [name for name in features if not level_in(name)]
        self.known = [name for name in named if catalogue.library.find(name)]
        self.unknown = [name for name in named if name not in self.known]
        self.weapons, self.expertise = [*weapons], [*expertise]
        self.skills = [*dict.fromkeys((*skills, *self.expertise))]

    def has_weapon(self) -> bool:
        return any(map(gear.weapon_named, self.weapons))

    def of(self, key: str) -> list[str]:
        """A name that no pack of ours has would fit any question, so it waits for the last."""
        if key == OTHER_FEATURES:
            self.known, self.unknown = self.known + self.unknown, []
        by_ending = {gear.WEAPONS: self.weapons, "skills": self.skills, "expertise": self.expertise}
        return by_ending.get(key.rpartition(" ")[2], self.known)


def _with_scores(
    choices: Choices, whole: Scores | None, catalogue: Catalogue
) -> tuple[Choices, Answered]:
    """With the starting scores that add up to these whole ones.

    An increase stops at 20, so it may take more than one try.
    """
    for _ in range(_MOST_TRIES):
        ask = Interview(choices, leaves_open=True)
        answered = ask_all(ask, catalogue.library)
        if whole is None or (given := answered.keys["scores"]) == whole:
            break
        for one in ABILITIES:
            start = cast(int, ask.choices[one]) + whole.score(one) - given.score(one)
            choices = choices | {one: max(1, min(start, HIGHEST))}
    return choices, answered


def _restated(
    features: Iterable[str], without: Iterable[str], answered: Answered
) -> tuple[str, ...]:
    """With its picks named as the builder names them, which changes nothing in play."""
    picks, unwanted = set(map(str.casefold, answered.picks)), set(map(str.casefold, without))
    named = (name for name in answered.keys["features"] if name.casefold() in picks - unwanted)
    return *(name for name in features if name.casefold() not in picks), *named


def _names_and_others(
    listed: Iterable[str | Action], own: Mapping[str, Action]
) -> tuple[list[str], tuple[str | Action, ...]]:
    """The others are written out, here or in the fight's options."""
    names = [one for one in listed if isinstance(one, str) and one.casefold() not in own]
    return names, tuple(one for one in listed if one not in names)


def _words(answer: object) -> list[str]:
    several = answer if isinstance(answer, tuple) else filter(None, [answer])
    return [str(one).casefold() for one in several]
