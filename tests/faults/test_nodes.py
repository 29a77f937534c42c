"""One table on several nodes, and on several workers."""

import asyncio
import os
import signal
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from fightlog_clients.channel import socket_url
from fightlog_schemas.log import Pause, SetPace
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, Narrate
from fightlog_schemas.tables import Revoke
from tests.faults.checker import Record
from tests.faults.deployment import PATIENCE_S, ROOMY, until
from tests.faults.nginx import Nginx
from tests.faults.probes import metric, status_of

PERIOD_MS = 200


async def stop_politely(node):
    node.process.terminate()
    await asyncio.to_thread(node.process.communicate, timeout=PATIENCE_S)
    assert node.process.returncode == 0


async def test_three_nodes_keep_one_order_and_one_clock(deployment, redis_url, is_long):
    nodes = await deployment.serve_many(3, redis_url, *ROOMY)
    await players_who_race_see_one_order(deployment, nodes, 500 if is_long else 8)
    await a_live_clock_ticks_once_and_outlives_two_nodes(deployment, nodes)


async def players_who_race_see_one_order(deployment, nodes, rounds):
    party = await deployment.party(*nodes)
    twins = [await party.join(party.players[0].you.seat, node) for node in nodes]
    async with party.playing():
        await party.progress(rounds)
    await party.check(nodes[2])
    assert all(twin.view == party.players[0].view for twin in twins)
    assert all([await metric(node, "fightlog_command_seconds_count") for node in nodes])

    await party.gm.manage(Revoke(party.players[0].you.seat))
    for twin in twins:
        with pytest.raises(Refusal) as refusal:
            await asyncio.wait_for(twin.until(lambda _: False), PATIENCE_S)
        assert refusal.value.reason == "unauthorised"


async def a_live_clock_ticks_once_and_outlives_two_nodes(deployment, nodes):
    party = await deployment.party(nodes[0], encounter=Path(__file__).with_name("walk.toml"))
    await party.gm.act(Begin())
    for card in party.gm.view.cards.values():
        order = {"combatants": [card.id], "order": "go", "to": (199, card.place[1])}
        await party.gm.act({"type": "give_order", **order})
    began = await party.gm.act(SetPace(PERIOD_MS))

    async def ticks(gm, count):
        goal = gm.view.timeline.now + count
        await until(lambda: gm.view.timeline.now >= goal)

    await ticks(party.gm, 1)  # So the first node is the one that keeps the time.
    *_, gm = [await party.join("GM", node) for node in nodes[1:]]
    await ticks(gm, 6)
    for node in nodes[:2]:
        node.kill()
        await ticks(gm, 3)
    await gm.act(Pause())

    assert await party.findings(nodes[2]) == []
    [stored] = (await party.logs(nodes[2])).values()
    record = Record(party.ruleset, stored)
    beats = [commit for commit in record.commits if commit.cause == "pace"]
    assert len(beats) == gm.view.timeline.now >= 13
    for number, beat in enumerate(beats, 1):  # A busy machine can only make a tick later.
        assert beat.at_ms - record.commits[began - 1].at_ms >= number * PERIOD_MS - 1


async def test_a_node_that_is_stopped_behind_nginx_hands_its_clients_on(
    deployment, redis_url, monkeypatch
):
    nodes = await deployment.serve_many(2, redis_url, "--drain", 1, *ROOMY)
    proxy = deployment.enter_context(Nginx(deployment.folder / "nginx", [*nodes, nodes[1]]))
    monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
    for path, status in {"/": 200, "/readyz": 200, "/metrics": 403, "/%6detrics?x": 403}.items():
        assert await status_of(proxy, path) == status
    async with connect(socket_url(proxy.address), origin=proxy.address, proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        await connect(socket_url(proxy.address), origin="https://127.0.0.1:1", proxy=None)

    party = await deployment.party(proxy)
    assert all([await metric(node, "fightlog_guests") for node in nodes])
    async with party.playing():
        await party.progress()
        await stop_politely(nodes[0])
        await party.progress()
    await party.check(proxy)
    assert await metric(nodes[1], "fightlog_guests") == len(party.clients)


def workers_of(node):
    children = Path(f"/proc/{node.process.pid}/task/{node.process.pid}/children").read_text()
    return [
        int(pid)
        for pid in children.split()
        if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
    ]


async def test_workers_share_a_port_and_one_that_dies_is_replaced(linux, deployment, redis_url):
    node = await deployment.serve(redis_url, "--workers", 2, *ROOMY)
    await until(lambda: "worker serving" in node.log.read_text())
    party = await deployment.party(node)
    [worker] = workers_of(node)

    # While one process is held still, only the other can take a connection.
    spectators = []
    for still in (node.process.pid, worker):
        os.kill(still, signal.SIGSTOP)
        try:
            spectators.append(await party.join("Spectators", node))
        finally:
            os.kill(still, signal.SIGCONT)
    await party.gm.act(Narrate("Welcome, both."))
    await party.settle()
    assert await metric(node, "fightlog_guests") == len(party.clients)

    async with party.playing():
        await party.progress()
        os.kill(worker, signal.SIGKILL)
        await until(lambda: node.log.read_text().count("worker serving") == 2)
        await party.progress()
    await party.check(node)
    assert [spectator.sockets for spectator in spectators] == [2, 1]
    assert await metric(node, "fightlog_guests") == len(party.clients)

    [successor] = workers_of(node)
    await stop_politely(node)
    with pytest.raises(ProcessLookupError):
        os.kill(successor, 0)
