"""The Arrow type under which a carried column keeps all its values."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import pyarrow as pa

from pipeline.carried import as_text

_LARGEST_EXACT_IN_FLOAT = 2**53
_SHORT_INTEGER, _TIMESTAMP = pa.int32(), pa.timestamp("us")  # the first marks integers that a float can hold
_PLAIN_TYPES = {bool: pa.bool_(), float: pa.float64(), date: pa.date32(), timedelta: pa.duration("us")}
# Sets of value types, each with the column type that holds them all without loss.
_HOLDERS = [
    ({_SHORT_INTEGER, pa.int64()}, pa.int64()),
    ({_SHORT_INTEGER, pa.float64()}, pa.float64()),
    ({pa.date32(), _TIMESTAMP}, _TIMESTAMP),
]


def value_type(value: object) -> pa.DataType:
    """Return the narrowest type for one value, to be passed on to `column_type`. Text is the last resort."""
    if value is None:
        return pa.null()
    if type(value) is int and -(2**63) <= value < 2**63:
        return _SHORT_INTEGER if abs(value) <= _LARGEST_EXACT_IN_FLOAT else pa.int64()
    if isinstance(value, datetime | time) and value.tzinfo is None:
        return _TIMESTAMP if isinstance(value, datetime) else pa.time64("us")
    if isinstance(value, list) and len(kinds := {type(item) for item in value}) <= 1 and kinds.isdisjoint({list, dict}):
        item_type = column_type(map(value_type, value)) if value else pa.null()
        return pa.list_(item_type) if item_type != pa.string() or kinds == {str} else pa.string()
    return _PLAIN_TYPES.get(type(value), pa.string())


def column_type(value_types: Iterable[pa.DataType]) -> pa.DataType:
    """Return the type that holds values of all these types, or else text."""
    types = set(value_types) - {pa.null()}
    if types and all(map(pa.types.is_list, types)):
        types = types - {pa.list_(pa.null())} or {pa.list_(pa.string())}
    if len(types) == 1 and _SHORT_INTEGER not in types:
        return types.pop()
    return next((holder for held, holder in _HOLDERS if types and types <= held), pa.string())


def column_array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Return the values as an array of their `column_type`."""
    if kind == pa.string():
        values = [None if value is None else as_text(value) for value in values]
    elif kind == _TIMESTAMP:
        values = [datetime.combine(value, time()) if type(value) is date else value for value in values]
    return pa.array(values, kind)


def with_integer_hint(schema: pa.Schema, with_gaps: Sequence[str]) -> pa.Schema:
    """Tell pandas that these columns hold integers. It would read those with gaps as floats, which rounds long ids."""
    if not with_gaps:
        return schema
    import pandas

    hint = pa.Schema.from_pandas(pandas.DataFrame(columns=with_gaps, dtype="Int64"), preserve_index=False)
    return schema.with_metadata(hint.metadata)
