"""What is particular to Redis: other processes, lost replies, and a server that goes away."""

import asyncio

import pytest
from redis.crc import key_slot

from fightlog.store import (
    EMPTY,
    Conflict,
    Duplicate,
    StoreError,
    Unavailable,
    Uncertain,
    followers,
    open_store,
)
from tests.store.commits import FIGHT, entry, head, kinds, soon, together, until, waiting
from tests.store.proxy import Proxy

LOG = b"fightlog:{encounter/cd34}:log"
COMMANDS = b"fightlog:{encounter/cd34}:commands"


@pytest.fixture
async def proxy(shared_redis, redis_url):
    async with Proxy(shared_redis.port, marker=b"doomed") as proxy:
        yield proxy


@pytest.fixture
def sweeps(no_sweeps, monkeypatch):
    monkeypatch.setattr(followers, "SWEEP_S", 0.02)


def listeners(server):
    return server.client.pubsub_shardnumsub(LOG)[0][1]


async def test_the_stored_layout_is_as_documented(shared_redis, redis_url, opened):
    store = await opened(redis_url)
    await store.append(FIGHT, EMPTY, [entry(1, b"a", "swing")])
    await store.keep("map", b"picture")
    redis = shared_redis.client
    assert sorted(redis.keys()) == [b"fightlog:kept:map", b"fightlog:layout", COMMANDS, LOG]
    assert redis.mget("fightlog:kept:map", "fightlog:layout") == [b"picture", b"1"]
    assert redis.xrange(LOG) == [(b"1-0", {b"hash": head(1, b"a").hash.encode(), b"stored": b"a"})]
    assert redis.hgetall(COMMANDS) == {b"swing": b"1"}
    assert key_slot(LOG) == key_slot(COMMANDS)


async def test_a_newer_layout_is_refused(shared_redis, redis_url):
    shared_redis.client.set("fightlog:layout", 2)
    with pytest.raises(StoreError, match="newer Fightlog"):
        await open_store(redis_url)


async def test_a_follower_hears_of_another_nodes_commit(shared_redis, redis_url, opened):
    here, there = await opened(redis_url), await opened(redis_url)
    for seq, last in enumerate([EMPTY, head(1, b"a"), head(2, b"a")], 1):
        follower = await waiting(here, FIGHT, last.seq)
        if seq > 1:  # The first commit comes before the subscription does.
            await until(lambda: listeners(shared_redis))
        await there.append(FIGHT, last, [entry(seq, b"a")])
        await soon(follower)


async def test_thousands_of_followers_share_a_few_connections(own_redis, opened):
    here, there = await opened(own_redis.url), await opened(own_redis.url)
    streams = [f"encounter/{n}" for n in range(500)]
    waiters = asyncio.gather(*(here.wait(stream, lambda: 0) for stream in streams * 6))
    await until(lambda: len(own_redis.client.pubsub_shardchannels()) == len(streams))
    assert len(own_redis.client.client_list()) < 8
    await asyncio.gather(*(there.append(stream, EMPTY, [entry(1, b"a")]) for stream in streams))
    await soon(waiters)


async def test_an_announcement_from_another_database_wakes_nobody(shared_redis, redis_url, opened):
    here, there = await opened(redis_url), await opened(redis_url.replace("/0", "/1"))
    follower, witness = await waiting(here, FIGHT, 0), await waiting(here, "table/ab12", 0)
    await until(lambda: listeners(shared_redis))
    await there.append(FIGHT, EMPTY, [entry(1, b"a")])
    await (await opened(redis_url)).append("table/ab12", EMPTY, [entry(1, b"a")])
    await soon(witness)
    assert follower.cancel()


async def test_a_commit_that_nobody_announced_is_found_by_the_timer(own_redis, opened, sweeps):
    own_redis.client.execute_command("ACL SETUSER default resetchannels")
    here, there = await opened(own_redis.url), await opened(own_redis.url)
    follower = await waiting(here, FIGHT, 0)
    await there.append(FIGHT, EMPTY, [entry(1, b"a")])
    assert await soon(together(follower)) == [None]


async def test_a_stream_that_nobody_follows_is_unsubscribed(
    shared_redis, redis_url, opened, sweeps
):
    follower = await waiting(await opened(redis_url), FIGHT, 0)
    await until(lambda: listeners(shared_redis) == 1)
    follower.cancel()
    await until(lambda: listeners(shared_redis) == 0)


