"""Connecting to the tables: through the server that has them, or else in the store itself."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from msgspec import Struct

from fightlog.cli import data_folder
from fightlog.cli.options import DEFAULT_HOST, DEFAULT_PORT
from fightlog.files.rulesets import installed
from fightlog.store import opened_whole
from fightlog_clients import Host
from fightlog_clients.channel import socket_url
from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.refusals import Refusal


class Connection(Struct, frozen=True):
    """Links are made with `address`, which is a plain `serve`'s if no server is running."""

    host: Host
    address: str
    is_served: bool


@asynccontextmanager
async def connect(
    server: str | None, store_url: str | None, limits: Limits = LIMITS, *, may_create: bool = False
) -> AsyncIterator[Connection]:
    async with AsyncExitStack() as stack:
        if host := await stack.enter_async_context(running_server(server, store_url)):
            yield Connection(host, host.address, is_served=True)
            return

        # Imported late, as it is slow to load and a running server makes it needless.
        from fightlog.gateway import open_gateway

        if store_url and not may_create:
            data_folder.require_store(store_url)
        key = data_folder.host_key()
        store = await stack.enter_async_context(
            opened_whole(store_url or data_folder.default_store())
        )
        # A gateway of our own, on loopback and for a moment, so that there is one way to a table.
        ours = await stack.enter_async_context(open_gateway(store, installed(), key, limits=limits))
        host = await stack.enter_async_context(Host(ours.address, key))
        yield Connection(host, f"http://{DEFAULT_HOST}:{DEFAULT_PORT}", is_served=False)


@asynccontextmanager
async def running_server(server: str | None, store_url: str | None) -> AsyncIterator[Host | None]:
    """The one that is named, or else the latest that was started here on this store, or on any."""
    async with AsyncExitStack() as stack:
        for address in [server] if server else data_folder.registered_addresses(store_url):
            socket_url(address)  # A mistyped address is named before a missing key.
            key = data_folder.host_key(may_create=False)
            try:
                host = await stack.enter_async_context(Host(address, key))
            except Refusal as refusal:
                if server or refusal.reason != "unavailable":
                    raise
            else:
                yield host
                return
        yield None
