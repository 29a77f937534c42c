"""Founding, listing and changing tables, and their parties."""

from msgspec import Raw

from fightlog_schemas.base import Id, Name
from fightlog_schemas.frames.base import Request, ToClient
from fightlog_schemas.party import CharacterView, PartyCommand
from fightlog_schemas.tables import TableCommand, TableView


class Found(Request, frozen=True, tag="found"):
    """The host starts a table, with its first encounter."""

    name: Name
    opening: Raw


class ListTables(Request, frozen=True, tag="list_tables"):
    pass


class Manage(Request, frozen=True, tag="manage"):
    """A command for a table: the GM's own, or the one that the host names.

    If the host names none, `restore` founds one.
    """

    command: TableCommand
    table: Id | None = None


class Tables(ToClient, frozen=True, tag="tables"):
    """Every table for `list_tables`, or the one that `found` or `manage` changed."""

    id: Id
    tables: tuple[TableView, ...]


class ListParty(Request, frozen=True, tag="list_party"):
    """The GM is shown every character, and a player their own. One `character` has its sheet."""

    character: Id | None = None


class PartyListed(ToClient, frozen=True, tag="party_listed"):
    id: Id
    characters: tuple[CharacterView, ...]


class ChangeParty(Request, frozen=True, tag="change_party"):
    """Answered by `done`."""

    command: PartyCommand
