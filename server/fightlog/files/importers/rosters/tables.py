"""Rows of text, from separated values or from an Excel workbook."""

import csv
import re
import warnings
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from fightlog.files.importers.listings import require_few_enough
from fightlog.files.importers.notes import printable
from fightlog.files.importers.rosters.headings import MOST_COLUMNS, is_header
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXCELS_ROWS = 2**20
_LONGEST_HEADER = 20_000

# It warns of styles and extensions that it would lose on saving, which we never do.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Row(NamedTuple):
    """It is not empty. `number` is as the user's own program shows it."""

    number: int
    cells: list[str]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def from_header(text: str, separator: str, most_titles: int) -> list[Row]:
    """The headings and all below them, or nothing if no line near the top is headings."""
    file = StringIO(text)
    lines = ((n, line) for n, line in enumerate(file, 1) if line.strip(f" \n{separator}"))
    for number, line in islice(lines, most_titles):
        cells = next(
            csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)
        )
        if is_header(cells):
            return _separated(line + file.read(), separator, number)
    return []


def _separated(text: str, separator: str, first_line: int) -> list[Row]:
    # Strictly, or a stray quote would swallow the rows after it. A space after one does no harm.
    tidy = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    reader = csv.reader(StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    line = first_line
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(line, [*map(printable, cells[: MOST_COLUMNS + 1])]))
                require_few_enough(len(rows) - 1)
            line = first_line + reader.line_num
    except csv.Error:
        why = 'a cell starts with a quote (") and does not end with one, or is far too long.'
        raise Refusal("malformed", f"line {line}: {why}") from None
    return rows


def sheets_of(content: bytes, limits: Limits) -> dict[str, list[Row]]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.file_bytes:
            why = f"it unpacks to {unpacked:,} bytes, and the limit is {limits.file_bytes:,}."
            raise Refusal("too_large", why)
        return _sheets(content)
    except Refusal:
        raise
    except Exception:  # Whatever the zip, the XML or openpyxl makes of a damaged file.
        why = "it is not an .xlsx workbook, or is damaged or locked. Save it as .xlsx or CSV."
        raise Refusal("malformed", why) from None


def _sheets(content: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[Row]] = {}
    scanned = filled = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows = sheets[sheet.title] = []
        for number, values in enumerate(
            sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True), 1
        ):
            if (scanned := scanned + 1) > 2 * _EXCELS_ROWS:
                raise Refusal("too_large", "it has too many rows. Copy the roster to a new file.")
            if values.count(None) < len(values):
                rows.append(Row(number, [*map(_text, values)]))
                filled += len(rows) > 1  # A sheet's first row is its headings.
                require_few_enough(filled)
    return sheets


def _text(value: object) -> str:
    return "" if value is None else printable(str(value))
