"""Tables as CSV and as Excel workbooks. Users' text never becomes a formula in either."""

import csv
import math
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from pipeline.carried import as_text
from pipeline.errors import IgiError
from pipeline.export.value_columns import Cells, Column, IsoDate
from pipeline.report.table import as_cell

_ROWS_IN_A_SHEET, _COLUMNS_IN_A_SHEET, _CHARACTERS_IN_A_CELL = 1_048_575, 16_384, 32_767  # less the header's row
_DIGITS_IN_A_NUMBER, _FIRST_YEAR = 15, 1900  # Excel rounds longer numbers, and has no earlier dates
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(path: Path, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    """Write a table as a CSV file."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(as_cell(column.name) for column in columns)
        for row in rows:
            writer.writerow("" if value is None or value == "" else as_cell(as_text(value)) for value in row)


def check_header(path: Path, header: list[str]) -> None:
    """Refuse a header that a workbook cannot hold."""
    if len(header) > _COLUMNS_IN_A_SHEET:
        raise IgiError(f"{path.name}: the table has more than Excel's {_COLUMNS_IN_A_SHEET:,} columns. Write a .csv.")
    check_cells(path, "the header", (("a name", name) for name in header))


def check_cells(path: Path, row_name: object, cells: Iterable[tuple[str, object]]) -> None:
    """Refuse a value that a workbook's cell cannot hold. Excel counts UTF-16 units."""
    for name, value in cells:
        if len(as_text(value).encode("utf-16-le")) > 2 * _CHARACTERS_IN_A_CELL:
            raise IgiError(
                f"{path.name}: {name} of {row_name!s:.80} is too long for a cell in Excel, which holds "
                f"{_CHARACTERS_IN_A_CELL:,} characters. Write a .csv."
            )


def write_workbook(path: Path, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    """Write a table to as many Excel sheets as it takes."""
    from openpyxl import Workbook

    workbook, header = Workbook(write_only=True), [column.name for column in columns]
    check_header(path, header)

    def new_sheet() -> Any:
        sheet = workbook.create_sheet(f"igi {len(workbook.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        sheet.append([_cell(sheet, name) for name in header])
        return sheet

    sheet = new_sheet()
    try:
        for number, row in enumerate(rows):
            sheet = new_sheet() if number and not number % _ROWS_IN_A_SHEET else sheet
            check_cells(path, row[0], zip(header, row))
            sheet.append([_cell(sheet, value) for value in row])
    finally:
        workbook.save(path)  # nothing else closes the sheets' temporary files


def _cell(sheet: Any, value: object) -> object:
    """Return a cell of the value's own type where Excel holds that exactly, and otherwise one of text."""
    from openpyxl.cell import WriteOnlyCell

    if value is None or value == "" or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, IsoDate) and _is_excel_time(value.day):
        return value.day
    if isinstance(value, bool | timedelta) or _is_excel_time(value):
        return value
    is_integer = isinstance(value, int) and abs(value) < 10**_DIGITS_IN_A_NUMBER
    cell = WriteOnlyCell(sheet)
    cell.data_type = "n" if is_integer or (isinstance(value, float) and math.isfinite(value)) else "s"
    # openpyxl's setter would round a float to 16 digits, and cut a text that its escapes make too long.
    cell._value = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
    if is_integer and len(cell._value) > 11:  # or else Excel shows 1.23457E+11
        cell.number_format = "0"
    return cell


def _is_excel_time(value: object) -> bool:
    if isinstance(value, datetime | time) and value.tzinfo:
        return False
    return isinstance(value, time) or (isinstance(value, date) and value.year >= _FIRST_YEAR)
