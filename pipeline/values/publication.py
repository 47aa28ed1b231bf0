"""The day on which a text was published: from the user, from a column, or from the text's own dateline."""

import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser

from pipeline.documents import Document
from pipeline.errors import IgiError, some, unknown
from pipeline.formats.rows import column_named
from pipeline.text.readable import wording
from pipeline.values.dates import MONTH

log = logging.getLogger("igi")

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")
_DEFAULT_COLUMN = "date"
_MISSING = ("", "na", "n/a", "nan", "nat", "null", "none", "unknown", "-")
_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?(?:\d{4}|\d\d)(?!\d)")
_UNLIKE_DAYS = (datetime(1904, 1, 1), datetime(1908, 3, 3))  # what a date lacks comes from these, and then differs
_EXCEL_DAYS, _EXCEL_EPOCH = range(20_000, 80_000), date(1899, 12, 30)
_LONGEST_DATE = 80  # characters
_FULL_DATE = rf"(?i:(?:{MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? {MONTH}),? \d{{4}})|\d{{4}}-\d\d-\d\d"
# Only names and a few words such as "Published" stand before it, and no sentence goes on after it.
_DATELINE = re.compile(
    rf"""(?!(?:On|In|By|Since|From|Until|The|Born|Died)\b)
         (?:(?:[A-ZÀ-Þ][\w.'/&]*+|on|at|of|de|\d\d?:\d\d)?[\s,:|(–—·)-]++){{0,12}}?
         (?P<date> {_FULL_DATE.replace(" ", "[ ]")} )
         (?:,?[ ](?:at[ ])?\d\d?[:.]\d\d[\w .:]{{0,15}})? [ .]* (?: $ | [)(/|·–—:] | -+[ ] | -- )
         (?![ ]?(?:{_FULL_DATE.replace(" ", "[ ]")}))""",
    re.VERBOSE,
)
_DATELINE_LINES, _DATELINE_CHARACTERS = 4, 600


@dataclass(frozen=True)
class Dating:
    """Where the texts' dates come from. A text that gets none from there has that of its dateline, if any."""

    column: str = ""  # by default `date`, if there is one
    fixed: str = ""  # the date of all texts
    order: str = ""  # of a date such as 05/03/2021. By default the column's other dates must show it.
    is_quiet: bool = False  # about faults of the default column

    def __post_init__(self) -> None:
        if self.order and self.order not in ORDERS:
            raise unknown("date order", self.order, ORDERS)
        if self.fixed and self.column:
            raise IgiError("give --date or --date-column, not both")
        if self.fixed and len(_readings(self.fixed, self.order)) != 1:
            cause = "could be day-first or month-first" if _readings(self.fixed, self.order) else "names no day"
            raise IgiError(f"--date {self.fixed!r:.80} {cause}. Write it as 2021-03-05.")

    def survey(self, documents: Iterable[Document]) -> Callable[[Document], Document]:
        """Check each file's dates, and return the function that gives a document its own.

        A column that the user named must be readable. Faults of the default one are reported, and leave dates empty.
        """
        shown: dict[object, dict[str, str]] = defaultdict(dict)  # for each file, a date that shows each order
        doubtful: dict[object, str] = {}
        unreadable = []
        for document in documents:
            if self.column and column_named(document.metadata, self.column) is None:
                columns = some(document.metadata, 12) or "its columns"
                raise IgiError(
                    f"{_place(document)}: no {self.column!r} among {columns}. Name the right one with --date-column."
                )
            if (value := self._value(document)) is None:
                continue
            readings, example = _readings(value, self.order), f"{value!r:.80} ({_place(document)})"
            if not readings:
                unreadable.append(example)
            elif len(readings) > 1:
                doubtful.setdefault(document.path, example)
            elif order := next(iter(readings)):
                shown[document.path].setdefault(order, example)
        if unreadable:
            self._complain(f"{len(unreadable)} of the texts' dates name no day, as {unreadable[0]}", "")
        for path, example in doubtful.items():
            if len(shown[path]) != 1:
                both = f", since the column has both {' and '.join(shown[path].values())}" if shown[path] else ""
                self._complain(
                    f"the date {example} could be day-first or month-first{both}", " Say which with --date-order."
                )
        orders = {path: next(iter(own)) for path, own in shown.items() if len(own) == 1}
        return lambda document: replace(document, date=self._date(document, orders.get(document.path, "")))

    def _complain(self, fault: str, advice: str) -> None:
        if self.column:
            raise IgiError(f"{fault}.{advice}")
        if self.is_quiet:
            return
        log.warning(
            '%s. Those texts get no date, so "Friday" in them is not resolved.%s', fault[0].upper() + fault[1:], advice
        )

    def _value(self, document: Document) -> Any:
        if self.fixed:
            return self.fixed
        value = document.metadata.get(column_named(document.metadata, self.column or _DEFAULT_COLUMN) or "")
        return None if value is None or str(value).strip().lower() in _MISSING else value

    def _date(self, document: Document, order: str) -> date | None:
        value = self._value(document)
        readings = {} if value is None else _readings(value, self.order)
        chosen = next(iter(readings.values())) if len(readings) == 1 else readings.get(order)
        return chosen or document.date or dateline_date(document)


