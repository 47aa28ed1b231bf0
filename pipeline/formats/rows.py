"""The rows of CSV and TSV files and of Excel workbooks, as records under their header's names."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pipeline.documents import MAX_DOCUMENT_CHARACTERS
from pipeline.errors import IgiError, some
from pipeline.runtime.files import UTF16, Record, open_text, reading, refuse_binary, suffix_of

DELIMITED, WORKBOOKS = (".csv", ".tsv", ".tab"), (".xlsx", ".xlsm")
_ROWS_ABOVE_HEADER = 20
_LONGEST_CELL = 2 * MAX_DOCUMENT_CHARACTERS
_LONGEST_HEADER = 1_000_000  # characters
_NO_DELIMITER = "\uffff"  # not a character, so no line is split at it
Row = Sequence[Any]  # text, or in a workbook also numbers, dates, booleans and None


def plain_name(name: str) -> str:
    """Return a column's name as it is compared: without case, and without spaces around it."""
    return name.strip().casefold()


def distinct_names(header: Iterable[object]) -> list[str]:
    """Return the names of a table's columns. One that repeats an earlier name gains its position: `note (6)`."""
    names: list[str] = []
    seen: set[str] = set()
    for position, name in enumerate((_text(cell).strip() for cell in header), 1):
        while name and name in seen:
            name = f"{name} ({position})"
        names.append(name)
        seen.add(name)
    return names


def first_rows(path: Path) -> list[list[str]]:
    """Return the first row of each sheet of a workbook, or a text file's first line as each delimiter splits it."""
    if suffix_of(path) in WORKBOOKS:
        with _open_sheets(path) as sheets:
            return [list(map(_text, next(rows, ()))) for _, rows in sheets]
    with open_text(path, "latin-1") as file:  # it reads any bytes, and igi's own column names are ASCII
        line = file.readline(_LONGEST_HEADER)
    return [_split(line, delimiter) for delimiter in ",;\t"]


def is_tab_delimited(path: Path, text_column: str, encoding: str) -> bool:
    """Tell whether a .txt file is a table with the text column, as Excel saves one.

    Its "Unicode Text" is UTF-16. Any other file needs tabs in its first line, since a story may well start with "Text".
    """
    top, is_utf16 = _top_lines(path, encoding)
    rows = [_split(line, "\t") for line in top]
    number = _header_number(rows, text_column, str(path))
    return number is not None and sum((is_utf16, number == 1, _width(rows[number - 1]) > 1)) >= 2


def read_delimited(path: Path, text_column: str, encoding: str) -> Iterator[Record]:
    """Return the rows of a CSV or TSV file as records. The header that names the text column sets the delimiter."""
    top, is_utf16 = _top_lines(path, encoding)
    refuse_binary("".join(top), path, encoding)
    for delimiter in ",;\t|" if suffix_of(path) == ".csv" else "\t,;|":
        rows = [_split(line, delimiter) for line in top]
        if header_line := _header_number(rows, text_column, str(path)):
            header = rows[header_line - 1]
            if len(header) == 1 and delimiter != "\t":  # where Excel parts cells by semicolons, it quotes no comma
                delimiter = _NO_DELIMITER
            body = _delimited_rows(path, encoding, delimiter, header_line, len(header), is_from_excel=is_utf16)
            return _records(body, header, delimiter)
    first = next((line.strip()[:100] for line in top if line.strip()), "")
    raise IgiError(f"{path}: no column {text_column!r} in {first!r}. Name the right one with --text-column.")


def _top_lines(path: Path, encoding: str) -> tuple[list[str], bool]:
    """Return the lines among which the header lies, and whether the file is UTF-16 with its mark."""
    with open_text(path, encoding) as file:
        return [file.readline(_LONGEST_HEADER) for _ in range(_ROWS_ABOVE_HEADER)], file.encoding == UTF16


def _split(line: str, delimiter: str) -> list[str]:
    csv.field_size_limit(_LONGEST_CELL)
    return next(csv.reader([line], delimiter=delimiter), [])


def _text(cell: object) -> str:
    return "" if cell is None else str(cell)


def _header_number(rows: Sequence[Row], text_column: str, place: str) -> int | None:
    """Return the number, from 1, of the first row that names the text column and is wider than all above it."""
    widest = 0
    for number, row in enumerate(rows, 1):
        count = [plain_name(_text(cell)) for cell in row].count(plain_name(text_column))
        if count and _width(row) > widest:
            if count > 1:
                raise IgiError(f"{place}, line {number}: {count} columns are named {text_column!r}")
            return number
        widest = max(widest, _width(row))
    return None


def _width(row: Row) -> int:
    return max((number for number, cell in enumerate(row, 1) if _text(cell).strip()), default=0)


