"""What is said at start-up about a Redis that could lose fights."""

import pytest

from fightlog.store import StoreError, open_store


@pytest.mark.parametrize("policy", ["allkeys-lru", "allkeys-random"])
async def test_an_evicting_redis_is_refused(own_redis, policy):
    own_redis.client.config_set("maxmemory-policy", policy)
    with pytest.raises(StoreError, match=f"{policy}. Set it to noeviction"):
        await open_store(own_redis.url)


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [("appendonly", "no", "Set appendonly yes"), ("appendfsync", "everysec", "appendfsync always")],
)
async def test_a_forgetful_redis_needs_the_hosts_consent(own_redis, opened, setting, value, advice):
    own_redis.client.config_set(setting, value)
    with pytest.raises(StoreError, match=advice):
        await open_store(own_redis.url)
    [warning] = (await opened(f"{own_redis.url}?allow_loss=true")).warnings
    assert advice in warning


@pytest.mark.parametrize("withheld", ["-config", "-info"])
async def test_a_redis_that_withholds_its_settings_still_opens(own_redis, opened, withheld):
    own_redis.client.execute_command("ACL", "SETUSER", "default", withheld)
    [warning] = (await opened(own_redis.url)).warnings
    assert "no telling" in warning


async def test_too_few_replicas_are_warned_of(shared_cluster, opened):
    warnings = (await opened(f"{shared_cluster.url}?replicas=2")).warnings
    assert ["has 1 replicas, and play waits for 2" in one for one in warnings] == [True] * 3


async def test_a_cluster_whose_replicas_are_not_waited_for_is_warned_of(shared_cluster, opened):
    assert "No replica" in (await opened(f"{shared_cluster.url}?replicas=0")).warnings[0]


async def test_a_member_of_a_cluster_is_not_taken_for_a_whole_store(shared_cluster):
    with pytest.raises(StoreError, match=r"redis\+cluster://"):
        await open_store(shared_cluster.servers[0].url)
