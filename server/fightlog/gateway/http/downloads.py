"""Large answers over HTTP, sent from one shared copy as fast as each reader takes them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

SLICE_BYTES = 64 * 1024
LARGE_BYTES = 4 * SLICE_BYTES
STALLED_S = 300
"""How long a reader may take over one slice. The system's buffers empty megabytes at a time."""

Answer = Callable[[ServerConnection, Request], Awaitable[Response | None]]


class Downloads:
    """Past `most_bytes` of different bodies, the readers of the oldest are dropped."""

    def __init__(self, answer: Answer, most_bytes: int) -> None:
        self._answer = answer
        self._most_bytes = most_bytes
        self._bodies: dict[bytes, tuple[bytes, set[ServerConnection]]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        # Many who ask for one picture at once must not make a copy each.
        lock = asyncio.Lock()
        async with self._locks.setdefault(path, lock) if "/pictures/" in path else lock:
            response = await self._answer(connection, request)
        if response is None or len(response.body) < LARGE_BYTES:
            return response
        body, readers = self._shared(bytes(response.body))
        response = replace(response, body=b"")
        readers.add(connection)
        try:
            # Released by hand, since the traceback of a broken connection would keep it alive.
            with memoryview(body) as view:
                await _send(connection, response.serialize(), view)
        finally:
            readers.remove(connection)
            if not readers and self._bodies.get(body, (b"", None))[1] is readers:
                del self._bodies[body]
        return response  # The connection has closed, so the library does not send it again.

    def _shared(self, body: bytes) -> tuple[bytes, set[ServerConnection]]:
        shared = self._bodies.setdefault(body, (body, set()))
        while len(self._bodies) > 1 and sum(map(len, self._bodies)) > self._most_bytes:
            for reader in self._bodies.pop(next(iter(self._bodies)))[1]:
                reader.transport.abort()
        return shared


async def _send(connection: ServerConnection, head: bytes, body: memoryview) -> None:
    transport = connection.transport
    with suppress(OSError):
        transport.write(head)
        for offset in range(0, len(body), SLICE_BYTES):
            if transport.is_closing():
                break
            transport.write(body[offset : offset + SLICE_BYTES])
            async with asyncio.timeout(STALLED_S):
                await connection.drain()
        transport.close()
        async with asyncio.timeout(STALLED_S):
            await connection.wait_closed()
    if not connection.connection_lost_waiter.done():
        transport.abort()
        await connection.wait_closed()
