"""Filling libraries for tests."""

from fightlog.files import jobs
from fightlog.gateway.library.stream import Library
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.reference import SearchBestiary, ShelveFile


async def stock(store, creatures, table=None):
    """As another node would, with no file. With no `table`, it is the host's library."""
    creatures = list(creatures)

    async def plan(existing):
        context = jobs.Context(LIMITS, [held.stored for held in existing.creatures.values()], ())
        return jobs.addition(context, creatures, "keep_both")

    await Library(store, table).add(plan)


async def bring(caller, *rows, **choices):
    """Import a roster whose rows are each a name and hit points."""
    await caller.upload_file("foes.csv", "\n".join(("Name,HP", *rows)).encode())
    return await caller.consult(ShelveFile("foes.csv", **choices))


async def listed(caller, text, **choices):
    found = await caller.consult(SearchBestiary(text, **choices))
    return [(one.name, one.hp, one.library) for one in found.creatures]
