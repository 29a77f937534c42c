"""The packs that ship with Fightlog or with a game. Each entry is read when it is first wanted."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeVar

from fightlog.effects.content.reading import KINDS, Table, entries, read_creature, read_definition
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Kind

Heading = TypeVar("Heading", bound=str)

PACKS = files("fightlog") / "packs"


def tables_in(pack: Traversable) -> Iterator[tuple[Table, str]]:
    """Of a file, or of each file in a folder, with its name."""
    if pack.is_dir():
        for inner in sorted(pack.iterdir(), key=lambda one: one.name):
            if inner.name.endswith(".toml"):
                yield from tables_in(inner)
    else:
        yield _parsed(pack.read_text(encoding="utf-8")), pack.name


_parsed = cache(tomllib.loads)


class Library:
    """Of two namesakes, the one in the earlier pack counts."""

    def __init__(self, *packs: Traversable) -> None:
        self.packs = packs
        self._read: dict[tuple[bool, str], Definition] = {}
        self._blocks: dict[str, StatBlock] = {}

    def find(self, name: str, *, condition: bool = False) -> Definition | None:
        key = condition, name.casefold()
        if key not in self._read and (found := self._index.get(key)):
            self._read.setdefault(key, read_definition(*found))
        return self._read.get(key)

    def creature(self, name: str) -> StatBlock | None:
        key = name.casefold()
        if key not in self._blocks and (found := self._creatures.get(key)):
            self._blocks.setdefault(key, read_creature(*found))
        return self._blocks.get(key)

    def names(self, *kinds: Kind) -> list[str]:
        return [entry["name"] for entry, kind, _ in self._index.values() if kind in kinds]

    def creature_names(self) -> list[str]:
        return [entry["name"] for entry, _ in self._creatures.values()]

    @cached_property
    def _index(self) -> dict[tuple[bool, str], tuple[Table, Kind, str]]:
        index: dict[tuple[bool, str], tuple[Table, Kind, str]] = {}
        for kind, entry, where in self._entries(KINDS):
            index.setdefault((kind == "condition", entry["name"].casefold()), (entry, kind, where))
        return index

    @cached_property
    def _creatures(self) -> dict[str, tuple[Table, str]]:
        found = [(entry, where) for _, entry, where in self._entries(("creature",))]
        return {entry["name"].casefold(): (entry, where) for entry, where in reversed(found)}

    def _entries(self, headings: Sequence[Heading]) -> Iterator[tuple[Heading, Table, str]]:
        for pack in self.packs:
            for tables, name in tables_in(pack):
                for heading in headings:
                    yield from ((heading, *entry) for entry in entries(tables, heading, name))


COMMON_PACKS = PACKS / "core.toml", PACKS / "srd"
"""What every game with effects knows, unless it has a namesake of its own."""
