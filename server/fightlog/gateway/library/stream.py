"""A table's creatures, or the host's. It is a stream, so two nodes never undo each other's work.

An import stores its creatures a page at a time, and then one small commit that names the pages.
So it counts whole or not at all, and no write is long enough to hold up a fight's.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.chain import digest
from fightlog.core.decoding import decode
from fightlog.files.creatures import name_key
from fightlog.files.jobs import Addition
from fightlog.gateway.encounters.writer import Journal, Proposal
from fightlog.gateway.logs import log
from fightlog.store import EMPTY, Entry, Head, Store, StoreError, require_whole
from fightlog_schemas.base import Name, Record
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.refusals import Refusal

HOST_STREAM = "shelf"
MOST_PLANS = 3
"""How often an import is planned afresh because another node changed the library meanwhile."""
READ_COMMITS = 10
"""So few, because a commit that holds its own creatures may be large."""


class _Change(Record, frozen=True):
    """One commit of the stream, which every later release must be able to read.

    It holds creatures in `put`, or in `pages`: the keys of kept JSON lists.
    """

    put: tuple[Raw, ...] = ()
    taken: tuple[Name, ...] = ()
    previous: str = ""
    pages: tuple[str, ...] = ()


class _Named(Struct):
    name: str


_CHANGE = Decoder(_Change)
_PAGE = Decoder(tuple[Raw, ...])
_NAMED = Decoder(_Named)
_CREATURE = Decoder(StatBlock)


class Held(Struct, frozen=True, gc=False):
    """A creature stays JSON until it is wanted, or the garbage collector would pause for long."""

    name: str
    stored: bytes

    def creature(self) -> StatBlock:
        return decode(_CREATURE, self.stored, "The creature")


Holdings = Mapping[str, Held]
"""Each under the name that it is `name_key`. One that has been handed out never changes."""


class Library:
    """With no `table`, the host's."""

    def __init__(self, store: Store, table: str | None = None) -> None:
        self.size_bytes = 0
        self._store = store
        self._stream = HOST_STREAM if table is None else f"library/{table}"
        self._head = EMPTY
        self._holdings: Holdings = {}
        self._changing = asyncio.Lock()
        self.journal = Journal(store, self._stream, lambda: self._head, self._absorb, READ_COMMITS)

    async def holdings(self) -> Holdings:
        return (await self._present())[1]

    async def add(self, plan: Callable[[Holdings], Awaitable[Addition]]) -> Addition:
        """Store all that `plan` makes of the present holdings, or none of it."""
        async with self._changing:
            for _ in range(MOST_PLANS):
                head, holdings = await self._present()
                addition = await plan(holdings)
                if not addition.pages or await self._add_pages(addition.pages, head, holdings):
                    return addition
        raise Refusal("unavailable", "Somebody else keeps changing the library. Try again.")

    async def remove(self, name: str) -> bool:
        """Say whether it was there."""

        async def propose() -> Proposal | None:
            await self.journal.catch_up()
            if (held := self._holdings.get(name_key(name))) is None:
                return None
            entry = self._next_entry(_Change(taken=(held.name,)))
            return Proposal([entry], partial(self._absorb, [entry.stored]))

        async with self._changing:
            return bool(await self.journal.write(None, propose))

    async def _present(self) -> tuple[Head, Holdings]:
        await require_whole(self._store)
        async with self.journal.lock:
            await self.journal.catch_up()
            return self._head, self._holdings

    async def _add_pages(self, pages: Sequence[bytes], head: Head, holdings: Holdings) -> bool:
        """False, with nothing left behind, if the library has moved on from `head`."""
        batch = secrets.token_hex(8)
        keys = tuple(f"{self._stream}/{batch}/{number}" for number in range(len(pages)))
        after = dict(holdings)
        is_moved = Refusal("stale", "The library has changed.")

        async def propose() -> Proposal:
            if self._head != head:
                raise is_moved
            entry = self._next_entry(_Change(pages=keys), batch)
            return Proposal([entry], partial(self._show, Head(entry.seq, entry.hash), after))

        try:
            for key, page in zip(keys, pages, strict=True):
                await self._store.keep(key, page)
                _hold(after, _PAGE.decode(page))
            await self.journal.write(batch, propose)
        except (Refusal, StoreError) as failure:
            # A commit that may have been stored needs its pages.
            if isinstance(failure, StoreError) or failure.reason != "unknown":
                with suppress(StoreError):
                    for key in keys:
                        await self._store.forget(key)
            if failure is is_moved:
                return False
            raise
        return True

    def _next_entry(self, change: _Change, key: str | None = None) -> Entry:
        stored = encode(replace(change, previous=self._head.hash))
        return Entry(self._head.seq + 1, digest(stored), stored, key)

    async def _absorb(self, commits: Sequence[bytes]) -> None:
        holdings = dict(self._holdings)
        for stored in commits:
            change = decode(_CHANGE, stored, "The library")
            _hold(holdings, change.put)
            for key in change.pages:
                _hold(holdings, await self._page(key))
            for name in change.taken:
                holdings.pop(name_key(name), None)
            await asyncio.sleep(0)
        await self._show(Head(self._head.seq + len(commits), digest(commits[-1])), holdings)

    async def _page(self, key: str) -> tuple[Raw, ...]:
        if (page := await self._store.fetch(key)) is None:
            # To refuse would put every other creature out of reach as well, and for good.
            log.error("the store has lost a page of a library", key=key)
            return ()
        return decode(_PAGE, page, "The library")

    async def _show(self, head: Head, holdings: Holdings) -> None:
        self._head, self._holdings = head, holdings
        self.size_bytes = sum(len(held.stored) for held in holdings.values())


def _hold(holdings: dict[str, Held], creatures: Iterable[Raw]) -> None:
    for stored in creatures:
        name = decode(_NAMED, stored, "The library").name
        holdings[name_key(name)] = Held(name, bytes(stored))
