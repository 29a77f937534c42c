"""The creatures that come with Fightlog, and finding some among any by name or by kind."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from fightlog.effects import COMMON_PACKS, Library
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.reference import CreatureFilter

_ACCENTS = re.compile("[\u0300-\u036f]")
_LIBRARY = Library(*COMMON_PACKS)

Creatures = Mapping[str, StatBlock]
"""Each under its `name_key`."""


def name_key(name: str) -> str:
    """A name with no regard to letter case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(_ACCENTS.sub("", letters).split())


class _Packaged(Creatures):
    """Each is read only once it is asked for."""

    def __init__(self, key_of: Callable[[str], str]) -> None:
        self._names = {key_of(name): name for name in packaged_names()}

    def __getitem__(self, key: str) -> StatBlock:
        creature = _LIBRARY.creature(self._names[key])
        assert creature
        return creature

    def __contains__(self, key: object) -> bool:
        return key in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def packaged(key_of: Callable[[str], str] = name_key) -> Creatures:
    return _Packaged(key_of)


def packaged_names() -> list[str]:
    return _LIBRARY.creature_names()


def is_wanted(creature: StatBlock, wanted: CreatureFilter) -> bool:
    """One whose challenge is not known is in no range of them."""
    least, most, challenge = wanted.least_challenge, wanted.most_challenge, creature.challenge
    return (
        wanted.creature_type.casefold() in ("", creature.creature_type.casefold() or "humanoid")
        and wanted.size in (None, creature.size_in_words)
        and (least is None or (challenge is not None and challenge >= least))
        and (most is None or (challenge is not None and challenge <= most))
    )


def ranked(names: Iterable[str], text: str) -> list[tuple[int, str]]:
    """The name keys that hold every word, in order, each after its rank.

    First come those that start so, then those with such a word, and then the rest.
    """
    sought = name_key(text)
    found = list(names)
    for word in set(sought.split()):
        found = [name for name in found if word in name]
    return sorted(
        (0 if name.startswith(sought) else 1 if f" {sought}" in name else 2, name) for name in found
    )
