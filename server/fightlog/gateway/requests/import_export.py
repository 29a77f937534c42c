"""A GM's files coming in, and fights going out. A worker process reads or writes each."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVarTuple

from msgspec import Raw

from fightlog.files import jobs
from fightlog.files.documents import uploaded
from fightlog.files.encounters.saving import pictures_in, to_save
from fightlog.gateway.context import House
from fightlog.gateway.http.pictures import fetch_picture, keep_picture
from fightlog.gateway.library.stream import Holdings
from fightlog.gateway.tables.registry import Hall
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas import reference
from fightlog_schemas.refusals import Refusal

Arguments = TypeVarTuple("Arguments")
Files = Mapping[str, Path]


async def shelve(hall: Hall, table: str | None, files: Files, query: reference.ShelveFile) -> Raw:
    """Into the table's library, or with none the host's. The answer is a `Shelved`, encoded."""
    upload = uploaded(files, query.file)

    async def plan(holdings: Holdings) -> jobs.Addition:
        context = jobs.Context(hall.house.limits, _stored(holdings), ())
        return await hall.workers.run(table, jobs.file_addition, context, upload, query.on_clash)

    library = hall.libraries.of(table)
    addition = await (plan(await library.holdings()) if query.dry_run else library.add(plan))
    return Raw(addition.report)


async def read(
    hall: Hall,
    table: str | None,
    job: Callable[[jobs.Context, *Arguments], jobs.Answer],
    *arguments: *Arguments,
) -> Raw:
    """Run a job that sees the table's library and the host's, and deliver its answer."""
    lookup = await hall.libraries.lookup(table)
    context = jobs.Context(hall.house.limits, _stored(lookup.table), _stored(lookup.host))
    return await deliver(hall.house, await hall.workers.run(table, job, context, *arguments))


async def deliver(house: House, answer: jobs.Answer) -> Raw:
    """Store its pictures. A frame takes what is returned in place of the answer itself."""
    for picture in answer.pictures:
        await keep_picture(house.store, picture, house.limits.picture_bytes)
    return Raw(answer.encoded)


async def save(
    hall: Hall, table: str | None, ruleset: AnyRuleset, fight: AnyFight, party_only: bool
) -> Raw:
    opening = to_save(ruleset, fight, party_only)
    if party_only and not opening.recruits:
        raise Refusal("illegal", "There is nobody in the party to save.")
    stored = {name: await fetch_picture(hall.house.store, name) for name in pictures_in(opening)}
    pictures = {name: picture for name, picture in stored.items() if picture}
    return Raw(await hall.workers.run(table, jobs.save, ruleset.id, opening, pictures))


def _stored(holdings: Holdings) -> list[bytes]:
    return [held.stored for held in holdings.values()]
