"""Getting an encounter file ready for a server: its creatures, its pictures and its warnings."""

import sys
from collections.abc import Iterable

from msgspec.structs import replace

from fightlog.cli.printing import harmless
from fightlog.cli.progress import progress
from fightlog.files.encounters.reading import EncounterDocument, Opening, build_opening
from fightlog.files.encounters.references import creatures_named
from fightlog.files.rulesets import installed
from fightlog_clients import Host
from fightlog_schemas.limits import Limits
from fightlog_schemas.reference import StatBlocks, TakeDown


async def staged(
    host: Host, script: EncounterDocument, limits: Limits, table: str | None = None
) -> Opening:
    """The file may name creatures of the table's library or the host's. Its pictures go ahead."""
    if names := creatures_named((*script.file.party, *script.file.foes)):
        found = await host.consult(TakeDown(tuple(names[: limits.combatants]), table=table))
        shelf = found.creatures if isinstance(found, StatBlocks) else ()
        script = replace(script, folder=replace(script.folder, shelf=shelf))
    drawn = build_opening(script, installed(), limits)
    warn(drawn.warnings)
    for picture in drawn.pictures:
        with progress("a picture") as progressed:
            await host.upload_picture(picture, progressed)
    return drawn.opening


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {harmless(warning)}", file=sys.stderr)
