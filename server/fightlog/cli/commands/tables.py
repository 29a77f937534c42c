"""`fightlog new`, `list`, `export` and `restore`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from fightlog.cli.connect import Connection, connect
from fightlog.cli.options import (
    AsJson,
    EncounterSource,
    LimitSettings,
    ServerUrl,
    StoreUrl,
    limits_from,
)
from fightlog.cli.output_files import Force, output_file
from fightlog.cli.prepare import prepare_opening
from fightlog.cli.printing import print_json, print_note, upload_progress, warn
from fightlog.cli.table_text import print_table, table_as_json
from fightlog.files.encounters.reading import read_encounter_document
from fightlog.files.logs import read_saved, write_log
from fightlog.files.rulesets import installed
from fightlog_schemas.log_files import attach
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableView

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

    if keep_party and table is None:
        raise Refusal("malformed", "--keep-party needs --table, to say whose party.")
    limits = limits_from(limit)
    document = read_encounter_document(encounter, installed(), limits)

    async def start() -> None:
        async with connect(server, store, limits, may_create=table is None) as connection:
            named = (
                None if table is None else _table_named(await connection.host.tables(), table).id
            )
            opening = (await prepare_opening(connection.host, document, limits, named)).opening
            if named is None:
                started = await connection.host.found(opening.title, opening)
            else:
                started = await connection.host.prepare(named, opening, keep_party=keep_party)
        _print_links(started, connection, as_json)

    asyncio.run(start())


def list_tables(
    links: Annotated[bool, typer.Option("--links", help="Show every seat's link too.")] = False,
    server: ServerUrl = None,
    store: StoreUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the tables and their encounters."""

    async def fetch() -> tuple[tuple[TableView, ...], str | None]:
        async with connect(server, store) as connection:
            return await connection.host.tables(), connection.address if links else None

    tables, address = asyncio.run(fetch())
    if as_json:
        print_json({"tables": [table_as_json(table, address) for table in tables]})
        return
    if not tables:
        print_note("There are no tables yet. `fightlog new` starts one.")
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

    async def fetch() -> list[bytes]:
        async with connect(server, store) as connection:
            encounter = _encounter_named(await connection.host.tables(), wanted)
            if bare:
                return await connection.host.export(encounter)
            return await connection.host.download_log(encounter, warn=warn)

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

    saved = read_saved(log, installed())
    lines = attach(saved.history.stored, saved.attached)

    async def load() -> None:
        async with connect(server, store, may_create=table is None) as connection:
            named = table and _table_named(await connection.host.tables(), table).id
            with upload_progress(log.name) as progressed:
                restored = await connection.host.restore(
                    lines, named, warn=warn, progressed=progressed
                )
        _print_links(restored, connection, as_json)
        if saved.attached.draft:
            meanwhile = "" if table else " Until then, the new table shows an empty fight."
            note = f"{saved.title} is a draft, which the GM starts from Table > Fights.{meanwhile}"
            print_note(note)

    asyncio.run(load())


def _print_links(table: TableView, connection: Connection, as_json: bool) -> None:
    if as_json:
        print_json(table_as_json(table, connection.address))
    else:
        print_table(table, connection.address)
    if not connection.is_served:
        print_note("No server is running. These links work once one is.")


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
