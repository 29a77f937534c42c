from types import SimpleNamespace

import pytest

from tests.gateway.sockets import begun
from tests.servers import Server, server

__all__ = ["server"]


@pytest.fixture
async def party(server):
    """The toy's sample fight, begun, with the GM and Bram at the table."""
    return await begun(server)


@pytest.fixture
def sqlite_url(tmp_path):
    """For what does not depend on the kind of store."""
    return f"sqlite:///{tmp_path / 'fightlog.db'}"


@pytest.fixture(params=["one node", "two nodes"])
async def nodes(request, sqlite_url):
    """`one` and `other` are the same server on SQLite, or two servers on one Redis."""
    is_one = request.param == "one node"
    url = sqlite_url if is_one else request.getfixturevalue("redis_url")
    async with Server(url) as one:
        other = one if is_one else await one.enter_async_context(Server(url))

        async def restart():
            for node in [one] if is_one else [one, other]:
                await node.stop()
                await node.start()

        yield SimpleNamespace(one=one, other=other, restart=restart)
