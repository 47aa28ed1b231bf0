"""Carried columns: the other columns of an input table, which reach the output with their names and values."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from itertools import chain, count
from typing import Any

from pipeline.errors import IgiError

SURROGATE = re.compile("[\ud800-\udfff]")
# JSON holds these as ISO text. A datetime is also a date, so it comes first.
_TIME_TYPES: dict[str, Any] = {"datetime": datetime, "date": date, "time": time}


def as_text(value: object) -> str:
    """Return a value as text, for a place that cannot hold its type. Lists and objects are written as JSON."""
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return a row's values with those that JSON has no type for, such as dates, as text."""
    return json.loads(json.dumps(values, default=str))


def time_types(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the type of each date and time in a row, which `as_json` loses."""
    return {
        name: next(type_name for type_name, kind in _TIME_TYPES.items() if isinstance(value, kind))
        for name, value in values.items()
        if isinstance(value, date | time)
    }


def with_times(values: Mapping[str, Any], types: Mapping[str, str]) -> dict[str, Any]:
    """Return a row that was read from JSON, with the dates and times that `time_types` listed."""
    restored = dict(values)
    for name, type_name in types.items():
        with suppress(KeyError, TypeError, ValueError):  # somebody has edited the value since
            restored[name] = _TIME_TYPES[type_name].fromisoformat(values[name])
    return restored


def refuse_surrogates(values: Mapping[str, Any], place: str) -> None:
    """Refuse a row with half of a surrogate pair in a name or a value, since UTF-8 cannot hold it."""
    for name, value in values.items():
        if SURROGATE.search(f"{name}{as_text(value)}"):
            raise IgiError(f"{place}: the column {name!r} holds half of a surrogate pair, which is not text")


def column_namer(taken: Iterable[str]) -> Callable[[str, str], str]:
    """Return a function that names further columns. A name that is taken gains its kind: `Sentence (role)`.

    Names must differ by more than case, because databases and Excel's tables ignore case.
    """
    used = {name.casefold() for name in taken}

    def free_name(name: str, kind: str) -> str:
        candidates = chain([name, f"{name} ({kind})"], (f"{name} ({kind} {number})" for number in count(2)))
        chosen = next(candidate for candidate in candidates if candidate.casefold() not in used)
        used.add(chosen.casefold())
        return chosen

    return free_name
