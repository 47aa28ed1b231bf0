"""The analyst's table as CSV and as an Excel workbook. Users' text never becomes a formula in either."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.export.flat import flat_header, flat_rows
from pipeline.report.table import as_cell
from pipeline.schema import Schema

_ROWS_IN_A_SHEET, _CHARACTERS_IN_A_CELL = 1_048_575, 32_767  # Excel's limits, less the header
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(path: Path, documents: Iterable[Document], schema: Schema, merge: bool = False) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(map(as_cell, flat_header(schema, merge)))
        for document in documents:
            writer.writerows(map(as_cell, row) for row in flat_rows(document, schema, merge))


def write_workbook(path: Path, documents: Iterable[Document], schema: Schema, merge: bool = False) -> None:
    """Rows that a sheet cannot hold go on in the next."""
    from openpyxl import Workbook

    workbook, header = Workbook(write_only=True), flat_header(schema, merge)

    def new_sheet() -> Any:
        sheet = workbook.create_sheet(f"igi {len(workbook.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        sheet.append([_cell(sheet, name) for name in header])
        return sheet

    sheet, rows = new_sheet(), (row for document in documents for row in flat_rows(document, schema, merge))
    try:
        for number, row in enumerate(rows):
            sheet = new_sheet() if number and not number % _ROWS_IN_A_SHEET else sheet
            if long := [name for name, value in zip(header, row) if len(str(value)) > _CHARACTERS_IN_A_CELL]:
                raise IgiError(f"{path.name}: {long[0]} of {row[0]} is too long for a cell in Excel. Write a .csv.")
            sheet.append([_cell(sheet, value) for value in row])
    finally:
        workbook.save(path)  # nothing else closes the sheets' temporary files


def _cell(sheet: Any, value: object) -> object:
    from openpyxl.cell import WriteOnlyCell

    if not (isinstance(value, str) and value):
        return None if value == "" else value
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value))
    cell.data_type = "s"
    return cell
