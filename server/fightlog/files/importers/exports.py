"""Finds the creatures in a JSON export, and hands each to the reader of its format."""

from collections.abc import Callable

from fightlog.files.importers import improved_initiative, listings, monsters, open5e
from fightlog.files.importers.decoding import Json
from fightlog.files.importers.notes import ImportNotes, shortened
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

_CREATURE_KEYS = {"name", "hit_points", "armor_class", "Name", "StatBlock", "fields"}


def read_export(document: object, limits: Limits) -> listings.ImportResult:
    records, remarks = _records(document)
    listings.require_few_enough(len(records))
    read = (_listing(number, record, limits) for number, record in enumerate(records, 1))
    return listings.ImportResult(tuple(read), tuple(remarks))


def _records(document: object) -> tuple[list[object], list[str]]:
    if isinstance(document, list):
        return document, []
    if not isinstance(document, dict):
        return [], []
    if _CREATURE_KEYS & document.keys():
        return [document], []
    if isinstance(results := document.get("results"), list):
        if results and not any(isinstance(one, dict) and "hit_points" in one for one in results):
            why = "it is a page of an API's index, with no creatures. Save the monsters themselves."
            raise Refusal("malformed", why)
        is_part = document.get("next") or document.get("previous")
        return results, ["This is one page of several: import the others too."] if is_part else []
    return improved_initiative.unpack_backup(document)


def _listing(number: int, record: object, limits: Limits) -> listings.Listing:
    if not isinstance(record, dict):
        raise Refusal("malformed", f"creature {number} is not a JSON object.")
    notes = ImportNotes()
    with listings.reading(_who(number, record)):
        return listings.listing_of(_reader(record)(record, notes, limits), notes)


def _reader(record: Json) -> Callable[[Json, ImportNotes, Limits], StatBlock]:
    if improved_initiative.recognises(record):
        return improved_initiative.read_record
    return open5e.read_record if open5e.recognises(record) else monsters.read_record


def _who(number: int, record: Json) -> str:
    name = record.get("name") or record.get("Name") or record.get("pk")
    named = shortened(name) if isinstance(name, str) else ""
    return f"creature {number} ({named})" if named else f"creature {number}"
