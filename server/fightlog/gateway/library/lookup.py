"""Finding creatures and packs: in the table's library, the host's, and then among ours."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from heapq import merge
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from fightlog.core.conversion import spelling
from fightlog.files.creatures import is_wanted, name_key, packaged, ranked
from fightlog.files.import_preview import summarise_creature
from fightlog.gateway.library.stream import Creatures, Packs, StoredCreature, StoredPack
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.reference import (
    CreatureFilter,
    Glance,
    Glances,
    KeptPack,
    LibraryName,
    SearchBestiary,
)
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")

NAMES_A_STEP = 100
LONGEST_NAME = 240
"""Twice the longest that a creature has, since it may be typed with its accents apart."""
_ORDER: tuple[LibraryName | None, ...] = "table", "host", None
"""None stands for the creatures that come with Fightlog."""


class Lookup(Struct, frozen=True):
    """Whatever goes through a whole library does so in steps, and lets fights run between."""

    table: Creatures
    host: Creatures
    table_packs: Packs = {}
    host_packs: Packs = {}

    def pack(self, name: str) -> StoredPack | None:
        return self.table_packs.get(spelling(name)) or self.host_packs.get(spelling(name))

    def kept_packs(self) -> tuple[KeptPack, ...]:
        """Any of the host's that the table's hide are left out."""
        hosts = (one for key, one in self.host_packs.items() if key not in self.table_packs)
        own = (KeptPack(one.name, "table") for one in self.table_packs.values())
        return *own, *(KeptPack(one.name, "host") for one in hosts)

    def creature(self, name: str, library: LibraryName | None = None) -> StatBlock:
        """With a `library`, only that is looked in."""
        key = name_key(name)
        for where in (library,) if library else _ORDER:
            if creature := self._creature_in(where, key):
                return creature
        raise Refusal("not_found", f"The bestiary has no creature called {name}.")

    async def spelt_as(self, names: Iterable[str]) -> list[StoredCreature]:
        """Those in either library that an encounter file would mean by these names."""
        wanted: set[str] = set()
        async for step in _in_steps(names):
            wanted.update(spelling(name) for name in step if len(name) <= LONGEST_NAME)
        found: dict[str, StoredCreature] = {}
        async for some in _in_steps([*self.host.values(), *self.table.values()]):
            found |= {key: one for one in some if (key := spelling(one.name)) in wanted}
        return list(found.values())

    async def search(self, query: SearchBestiary) -> Glances:
        runs: list[list[tuple[int, str, int]]] = []
        for order, where in enumerate(_ORDER):
            async for names in _in_steps(self._creatures(where) if where else packaged()):
                found = [one for one in ranked(names, query.text) if self._is_listed(where, one[1])]
                runs.append([(*one, order) async for one in self._wanted(where, found, query.only)])
        in_order = merge(*runs)
        async for _ in _in_steps(islice(in_order, query.skip)):
            pass
        summaries = []
        for _rank, key, order in islice(in_order, query.most):
            summaries.append(self._summary(_ORDER[order], key))
            await asyncio.sleep(0)
        return Glances(tuple(summaries), sum(map(len, runs)))

    async def _wanted(
        self, where: LibraryName | None, found: list[tuple[int, str]], only: CreatureFilter | None
    ) -> AsyncIterator[tuple[int, str]]:
        """A filter means reading each creature, which is a step in itself."""
        for rank, key in found:
            if only:
                await asyncio.sleep(0)
            if not only or ((one := self._creature_in(where, key)) and is_wanted(one, only)):
                yield rank, key

    def _is_listed(self, where: LibraryName | None, key: str) -> bool:
        """Ours give way to any namesake. The host's do only to a copy, or they would seem lost."""
        if where == "host":
            return self.table.get(key) != self.host[key]
        return where == "table" or not (key in self.table or key in self.host)

    def _summary(self, where: LibraryName | None, key: str) -> Glance:
        creature = self._creature_in(where, key)
        assert creature
        return summarise_creature(creature, where)

    def _creature_in(self, where: LibraryName | None, key: str) -> StatBlock | None:
        if where is None:
            return packaged().get(key)
        one = self._creatures(where).get(key)
        return one.creature() if one else None

    def _creatures(self, where: LibraryName) -> Creatures:
        return self.table if where == "table" else self.host


async def _in_steps(things: Iterable[T]) -> AsyncIterator[list[T]]:
    remaining = iter(things)
    while step := list(islice(remaining, NAMES_A_STEP)):
        yield step
        await asyncio.sleep(0)
