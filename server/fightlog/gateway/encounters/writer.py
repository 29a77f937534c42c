"""Writing to a stream that is folded in memory, and keeping up with other nodes' writes."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from msgspec import Struct

from fightlog.core.chain import digest
from fightlog.gateway.clock import now_s
from fightlog.gateway.cluster.fairness import LOSSES_BORNE, Courtesy
from fightlog.gateway.logs import failures_refused, log
from fightlog.store import Conflict, Duplicate, Entry, Head, Store, StoreError, Uncertain
from fightlog.store.followers import stop
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal

RACING_S = 10.0
"""How long a command may go on losing to a busier node."""
MOST_TRIES = 4
"""How often an append may fail with nothing new in the store to explain it."""
READ_COMMITS = 500
RETRY_S = 1.0


def command_key(by: Actor | None, request_id: str) -> str:
    """Ids are each seat's own. The host has no seat, and no seat has an empty name."""
    return f"{by.seat if by else ''}/{request_id}"


def in_doubt(error: StoreError) -> Refusal:
    return Refusal("unknown", f"{error} Send the same command again.")


class Proposal(Struct, frozen=True):
    """Commits that follow the head, and how to show them once they are durable."""

    entries: Sequence[Entry]
    show: Callable[[], Awaitable[None]]


Propose = Callable[[], Awaitable[Proposal | None]]


class Journal:
    """The fold moves only under `lock`, and only to what the store holds.

    If the store then loses some of that, the fold `is_ahead` and of no further use. Nor is
    one that `is_broken`: a task of its own has failed, as on a commit from a later release.
    """

    def __init__(
        self,
        store: Store,
        stream: str,
        head: Callable[[], Head],
        absorb: Callable[[list[bytes]], Awaitable[None]],
        page_commits: int = READ_COMMITS,
    ) -> None:
        self.lock = asyncio.Lock()
        self.is_ahead = False
        self.is_broken = False
        self.courtesy = Courtesy(store, stream)
        self._store = store
        self._stream = stream
        self._head = head
        self._absorb = absorb
        self._page_commits = page_commits
        self._writing = 0
        self._tasks: list[asyncio.Task[None]] = []
        self._closed: Refusal | None = None

    async def write(self, key: str | None, propose: Propose) -> int:
        """Decide, store and show one command, or find its first answer.

        Returns its seq, or 0 if nothing was proposed.
        """
        async with self.lock:
            may_be_stored, tries, losses, deadline_s = False, 0, 0, now_s() + RACING_S
            try:
                if self.courtesy.is_owed:
                    await self.courtesy.give_way(self._known)
                    await self.catch_up()
                while tries < MOST_TRIES and now_s() < deadline_s:
                    try:
                        return await self._try(key, propose, has_caught_up=losses > 0)
                    except Duplicate as duplicate:
                        may_be_stored = True
                        await self.catch_up()
                        return duplicate.seq
                    except (Conflict, Uncertain) as failure:
                        may_be_stored |= isinstance(failure, Uncertain)
                        if (losses := losses + 1) >= LOSSES_BORNE:
                            await self.courtesy.ask()
                        tries += not await self.catch_up()
                raise StoreError("The store would not take the command.")
            except StoreError as error:
                if may_be_stored:
                    raise in_doubt(error) from error
                raise

    async def catch_up(self) -> bool:
        """Fold whatever the store has past the head, and say whether it had any."""
        start = self._head().seq
        while stored := await self._unread(self._page_commits):
            self.courtesy.is_owed = False
            await self._absorb(stored)
            if len(stored) < self._page_commits:
                break
        return self._head().seq > start

    def follow(self, *writers: Coroutine[Any, Any, None]) -> None:
        """Keep up with the store, and run these writers, until the journal is closed."""
        for work in (self._follow(), *writers):
            self._tasks.append(task := asyncio.create_task(work))
            task.add_done_callback(self._ended)

    async def close(self, why: Refusal | None = None) -> None:
        # Under the lock, no task is cancelled between storing a commit and showing it.
        async with self.lock:
            self._closed = why or Refusal("stale", "The table has moved on to another encounter.")
            await asyncio.gather(*map(stop, self._tasks))

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log.error("cannot follow", stream=self._stream, exc_info=error)
            self.is_broken = True

    async def _unread(self, most: int) -> list[bytes]:
        """The head is read again with them, to see that the store still has it."""
        head = self._head()
        if not head.seq:
            return await self._store.read(self._stream, 0, most)
        stored = await self._store.read(self._stream, head.seq - 1, most + 1)
        if not stored or digest(stored[0]) != head.hash:
            self.is_ahead = True
            raise StoreError("The store has lost commits, and the table is being read again.")
        return stored[1:]

    async def _try(self, key: str | None, propose: Propose, has_caught_up: bool) -> int:
        try:
            if self._closed:
                raise self._closed
            proposal = await propose()
        except Refusal:
            if key and (seq := await self._store.find(self._stream, key)):
                raise Duplicate(seq) from None
            # The sender may have seen a commit by way of another node before we did.
            if not has_caught_up and await self._store.read(self._stream, self._head().seq, 1):
                raise Conflict from None
            raise
        if proposal is None:
            return 0
        self._writing = proposal.entries[-1].seq
        try:
            await self._store.append(self._stream, self._head(), proposal.entries)
            await proposal.show()
        finally:
            self._writing = 0
        return proposal.entries[0].seq

    def _known(self) -> int:
        return self._writing or self._head().seq

    async def _follow(self) -> None:
        is_behind = False
        while not self.is_ahead:
            try:
                with failures_refused(stream=self._stream):
                    if not is_behind:
                        await self._store.wait(self._stream, self._known)
                    is_behind = True
                    async with self.lock:
                        await self.catch_up()
                    is_behind = False
            except Refusal as refusal:
                if refusal.reason != "unavailable":
                    raise
                await asyncio.sleep(RETRY_S)
