"""Reads whatever a GM brings: a bestiary, a roster or a map. The content says which it is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from fightlog.files.documents import Document, read_document, require_within_limit
from fightlog.files.importers import maps
from fightlog.files.importers.decoding import decoded
from fightlog.files.importers.listings import ImportResult, RawRecord, read_each, reading
from fightlog_schemas.creatures import Bestiary
from fightlog_schemas.encounters import Scale
from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.reference import Skipped
from fightlog_schemas.refusals import Refusal

_JSON_SUFFIXES = (".json", ".monster", ".dd2vtt", ".uvtt", ".df2vtt")
# Homebrewery's "{{monster" and Obsidian's "[[Bestiary]]" are no JSON.
_JSON_START = re.compile(r"""\s*+(?:\{\s*+["}]|\[\s*+[{"\]\d])""")
_NO_CREATURES = (
    "it holds no creatures. A stat block needs its Armor Class and Hit Points, and a spreadsheet "
    "needs a row of headings, with `Name` and `HP` among them. Fightlog also reads exports from "
    "Foundry, D&D Beyond, Improved Initiative, CritterDB, Tetra-cube, Fight Club, Open5e and "
    "5e-database."
)
_MOST_NAMED = 10


def read_bestiary(path: Path, limits: Limits = LIMITS) -> Bestiary:
    result = creatures_in(read_document(path, limits), limits)
    skipped = (f"Skipped {one}" for one in result.skipped)
    return Bestiary(tuple(one.creature for one in result.listings), (*result.warnings, *skipped))


def creatures_in(document: Document, limits: Limits = LIMITS) -> ImportResult:
    if maps.is_picture(document.content) or isinstance(
        found := imported(document, limits), maps.ImportedMap
    ):
        raise Refusal("malformed", f"{document.name} is a map, and holds no creatures.")
    return found


def map_in(document: Document, scale: Scale, limits: Limits = LIMITS) -> maps.ImportedMap:
    if isinstance(found := imported(document, limits, scale), ImportResult):
        raise Refusal("malformed", f"{document.name} holds creatures, and no map.")
    return found


def imported(
    document: Document, limits: Limits = LIMITS, scale: Scale | None = None, only: int | None = None
) -> ImportResult | maps.ImportedMap:
    """What can be read of a file, or a refusal if nothing can. `scale` is for a plain picture.

    With `only`, just the record of that index is read.
    """
    require_within_limit(document.name, len(document.content), limits)
    # Imported late, as their patterns are slow to compile and a server's start needs none.
    from fightlog.files.importers import rosters, unsupported

    with reading(document.name):
        unsupported.refuse_by_content(document.content)
    is_binary = maps.is_picture(document.content) or rosters.is_workbook(document.content)
    text = None if is_binary else document.text()
    with reading(document.name):
        found = _read(document, text, limits, scale or Scale())
        if isinstance(found, maps.ImportedMap):
            return found
        return _with_duplicate_warnings(read_each(found, limits, only))


def _read(
    document: Document, text: str | None, limits: Limits, scale: Scale
) -> Iterable[RawRecord | str] | maps.ImportedMap:
    from fightlog.files.importers import exports, registry, rosters

    if text is None:
        if rosters.is_workbook(document.content):
            return rosters.workbook_records(document.content, limits)
        return maps.read_picture(document, scale, limits)
    if not text.strip():
        raise Refusal("malformed", "it is empty: it holds no creatures, and no map.")
    name = document.name.casefold()
    looks_like_json = _JSON_START.match(text) and not name.endswith((".csv", ".tsv"))
    if not (looks_like_json or name.endswith(_JSON_SUFFIXES)):
        return registry.text_records(text)
    parsed = decoded(text)
    if isinstance(parsed, dict) and maps.is_universal(parsed):
        return maps.read_universal(parsed, limits)
    return exports.json_records(parsed)


def in_words(skipped: Sequence[Skipped]) -> str:
    """The first few, for a refusal."""
    more = len(skipped) - _MOST_NAMED
    return " ".join(map(str, skipped[:_MOST_NAMED])) + (f" And {more:,} more." if more > 0 else "")


def _with_duplicate_warnings(result: ImportResult) -> ImportResult:
    if not result.listings:
        raise Refusal("malformed", in_words(result.skipped) or _NO_CREATURES)
    names = Counter(one.creature.name for one in result.listings)
    shared = (f"{name}: {n} creatures have this name." for name, n in names.items() if n > 1)
    return replace(result, remarks=(*result.remarks, *shared))
