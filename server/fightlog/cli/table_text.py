"""A table as the command line shows it."""

from typing import Any

from fightlog.cli.printing import print_text
from fightlog_schemas.tables import TableView


def print_table(table: TableView, address: str | None) -> None:
    """With an address, its links too."""
    rows = [f"{table.name} (table {table.id})"]
    for encounter in table.encounters:
        live = ", live" if encounter.id == table.live else ""
        rows.append(f"  {encounter.id}  {encounter.title} ({encounter.ruleset}{live})")
    if address:
        links = _links(table, address)
        width = max(map(len, links))
        rows.append("")
        for seat, link in links.items():
            rows.append(f"  {seat:<{width}}  {link or '(made under another host key)'}")
    print_text(*rows)


def table_as_json(table: TableView, address: str | None) -> dict[str, Any]:
    links = {"links": _links(table, address)} if address else {}
    facts = {"table": table.id, "name": table.name, "live": table.live}
    return {**facts, "encounters": table.encounters, **links}


def _links(table: TableView, address: str) -> dict[str, str | None]:
    address = table.address or address  # Where guests reach the server, if it knows.
    seats = sorted(table.seats, key=lambda seat: seat.role)  # The GM, the players, spectators.
    return {seat.name: seat.token and f"{address}/#{seat.token}" for seat in seats}
