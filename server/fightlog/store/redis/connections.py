"""Connections to one Redis, and a pipeline that knows how far it got.

The pipeline of redis-py fails alike whether or not anything was sent, and that is the very
difference between `Unavailable` and `Uncertain`.
"""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import BusyLoadingError, RedisError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

from fightlog.store.contract import StoreError, Unavailable, Uncertain
from fightlog.store.group_commit import closed
from fightlog.store.redis.urls import bad_url

CONNECTIONS = 16

Request = tuple[str | bytes | int, ...]


class Connections:
    """A pool of connections to one server."""

    def __init__(self, url: str) -> None:
        self.pool = _pool(url)
        options = self.pool.connection_kwargs
        address = f"{options.get('host', 'localhost')}:{options.get('port', 6379)}"
        self.name = f"Redis at {options.get('path', address)}"
        self._password: str | None = options.get("password")
        self._closed = False

    async def send(self, requests: Sequence[Request], blocks_s: float = 0) -> list[Any]:
        """A reply to each, or `Unavailable` if Redis did not run it, or `Uncertain` if it may.

        A reply is not late until the socket's time-out has passed on top of `blocks_s`.
        """
        if self._closed:
            return [closed() for _ in requests]
        try:
            connection = await self.pool.get_connection()  # type: ignore[no-untyped-call]
        except RedisError as error:
            return [Unavailable(self._explain("cannot be reached", error)) for _ in requests]
        replies = []
        try:
            await connection.send_packed_command(connection.pack_commands(requests))
            for _ in requests:
                replies.append(await self._reply(connection, blocks_s))
        except RedisError as error:
            lost = requests[len(replies) :]
            return replies + [Uncertain(self._explain("did not answer", error)) for _ in lost]
        finally:
            # A reply still to come would be taken for the answer to someone else's request.
            if len(replies) < len(requests) or self._closed:
                await connection.disconnect(nowait=True)
            await self.pool.release(connection)
        return replies

    async def ask(self, *request: str | bytes | int) -> Any:
        """The reply to a request that changes nothing, and so can be repeated."""
        [reply] = await self.send([request])
        if isinstance(reply, Uncertain):
            [reply] = await self.send([request])
        return reply_or_raise(reply)

    async def close(self) -> None:
        self._closed = True
        await self.pool.aclose()

    async def _reply(self, connection: AbstractConnection, blocks_s: float) -> Any:
        timeout_s = connection.socket_timeout and connection.socket_timeout + blocks_s
        try:
            # Given a time-out of its own, redis-py would return None, which is also a reply.
            async with asyncio.timeout(timeout_s):
                return await connection.read_response(timeout=math.inf, disconnect_on_error=False)
        except TimeoutError:
            raise RedisTimeoutError(f"Timeout after {timeout_s:g} s") from None
        except (ResponseError, BusyLoadingError) as error:
            return Unavailable(self._explain("refused", error))

    def _explain(self, what: str, error: RedisError) -> str:
        # A server that does not know a command quotes its arguments, those of a log-in too.
        cause = str(error).replace(self._password, "***") if self._password else str(error)
        return f"{self.name} {what}: {cause.partition(' script: ')[0]}"


def reply_or_raise(reply: Any) -> Any:
    """For a read, of which there is nothing to be uncertain."""
    if isinstance(reply, StoreError):
        raise Unavailable(str(reply))
    return reply


def as_map(reply: dict[bytes, bytes] | list[bytes]) -> dict[bytes, bytes]:
    """Under `protocol=2`, a map comes as a list of its keys and values."""
    return reply if isinstance(reply, dict) else dict(zip(reply[::2], reply[1::2], strict=True))


def _pool(url: str) -> BlockingConnectionPool:
    with suppress(ValueError, TypeError, RedisError):  # Their messages can quote a password.
        pool = BlockingConnectionPool.from_url(
            url, max_connections=CONNECTIONS, legacy_responses=False
        )
        pool.make_connection()  # type: ignore[no-untyped-call]  # Rejects unknown options.
        return pool
    raise bad_url()
