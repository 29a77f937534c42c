"""A sheet's lists of resistances and immunities, as the definitions that they are short for."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.parts import Modifier
from fightlog_schemas.effects.predicates import If

DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
_PASSED_BY = {
    "nonmagical": "magical",
    "nonmagic": "magical",
    "silver": "silvered",
    "silvered": "silvered",
    "nonsilver": "silvered",
    "nonsilvered": "silvered",
    "adamantine": "adamantine",
    "nonadamantine": "adamantine",
}
"""A word in a bestiary's phrase, and the tag of the damage that gets past it."""
_ONLY_FROM = {"spells": "spell", "magic": "magical", "magical": "magical"}


@lru_cache(1024)
def defences(
    resistances: tuple[str, ...] = (),
    immunities: tuple[str, ...] = (),
    vulnerabilities: tuple[str, ...] = (),
    condition_immunities: tuple[str, ...] = (),
    rule: str = "ALL-3",
) -> tuple[Definition, ...]:
    """An entry is a type, or a phrase such as "piercing and slashing from nonmagical attacks"."""
    kinds = {
        "resistance": _modifiers("resist", resistances),
        "immunity": (*_modifiers("immune", immunities), *_against(condition_immunities)),
        "vulnerability": _modifiers("vulnerable", vulnerabilities),
    }
    return tuple(
        Definition(name, rule=rule, modifiers=some) for name, some in kinds.items() if some
    )


def _against(conditions: tuple[str, ...]) -> Iterator[Modifier]:
    if conditions:
        yield Modifier(immune_to=conditions)


def _modifiers(key: str, entries: Iterable[str]) -> tuple[Modifier, ...]:
    return tuple(_modifier(key, part) for entry in entries for part in entry.split(";"))


def _modifier(key: str, phrase: str) -> Modifier:
    """Whole words only. One that names no usual type is a type of the table's own."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\bnon[- ]", "non", phrase.casefold()))
    passed_by = tuple(dict.fromkeys(_PASSED_BY[word] for word in words if word in _PASSED_BY))
    only = tuple(_ONLY_FROM[word] for word in words if word in _ONLY_FROM and not passed_by)
    types = tuple(word for word in words if word in DAMAGE_TYPES)
    if not types and (("weapons" in words and passed_by) or "b/p/s" in phrase.casefold()):
        types = DAMAGE_TYPES[:3]
    if not types:
        types, passed_by = (("all",), ()) if "spell" in only else ((phrase.strip(),), ())
        only = only if types == ("all",) else ()
    listed: dict[str, Any] = {key: types}
    return Modifier(**listed, if_=If(only, is_not=passed_by) if only or passed_by else None)
