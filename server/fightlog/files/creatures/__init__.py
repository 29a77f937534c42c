"""The creatures that come with Fightlog, and finding one among any by its name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

import msgspec

from fightlog.effects.content.reading import as_meant
from fightlog_schemas.creatures import Bestiary, StatBlock

_FILES = ("beasts", "folk", "dead", "monsters")
_ACCENTS = re.compile("[\u0300-\u036f]")

Creatures = Mapping[str, StatBlock]
"""Each under its `name_key`."""


def name_key(name: str) -> str:
    """A name with no regard to letter case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(_ACCENTS.sub("", letters).split())


@cache
def packaged() -> Creatures:
    contents = ((files(__name__) / f"{name}.toml").read_bytes() for name in _FILES)
    return {
        name_key(creature.name): as_meant(creature)
        for content in contents
        for creature in msgspec.toml.decode(content, type=Bestiary).creatures
    }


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
