"""A table's creatures and packs, or the host's: a stream, so no node undoes another's work.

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
from fightlog.core.conversion import spelling
from fightlog.core.decoding import decode
from fightlog.files.creatures import name_key
from fightlog.files.jobs import Addition
from fightlog.gateway.encounters.writer import StreamWriter
from fightlog.gateway.logs import log
from fightlog.store import EMPTY, Entry, Head, Store, StoreError, require_whole
from fightlog_schemas.base import Name, Record
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.packs import Pack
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
    packs: tuple[Raw, ...] = ()
    packs_taken: tuple[Name, ...] = ()


class _Named(Struct):
    name: str


_CHANGE = Decoder(_Change)
_PAGE = Decoder(tuple[Raw, ...])
_NAMED = Decoder(_Named)
_CREATURE = Decoder(StatBlock)
_PACK = Decoder(Pack)


class StoredCreature(Struct, frozen=True, gc=False):
    """A creature stays JSON until it is wanted, or the garbage collector would pause for long."""

    name: str
    stored: bytes

    def creature(self) -> StatBlock:
        return decode(_CREATURE, self.stored, "The creature")


Creatures = Mapping[str, StoredCreature]
"""By `name_key`. One that has been handed out never changes."""


class StoredPack(Struct, frozen=True, gc=False):
    name: str
    stored: bytes

    def pack(self) -> Pack:
        return decode(_PACK, self.stored, "The pack")


Packs = Mapping[str, StoredPack]
"""By `spelling`."""


class Contents(Struct, frozen=True):
    creatures: Creatures = {}
    packs: Packs = {}


class Library:
    """With no `table`, the host's."""

    def __init__(self, store: Store, table: str | None = None) -> None:
        self.size_bytes = 0
        self._store = store
        self._stream = HOST_STREAM if table is None else f"library/{table}"
        self._head = EMPTY
        self._contents = Contents()
        self._changing = asyncio.Lock()
        self.writer = StreamWriter(store, self._stream)

    async def creatures(self) -> Creatures:
        return (await self.contents()).creatures

    async def contents(self) -> Contents:
        return (await self._current())[1]

    async def add(self, plan: Callable[[Contents], Awaitable[Addition]]) -> Addition:
        """Store all that `plan` makes of the present contents, or none of it."""
        async with self._changing:
            for _ in range(MOST_PLANS):
                head, contents = await self._current()
                addition = await plan(contents)
                is_empty = not (addition.pages or addition.pack)
                if is_empty or await self._store_addition(addition, head, contents):
                    return addition
        raise Refusal("unavailable", "Somebody else keeps changing the library. Try again.")

    async def remove(self, name: str, is_pack: bool = False) -> bool:
        """Say whether it was there."""
        async with self._changing, self.writer.writing() as write:
            while True:
                await self._catch_up()
                held = self._contents
                one = (
                    held.packs.get(spelling(name))
                    if is_pack
                    else held.creatures.get(name_key(name))
                )
                if one is None or not write.may_try():
                    return False
                change = _Change(packs_taken=(one.name,)) if is_pack else _Change(taken=(one.name,))
                async with write.attempt(self._head):
                    await write.append([entry := self._next_entry(change)])
                    await self._apply_stored([entry.stored])
                    return True

    async def _current(self) -> tuple[Head, Contents]:
        await require_whole(self._store)
        async with self.writer.lock:
            await self._catch_up()
            return self._head, self._contents

    async def _store_addition(self, addition: Addition, head: Head, contents: Contents) -> bool:
        """False, with nothing left behind, if the library has moved on from `head`."""
        batch, pages = secrets.token_hex(8), addition.pages
        keys = tuple(f"{self._stream}/{batch}/{number}" for number in range(len(pages)))
        change = _Change(pages=keys, packs=(Raw(addition.pack),) if addition.pack else ())
        creatures, packs = dict(contents.creatures), _packs_after(contents.packs, change)
        is_needed = True  # A commit that may be stored needs its pages.
        try:
            for key, page in zip(keys, pages, strict=True):
                await self._store.keep(key, page)
                _put(creatures, _PAGE.decode(page))
            is_needed = await self._commit(batch, change, head, Contents(creatures, packs))
        except (Refusal, StoreError) as failure:
            is_needed = isinstance(failure, Refusal) and failure.reason == "unknown"
            raise
        finally:
            with suppress(StoreError):
                for key in () if is_needed else keys:
                    await self._store.forget(key)
        return is_needed

    async def _commit(self, batch: str, change: _Change, head: Head, after: Contents) -> bool:
        async with self.writer.writing(batch) as write:
            while write.may_try():
                async with write.attempt(self._head):
                    if self._head != head:
                        await write.require_new()
                        return False
                    await write.append([entry := self._next_entry(change, batch)])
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
        creatures, packs = dict(self._contents.creatures), self._contents.packs
        for stored in commits:
            change = decode(_CHANGE, stored, "The library")
            _put(creatures, change.put)
            for key in change.pages:
                _put(creatures, await self._page(key))
            for name in change.taken:
                creatures.pop(name_key(name), None)
            packs = _packs_after(packs, change)
            await asyncio.sleep(0)
        head = Head(self._head.seq + len(commits), digest(commits[-1]))
        self._move_to(head, Contents(creatures, packs))

    async def _page(self, key: str) -> tuple[Raw, ...]:
        if (page := await self._store.fetch(key)) is None:
            # To refuse would put every other creature out of reach as well, and for good.
            log.error("the store has lost a page of a library", key=key)
            return ()
        return decode(_PAGE, page, "The library")

    def _move_to(self, head: Head, contents: Contents) -> None:
        self._head, self._contents = head, contents
        self.size_bytes = sum(len(one.stored) for one in contents.creatures.values())
        self.size_bytes += sum(len(one.stored) for one in contents.packs.values())


def _put(creatures: dict[str, StoredCreature], added: Iterable[Raw]) -> None:
    for stored in added:
        name = decode(_NAMED, stored, "The library").name
        creatures[name_key(name)] = StoredCreature(name, bytes(stored))


def _packs_after(packs: Packs, change: _Change) -> Packs:
    """One that is kept again goes last, since the later of two packs counts."""
    added = [
        StoredPack(decode(_NAMED, raw, "The library").name, bytes(raw)) for raw in change.packs
    ]
    gone = {*map(spelling, (*change.packs_taken, *(one.name for one in added)))}
    left = {key: one for key, one in packs.items() if key not in gone}
    return left | {spelling(one.name): one for one in added}
