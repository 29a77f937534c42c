"""Getting requests answered: by the right primary, past a lost reply, with its replicas' word."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fightlog.store.contract import StoreError, Unavailable, Uncertain
from fightlog.store.redis.connections import Link, Request
from fightlog.store.redis.primaries import Primaries


class Call(Struct, frozen=True):
    """`repeat` is sent if the reply is lost, where the request itself would not do twice.

    A `vouched` reply counts only once the replicas have all that the primary had. Redis waits
    only for a connection's own writes, so a request that may not write names a `fence` to set.
    """

    key: bytes
    request: Request
    repeat: Request | None = None
    vouched: bool = False
    fence: bytes | None = None


async def settle(primaries: Primaries, calls: Sequence[Call]) -> list[Any]:
    """A reply to each, or `Unavailable` if it was not run, or `Uncertain` if it may have been."""
    links = [primaries.of(call.key) for call in calls]
    replies = await _send(primaries, calls)
    if not any(isinstance(reply, StoreError) for reply in replies):
        return replies
    await primaries.look_again()
    retries: dict[int, Call] = {}
    for i, (call, link, reply) in enumerate(zip(calls, links, replies, strict=True)):
        if isinstance(reply, Uncertain):
            retries[i] = replace(call, request=call.repeat or call.request)
        elif isinstance(reply, Unavailable) and primaries.of(call.key) is not link:
            retries[i] = call
    for i, reply in zip(retries, await _send(primaries, [*retries.values()]), strict=True):
        # That a repeat was not run says nothing of the original.
        if not isinstance(reply, Unavailable):
            replies[i] = reply
    return replies


async def _send(primaries: Primaries, calls: Sequence[Call]) -> list[Any]:
    shares: defaultdict[Link, list[int]] = defaultdict(list)
    for i, call in enumerate(calls):
        shares[primaries.of(call.key)].append(i)
    sendings = [_pipe(primaries, link, [calls[i] for i in share]) for link, share in shares.items()]
    if len(sendings) == 1:
        return await sendings[0]
    replies: dict[int, Any] = {}
    for share, answers in zip(shares.values(), await asyncio.gather(*sendings), strict=True):
        replies.update(zip(share, answers, strict=True))
    return [replies[i] for i in range(len(calls))]


async def _pipe(primaries: Primaries, link: Link, calls: Sequence[Call]) -> list[Any]:
    requests, where = [call.request for call in calls], primaries.where
    replicas = primaries.replicas_to_await(link)
    if not (replicas and any(call.vouched for call in calls)):
        return await link.send(requests)
    fence = next((call.fence for call in calls if call.fence), None)
    fences: list[Request] = [("SET", fence, "", "PX", 1)] if fence else []
    wait = ("WAIT", replicas, where.replica_wait_ms)
    *replies, count = await link.send([*requests, *fences, wait], where.replica_wait_ms / 1000)
    replies, fenced = replies[: len(calls)], replies[len(calls) :]
    doubts = [reply for reply in (*fenced, count) if isinstance(reply, StoreError)]
    if not doubts and count >= replicas:
        return replies
    few = f"{link.name} has heard from {count} of the {replicas} replicas that it waits for."
    doubt = Uncertain(str(doubts[0]) if doubts else few)
    return [reply if isinstance(reply, StoreError) else doubt for reply in replies]
