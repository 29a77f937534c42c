"""New encounters that start with another's commits, copied byte for byte."""

import secrets
from functools import partial

from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter, encounter_stream, secret_key
from fightlog.gateway.tables.links import new_encounter_id
from fightlog.store import write_stream


async def fork(house: House, original: Encounter, at: int) -> Encounter:
    """The original is left as it is. Its table has yet to list the fork."""
    await original.chapters.read_all()
    history = await original.compute(partial(original.history.up_to, at))
    copy = Encounter(house, new_encounter_id(), original.ruleset, secrets.token_bytes(32), history)
    history.add(await original.compute(partial(copy.loop.fork_from, original.loop, original.id)))
    await store_copy(house, copy)
    return copy


async def store_copy(house: House, copy: Encounter) -> None:
    """With no command keys: a command that was sent to the original was never sent to the copy."""
    await house.store.keep(secret_key(copy.id), copy.loop.secret)
    await write_stream(house.store, encounter_stream(copy.id), copy.history.stored, {})
