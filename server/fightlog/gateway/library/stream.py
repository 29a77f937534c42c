"""A table's creatures, or the host's. It is a stream, so two nodes never undo each other's work.

An import stores its creatures a page at a time, and then one small commit that names the pages.
So it counts whole or not at all, and no write is long enough to hold up a fight's.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.chain import digest
from fightlog.core.decoding import decode
from fightlog.files.creatures import name_key
from fightlog.files.jobs import Addition
from fightlog.gateway.encounters.writer import StreamWriter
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


class StoredCreature(Struct, frozen=True, gc=False):
    """A creature stays JSON until it is wanted, or the garbage collector would pause for long."""

    name: str
    stored: bytes

    def creature(self) -> StatBlock:
        return decode(_CREATURE, self.stored, "The creature")


Creatures = Mapping[str, StoredCreature]
"""By `name_key`. One that has been handed out never changes."""


class Library:
    """With no `table`, the host's."""

    def __init__(self, store: Store, table: str | None = None) -> None:
        self.size_bytes = 0
        self._store = store
        self._stream = HOST_STREAM if table is None else f"library/{table}"
        self._head = EMPTY
        self._creatures: Creatures = {}
        self._changing = asyncio.Lock()
        self.writer = StreamWriter(store, self._stream)

    async def creatures(self) -> Creatures:
        return (await self._current())[1]

    async def add(self, plan: Callable[[Creatures], Awaitable[Addition]]) -> Addition:
        """Store all that `plan` makes of the present creatures, or none of it."""
        async with self._changing:
            for _ in range(MOST_PLANS):
                head, creatures = await self._current()
                addition = await plan(creatures)
                if not addition.pages or await self._add_pages(addition.pages, head, creatures):
                    return addition
        raise Refusal("unavailable", "Somebody else keeps changing the library. Try again.")

    async def remove(self, name: str) -> bool:
        """Say whether it was there."""
        async with self._changing, self.writer.writing() as write:
            while True:
                await self._catch_up()
                if (one := self._creatures.get(name_key(name))) is None or not write.may_try():
                    return False
                async with write.attempt(self._head):
                    await write.append([entry := self._next_entry(_Change(taken=(one.name,)))])
                    await self._apply_stored([entry.stored])
                    return True

    async def _current(self) -> tuple[Head, Creatures]:
        await require_whole(self._store)
        async with self.writer.lock:
            await self._catch_up()
            return self._head, self._creatures

    async def _add_pages(self, pages: Sequence[bytes], head: Head, creatures: Creatures) -> bool:
        """False, with nothing left behind, if the library has moved on from `head`."""
        batch = secrets.token_hex(8)
        keys = tuple(f"{self._stream}/{batch}/{number}" for number in range(len(pages)))
        after, is_needed = dict(creatures), True  # A commit that may be stored needs its pages.
        try:
            for key, page in zip(keys, pages, strict=True):
                await self._store.keep(key, page)
                _put(after, _PAGE.decode(page))
            is_needed = await self._commit_pages(batch, keys, head, after)
        except (Refusal, StoreError) as failure:
            is_needed = isinstance(failure, Refusal) and failure.reason == "unknown"
            raise
        finally:
            with suppress(StoreError):
                for key in () if is_needed else keys:
                    await self._store.forget(key)
        return is_needed

    async def _commit_pages(
        self, batch: str, keys: tuple[str, ...], head: Head, after: Creatures
    ) -> bool:
        async with self.writer.writing(batch) as write:
            while write.may_try():
                async with write.attempt(self._head):
                    if self._head != head:
                        await write.require_new()
                        return False
                    await write.append([entry := self._next_entry(_Change(pages=keys), batch)])
                    self._move_to(Head(entry.seq, entry.hash), after)
                    return True
                await self._catch_up()
            return True

    async def _catch_up(self) -> None:
        async for commits in self.writer.read_after(self._head, READ_COMMITS):
            await self._apply_stored(commits)

    def _next_entry(self, change: _Change, key: str | None = None) -> Entry:
        stored = encode(replace(change, previous=self._head.hash))
        return Entry(self._head.seq + 1, digest(stored), stored, key)

    async def _apply_stored(self, commits: Sequence[bytes]) -> None:
        creatures = dict(self._creatures)
        for stored in commits:
            change = decode(_CHANGE, stored, "The library")
            _put(creatures, change.put)
            for key in change.pages:
                _put(creatures, await self._page(key))
            for name in change.taken:
                creatures.pop(name_key(name), None)
            await asyncio.sleep(0)
        self._move_to(Head(self._head.seq + len(commits), digest(commits[-1])), creatures)

    async def _page(self, key: str) -> tuple[Raw, ...]:
        if (page := await self._store.fetch(key)) is None:
            # To refuse would put every other creature out of reach as well, and for good.
            log.error("the store has lost a page of a library", key=key)
            return ()
        return decode(_PAGE, page, "The library")

    def _move_to(self, head: Head, creatures: Creatures) -> None:
        self._head, self._creatures = head, creatures
        self.size_bytes = sum(len(one.stored) for one in creatures.values())


def _put(creatures: dict[str, StoredCreature], added: Iterable[Raw]) -> None:
    for stored in added:
        name = decode(_NAMED, stored, "The library").name
        creatures[name_key(name)] = StoredCreature(name, bytes(stored))
