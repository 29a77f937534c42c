"""A primary that dies under load, holding commits that no replica has."""

import asyncio

import pytest

from fightlog.gateway.encounters.encounter import encounter_stream
from fightlog.store.redis.keys import log_key
from tests.faults.deployment import ROOMY, until
from tests.redis_topologies import PASSWORD, Cluster, SentinelGroup

pytestmark = pytest.mark.slow


def cut_off_replicas(fleet, primary):
    news = primary.client.info("replication").values()
    replicas = [fleet.on_port(one["port"]) for one in news if isinstance(one, dict)]
    for replica in replicas:
        replica.client.config_set("masterauth", "forgotten")
    primary.client.client_kill_filter(_type="replica")
    return replicas


def fail_over(primary, replicas):
    primary.kill()
    for replica in replicas:
        replica.client.config_set("masterauth", PASSWORD)


@pytest.mark.parametrize("kind", [SentinelGroup, Cluster], ids=["Sentinel", "Cluster"])
async def test_waiting_for_a_replica_loses_nothing_that_was_told_or_shown(deployment, kind):
    fleet = await asyncio.to_thread(deployment.enter_context, kind(deployment.folder, replicas=2))
    url = f"{fleet.url}{'&' if '?' in fleet.url else '?'}replicas=1"
    nodes = await deployment.serve_many(2, url, *ROOMY)
    party = await deployment.party(*nodes)
    log = log_key(encounter_stream(party.table.live))
    primary = fleet.primary_of(log)
    async with party.playing():
        await party.progress()
    # With every node at the head, the next command is sure to reach the primary alone.
    await party.settle()
    replicas, kept = cut_off_replicas(fleet, primary), primary.client.xlen(log)
    async with party.playing():
        # Long enough for a node that did not wait to have shown what is about to be lost.
        await until(lambda: any("0 of the 1 replicas" in one.message for one in party.refusals))
        assert primary.client.xlen(log) > kept == max(seat.cursor.seq for seat in party.clients)
        fail_over(primary, replicas)
        await party.progress(4)
    await party.check(nodes[1])


async def test_a_failover_that_loses_commits_is_noticed_and_the_gm_is_told(deployment):
    fleet = await asyncio.to_thread(deployment.enter_context, SentinelGroup(deployment.folder))
    nodes = await deployment.serve_many(2, f"{fleet.url}&replicas=0", *ROOMY)
    assert "can lose commits" in nodes[0].log.read_text()
    party = await deployment.party(*nodes)
    log, primary = log_key(encounter_stream(party.table.live)), fleet.servers[0]
    async with party.playing():
        await party.progress()
        [replica] = cut_off_replicas(fleet, primary)
        await party.progress()
    await party.settle()
    kept, shown = replica.client.xlen(log), party.gm.cursor.seq
    assert kept < shown

    fail_over(primary, [replica])
    await until(lambda: all(seat.cursor.seq < shown for seat in party.clients))
    await until(lambda: all(seat.losses for seat in (party.gm, *party.players)))
    assert {(lost.encounter, lost.seq) for lost in party.gm.losses} == {(party.table.live, shown)}

    # The checker finds just what was lost, and nothing more in the play that follows.
    async with party.playing():
        await party.progress(4)
    await party.settle()
    found = await party.findings(nodes[1])
    assert {finding.seat for finding in found} == {seat.you.seat for seat in party.clients}
    assert all(kept < finding.seq <= shown for finding in found)
    assert {finding.what for finding in found} == {
        "acknowledged, but not in the log",
        "shown, but not in the log",
        "shown, and then taken away",
    }
