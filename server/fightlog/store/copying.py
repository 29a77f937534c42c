"""Streams and kept values, from one store to another."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from fightlog.store.contract import EMPTY, Entry, Head, Store

PAGE_COMMITS = 500


async def read_stream(store: Store, stream: str, after: int = 0) -> list[bytes]:
    """Every commit that follows `after`."""
    commits: list[bytes] = []
    while len(page := await store.read(stream, after + len(commits), PAGE_COMMITS)) == PAGE_COMMITS:
        commits += page
    return commits + page


async def write_stream(
    store: Store, stream: str, commits: Sequence[bytes], command_keys: Mapping[int, str]
) -> None:
    """Start a stream with commits that were first stored elsewhere."""
    head = EMPTY
    while page := commits[head.seq : head.seq + PAGE_COMMITS]:
        entries = [
            Entry(seq, sha256(stored).hexdigest(), stored, command_keys.get(seq))
            for seq, stored in enumerate(page, head.seq + 1)
        ]
        await store.append(stream, head, entries)
        head = Head(entries[-1].seq, entries[-1].hash)


async def copy_stream(source: Store, target: Store, stream: str) -> int:
    """Returns the number of commits."""
    commits = await read_stream(source, stream)
    await write_stream(target, stream, commits, await source.command_keys(stream))
    return len(commits)


async def copy_value(source: Store, target: Store, key: str) -> None:
    if (value := await source.fetch(key)) is not None:
        await target.keep(key, value)