async def test_play_resumes_when_a_killed_redis_is_back(own_redis, opened):
    here, there = await opened(own_redis.url), await opened(own_redis.url)
    await there.append(FIGHT, EMPTY, [entry(1, b"a")])
    follower = await waiting(here, FIGHT, 1)
    await until(lambda: listeners(own_redis))
    await asyncio.to_thread(own_redis.kill)
    with pytest.raises(Unavailable, match="cannot be reached"):
        await there.read(FIGHT)
    refused = there.append(FIGHT, head(1, b"a"), [entry(2, b"refused")])
    assert kinds(await together(refused, there.keep("key", b""))) == [Unavailable] * 2
    own_redis.start()
    await there.append(FIGHT, head(1, b"a"), [entry(2, b"b")])
    await soon(follower)
    assert await here.read(FIGHT) == [b"a", b"b"]


@pytest.mark.parametrize(
    ("setting", "undo", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "maxmemory"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "replicas"),
        ("ACL SETUSER default -hset", "ACL SETUSER default +hset", "HSET"),
    ],
)
async def test_a_redis_that_refuses_writes_keeps_nothing_of_them(
    own_redis, opened, setting, undo, cause
):
    await (await opened(own_redis.url)).append(FIGHT, EMPTY, [entry(1, b"a", "first")])
    own_redis.client.execute_command(*setting.split())
    store = await opened(own_redis.url)
    entries = [entry(2, b"b", "second"), entry(3, b"c")]
    with pytest.raises(Unavailable, match=cause):
        await store.append(FIGHT, head(1, b"a"), entries)
    assert await store.read(FIGHT) == [b"a"]
    assert await store.find(FIGHT, "second") is None
    own_redis.client.execute_command(*undo.split())
    await store.append(FIGHT, head(1, b"a"), entries)
    assert await store.read(FIGHT) == [b"a", b"b", b"c"]


@pytest.mark.parametrize("fault", ["reply", "request", "silence"])
async def test_a_group_whose_answer_is_lost_gets_its_true_outcomes(proxy, opened, fault):
    store = await opened(f"{proxy.url}?socket_timeout=1")
    proxy.faults = [fault]
    outcomes = await together(
        store.append(FIGHT, EMPTY, [entry(1, b"doomed", "swing"), entry(2, b"b")]),
        store.append(FIGHT, EMPTY, [entry(1, b"late")]),
        store.append(FIGHT, EMPTY, [entry(1, b"resent", "swing")]),
        store.append("table/ab12", EMPTY, [entry(1, b"c")]),
    )
    assert not proxy.faults
    assert kinds(outcomes) == [None, Conflict, Duplicate, None]
    assert await store.read(FIGHT) == [b"doomed", b"b"]


async def test_a_request_that_turns_up_after_its_repeat_changes_nothing(proxy, opened):
    store = await opened(proxy.url)
    proxy.faults = ["request"]
    await store.append(FIGHT, EMPTY, [entry(1, b"doomed")])
    await proxy.deliver_late()
    assert await store.read(FIGHT) == [b"doomed"]


@pytest.mark.parametrize(("fault", "landed"), [("reply", 1), ("request", None)])
async def test_an_append_that_cannot_be_settled_is_uncertain(proxy, opened, fault, landed):
    store = await opened(proxy.url)
    proxy.faults = [fault] * 2
    with pytest.raises(Uncertain, match="did not answer"):
        await store.append(FIGHT, EMPTY, [entry(1, b"doomed", "swing")])
    assert await store.find(FIGHT, "swing") == landed


async def test_a_lost_reply_stays_uncertain_if_redis_is_then_out_of_reach(proxy, opened):
    store = await opened(proxy.url)
    await store.read(FIGHT)  # One connection is now the listener's, and one is idle.
    proxy.faults = ["reply"]
    proxy.server.close()
    with pytest.raises(Uncertain):
        await store.append(FIGHT, EMPTY, [entry(1, b"doomed")])


async def test_keeping_and_fetching_outlast_one_lost_reply(proxy, opened):
    store = await opened(proxy.url)
    proxy.faults = ["request"]
    await store.keep("doomed", b"secret")
    proxy.faults = ["reply"]
    assert await store.fetch("doomed") == b"secret"
    proxy.faults = ["reply"] * 4
    with pytest.raises(Uncertain):
        await store.keep("doomed", b"another")
    with pytest.raises(Unavailable):
        await store.fetch("doomed")


async def test_a_read_that_is_first_to_find_redis_gone_says_so(own_redis, opened):
    store = await opened(own_redis.url)
    await store.append(FIGHT, EMPTY, [entry(1, b"a")])
    own_redis.kill()  # On this thread, so that the store has no chance to see its socket close.
    with pytest.raises(Unavailable, match="cannot be reached"):
        await store.read(FIGHT)
