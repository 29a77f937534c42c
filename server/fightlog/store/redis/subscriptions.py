"""Messages from other processes, on one connection to each primary however many are waiting."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import aclosing, suppress

from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from fightlog.store.followers import Followers, stop
from fightlog.store.redis.connections import Connections
from fightlog.store.redis.keys import log_key, stream_of
from fightlog.store.redis.primaries import Primaries

RESUBSCRIBE_S = 0.1
RECONNECT_S = 0.5


class Subscriptions:
    """An announced commit is only a reason to check: it can be lost, or be another database's.

    A message on one of the `topics` starts with its sender's `sender_id`.
    """

    def __init__(self, primaries: Primaries, followers: Followers) -> None:
        self.topics: dict[bytes, Callable[[bytes], None]] = {}
        self.sender_id = secrets.token_bytes(8)
        self._primaries = primaries
        self._followers = followers
        self._listeners: dict[Connections, asyncio.Task[None]] = {}
        self._supervisor = asyncio.create_task(self._keep_listening())

    async def close(self) -> None:
        await stop(self._supervisor)
        for listener in self._listeners.values():
            await stop(listener)

    async def _keep_listening(self) -> None:
        while True:
            is_reconnect = bool(self._listeners)
            for server in self._primaries.all:
                if server not in self._listeners or self._listeners[server].done():
                    listening = self._listen(server, is_reconnect)
                    self._listeners[server] = asyncio.create_task(listening)
            await asyncio.sleep(RECONNECT_S)

    async def _listen(self, server: Connections, is_reconnect: bool) -> None:
        with suppress(RedisError):
            async with aclosing(PubSub(server.pool)) as channels:
                await channels.connect()  # type: ignore[no-untyped-call]
                if is_reconnect:
                    self._followers.wake_all()  # A restart or a failover can lose commits.
                await self._receive(server, channels)

    async def _receive(self, server: Connections, channels: PubSub) -> None:
        now = asyncio.get_running_loop().time
        subscribed: set[bytes] = set()
        last_interests: object = None
        while server in self._primaries.all:
            # Far quicker than placing every name again, with a thousand tables open.
            interests = [*self._followers.streams, *self.topics, self._primaries.shards]
            if interests != last_interests:
                subscribed = await self._resubscribe(server, channels, subscribed)
                last_interests = interests
            resubscribe_at = now() + RESUBSCRIBE_S
            while now() < resubscribe_at:
                self._dispatch(await channels.get_message(timeout=RESUBSCRIBE_S))

    async def _resubscribe(
        self, server: Connections, channels: PubSub, subscribed: set[bytes]
    ) -> set[bytes]:
        logs = (log_key(stream).encode() for stream in self._followers.streams)
        wanted = {name for name in (*logs, *self.topics) if self._primaries.of(name) is server}
        # One at a time, as a Cluster refuses a request that spans hash slots.
        for name in wanted - subscribed:
            await channels.ssubscribe(name)
        for name in subscribed - wanted:
            await channels.sunsubscribe(name)
        return wanted

    def _dispatch(self, message: object) -> None:
        match message:
            case {"type": "smessage", "channel": channel, "data": data} if channel in self.topics:
                if not data.startswith(self.sender_id):
                    # Apart from this task, so that a listener's failure costs no other message.
                    call_soon = asyncio.get_running_loop().call_soon
                    call_soon(self.topics[channel], data[len(self.sender_id) :])
            case {"type": "smessage", "channel": channel, "data": seq} if seq.isdigit():
                self._followers.announced(stream_of(channel), int(seq))
            case {"type": "ssubscribe", "channel": channel} if channel.endswith(b":log"):
                # Whatever was announced before this moment was missed.
                self._followers.recheck(stream_of(channel))
