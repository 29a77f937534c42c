"""Replicas, Sentinel, Cluster and TLS, each with real servers."""

import asyncio
import signal
import subprocess
from contextlib import contextmanager, suppress
from shutil import which

import pytest

from fightlog.store import EMPTY, Duplicate, StoreError, Unavailable, Uncertain, open_store
from fightlog.store.redis.keys import log_key, topic_channel
from tests.needs import skip_without
from tests.redis_server import RedisServer, free_port
from tests.redis_topologies import Cluster, ReplicaSet, SentinelGroup
from tests.store.commits import FIGHT, entry, head, soon, until, waiting

FIGHTS = [f"encounter/{number}" for number in range(12)]


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


async def append_at_last(store, *append):
    """Resends until the commit has landed, as a client does with its command."""
    with suppress(Duplicate):
        async with asyncio.timeout(90):
            while True:
                with suppress(StoreError):
                    return await store.append(*append)
                await asyncio.sleep(0.05)


async def test_a_commit_that_no_replica_has_is_neither_acknowledged_nor_shown(tmp_path, opened):
    with ReplicaSet(tmp_path) as group:
        store = await opened(f"{group.url}?replicas=1&replica_wait_ms=50")
        other = await opened(f"{group.url}?replicas=1&replica_wait_ms=50")
        append = FIGHT, EMPTY, [entry(1, b"a", "swing")]
        with frozen(group.servers[1]):
            with pytest.raises(Uncertain, match="0 of the 1 replicas"):
                await store.append(*append)
            assert group.servers[0].client.xlen(log_key(FIGHT)) == 1
            for look in (other.read(FIGHT), other.find(FIGHT, "swing"), other.append(*append)):
                with pytest.raises(StoreError, match="0 of the 1 replicas"):
                    await look
        await append_at_last(other, *append)
        assert await other.read(FIGHT) == [b"a"]


async def test_a_primary_that_can_fail_over_waits_for_a_replica_while_it_has_one(tmp_path, opened):
    with SentinelGroup(tmp_path) as group:
        store = await opened(f"{group.url}&replica_wait_ms=50")
        with frozen(group.servers[1]), pytest.raises(Uncertain, match="0 of the 1 replicas"):
            await store.append(FIGHT, EMPTY, [entry(1, b"a", "swing")])
        group.servers[1].kill()
        await append_at_last(store, FIGHT, head(1, b"a"), [entry(2, b"b", "parry")])
        assert await store.read(FIGHT) == [b"a", b"b"]


async def test_the_wait_for_replicas_outlasts_the_sockets_time_out(tmp_path, opened):
    with ReplicaSet(tmp_path) as group:
        store = await opened(f"{group.url}?replicas=1&replica_wait_ms=800&socket_timeout=0.5")
        with frozen(group.servers[1]), pytest.raises(Uncertain, match="0 of the 1 replicas"):
            await store.append(FIGHT, EMPTY, [entry(1, b"a")])


@pytest.mark.slow
@pytest.mark.parametrize("kind", [SentinelGroup, Cluster])
async def test_commits_and_followers_outlast_a_failover(tmp_path, opened, kind):
    with kind(tmp_path, replicas=2) as group:
        url = f"{group.url}{'&' if '?' in group.url else '?'}replicas=1"
        store, other = await opened(url), await opened(url)
        for fight in FIGHTS:
            await append_at_last(store, fight, EMPTY, [entry(1, b"a", "first")])
        followers = [await waiting(other, fight, 1) for fight in FIGHTS]
        group.primary_of(log_key(FIGHTS[0])).kill()
        for fight in FIGHTS:
            await append_at_last(store, fight, head(1, b"a"), [entry(2, b"b", "second")])
        await soon(asyncio.gather(*followers))
        assert [await other.read(fight) for fight in FIGHTS] == [[b"a", b"b"]] * len(FIGHTS)


async def test_fights_are_spread_over_the_shards(shared_cluster, cluster_url, opened):
    store, other = await opened(cluster_url), await opened(cluster_url)
    followers = [await waiting(other, fight, 0) for fight in FIGHTS]
    await asyncio.gather(*(store.append(fight, EMPTY, [entry(1, b"a")]) for fight in FIGHTS))
    await soon(asyncio.gather(*followers))
    assert await other.streams("encounter/") == sorted(FIGHTS)
    assert all(primary.client.keys("*:log") for primary in shared_cluster.servers[:3])


async def test_other_nodes_hear_a_topic_and_its_publisher_does_not(
    shared_cluster, cluster_url, opened
):
    nodes, received = [await opened(cluster_url) for _ in range(2)], ([], [])
    for node, inbox in zip(nodes, received, strict=True):
        node.subscribe("table/ab12", inbox.append)
    channel = topic_channel("table/ab12")
    redis = shared_cluster.primary_of(channel).client
    await until(lambda: redis.pubsub_shardnumsub(channel)[0][1] == 2)
    await nodes[0].publish("table/ab12", b"ping")
    await nodes[1].publish("table/ab12", b"pong")
    await until(lambda: all(received))
    assert received == ([b"pong"], [b"ping"])


async def test_a_sentinel_that_is_not_there_is_named_without_its_password():
    host = f"127.0.0.1:{free_port()}"
    with pytest.raises(Unavailable, match=host) as refusal:
        await open_store(f"redis+sentinel://:hush@{host}/fightlog?sentinel_password=hush")
    assert "hush" not in str(refusal.value)


@pytest.fixture
def tls_redis(tmp_path):
    """The port of a Redis that speaks TLS, and the certificate that it signed for itself."""
    skip_without(which("openssl"), "openssl")
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    subprocess.run(
        [
            *("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
            *("-nodes", "-subj", "/CN=redis", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", key, "-out", certificate),
        ],
        check=True,
        capture_output=True,
    )
    files = "--tls-key-file", key, "--tls-cert-file", certificate
    with RedisServer(tmp_path, "--tls-port", port, "--tls-auth-clients", "no", *files):
        yield port, certificate


async def test_tls_is_spoken_only_to_a_redis_that_is_trusted(tls_redis, opened):
    port, certificate = tls_redis
    with pytest.raises(Unavailable, match="certificate"):
        await open_store(f"rediss://127.0.0.1:{port}")
    store = await opened(f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}")
    await store.append(FIGHT, EMPTY, [entry(1, b"a")])
    assert await store.read(FIGHT) == [b"a"]
