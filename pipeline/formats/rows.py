"""The rows of CSV and TSV files and of Excel workbooks, as records under their header's names."""

import csv
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path

from pipeline.documents import MAX_DOCUMENT_CHARACTERS
from pipeline.errors import IgiError, some
from pipeline.runtime.files import Record, open_text, reading, refuse_binary, suffix_of

_ROWS_ABOVE_HEADER = 20
Row = list[str]


def plain_name(name: str) -> str:
    """Column names match whatever their case and the spaces around them."""
    return name.strip().casefold()


def read_delimited(path: Path, text_column: str, encoding: str) -> Iterator[Record]:
    csv.field_size_limit(2 * MAX_DOCUMENT_CHARACTERS)
    with open_text(path, encoding) as file:
        top = list(islice(file, _ROWS_ABOVE_HEADER))
    refuse_binary("".join(top), path, encoding)
    for delimiter in ",;\t|" if suffix_of(path) == ".csv" else "\t,;|":
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in top]
        if header_line := _header_number(rows, text_column, str(path)):
            header = rows[header_line - 1]
            return _records(_delimited_rows(path, encoding, delimiter, header_line, len(header)), header, delimiter)
    first = next((line.strip()[:100] for line in top if line.strip()), "")
    raise IgiError(f"{path}: no column {text_column!r} in {first!r}. Name the right one with --text-column.")


def _header_number(rows: list[Row], text_column: str, place: str) -> int | None:
    """The first row that names the text column, counted from 1. Only narrower rows, such as a title, lie above it."""
    widest = 0
    for number, row in enumerate(rows, 1):
        count = list(map(plain_name, row)).count(plain_name(text_column))
        if count and _width(row) > widest:
            if count > 1:
                raise IgiError(f"{place}, line {number}: {count} columns are named {text_column!r}")
            return number
        widest = max(widest, _width(row))
    return None


def _width(row: Row) -> int:
    return max((number for number, cell in enumerate(row, 1) if cell.strip()), default=0)


def _records(rows: Iterable[tuple[str, Row]], header: Row, delimiter: str = "", sheet: str = "") -> Iterator[Record]:
    names = [f"{name} ({at + 1})" if name and name in header[:at] else name for at, name in enumerate(header)]
    for number, (place, row) in enumerate(rows, 1):
        if not _width(row) or row == header:
            continue
        if delimiter and (any(row[len(header) :]) or len(row) < _width(header)):
            raise IgiError(
                f"{place}: {len(row)} cells under a header of {len(header)}. "
                f"A text that holds {delimiter!r} or a line break must be in quotes."
            )
        yield Record(number, place, dict(zip(names, chain(row, [""] * len(header)))), sheet)


def _delimited_rows(path: Path, encoding: str, delimiter: str, skipped: int, width: int) -> Iterator[tuple[str, Row]]:
    """Most programs write TSV without quoting, so where every line is a whole row, a quote joins no lines."""

    def lines() -> Iterator[str]:
        with open_text(path, encoding) as file:
            yield from islice(file, skipped, None)

    def is_whole_row(line: str) -> bool:
        opens_quote = line.startswith('"') and line.count('"') % 2
        return line.count("\t") == width - 1 and not (width == 1 and opens_quote)

    if delimiter == "\t" and all(is_whole_row(line) for line in lines() if line.strip()):
        for number, line in enumerate(lines(), skipped + 1):
            yield f"{path}, line {number}", list(map(_unquoted, line.rstrip("\r\n").split("\t")))
        return
    rows, first_line = csv.reader(lines(), delimiter=delimiter, strict=True), skipped + 1
    try:
        for row in rows:
            place, first_line = f"{path}, line {first_line}", skipped + rows.line_num + 1
            if delimiter == "\t" and _hides_rows(row):
                raise IgiError(f"{place}: a quote joins lines that could also be rows of their own. Save it as CSV.")
            yield place, row
    except csv.Error as error:
        raise IgiError(f"{path}, line {first_line}: broken CSV ({error}); check its quotes") from error


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell


def _hides_rows(row: Row) -> bool:
    first, *further = "\t".join(row).split("\n")
    return bool(further) and first.count("\t") == further[-1].count("\t") == len(row) - 1


def read_workbook(path: Path, text_column: str, skipped: list[str]) -> Iterator[Record]:
    """The rows of every sheet that has the text column. The other sheets that hold anything are added to `skipped`."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def cells(values: tuple[object, ...]) -> Row:
        days = (value.date() if isinstance(value, datetime) and value.time() == time() else value for value in values)
        return ["" if value is None else unescape(str(value)) for value in days]

    try:
        with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
            sheets, others = [], []
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state too few rows
                rows = map(cells, sheet.iter_rows(values_only=True))
                top = list(islice(rows, _ROWS_ABOVE_HEADER))
                if number := _header_number(top, text_column, f"{path}, sheet {sheet.title}"):
                    sheets.append((sheet.title, top[number - 1], enumerate(chain(top[number:], rows), number + 1)))
                elif first := next(filter(_width, top), None):
                    others.append((sheet.title, first))
            if not sheets:
                found = some(cell for _, row in others for cell in row) or "an empty workbook"
                raise IgiError(f"{path}: no column {text_column!r} in {found}. Name the right one with --text-column.")
            skipped += [f"{path}, sheet {title}" for title, _ in others]
            for title, header, numbered in sheets:
                placed = ((f"{path}, sheet {title}, row {number}", row) for number, row in numbered)
                yield from _records(placed, header, sheet=title if len(sheets) > 1 else "")
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:  # broken XML is a SyntaxError
        raise IgiError(f"{path}: not a readable Excel workbook ({error})") from error
