"""Finding creatures: in the table's library, then in the host's, and then among ours."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from heapq import merge
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from fightlog.files.conversion import spelling
from fightlog.files.creatures import name_key, packaged, ranked
from fightlog.files.import_preview import summarise_creature
from fightlog.gateway.library.stream import Held, Holdings
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.reference import Glance, Glances, LibraryName, SearchBestiary
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")

NAMES_A_STEP = 100
LONGEST_NAME = 240
"""Twice the longest that a creature has, since it may be typed with its accents apart."""
_ORDER: tuple[LibraryName | None, ...] = "table", "host", None
"""None stands for the creatures that come with Fightlog."""


class Lookup(Struct, frozen=True):
    """Whatever goes through a whole library does so in steps, and lets fights run between."""

    table: Holdings
    host: Holdings

    def creature(self, name: str, library: LibraryName | None = None) -> StatBlock:
        """With a `library`, only that is looked in."""
        filed = name_key(name)
        for where in (library,) if library else _ORDER:
            if creature := self._creature_in(where, filed):
                return creature
        raise Refusal("not_found", f"The bestiary has no creature called {name}.")

    async def spelt_as(self, names: Iterable[str]) -> list[Held]:
        """Those in either library that an encounter file would mean by these names."""
        wanted: set[str] = set()
        async for step in _in_steps(names):
            wanted.update(spelling(name) for name in step if len(name) <= LONGEST_NAME)
        found: dict[str, Held] = {}
        async for some in _in_steps([*self.host.values(), *self.table.values()]):
            found |= {key: held for held in some if (key := spelling(held.name)) in wanted}
        return list(found.values())

    async def search(self, query: SearchBestiary) -> Glances:
        runs: list[list[tuple[int, str, int]]] = []
        for order, where in enumerate(_ORDER):
            async for names in _in_steps(self._holdings(where) if where else packaged()):
                found = ranked(names, query.text)
                runs.append([(*one, order) for one in found if self._is_listed(where, one[1])])
        in_order = merge(*runs)
        async for _ in _in_steps(islice(in_order, query.skip)):
            pass
        glances = []
        for _rank, filed, order in islice(in_order, query.most):
            glances.append(self._glance(_ORDER[order], filed))
            await asyncio.sleep(0)
        return Glances(tuple(glances), sum(map(len, runs)))

    def _is_listed(self, where: LibraryName | None, filed: str) -> bool:
        """Ours give way to any namesake. The host's do only to a copy, or they would seem lost."""
        if where == "host":
            return self.table.get(filed) != self.host[filed]
        return where == "table" or not (filed in self.table or filed in self.host)

    def _glance(self, where: LibraryName | None, filed: str) -> Glance:
        creature = self._creature_in(where, filed)
        assert creature
        return summarise_creature(creature, where)

    def _creature_in(self, where: LibraryName | None, filed: str) -> StatBlock | None:
        if where is None:
            return packaged().get(filed)
        held = self._holdings(where).get(filed)
        return held.creature() if held else None

    def _holdings(self, where: LibraryName) -> Holdings:
        return self.table if where == "table" else self.host


async def _in_steps(things: Iterable[T]) -> AsyncIterator[list[T]]:
    remaining = iter(things)
    while step := list(islice(remaining, NAMES_A_STEP)):
        yield step
        await asyncio.sleep(0)
