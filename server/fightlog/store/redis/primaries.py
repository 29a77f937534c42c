"""Which Redis holds a key just now. Redis elects and shards; this only asks for the result."""

import asyncio
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from fightlog.store.contract import Unavailable
from fightlog.store.followers import stop
from fightlog.store.redis.connections import Connections
from fightlog.store.redis.urls import RedisAddress

REFRESH_S = 1.0
"""A primary that has been replaced may go on answering, so a failure is not the only sign."""
TIMEOUT_S = 1.0
LAST_SLOT = REDIS_CLUSTER_HASH_SLOTS - 1

Shards = list[tuple[int, str]]
"""Each run of hash slots in order: its last slot, and its primary's URL."""


class Primaries:
    def __init__(self, address: RedisAddress) -> None:
        self.address = address
        self._servers = {url: Connections(url) for url in address.seeds}
        self.shards: Shards = [(LAST_SLOT, address.seeds[0])]
        self._discovery_urls = list(address.seeds)
        self._without_replicas: set[Connections] = set()
        self._discovery: asyncio.Task[None] | None = None
        self._watcher: asyncio.Task[None] | None = None

    @property
    def all(self) -> list[Connections]:
        return [self._servers[url] for url in dict.fromkeys(url for _, url in self.shards)]

    def of(self, key: bytes) -> Connections:
        at = bisect_left(self.shards, (key_slot(key), "")) if len(self.shards) > 1 else 0
        # A slot that nobody serves goes to a neighbour, which refuses it in Redis's own words.
        return self._servers[self.shards[min(at, len(self.shards) - 1)][1]]

    def replicas_to_await(self, server: Connections) -> int:
        wanted = self.address.replicas
        return int(server not in self._without_replicas) if wanted is None else wanted

    async def open(self) -> None:
        if self.address.kind != "single":
            await self._discover()
            self._watcher = asyncio.create_task(self._watch())

    async def refresh(self) -> None:
        """However many ask at once, Redis is asked once."""
        if self._watcher and not self._watcher.done():
            if self._discovery is None or self._discovery.done():
                self._discovery = asyncio.create_task(self._try_to_discover())
            await asyncio.wait([self._discovery])

    async def close(self) -> None:
        for task in filter(None, (self._watcher, self._discovery)):
            await stop(task)
        for server in self._servers.values():
            await server.close()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_S)
            await self.refresh()

    async def _try_to_discover(self) -> None:
        with suppress(Unavailable):
            await self._discover()

    async def _discover(self) -> None:
        failures = []
        for url in list(self._discovery_urls):
            server = self._servers[url]
            try:
                self.shards = await asyncio.wait_for(self._shards_known_to(server), TIMEOUT_S)
                self._add_servers(url for _, url in self.shards)
                if self.address.replicas is None:
                    await asyncio.gather(*map(self._count_replicas, self.all))
                return
            except (Unavailable, TimeoutError) as failure:
                failures.append(str(failure) or f"{server.name} did not answer.")
                self._discovery_urls.remove(url)
                self._discovery_urls.append(url)
        raise Unavailable(" ".join(failures))

    async def _count_replicas(self, server: Connections) -> None:
        """Until a primary says that it has none, it is taken to have some."""
        with suppress(Unavailable, TimeoutError):
            match await asyncio.wait_for(server.ask("ROLE"), TIMEOUT_S):
                case [b"master", _, []]:
                    self._without_replicas.add(server)
                case _:
                    self._without_replicas.discard(server)

    async def _shards_known_to(self, server: Connections) -> Shards:
        address = self.address
        if address.kind == "sentinel":
            if primary := await server.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", address.service):
                return [(LAST_SLOT, address.url_of(primary[0].decode(), int(primary[1])))]
            raise Unavailable(f"{server.name} watches no primary called {address.service}.")
        if runs := await server.ask("CLUSTER", "SLOTS"):
            # A node that does not know its own address leaves it out.
            asked: str = server.pool.connection_kwargs["host"]
            return sorted(
                (last, address.url_of(host.decode() if host else asked, port))
                for _, last, (host, port, *_), *_ in runs
            )
        raise Unavailable(f"{server.name} is in a Cluster that serves no slots.")

    def _add_servers(self, urls: Iterable[str]) -> None:
        for url in set(urls) - self._servers.keys():
            self._servers[url] = Connections(url)
            if self.address.kind == "cluster":
                self._discovery_urls.append(url)
