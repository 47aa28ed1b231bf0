"""pandas DataFrames as input, and as results whose ids and carried columns have the types that they came with."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np

from pipeline.documents import Document
from pipeline.errors import IgiError, some
from pipeline.export.value_columns import Cells, Column, IsoDate
from pipeline.formats.rows import distinct_names, plain_name
from pipeline.formats.texts import ID_COLUMNS, record_document, with_text_as_text
from pipeline.runtime.files import Record

if TYPE_CHECKING:
    import pandas

_TEXT = "text"
_DTYPES: dict[type | None, str] = {int: "Int64", float: "float64", date: "datetime64[s]"}
_NEVER_EMPTY = ("start", "end", "mentions")  # so plain integers do


def frame_documents(frame: "pandas.DataFrame") -> Iterator[Document]:
    """Yield a document for each row, as `igi extract` does. Without an id column, the index holds the ids."""
    count = [plain_name(str(name)) for name in frame.columns].count(_TEXT)
    if count != 1:
        cause = f"{count} columns named" if count else "no column"
        raise IgiError(f"{cause} {_TEXT!r} among {some(frame.columns)}. Pass the right one, as in frame['body'].")
    names = distinct_names(frame.columns)
    id_names = [name for name in names if plain_name(name) in ID_COLUMNS]
    for number, (index, *cells) in enumerate(frame.itertuples(name=None), 1):
        fields = dict(zip(names, map(_plain_value, cells)))
        if id_names and all(value is None for value in fields.values()):  # an empty row of the file behind it
            continue
        for name in id_names:
            if isinstance(fields[name], float) and fields[name].is_integer():  # such a row turns ids into floats
                fields[name] = int(fields[name])
        record = Record(number, f"row {index}", fields)
        yield record_document(with_text_as_text(record, _TEXT), index)


def _plain_value(value: Any) -> Any:
    """Return a cell's value as Python's own type, and None for each of pandas's ways to say that it is missing."""
    import pandas

    if pandas.api.types.is_scalar(value) and pandas.isna(value):
        return None
    return value.item() if isinstance(value, np.number | np.bool_) else value


def exact_column(values: Sequence[Any]) -> "pandas.Series":
    """Return a pandas column that keeps each value's type. Left to itself, pandas turns integers into floats."""
    import pandas

    kinds = {type(value) for value in values}
    present = kinds - {type(None)}
    if present == {int} and kinds != present:
        fits = all(-(2**63) <= value < 2**63 for value in values if value is not None)
        return pandas.Series(values, dtype="Int64" if fits else object)
    return pandas.Series(values, dtype=object if len(present) > 1 else None)


def typed_frame(columns: Sequence[Column], rows: Sequence[Cells]) -> "pandas.DataFrame":
    """Return a table whose dates and numbers have pandas's types, even where cells are empty."""
    import pandas

    frame = pandas.DataFrame(
        [[str(cell) if isinstance(cell, IsoDate) else cell for cell in row] for row in rows],
        columns=[column.name for column in columns],
    )
    types = {name: _DTYPES[kind] for name, kind in columns if kind in _DTYPES and name not in _NEVER_EMPTY}
    return frame.astype(types)