def _place(document: Document) -> str:
    return document.origin or f"text {document.doc_id}"


def _readings(value: object, order: str) -> dict[str, date]:
    """Return the days that a cell may mean, each under the order that it needs, or under "" if it needs none."""
    if isinstance(value, date):
        return {"": value.date() if isinstance(value, datetime) else value}
    text = str(value).strip()
    return _text_readings(text, order) if len(text) <= _LONGEST_DATE else {}


@lru_cache(maxsize=10_000)
def _text_readings(text: str, order: str) -> dict[str, date]:
    if re.fullmatch(r"\d+(?:\.\d*)?", text) and (day := _day_of_number(int(float(text)))):
        return {"": day}
    if not (match := _NUMERIC.search(text)) or int(match[1]) == int(match[3]):
        return {"": day} if (day := _parsed(text, False)) else {}
    days = {name: _parsed(text, name == DAY_FIRST) for name in ([order] if order else ORDERS)}
    # The parser swaps the two numbers if it must.
    return {name: day for name, day in days.items() if day and day.day == int(match[1 if name == DAY_FIRST else 3])}


def _day_of_number(number: int) -> date | None:
    """Return the day of Excel's serial number, or of Unix time in seconds or milliseconds."""
    if number in _EXCEL_DAYS:
        return _EXCEL_EPOCH + timedelta(number)
    if 10**7 <= number < 10**8:  # 20210305, which may have been read as 20210305.0
        return _parsed(str(number), False)
    seconds = number // 1000 if 10**12 <= number < 10**13 else number
    return datetime.fromtimestamp(seconds, UTC).date() if 10**8 <= seconds < 1_900_000_000 else None


def _parsed(text: str, is_day_first: bool) -> date | None:
    """Return the day that a text names in full. A time keeps the day of its own zone."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about zones, which do not matter
            first, second = (
                parser.parse(text, default=default, dayfirst=is_day_first).date() for default in _UNLIKE_DAYS
            )
    except (ValueError, OverflowError):
        return None
    return first if first == second else None


def dateline_date(document: Document) -> date | None:
    """Return the full date in a text's dateline, or on a line of its own near the top."""
    top = document.text[:_DATELINE_CHARACTERS]
    if not re.search(r"\d{4}", top):
        return None
    for line in list(re.finditer(r"\S[^\r\n]*", top))[:_DATELINE_LINES]:
        if match := _DATELINE.match(wording(replace(document, text=line[0]), 0, len(line[0]))):
            return _parsed(match["date"], False)
    return None
