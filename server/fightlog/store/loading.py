"""Filling an empty store from another, all or nothing.

A Redis Cluster has no transaction that spans a store. So a load first keeps a manifest of all
that it will write, and forgets it last. A store that has a manifest is never put to use.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from msgspec import Struct
from msgspec.json import decode, encode

from fightlog.store.contract import Conflict, Duplicate, Store, StoreError, Unavailable
from fightlog.store.copying import copy_stream, copy_value
from fightlog.store.urls import opened

T = TypeVar("T")

MANIFEST_KEY = "loading/manifest"
_LOADER_KEY = "loading/loader"


class _Manifest(Struct, frozen=True):
    keys: list[str]
    streams: list[str]


@asynccontextmanager
async def opened_whole(url: str) -> AsyncIterator[Store]:
    """A store to use, which holds no part of an unfinished load."""
    async with opened(url) as store:
        await require_whole(store)
        if not store.is_shared and (manifest := await _manifest_in(store)):
            await _roll_back(store, manifest)  # We hold the file's lock, so that load is dead.
        yield store


async def require_whole(store: Store) -> None:
    """Another process may start to load a shared store at any time, and may still be at it."""
    if store.is_shared and await store.fetch(MANIFEST_KEY):
        raise Unavailable(
            "A recovery into this store has not finished."
            " If it was stopped, run `fightlog recover` again."
        )


async def copy_store(
    source: Store,
    target: Store,
    last: str = "",
    amend: Callable[[Store], Awaitable[None]] | None = None,
) -> int:
    """Returns the number of commits. The source must be at rest, and the target empty.

    Streams whose names start with `last` go last, so that a process which already has the target
    open finds everything that they name. `amend` may append to the copies before they are in use.
    """
    if unfinished := await _manifest_in(target):
        await _roll_back(target, unfinished)
    if await target.streams("") or await target.kept(""):
        raise StoreError("That store is not empty. Nothing was copied.")
    streams = sorted(await source.streams(""), key=lambda stream: stream.startswith(last))
    manifest = _Manifest(await source.kept(""), streams)
    if MANIFEST_KEY in manifest.keys:
        raise StoreError("That is a recovery which never finished. Nothing was copied.")
    loader = secrets.token_bytes(8)
    try:
        await _uninterrupted(target.keep(MANIFEST_KEY, encode(manifest)))
        await _uninterrupted(target.keep(_LOADER_KEY, loader))
        commits = await _load(source, target, manifest, loader)
        if amend:
            await _uninterrupted(amend(target))
        await _uninterrupted(target.forget(_LOADER_KEY))
        await _uninterrupted(target.forget(MANIFEST_KEY))
    except BaseException:
        with suppress(StoreError):  # The manifest stays, for whoever opens the store next.
            if await _manifest_in(target) and await target.fetch(_LOADER_KEY) in (loader, None):
                await _roll_back(target, manifest)
        raise
    return commits


async def _load(source: Store, target: Store, manifest: _Manifest, loader: bytes) -> int:
    commits, contested = 0, StoreError("Something else wrote to that store. Try again.")
    for key in manifest.keys:
        await _uninterrupted(copy_value(source, target, key))
    for stream in manifest.streams:
        try:
            commits += await _uninterrupted(copy_stream(source, target, stream))
        except (Conflict, Duplicate):
            raise contested from None
        # A second load takes the first for dead, and starts again.
        if await target.fetch(_LOADER_KEY) != loader:
            raise contested
    return commits


async def _roll_back(store: Store, manifest: _Manifest) -> None:
    """Only what the load wrote: a server may have stored things of its own since."""
    for stream in reversed(manifest.streams):
        await store.drop(stream)
    for key in (*manifest.keys, _LOADER_KEY, MANIFEST_KEY):
        await store.forget(key)


async def _manifest_in(store: Store) -> _Manifest | None:
    kept = await store.fetch(MANIFEST_KEY)
    return decode(kept, type=_Manifest) if kept else None


async def _uninterrupted(write: Awaitable[T]) -> T:
    """A write that was cancelled could still land, after all the rest had been taken back."""
    task = asyncio.ensure_future(write)
    try:
        return await asyncio.shield(task)
    finally:
        await asyncio.wait([task])
