import pytest

from fightlog.store import followers, open_store
from tests.redis_topologies import Cluster


@pytest.fixture(autouse=True)
def no_sweeps(monkeypatch):
    """The timer would cover for every wake-up that is broken."""
    monkeypatch.setattr(followers, "SWEEP_S", 3600)


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    stores = []

    async def opening(url):
        stores.append(await open_store(url))
        return stores[-1]

    yield opening
    for store in stores:
        await store.close()


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster_url(shared_cluster):
    """An empty Cluster, whose replicas are waited for."""
    for primary in shared_cluster.servers[:3]:
        primary.client.flushall()
    return f"{shared_cluster.url}?replicas=1&replica_wait_ms=4000"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'fightlog.db'}"


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def store_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def store(store_url, opened):
    return await opened(store_url)
