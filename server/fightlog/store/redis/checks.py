"""Whether a Redis is fit to hold a log."""

import re

from fightlog.store.contract import StoreError, Unavailable
from fightlog.store.redis import keys
from fightlog.store.redis.connections import Connections, as_map
from fightlog.store.redis.primaries import Primaries


async def check(primaries: Primaries) -> list[str]:
    """Refuses a Redis that is set to lose commits, and warns of what cannot be told or mended."""
    warnings = []
    for server in primaries.all:
        if not await server.ask("EVAL", "return redis.acl_check_cmd ~= nil", 0):
            raise StoreError(f"{server.name} is too old: Fightlog needs version 7 or later.")
        warnings += await _check_settings(server, primaries)
    server = primaries.of(keys.LAYOUT_KEY.encode())
    # Reading comes first, because a Redis that is out of memory refuses even an idle SET.
    layout = await server.ask("GET", keys.LAYOUT_KEY) or await server.ask(
        "SET", keys.LAYOUT_KEY, keys.LAYOUT, "NX", "GET"
    )
    if layout not in (None, b"%d" % keys.LAYOUT):
        raise StoreError(f"{server.name} was written by a newer Fightlog. Upgrade to open it.")
    return warnings


async def _check_settings(server: Connections, primaries: Primaries) -> list[str]:
    try:
        info = dict(re.findall(r"(\w+):(\S*)", (await server.ask("INFO")).decode()))
    except Unavailable as refused:
        return [f"There is no telling whether this store evicts or persists. {refused}"]
    if info.get("cluster_enabled") == "1" and primaries.address.kind != "cluster":
        raise StoreError(f"{server.name} is in a Cluster, so its URL starts redis+cluster://.")
    # The volatile policies evict only keys that expire, and none of a fight's does.
    if (policy := info.get("maxmemory_policy", "")).startswith("allkeys"):
        raise StoreError(
            f"{server.name} would evict whole fights, as its maxmemory-policy is {policy}."
            " Set it to noeviction."
        )
    warnings = await _check_persistence(server, info, primaries.address.allow_loss)
    wanted, replicas = primaries.replicas_to_await(server), int(info.get("connected_slaves", 0))
    if replicas < wanted:
        warnings.append(f"{server.name} has {replicas} replicas, and play waits for {wanted}.")
    elif primaries.address.kind != "single" and not wanted:
        warnings.append(f"No replica of {server.name} is waited for, so its loss can lose commits.")
    return warnings


async def _check_persistence(
    server: Connections, info: dict[str, str], allow_loss: bool
) -> list[str]:
    if info.get("aof_enabled") != "1":
        risk = "will lose commits when it restarts. Set appendonly yes and appendfsync always."
    else:
        try:
            setting = as_map(await server.ask("CONFIG", "GET", "appendfsync"))
        except Unavailable as refused:  # Hosted services often withhold CONFIG.
            return [f"There is no telling whether this store syncs every write. {refused}"]
        if setting == {b"appendfsync": b"always"}:
            return []
        risk = "can lose commits in a power cut. Set appendfsync always."
    if not allow_loss:
        raise StoreError(f"{server.name} {risk} To accept that, add ?allow_loss=true to its URL.")
    return [f"{server.name} {risk}"]
