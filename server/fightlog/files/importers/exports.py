"""Finds the creatures in a JSON export, and hands each to the reader of its format."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Protocol

from fightlog.files.importers.characters.reading import read_character
from fightlog.files.importers.characters.written import WrittenCharacter
from fightlog.files.importers.decoding import Json, Quoted, decoded
from fightlog.files.importers.formats import (
    critterdb,
    dnd_beyond,
    five_e_database,
    foundry,
    improved_initiative,
    open5e,
    tetra_cube,
)
from fightlog.files.importers.listings import Listing, RawRecord, listing_of, require_few_enough
from fightlog.files.importers.notes import ImportNotes
from fightlog.files.importers.unsupported import refuse_by_keys
from fightlog.files.prose.creature import read_creature
from fightlog.files.prose.written import WrittenCreature
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal


class JsonFormat(Protocol):
    """A module that puts a program's record into a book's words."""

    def recognises(self, record: Json) -> bool: ...

    def read_record(
        self, record: Json, notes: ImportNotes
    ) -> WrittenCreature | WrittenCharacter: ...


JSON_FORMATS: tuple[JsonFormat, ...] = (
    improved_initiative,
    foundry,
    dnd_beyond,
    critterdb,
    tetra_cube,
    open5e,
    five_e_database,
)
"""The first that recognises a record reads it."""


def json_records(document: object) -> Iterator[RawRecord | str]:
    records, remarks = _records(document)
    require_few_enough(len(records))
    yield from remarks
    for number, record in enumerate(records, 1):
        yield RawRecord(f"creature {number}", _name(record), partial(_listing, record))


def _records(document: object) -> tuple[list[object], list[str]]:
    if isinstance(document, list):
        return document, []
    if not isinstance(document, dict):
        return [], []
    if any(one.recognises(document) for one in JSON_FORMATS):
        return [document], []
    if isinstance(results := document.get("results"), list):
        if results and not any(isinstance(one, dict) and "hit_points" in one for one in results):
            why = "it is a page of an API's index, with no creatures. Save the monsters themselves."
            raise Refusal("malformed", why)
        is_part = document.get("next") or document.get("previous")
        return results, ["This is one page of several: import the others too."] if is_part else []
    if isinstance(creatures := document.get("creatures"), list):
        return creatures, []
    refuse_by_keys(document)
    return ([document], []) if "name" in document else improved_initiative.unpack_backup(document)


def _listing(record: object, notes: ImportNotes, limits: Limits) -> Listing:
    record = decoded(record.text) if isinstance(record, Quoted) else record
    if not isinstance(record, dict):
        raise Refusal("malformed", "it is not a JSON object.")
    if (known := next((one for one in JSON_FORMATS if one.recognises(record)), None)) is None:
        refuse_by_keys(record)
        why = "it has no `hit_points` or `armor_class`, and is in no format that Fightlog reads."
        raise Refusal("malformed", why)
    written = known.read_record(record, notes)
    if isinstance(written, WrittenCharacter):
        return listing_of(read_character(written, notes, limits), notes)
    return listing_of(read_creature(written, notes, limits), notes)


def _name(record: object) -> str:
    """Of a record that may be bad."""
    if isinstance(record, Quoted):
        return found[1] if (found := re.search(r'"Name": ?"([^"]{0,200})', record.text)) else ""
    if not isinstance(record, dict):
        return ""
    parts = record, *(record.get(key) for key in ("fields", "data", "StatBlock"))
    names = (one.get(key) for one in parts if isinstance(one, dict) for key in ("name", "Name"))
    return next((one for one in (*names, record.get("pk")) if one and isinstance(one, str)), "")
