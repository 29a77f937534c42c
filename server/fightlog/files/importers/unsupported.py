"""Formats that we know by sight and do not read. Each is refused with what to bring instead."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from fightlog.files.importers.decoding import Json
from fightlog_schemas.refusals import Refusal

_PASTE = "Copy the stat block's text, and paste it on the GM's page or into a text file."
_SPREADSHEET = "Save it as .xlsx or CSV."
_ROSTER = "Put its name, class, level and HP in a spreadsheet, and import that."
_ACTOR = "In Foundry's Actors tab, right-click a creature and choose Export Data."
_ONLY_5E = "Fightlog reads fifth-edition creatures."
_FIRST_CHARACTERS = 2000


class _Unread(NamedTuple):
    """`sign` is a pattern."""

    sign: str
    what: str
    instead: str


_BY_START = (
    _Unread(r"%PDF-", "a PDF", _PASTE),
    _Unread(r"\{\\rtf", "an RTF document", _PASTE),
    _Unread(r"\xd0\xcf\x11\xe0", "an old or locked Office file", _SPREADSHEET),
    _Unread(r"(?i)<(?:!doctype html|html)\b", "a web page", _PASTE),
    _Unread(r"(?:<\?xml[^>]*>\s*)?<root\b", "a Fantasy Grounds export", _PASTE),
    _Unread(r"(?:<\?xml[^>]*>\s*)?<(?:pc|characters)\b", "a Fight Club character", _ROSTER),
)
_BY_MEMBER = (
    _Unread(r"word/document\.xml", "a Word document", _PASTE),
    _Unread(r"content\.xml", "an OpenDocument file", f"{_SPREADSHEET} Or paste a stat block."),
    _Unread(r"Index/Document\.iwa", "a Numbers or Pages file", "Export it as .xlsx, CSV or text."),
    _Unread(r"(?:db|client|common)\.xml", "a Fantasy Grounds module", _PASTE),
    _Unread(r"herolab/.*", "a Hero Lab portfolio", _PASTE),
)
_BY_KEYS = (
    _Unread(r"monster|_meta|hp\.average|_copy", "5etools JSON", "Copy it there as Markdown."),
    _Unread(r"attribs|character\.attribs", "a Roll20 character", f"{_PASTE} Or use a spreadsheet."),
    _Unread(r"build\.ancestry", "a Pathbuilder character", _ONLY_5E),
    _Unread(r"walls", "a Foundry scene", "Bring the map's picture, or a Universal VTT file."),
    _Unread(r"world\.levels", "a Dungeondraft map", "Export it as Universal VTT."),
    _Unread(r"pages|system\.description", "a Foundry item or journal", _ACTOR),
    _Unread(r"averageHitPoints", "a D&D Beyond monster", _PASTE),
    _Unread(
        r"data\.errorCode|data\.serverMessage",
        "D&D Beyond's refusal to show a character",
        "Set the character's privacy to Public, and save it again.",
    ),
)


def refuse_by_content(content: bytes) -> None:
    start = content[:_FIRST_CHARACTERS].removeprefix(b"\xef\xbb\xbf").lstrip().decode("latin-1")
    _refuse(one for one in _BY_START if re.match(one.sign, start))
    if not start.startswith("PK\x03\x04"):
        return
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.namelist()
    except (BadZipFile, NotImplementedError, ValueError):
        return  # The reader of workbooks says that it is damaged.
    _refuse(_matching(_BY_MEMBER, members))
    if not any(name.startswith("xl/") for name in members):
        _refuse([_Unread("", "a zip archive", "Unpack it, and import the files in it.")])


def refuse_by_keys(record: Json) -> None:
    inner = ((key, one) for key, one in record.items() if isinstance(one, dict))
    _refuse(
        _matching(_BY_KEYS, [*record, *(f"{key}.{name}" for key, one in inner for name in one)])
    )


def _matching(formats: Iterable[_Unread], names: list[str]) -> Iterable[_Unread]:
    return (one for one in formats if any(map(re.compile(one.sign).fullmatch, names)))


def _refuse(found: Iterable[_Unread]) -> None:
    for one in found:
        raise Refusal("malformed", f"it is {one.what}, which Fightlog does not read. {one.instead}")
