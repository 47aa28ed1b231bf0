"""The tables of events and of incidents, as the page's script reads them. `templates/rows.js` has the fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pipeline.carried import as_text
from pipeline.documents import Document
from pipeline.english.names import is_pronoun, without_determiner
from pipeline.events import events_of, unreal_marks
from pipeline.export.flat import flat_columns, flat_rows
from pipeline.export.value_columns import Cells, Column
from pipeline.incidents.incident import find_incidents
from pipeline.incidents.rows import incident_columns, incident_rows, schema_of
from pipeline.merging import mention_names
from pipeline.report.table import as_cell
from pipeline.schema import MONEY, PLACE, TIME, Schema

# By a document's and a trigger's ids, their numbers in the page.
ItemOf = Mapping[tuple[str, str | None], tuple[int, int]]
_NO_PART_OF_A_NAME = re.compile(r"(?:,? (?:Inc|Corp|Corporation|Co|Ltd|LLC|plc|AG|SA)\.?)?(?:['’]s?)?$")


class _Strings:
    """Numbers each distinct text, since most cells repeat another."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.formulas: set[int] = set()  # which a CSV file must mark as text

    def __call__(self, value: object) -> int:
        number = self.numbers.setdefault(text := as_text(value), len(self.numbers))
        if number == len(self.numbers) - 1 and as_cell(text) != text:
            self.formulas.add(number)
        return number


def event_tables(documents: Sequence[Document], schema: Schema, item_of: ItemOf) -> dict[str, Any]:
    """Return the rows that `igi extract` and `igi incidents` write for these documents, each with its evidence."""
    strings = _Strings()
    circumstances = {
        role
        for kind in (TIME, PLACE, MONEY)
        for role in schema.value_roles.get(kind, ())
        if role.casefold() in ("time", "place") or kind != PLACE
    }

    def row(
        cells: Cells,
        marks: Iterable[str],
        fillers: Iterable[tuple[str, str]],
        evidence: Iterable[tuple[str, str | None]],
    ) -> list[list[int]]:
        filled = [
            number for at, cell in enumerate(cells) if cell is not None and cell != "" for number in (at, strings(cell))
        ]
        named = dict.fromkeys(
            (role, _plain_name(name)) for role, name in fillers if role not in circumstances and not is_pronoun(name)
        )
        return [
            filled,
            list(map(strings, marks)),
            [strings(part) for pair in named for part in pair],
            [number for key in evidence for number in item_of[key]],
        ]

    def table(columns: Sequence[Column], roles: Sequence[str], rows: list[list[list[int]]]) -> dict[str, Any]:
        names = [column.name for column in columns]
        # A role's column gains "(role)" where its name is taken.
        at = {role: names.index(f"{role} (role)" if f"{role} (role)" in names else role) for role in roles}
        return {"columns": list(map(strings, names)), "roles": at, "rows": rows}

    events = []
    for document in documents:
        names = mention_names(document)
        for event, cells in zip(events_of(document), flat_rows(document, schema)):
            fillers = (
                (argument.role, names[argument.filler_id]) for argument in event.arguments if not argument.is_event
            )
            events.append(row(cells, unreal_marks(event.attributes), fillers, [(document.doc_id, event.id)]))
    incidents = find_incidents((0, document) for document in documents)
    of_incidents = schema_of(incidents)
    incident_data = [
        row(
            cells,
            (),
            ((own.role, own.name) for mention in incident.mentions for own in mention.participants),
            ((mention.source.doc_id, mention.id) for mention in incident.mentions),
        )
        for incident, cells in zip(incidents, incident_rows(incidents, of_incidents))
    ]
    tables = {
        "events": table(flat_columns(schema), schema.roles, events),
        "incidents": table(incident_columns(of_incidents), of_incidents.roles, incident_data),
    }
    return {**tables, "strings": list(strings.numbers), "formulas": sorted(strings.formulas)}


def _plain_name(name: str) -> str:
    """Return a participant's name as it is counted: "the Acme Corp.'s" is "Acme"."""
    return _NO_PART_OF_A_NAME.sub("", " ".join(without_determiner(name)), count=1) or name
