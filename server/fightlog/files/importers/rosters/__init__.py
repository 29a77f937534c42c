"""Spreadsheets with a creature on each row, under headings that people choose."""

from collections.abc import Iterator, Sequence

from fightlog.files.importers.listings import ImportResult, Listing, reading, require_few_enough
from fightlog.files.importers.notes import shortened
from fightlog.files.importers.rosters import tables
from fightlog.files.importers.rosters.cells import is_blank
from fightlog.files.importers.rosters.headings import Headings, is_header
from fightlog.files.importers.rosters.rows import read_row
from fightlog.files.importers.rosters.tables import Row, is_workbook
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

__all__ = ["is_workbook", "read_text", "read_workbook"]

_SEPARATORS = "\t,;|"
_MOST_TITLE_ROWS = 50
_NO_HEADER = (
    "it holds no creatures. A roster needs a row of headings, with `Name` and `HP` among them, "
    "and then a row for each creature."
)


def read_text(text: str, limits: Limits) -> ImportResult:
    """The separator is the one that makes headings of a line."""
    for separator in _SEPARATORS:
        if found := tables.from_header(text, separator, _MOST_TITLE_ROWS):
            return _not_empty(_read_table(found, "line", limits))
    raise Refusal("malformed", _NO_HEADER)


def read_workbook(content: bytes, limits: Limits) -> ImportResult:
    """Every sheet that has headings."""
    listings: list[Listing] = []
    remarks: dict[str, None] = {}
    sheets = tables.sheets_of(content, limits)
    for title, rows in sheets.items():
        named = f"sheet {shortened(title)}, " if len(sheets) > 1 else ""
        starts = (at for at, row in enumerate(rows[:_MOST_TITLE_ROWS]) if is_header(row.cells))
        if (start := next(starts, None)) is not None:
            result = _read_table(rows[start:], f"{named}row", limits)
            listings += result.listings
            remarks |= dict.fromkeys(result.remarks)
        elif rows:
            remarks[f"The sheet {shortened(title)} has no `Name` and `HP`, and is not read."] = None
    return _not_empty(ImportResult(tuple(listings), tuple(remarks)))


def _not_empty(result: ImportResult) -> ImportResult:
    if not result.listings:
        raise Refusal("malformed", _NO_HEADER)
    return result


def _read_table(rows: Sequence[Row], unit: str, limits: Limits) -> ImportResult:
    require_few_enough(len(rows) - 1)
    listings: list[Listing] = []
    remarks: list[str] = []
    for headings, row in _under_headings(rows, unit, remarks):
        filled = [cell for cell in row.cells if not is_blank(cell)]
        if len(filled) < 2 or filled[0].casefold().rstrip("s:") in ("total", "grand total", "sum"):
            remarks += (f'"{shortened(cell)}" is not read as a creature.' for cell in filled[:1])
            continue
        name = shortened(headings.name_in(row.cells))
        with reading(f"{unit} {row.number}" + (f" ({name})" if name else "")):
            listings.append(read_row(*headings.sort(row.cells), limits))
    return ImportResult(tuple(listings), tuple(dict.fromkeys(remarks)))


def _under_headings(
    rows: Sequence[Row], unit: str, remarks: list[str]
) -> Iterator[tuple[Headings, Row]]:
    """Monsters may follow the party on one sheet, under headings of their own."""
    headings = None
    for row in rows:
        if headings is None or is_header(row.cells):
            with reading(f"{unit} {row.number}"):
                headings = Headings(row.cells)
            remarks += headings.remarks()
        else:
            yield headings, row
