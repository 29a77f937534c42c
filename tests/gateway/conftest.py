from types import SimpleNamespace

import pytest

from tests.forking import warm_starts
from tests.gateway.sockets import begun
from tests.servers import Server, server

__all__ = ["server", "warm_starts"]


@pytest.fixture(autouse=True)
def short_periods(monkeypatch):
    """So that no test stands idle while the server waits out a period meant for people."""
    monkeypatch.setattr("fightlog.gateway.tables.presence.SPECTATOR_COUNT_S", 0.05)
    monkeypatch.setattr("fightlog.gateway.tables.registry.EVICT_EVERY_S", 0.05)
    monkeypatch.setattr("fightlog.gateway.encounters.writer.RETRY_S", 0.05)
    monkeypatch.setattr("fightlog_clients.channel.LONGEST_WAIT_S", 0.1)


@pytest.fixture
async def party(server):
    """The toy's sample fight, begun, with the GM and Bram at the table."""
    return await begun(server)


@pytest.fixture
def sqlite_url(tmp_path):
    """For what does not depend on the kind of store."""
    return f"sqlite:///{tmp_path / 'fightlog.db'}"


@pytest.fixture(params=["one node", "two nodes"])
async def nodes(request, sqlite_url, monkeypatch):
    """`one` and `other` are the same server on SQLite, or two servers on one Redis."""
    monkeypatch.setattr("fightlog.gateway.cluster.pubsub.HEARTBEAT_S", 0.25)
    is_one = request.param == "one node"
    url = sqlite_url if is_one else request.getfixturevalue("redis_url")
    async with Server(url) as one:
        other = one if is_one else await one.enter_async_context(Server(url))

        async def restart():
            for node in [one] if is_one else [one, other]:
                await node.stop()
                await node.start()

        yield SimpleNamespace(one=one, other=other, restart=restart)
