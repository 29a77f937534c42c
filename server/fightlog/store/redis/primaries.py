"""Which Redis holds a key just now. Redis elects and shards; this only asks how it stands."""

import asyncio
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from fightlog.store.contract import Unavailable
from fightlog.store.followers import stop
from fightlog.store.redis.connections import Link
from fightlog.store.redis.urls import Whereabouts

LOOK_EVERY_S = 1.0
"""A primary that has been replaced may go on answering, so a failure is not the only sign."""
PATIENCE_S = 1.0
LAST_SLOT = REDIS_CLUSTER_HASH_SLOTS - 1

Shards = list[tuple[int, str]]
"""Each run of hash slots in order: its last slot, and its primary's URL."""


class Primaries:
    def __init__(self, where: Whereabouts) -> None:
        self.where = where
        self._links = {url: Link(url) for url in where.seeds}
        self.shards: Shards = [(LAST_SLOT, where.seeds[0])]
        self._informants = list(where.seeds)
        self._without_replicas: set[Link] = set()
        self._looking: asyncio.Task[None] | None = None
        self._watcher: asyncio.Task[None] | None = None

    @property
    def all(self) -> list[Link]:
        return [self._links[url] for url in dict.fromkeys(url for _, url in self.shards)]

    def of(self, key: bytes) -> Link:
        at = bisect_left(self.shards, (key_slot(key), "")) if len(self.shards) > 1 else 0
        # A slot that nobody serves goes to a neighbour, which refuses it in Redis's own words.
        return self._links[self.shards[min(at, len(self.shards) - 1)][1]]

    def replicas_to_await(self, link: Link) -> int:
        wanted = self.where.replicas
        return int(link not in self._without_replicas) if wanted is None else wanted

    async def open(self) -> None:
        if self.where.kind != "single":
            await self._look()
            self._watcher = asyncio.create_task(self._watch())

    async def look_again(self) -> None:
        """However many ask at once, Redis is asked once."""
        if self._watcher and not self._watcher.done():
            if self._looking is None or self._looking.done():
                self._looking = asyncio.create_task(self._try_to_look())
            await asyncio.wait([self._looking])

    async def close(self) -> None:
        for task in filter(None, (self._watcher, self._looking)):
            await stop(task)
        for link in self._links.values():
            await link.close()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_S)
            await self.look_again()

    async def _try_to_look(self) -> None:
        with suppress(Unavailable):
            await self._look()

    async def _look(self) -> None:
        failures = []
        for url in list(self._informants):
            link = self._links[url]
            try:
                self.shards = await asyncio.wait_for(self._shards_known_to(link), PATIENCE_S)
                self._meet(url for _, url in self.shards)
                if self.where.replicas is None:
                    await asyncio.gather(*map(self._count_replicas, self.all))
                return
            except (Unavailable, TimeoutError) as failure:
                failures.append(str(failure) or f"{link.name} did not answer.")
                self._informants.remove(url)
                self._informants.append(url)
        raise Unavailable(" ".join(failures))

    async def _count_replicas(self, link: Link) -> None:
        """Until a primary says that it has none, it is taken to have some."""
        with suppress(Unavailable, TimeoutError):
            match await asyncio.wait_for(link.ask("ROLE"), PATIENCE_S):
                case [b"master", _, []]:
                    self._without_replicas.add(link)
                case _:
                    self._without_replicas.discard(link)

    async def _shards_known_to(self, link: Link) -> Shards:
        where = self.where
        if where.kind == "sentinel":
            if primary := await link.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", where.service):
                return [(LAST_SLOT, where.url_of(primary[0].decode(), int(primary[1])))]
            raise Unavailable(f"{link.name} watches no primary called {where.service}.")
        if runs := await link.ask("CLUSTER", "SLOTS"):
            # A node that does not know its own address leaves it out.
            asked: str = link.pool.connection_kwargs["host"]
            return sorted(
                (last, where.url_of(host.decode() if host else asked, port))
                for _, last, (host, port, *_), *_ in runs
            )
        raise Unavailable(f"{link.name} is in a Cluster that serves no slots.")

    def _meet(self, urls: Iterable[str]) -> None:
        for url in set(urls) - self._links.keys():
            self._links[url] = Link(url)
            if self.where.kind == "cluster":
                self._informants.append(url)
