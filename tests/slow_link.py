"""A loopback relay that carries only so many bytes a second, as a poor connection does."""

import asyncio
from contextlib import suppress
from math import inf

TICK_S = 0.02


class Direction:
    """Like a router with a deep buffer, it takes all that it is sent and passes it on slowly."""

    def __init__(self):
        self.bytes_per_s = inf
        self.stops_at = inf
        """Nothing passes once `carried` has reached this."""
        self.carried = 0
        self.longest_queue = 0

    async def carry(self, reader, writer):
        queue = bytearray()

        async def fill():
            with suppress(ConnectionError):
                while data := await reader.read(1 << 20):
                    queue.extend(data)
                    self.longest_queue = max(self.longest_queue, len(queue))

        filling = asyncio.create_task(fill())
        try:
            while (queue or not filling.done()) and not writer.is_closing():
                await asyncio.sleep(TICK_S)
                size = int(min(len(queue), self.bytes_per_s * TICK_S, self.stops_at - self.carried))
                writer.write(queue[:size])
                del queue[:size]
                self.carried += size
        finally:
            filling.cancel()
            writer.close()


class SlowLink:
    """`sockets` counts the websockets that have been opened through it."""

    def __init__(self, server_port):
        self.up, self.down = Direction(), Direction()
        self.sockets = 0
        self._server_port = server_port
        self._relays = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await self.cut()

    def through(self, link):
        return link.replace(f":{self._server_port}", f":{self.port}")

    async def cut(self):
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    def _accept(self, from_client, to_client):
        self._relays.append(asyncio.create_task(self._relay(from_client, to_client)))

    async def _relay(self, from_client, to_client):
        try:
            request = await from_client.readline()
            self.sockets += request.startswith(b"GET /ws")
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            to_server.write(request)
            await asyncio.gather(
                self.up.carry(from_client, to_server), self.down.carry(from_server, to_client)
            )
        finally:
            to_client.close()
