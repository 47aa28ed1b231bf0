"""Tables of events or of incidents as Parquet files."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.carried_types import column_array, column_type, value_type, with_integer_hint
from pipeline.export.value_columns import DATE_COLUMNS, Cells, Column, IsoDate
from pipeline.runtime.parallel import shards

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), date: pa.date32()}
_BATCH_ROWS = 5_000


def write_parquet_rows(path: Path, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    """Write a table whose columns have their types. An empty cell is null."""
    parts: list[list] = [[] for _ in columns]  # arrays, or a carried column's values, whose type shows at the end
    for batch in shards(rows, lambda _: 1, _BATCH_ROWS):
        for column, own, cells in zip(columns, parts, zip(*batch)):
            if column.type is None:
                own += cells
            else:
                typed = [
                    None if cell is None or cell == "" else cell if column.type is date else column.type(cell)
                    for cell in cells
                ]
                own.append(pa.array(typed, _TYPES[column.type]))
    table = pa.table({
        name: pa.chunked_array(own, _TYPES[kind]) if kind else column_array(own, column_type(map(value_type, own)))
        for (name, kind), own in zip(columns, parts)
    })  # fmt: skip
    with_gaps = [field.name for field in table.schema if field.type == pa.int64() and table[field.name].null_count]
    pq.write_table(table.replace_schema_metadata(with_integer_hint(table.schema, with_gaps).metadata), path)


def read_parquet_rows(path: Path) -> tuple[list[Column], Iterator[Cells]]:
    """Return the columns and the rows that `write_parquet_rows` was given, if none was a carried column."""
    table, kinds = pq.read_table(path), {arrow_type: kind for kind, arrow_type in _TYPES.items()}
    columns = [Column(field.name, kinds[field.type]) for field in table.schema]

    def restored(column: Column, cells: list) -> list:
        if column == DATE_COLUMNS[0]:
            return [cell and IsoDate(cell) for cell in cells]
        return [int(cell) if cell and cell.is_integer() else cell for cell in cells] if column.type is float else cells

    batches = (map(restored, columns, batch.to_pydict().values()) for batch in table.to_batches(_BATCH_ROWS))
    return columns, (list(row) for batch in batches for row in zip(*batch))
