"""Texts in JSON: a list of records, JSON Lines, or a service's response that holds such a list."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from pipeline.errors import IgiError, some
from pipeline.formats.rows import plain_name
from pipeline.runtime.files import Record, read_json_records

_DEEPEST_LIST = 3  # objects around it, as in `response.results`


def read_json_texts(path: Path, text_column: str, encoding: str) -> Iterator[Record]:
    """Yield a file's records. An object that has no text itself stands for the one list of records in it."""
    numbers = count(1)
    for record in read_json_records(path, encoding):
        if (listed := _listed_records(record, text_column)) is None:
            yield record._replace(fields=_with_dotted_names(record.fields, text_column))
            continue
        name, items = listed
        for position, fields in enumerate(items, 1):
            yield Record(next(numbers), f"{record.place}, {name} item {position}", _unwrapped(fields, text_column))


def has_column(fields: dict[str, Any], name: str) -> bool:
    """Tell whether a record has a field of this name, whatever its case and spacing."""
    return plain_name(name) in map(plain_name, fields)


def _with_dotted_names(fields: dict[str, Any], text_column: str) -> dict[str, Any]:
    """Return a record's fields, flattened if the text column is a path such as `content.rendered`."""
    if "." not in text_column or has_column(fields, text_column):
        return fields
    for _ in range(text_column.count(".")):
        flat: dict[str, Any] = {}
        for name, value in fields.items():
            flat |= {f"{name}.{key}": item for key, item in value.items()} if isinstance(value, dict) else {name: value}
        fields = flat
    return fields


def _unwrapped(fields: dict[str, Any], text_column: str) -> dict[str, Any]:
    """Return a listed item's fields, with those of the one object in it that holds the text, such as `_source`."""
    holders = [name for name, value in fields.items() if isinstance(value, dict) and has_column(value, text_column)]
    if len(holders) != 1 or has_column(fields, text_column):
        return _with_dotted_names(fields, text_column)
    return {name: value for name, value in fields.items() if name != holders[0]} | dict(fields[holders[0]])


def _listed_records(record: Record, text_column: str) -> tuple[str, list[dict[str, Any]]] | None:
    """Return the name and the items of the list that holds a response's texts. None if the record is no response."""
    if any(
        plain_name(name) == plain_name(text_column) and not isinstance(value, list)
        for name, value in record.fields.items()
    ):
        return None
    lists = dict(_lists_of_objects(record.fields, _DEEPEST_LIST))
    with_text = [
        name
        for name, items in lists.items()
        if any(has_column(_unwrapped(item, text_column), text_column) for item in items)
    ]
    # Deeper lists hold what the records refer to, such as the posts that they quote.
    with_text = [name for name in with_text if "." not in name] or with_text
    if len(with_text) > 1:
        raise IgiError(f"{record.place}: several lists hold texts ({some(with_text)}). Save the one to read alone.")
    names = with_text or [name for name, items in lists.items() if items] or list(lists)
    # An empty list is the last page of results, unless the object is a record that only lacks its text.
    is_response = len(names) == 1 and (with_text or not any(_is_prose(value) for value in record.fields.values()))
    return (names[0], lists[names[0]]) if is_response else None


def _lists_of_objects(fields: dict[str, Any], depth: int) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for name, value in fields.items():
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield name, value
        elif isinstance(value, dict) and depth > 1:
            yield from ((f"{name}.{inner}", items) for inner, items in _lists_of_objects(value, depth - 1))


def _is_prose(value: object) -> bool:
    return isinstance(value, str) and value.count(" ") >= 2
