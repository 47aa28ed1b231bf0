"""The columns in which the tables of events and of incidents show values."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from pipeline.documents import VALUES
from pipeline.schema import MONEY, PEOPLE, Schema
from pipeline.values.combining import PLACE_NAMES, Values, highest_count, one_sum

Cells = list[object]


class Column(NamedTuple):
    """A column's name, and the type of its cells. A carried column has none, and keeps the types that it came with."""

    name: str
    type: type | None = str


class IsoDate(str):
    """A year, a month or a day in ISO 8601. A workbook shows a day as a date."""

    @property
    def day(self) -> date | None:
        """The day, if it is that exact."""
        return date.fromisoformat(self) if len(self) == len("2021-03-05") else None


DATE_COLUMNS = (Column("event_date"), Column("event_day", date))
PLACE_COLUMNS = tuple(Column(name, VALUES[name]) for name in PLACE_NAMES)


def date_cells(values: Values) -> Cells:
    """Return the cells under `DATE_COLUMNS`."""
    return [iso := IsoDate(values["event_date"]), iso.day] if "event_date" in values else [None, None]


def place_cells(values: Values) -> Cells:
    """Return the cells under `PLACE_COLUMNS`."""
    return [values.get(name) for name in PLACE_NAMES]


def number_columns(role: str, schema: Schema) -> list[Column]:
    """Return the columns that follow a role's own if it holds money or people."""
    if role in schema.value_roles.get(MONEY, ()):
        return [Column(f"{role}_amount", float), Column(f"{role}_currency"), Column(f"{role}_qualifier")]
    return (
        [Column(f"{role}_count", int), Column(f"{role}_qualifier")]
        if role in schema.value_roles.get(PEOPLE, ())
        else []
    )


def number_cells(role: str, schema: Schema, mentions: Iterable[Sequence[Values]]) -> Cells:
    """Return the cells under `number_columns`, from the values of the role's fillers in each mention of an event."""
    if role in schema.value_roles.get(MONEY, ()):
        return list(one_sum(values for fillers in mentions for values in fillers) or [None] * 3)
    return list(highest_count(mentions) or [None] * 2) if role in schema.value_roles.get(PEOPLE, ()) else []
