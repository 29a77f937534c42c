"""The packs that ship with Fightlog or with a game. Each entry is read when it is first wanted."""

from collections.abc import Collection
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import cast

from fightlog.effects.content.copies import Originals
from fightlog.effects.content.index import COMMON, Index
from fightlog.effects.content.index import COMMON_PACKS as COMMON_PACKS
from fightlog.effects.content.index import PACKS as PACKS
from fightlog.effects.content.reading import read_creature, read_definition
from fightlog.effects.content.scrolls import scroll_named
from fightlog.effects.content.variants import variant_named
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Kind


class Library:
    """Of two namesakes, the one in the earlier pack counts."""

    def __init__(self, *packs: Traversable) -> None:
        self.packs, self._index = packs, Index(*packs)
        self._originals = Originals(self._index)
        self._read: dict[tuple[bool, str], Definition] = {}
        self._blocks: dict[str, StatBlock] = {}

    def find(self, name: str, *, condition: bool = False) -> Definition | None:
        key, heading = (condition, name.casefold()), "condition" if condition else "feature"
        if key not in self._read and (entry := self._index.find(heading, name)):
            kind = cast(Kind, entry.heading)
            # A game's pack may change the common entry whose place it takes.
            is_a_change = (table := entry.table()).get("like") == entry.name
            originals = Originals(COMMON) if is_a_change else self._originals
            found = read_definition(table, kind, entry.where, originals)
            self._read.setdefault(key, found)
        if not (key in self._read or condition) and (
            made := scroll_named(name, self.find) or variant_named(name, self.find)
        ):
            self._read.setdefault(key, made)
        return self._read.get(key)

    def creature(self, name: str) -> StatBlock | None:
        key = name.casefold()
        if key not in self._blocks and (entry := self._index.find("creature", name)):
            self._blocks.setdefault(key, read_creature(entry.table(), entry.where, self._originals))
        return self._blocks.get(key)

    def creatures_of(self, types: Collection[str]) -> list[StatBlock]:
        """Of these types, in small letters, or else all. No other is read in full."""
        names = (
            name for name, kind in self._types.items() if not (types and kind) or kind in types
        )
        blocks = filter(None, map(self.creature, names))
        return [one for one in blocks if not types or one.creature_type.casefold() in types]

    @cached_property
    def _types(self) -> dict[str, str]:
        """A copy may have none written."""
        listed = (one for one in self._index.entries.values() if one.heading == "creature")
        return {one.name: one.table().get("creature_type", "").casefold() for one in listed}

    def names(self, *kinds: Kind) -> list[str]:
        return [one.name for one in self._index.entries.values() if one.heading in kinds]

    def creature_names(self) -> list[str]:
        return [one.name for one in self._index.entries.values() if one.heading == "creature"]


def library_in(package: str) -> Library:
    """A game's `data/pack.toml`, and behind it the common packs."""
    return Library(files(package) / "data" / "pack.toml", *COMMON_PACKS)
