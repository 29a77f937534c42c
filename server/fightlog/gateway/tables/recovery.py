"""New links for the tables of a backup, which cannot know what was revoked after it was made."""

from functools import reduce

from fightlog.core.chain import digest
from fightlog.gateway.tables.commit_draft import encode_commit, new_link
from fightlog.gateway.tables.state import TableState, fold
from fightlog.gateway.tables.table import TABLE_STREAMS
from fightlog.store import Entry, Store, read_stream


async def reissue_links(store: Store, host_key: str) -> None:
    """For a store that no server is using."""
    for stream in await store.streams(TABLE_STREAMS):
        blank = TableState(stream.removeprefix(TABLE_STREAMS))
        state = reduce(fold, await read_stream(store, stream), blank)
        links = [new_link(state, link.seat, host_key) for link in state.links.values()]
        stored = encode_commit(state.head, links)
        entry = Entry(state.head.seq + 1, digest(stored), stored, None)
        await store.append(stream, state.head, [entry])
