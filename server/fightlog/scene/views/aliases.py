"""Which words on a sheet would give away an alias, and what is said in their place."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from fightlog.core.cache import remembered
from fightlog.scene.state import AnyFight, Disguise
from fightlog.scene.views.effect_display import display_of
from fightlog_schemas.base import Event
from fightlog_schemas.combatants import Combatant
from fightlog_schemas.scene_events import Change, Joined

_NAMING_KEYS = {
    *("name", "condition", "features", "includes", "apply", "gives", "end", "has", "lacks"),
    *("use", "pool", "spend", "regain", "summon", "transform"),
}
_LINKING_WORDS = {"the", "and", "for", "von", "van"}
_QUALIFIER = re.compile(r" ?(?:\([^()]*\)|\[[^][]*\])")
_WORD = re.compile(r"[^\W\d_]+")


def disguises_after(fight: AnyFight, event: Event) -> Mapping[str, Disguise]:
    """Only dropping the alias ends one, since a curse outlasts an edit and its giver's leaving."""
    disguises = fight.disguises
    if isinstance(event, Change):
        who = fight.combatants[event.combatant]
    elif isinstance(event, Joined):
        who = event.combatant
    else:
        return disguises
    was = disguises.get(who.id)
    if not who.secrecy.alias:
        return {key: one for key, one in disguises.items() if key != who.id} if was else disguises
    now = Disguise(who.player, {**(was.phrases if was else {}), **revealing_phrases(fight, who)})
    return disguises if now == was else {**disguises, who.id: now}


def revealing_phrases(fight: AnyFight, who: Combatant[Any]) -> Mapping[str, str]:
    """Of its sheet, definitions and conditions, which can turn up in what is said of others."""
    wordings = [_wording(one) for one in _written(fight, who)]
    names = (name for one in wordings for name in one[0])
    prose = tuple(text for one in wordings for text in one[1])
    return _replacements(
        _kind(who.name), _alias(who), (*names, *(c.name for c in who.conditions)), prose
    )


def revealing_labels(fight: AnyFight, who: Combatant[Any]) -> Mapping[str, str]:
    """Of its gauges. Health that is counted in a word from the sheet, such as goblins, tells."""
    labels = (label for g in who.gauges.values() for label in (g.label, g.singular) if label)
    plain = dict(_replacements(_kind(who.name), _alias(who), tuple(labels), ()))
    for gauge in who.gauges.values():
        label = gauge.label.lower()
        if gauge.vital and has_phrase(fight, who, label) and label not in _alias(who).lower():
            plain |= {(gauge.singular or label).lower(): "member", label: "members"}
    return plain


def has_phrase(fight: AnyFight, who: Combatant[Any], phrase: str) -> bool:
    """Whether a phrase in lower case is on its sheet, or in a definition that the sheet names."""
    return any(phrase in _every_phrase(one) for one in _written(fight, who))


def _written(fight: AnyFight, who: Combatant[Any]) -> tuple[object, ...]:
    display = display_of(fight)
    return who.sheet, *(display.definitions(fight, who) if display else ())


def _alias(who: Combatant[Any]) -> str:
    """One who strikes unseen may have none."""
    return _kind(who.secrecy.alias or "stranger")


def _kind(name: str) -> str:
    """Without its number, so that a horde's sheet is read once for all of them."""
    return name.rstrip("0123456789 ") or name


@lru_cache(1024)
def _replacements(
    true_name: str, alias: str, names: tuple[str, ...], prose: tuple[str, ...]
) -> Mapping[str, str]:
    """A name loses its brackets and the true name: "Bite (Wolf Form Only)" is "Bite".

    A sentence has the alias in place of the true name.
    """
    words = {word for word in _WORD.findall(true_name.lower()) if len(word) > 2}
    words -= {*_LINKING_WORDS, *_WORD.findall(alias.lower())}
    stems = "|".join(sorted(word.removesuffix("s") for word in words)) or "(?!)"
    one = rf"(?<![^\W_])(?:{stems})(?:e?s)?(?![^\W_])"
    revealing = rf"{one}(?:[ -]{one})*"
    in_a_name = re.compile(rf"(?:\bof )?(?:\bthe )?{revealing}(?:['\u2019]s?)?", re.IGNORECASE)
    in_prose = re.compile(revealing, re.IGNORECASE)
    plain = {text: in_prose.sub(lambda _: alias, text) for text in prose}
    for name in names:
        if (bare := in_a_name.sub("", _QUALIFIER.sub("", name))) != name:
            plain[name] = " ".join(bare.split()).strip(" -:,") or alias
    # A line may end a sentence in its own way.
    return {
        text.lower().rstrip("."): said.rstrip(".") for text, said in plain.items() if said != text
    }


@remembered
def _wording(sheet: object) -> tuple[tuple[str, ...], ...]:
    """Its names, its sentences, and its keywords, such as a type of damage."""
    texts = dict.fromkeys(_texts("", msgspec.to_builtins(sheet)))
    names = tuple(text for key, text in texts if key in _NAMING_KEYS)
    others = [text for key, text in texts if key not in _NAMING_KEYS]
    return names, tuple(t for t in others if " " in t), tuple(t for t in others if " " not in t)


@remembered
def _every_phrase(sheet: object) -> frozenset[str]:
    return frozenset(text.lower().rstrip(".") for texts in _wording(sheet) for text in texts)


def _texts(key: str, value: object) -> Iterator[tuple[str, str]]:
    match value:
        case str():
            yield key, value
        case dict():
            for inner, part in value.items():
                yield from _texts(inner, part)
        case list() | tuple():
            for part in value:
                yield from _texts(key, part)
