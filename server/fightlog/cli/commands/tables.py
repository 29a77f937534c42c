"""`fightlog new`, `list`, `export` and `restore`. What is slow to load is imported late."""

import asyncio
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fightlog.cli.options import EncounterSource, LimitSettings, StoreUrl, limits_from
from fightlog.cli.output_files import Force, output_file
from fightlog.cli.printing import AsJson, harmless, print_json, print_warning
from fightlog.cli.progress import progress
from fightlog.cli.table_text import print_table, table_as_json
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableView

if TYPE_CHECKING:
    from fightlog.cli.connect import Reached

ServerUrl = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="URL",
        help="The server to go through. By default, the one that was started on this machine.",
    ),
]
NextAtTable = Annotated[
    str | None, typer.Option(metavar="ID", help="Play it next at this table, on the same links.")
]


def new(
    encounter: EncounterSource,
    table: NextAtTable = None,
    keep_party: Annotated[
        bool, typer.Option("--keep-party", help="Bring the table's party as it now stands.")
    ] = False,
    server: ServerUrl = None,
    store: StoreUrl = None,
    limit: LimitSettings = None,
    as_json: AsJson = False,
) -> None:
    """Start an encounter, and print the links to its table."""
    from fightlog.cli.connect import reach
    from fightlog.cli.prepare import staged
    from fightlog.files.encounters.reading import read_encounter_document
    from fightlog.files.rulesets import installed

    if keep_party and table is None:
        raise Refusal("malformed", "--keep-party needs --table, to say whose party.")
    limits = limits_from(limit)
    script = read_encounter_document(encounter, installed(), limits)

    async def start() -> None:
        async with reach(server, store, limits, may_create=table is None) as reached:
            named = None if table is None else _table_named(await reached.host.tables(), table).id
            opening = await staged(reached.host, script, limits, named)
            if named is None:
                started = await reached.host.found(opening.title, opening)
            else:
                started = await reached.host.prepare(named, opening, keep_party=keep_party)
        _print_links(started, reached, as_json)

    asyncio.run(start())


def list_tables(
    links: Annotated[bool, typer.Option("--links", help="Show every seat's link too.")] = False,
    server: ServerUrl = None,
    store: StoreUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the tables and their encounters."""
    from fightlog.cli.connect import reach

    async def fetch() -> tuple[tuple[TableView, ...], str | None]:
        async with reach(server, store) as reached:
            return await reached.host.tables(), reached.address if links else None

    tables, address = asyncio.run(fetch())
    if as_json:
        print_json({"tables": [table_as_json(table, address) for table in tables]})
        return
    if not tables:
        print("There are no tables yet. `fightlog new` starts one.", file=sys.stderr)
    for number, table in enumerate(tables):
        if number:
            print()
        print_table(table, address)


def export(
    wanted: Annotated[
        str, typer.Argument(metavar="ID", help="An encounter, or a table for its live encounter.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="LOG", help="A file, in place of standard output.")
    ] = None,
    force: Force = False,
    bare: Annotated[
        bool, typer.Option("--bare", help="Only the commits as stored, with no pictures.")
    ] = False,
    server: ServerUrl = None,
    store: StoreUrl = None,
) -> None:
    """Save an encounter's whole log and its pictures, the GM's secrets included."""
    from fightlog.cli.connect import reach
    from fightlog.files.logs import write_log

    async def fetch() -> list[bytes]:
        async with reach(server, store) as reached:
            encounter = _encounter_named(await reached.host.tables(), wanted)
            if bare:
                return await reached.host.export(encounter)
            return await reached.host.download_log(encounter, warn=print_warning)

    if out:
        with output_file(out, force, may_stream=True) as file:
            write_log(file, asyncio.run(fetch()))
    else:
        sys.stdout.buffer.writelines(line + b"\n" for line in asyncio.run(fetch()))


def restore(
    log: Annotated[Path, typer.Argument(help="A full record, from export or the page.")],
    table: NextAtTable = None,
    server: ServerUrl = None,
    store: StoreUrl = None,
    as_json: AsJson = False,
) -> None:
    """Load an exported log to play on, and print the links to its table."""
    from fightlog.cli.connect import reach
    from fightlog.files.logs import read_saved
    from fightlog.files.rulesets import installed
    from fightlog_schemas.log_files import attach

    saved = read_saved(log, installed())
    lines = attach(saved.history.stored, saved.attached)

    async def load() -> None:
        async with reach(server, store, may_create=table is None) as reached:
            named = table and _table_named(await reached.host.tables(), table).id
            with progress(log.name) as progressed:
                restored = await reached.host.restore(
                    lines, named, warn=print_warning, progressed=progressed
                )
        _print_links(restored, reached, as_json)
        if saved.attached.draft:
            meanwhile = "" if table else " Until then, the new table shows an empty fight."
            note = f"{saved.title} is a draft, which the GM starts from Table > Fights.{meanwhile}"
            print(harmless(note), file=sys.stderr)

    asyncio.run(load())


def _print_links(table: TableView, reached: "Reached", as_json: bool) -> None:
    if as_json:
        print_json(table_as_json(table, reached.address))
    else:
        print_table(table, reached.address)
    if not reached.is_served:
        print("No server is running. These links work once one is.", file=sys.stderr)


def _table_named(tables: tuple[TableView, ...], typed: str) -> TableView:
    for table in tables:
        if table.id == typed.strip().lower():
            return table
    raise Refusal("not_found", f"There is no table {typed}. `fightlog list` shows them.")


def _encounter_named(tables: tuple[TableView, ...], typed: str) -> str:
    encounters = {e.id: e.id for table in tables for e in table.encounters}
    live = {table.id: table.live for table in tables}
    if found := (live | encounters).get(typed.strip().lower()):
        return found
    raise Refusal("not_found", f"There is no encounter {typed}. `fightlog list` shows them.")
