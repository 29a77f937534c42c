"""Getting requests answered: by the right primary, past a lost reply, and once replicated."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fightlog.store.contract import StoreError, Unavailable, Uncertain
from fightlog.store.redis.connections import Connections, Request
from fightlog.store.redis.primaries import Primaries


class Call(Struct, frozen=True):
    """`repeat` is sent if the reply is lost, where the request itself would not do twice.

    A `replicated` reply counts only once the replicas have all that the primary had. Redis waits
    only for a connection's own writes, so a request that may not write names a `fence` to set.
    """

    key: bytes
    request: Request
    repeat: Request | None = None
    replicated: bool = False
    fence: bytes | None = None
    only_reads: bool = False


async def send_calls(primaries: Primaries, calls: Sequence[Call]) -> list[Any]:
    """A reply to each, or `Unavailable` if it was not run, or `Uncertain` if it may have been."""
    servers = [primaries.of(call.key) for call in calls]
    replies = await _send(primaries, calls)
    if not any(isinstance(reply, StoreError) for reply in replies):
        return replies
    await primaries.refresh()
    retries: dict[int, Call] = {}
    for i, (call, server, reply) in enumerate(zip(calls, servers, replies, strict=True)):
        if isinstance(reply, Uncertain):
            retries[i] = replace(call, request=call.repeat or call.request)
        elif isinstance(reply, Unavailable) and primaries.of(call.key) is not server:
            retries[i] = call
    for i, reply in zip(retries, await _send(primaries, [*retries.values()]), strict=True):
        # That a repeat was not run says nothing of the original, which matters if it wrote.
        if calls[i].only_reads or not isinstance(reply, Unavailable):
            replies[i] = reply
    return replies


async def _send(primaries: Primaries, calls: Sequence[Call]) -> list[Any]:
    by_server: defaultdict[Connections, list[int]] = defaultdict(list)
    for i, call in enumerate(calls):
        by_server[primaries.of(call.key)].append(i)
    pipelines = [
        _pipeline(primaries, server, [calls[i] for i in indexes])
        for server, indexes in by_server.items()
    ]
    if len(pipelines) == 1:
        return await pipelines[0]
    replies: dict[int, Any] = {}
    for indexes, answers in zip(by_server.values(), await asyncio.gather(*pipelines), strict=True):
        replies.update(zip(indexes, answers, strict=True))
    return [replies[i] for i in range(len(calls))]


async def _pipeline(primaries: Primaries, server: Connections, calls: Sequence[Call]) -> list[Any]:
    requests, address = [call.request for call in calls], primaries.address
    replicas = primaries.replicas_to_await(server)
    if not (replicas and any(call.replicated for call in calls)):
        return await server.send(requests)
    fence = next((call.fence for call in calls if call.fence), None)
    fences: list[Request] = [("SET", fence, "", "PX", 1)] if fence else []
    wait = ("WAIT", replicas, address.replica_wait_ms)
    *replies, count = await server.send([*requests, *fences, wait], address.replica_wait_ms / 1000)
    replies, fenced = replies[: len(calls)], replies[len(calls) :]
    errors = [reply for reply in (*fenced, count) if isinstance(reply, StoreError)]
    if not errors and count >= replicas:
        return replies
    few = f"{server.name} has heard from {count} of the {replicas} replicas that it waits for."
    uncertain = Uncertain(str(errors[0]) if errors else few)
    return [reply if isinstance(reply, StoreError) else uncertain for reply in replies]
