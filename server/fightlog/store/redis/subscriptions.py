"""News from other processes, heard on one connection to each primary however many are waiting."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import aclosing, suppress

from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from fightlog.store.followers import Followers, stop
from fightlog.store.redis.connections import Link
from fightlog.store.redis.keys import log_key, stream_of
from fightlog.store.redis.primaries import Primaries

RETUNE_S = 0.1
RECONNECT_S = 0.5


class News:
    """News of a commit is only a reason to look: it can be lost, or be of another database's.

    A message on one of the `topics` starts with its sender's `voice`.
    """

    def __init__(self, primaries: Primaries, followers: Followers) -> None:
        self.topics: dict[bytes, Callable[[bytes], None]] = {}
        self.voice = secrets.token_bytes(8)
        self._primaries = primaries
        self._followers = followers
        self._listeners: dict[Link, asyncio.Task[None]] = {}
        self._attendant = asyncio.create_task(self._attend())

    async def close(self) -> None:
        await stop(self._attendant)
        for listener in self._listeners.values():
            await stop(listener)

    async def _attend(self) -> None:
        while True:
            after_a_break = bool(self._listeners)
            for link in self._primaries.all:
                if link not in self._listeners or self._listeners[link].done():
                    self._listeners[link] = asyncio.create_task(self._listen(link, after_a_break))
            await asyncio.sleep(RECONNECT_S)

    async def _listen(self, link: Link, after_a_break: bool) -> None:
        with suppress(RedisError):
            async with aclosing(PubSub(link.pool)) as channels:
                await channels.connect()  # type: ignore[no-untyped-call]
                if after_a_break:
                    self._followers.rouse()  # A restart or a failover can lose commits.
                await self._relay(link, channels)

    async def _relay(self, link: Link, channels: PubSub) -> None:
        now = asyncio.get_running_loop().time
        tuned: set[bytes] = set()
        tuned_for: list[object] = []
        while link in self._primaries.all:
            # Far quicker than placing every name again, with a thousand tables open.
            wishes: list[object] = [*self._followers.streams, *self.topics, self._primaries.shards]
            if wishes != tuned_for:
                tuned, tuned_for = await self._retune(link, channels, tuned), wishes
            retune_at = now() + RETUNE_S
            while now() < retune_at:
                self._hear(await channels.get_message(timeout=RETUNE_S))

    async def _retune(self, link: Link, channels: PubSub, tuned: set[bytes]) -> set[bytes]:
        logs = (log_key(stream).encode() for stream in self._followers.streams)
        wanted = {name for name in (*logs, *self.topics) if self._primaries.of(name) is link}
        # One at a time, as a Cluster refuses a request that spans hash slots.
        for name in wanted - tuned:
            await channels.ssubscribe(name)
        for name in tuned - wanted:
            await channels.sunsubscribe(name)
        return wanted

    def _hear(self, message: object) -> None:
        match message:
            case {"type": "smessage", "channel": channel, "data": data} if channel in self.topics:
                if not data.startswith(self.voice):
                    # Apart from this task, so that a listener's failure costs no other news.
                    call_soon = asyncio.get_running_loop().call_soon
                    call_soon(self.topics[channel], data[len(self.voice) :])
            case {"type": "smessage", "channel": channel, "data": seq} if seq.isdigit():
                self._followers.rumour(stream_of(channel), int(seq))
            case {"type": "ssubscribe", "channel": channel} if channel.endswith(b":log"):
                # Whatever was announced before this moment went unheard.
                self._followers.doubt(stream_of(channel))