def _records(rows: Iterable[tuple[str, Row]], header: Row, delimiter: str = "", sheet: str = "") -> Iterator[Record]:
    names, header_width = distinct_names(header), _width(header)
    for number, (place, row) in enumerate(rows, 1):
        if not _width(row) or row == header:
            continue
        if delimiter and (any(row[len(header) :]) or len(row) < header_width):
            raise IgiError(
                f"{place}: {len(row)} cells under a header of {len(header)}. "
                f"A text that holds {delimiter!r} or a line break must be in quotes."
            )
        yield Record(number, place, dict(zip(names, chain(row, ["" if delimiter else None] * len(header)))), sheet)


def _delimited_rows(
    path: Path, encoding: str, delimiter: str, skipped_lines: int, column_count: int, is_from_excel: bool
) -> Iterator[tuple[str, Row]]:
    """Yield each row after its file and line, for messages. If every TSV line is a whole row, a quote joins no lines.

    Otherwise a quote that joins what could be TSV rows is refused, unless the file `is_from_excel`.
    """

    def lines() -> Iterator[str]:
        with open_text(path, encoding) as file:
            yield from islice(file, skipped_lines, None)

    def is_whole_row(line: str) -> bool:
        opens_quote = line.startswith('"') and line.count('"') % 2
        return line.count("\t") == column_count - 1 and not (column_count == 1 and opens_quote)

    if delimiter == "\t" and all(is_whole_row(line) for line in lines() if line.strip()):  # TSV is seldom quoted
        for number, line in enumerate(lines(), skipped_lines + 1):
            yield f"{path}, line {number}", list(map(_unquoted, line.rstrip("\r\n").split("\t")))
        return
    rows, first_line = csv.reader(lines(), delimiter=delimiter, strict=True), skipped_lines + 1
    try:
        for row in rows:
            place, first_line = f"{path}, line {first_line}", skipped_lines + rows.line_num + 1
            if delimiter == "\t" and not is_from_excel and _hides_rows(row):
                raise IgiError(f"{place}: a quote joins lines that could also be rows of their own. Save it as CSV.")
            yield place, row
    except csv.Error as error:
        if "field limit" in str(error):
            raise IgiError(
                f"{path}, line {first_line}: a cell is past the limit of {_LONGEST_CELL:,} characters. "
                "Split it up, or close its quote."
            ) from error
        raise IgiError(f"{path}, line {first_line}: broken CSV ({error}); check its quotes") from error


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell


def _hides_rows(row: Row) -> bool:
    first, *further = "\t".join(row).split("\n")
    return bool(further) and first.count("\t") == further[-1].count("\t") == len(row) - 1


def read_workbook(path: Path, text_column: str, skipped: list[str]) -> Iterator[Record]:
    """Yield the rows of every sheet that has the text column. Add the other sheets that hold anything to `skipped`."""
    with _open_sheets(path) as all_sheets:
        sheets, others = [], []
        for title, rows in all_sheets:
            top = list(islice(rows, _ROWS_ABOVE_HEADER))
            if number := _header_number(top, text_column, f"{path}, sheet {title}"):
                sheets.append((title, top[number - 1], enumerate(chain(top[number:], rows), number + 1)))
            elif first := next(filter(_width, top), None):
                others.append((title, first))
        if not sheets:
            names = some(_text(cell) for _, row in others for cell in row) or "an empty workbook"
            raise IgiError(f"{path}: no column {text_column!r} in {names}. Name the right one with --text-column.")
        skipped += [f"{path}, sheet {title}" for title, _ in others]
        for title, header, numbered in sheets:
            placed = ((f"{path}, sheet {title}, row {number}", row) for number, row in numbered)
            yield from _records(placed, header, sheet=title if len(sheets) > 1 else "")


@contextmanager
def _open_sheets(path: Path) -> Iterator[list[tuple[str, Iterator[Row]]]]:
    """Yield each sheet's title and rows."""
    import openpyxl

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # some programs state too few rows
        return (list(map(_cell_value, row)) for row in sheet.iter_rows())

    try:
        with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            yield [(sheet.title, rows(sheet)) for sheet in workbook.worksheets]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:  # broken XML is a SyntaxError
        raise IgiError(f"{path}: not a readable Excel workbook ({error})") from error


def _cell_value(cell: Any) -> object:
    """Return a cell's value with its type. A code that the sheet pads with zeros is text, so that it keeps them."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, str):  # an emoji may be escaped as its two halves, which this joins
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return value


def column_named(names: Iterable[str], wanted: str) -> str | None:
    """Return the column with this name, or else one that differs from it only in case and spacing."""
    similar = [name for name in names if plain_name(name) == plain_name(wanted)]
    return wanted if wanted in similar else next(iter(similar), None)
