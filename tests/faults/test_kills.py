"""A server that is killed again and again while five people act at once."""

import asyncio
from random import Random

from tests.faults.deployment import ROOMY, until


async def test_no_kill_loses_a_commit_or_applies_one_twice(deployment, store_url, is_long):
    node = await deployment.serve(store_url, *ROOMY)
    party = await deployment.party(node)
    kills, random = 100 if is_long else 1, Random(1)
    async with party.playing():
        for _ in range(kills):
            await party.progress()
            await asyncio.sleep(random.uniform(0, 0.05))  # So that it falls anywhere in a write.
            await until(lambda: any(player.is_waiting for player in party.players))
            node.kill()
            await until(lambda: not any(seat.connected for seat in party.clients))
            await asyncio.to_thread(node.start)
        await party.progress()
    await party.check(node)
    assert all(player.sockets > kills for player in party.players)
    accepted = sum(seat.accepted for seat in party.clients)
    print(f"{kills} kills, {party.fights} fights, {accepted:,} acknowledgements")
