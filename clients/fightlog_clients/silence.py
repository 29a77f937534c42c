"""Telling a dead link from a slow one."""

import asyncio

from websockets.asyncio.client import ClientConnection

SILENT_S = 45.0
"""The server pings every 20 s, and speaks up while it reads a long frame."""


class WatchedConnection(ClientConnection):
    """Any byte shows that the server is there. A pong could be stuck behind a long frame."""

    _received_at_s = 0.0

    def data_received(self, data: bytes) -> None:
        self._received_at_s = self.loop.time()
        super().data_received(data)

    async def keepalive(self) -> None:
        while (left_s := self._received_at_s + SILENT_S - self.loop.time()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left_s)
        self.transport.abort()
