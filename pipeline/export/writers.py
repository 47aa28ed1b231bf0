"""JSON Lines, the analyst's CSV and TBF. Each streams its documents into one file."""

import csv
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import TRIGGER, Document, collapse
from pipeline.events import Event, events_of, mentions_of, relations_of
from pipeline.report.table import as_cell

_CSV_COLUMNS = ("doc_id", "event_id", "event_type", "trigger", "start", "end", "confidence")


class Columns(NamedTuple):
    """What a model can predict, so that every output of one model has the same columns."""

    roles: list[str]
    attributes: list[str]


def write_json_lines(path: Path, documents: Iterable[Document], columns: Columns) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for document in documents:
            record = {
                "doc_id": document.doc_id,
                "text": document.text,
                "events": events_of(document),
                "entities": mentions_of(document),
                "relations": relations_of(document),
            }
            file.write(json.dumps(record, default=asdict) + "\n")


def event_header(columns: Columns) -> list[str]:
    header = list(_CSV_COLUMNS)
    for kind, names in (("attribute", columns.attributes), ("role", columns.roles)):
        header += [f"{name} ({kind})" if name in (*header, "sentence") else name for name in names]
    return [*header, "sentence"]


def event_row(doc_id: str, event: Event, columns: Columns) -> list[object]:
    fillers: dict[str, list[str]] = {role: [] for role in columns.roles}
    for argument in event.arguments:
        fillers[argument.role].append(
            collapse(argument.text) + (f" ({argument.antecedent})" if argument.antecedent else "")
        )
    return [
        doc_id, event.id, event.type, collapse(event.trigger.text), event.trigger.start, event.trigger.end,
        event.confidence, *(event.attributes.get(name, "") for name in columns.attributes),
        *("; ".join(found) for found in fillers.values()), collapse(event.sentence),
    ]  # fmt: skip


def write_csv(path: Path, documents: Iterable[Document], columns: Columns) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(map(as_cell, event_header(columns)))
        for document in documents:
            writer.writerows(map(as_cell, event_row(document.doc_id, event, columns)) for event in events_of(document))


def write_tbf(path: Path, documents: Iterable[Document], columns: Columns) -> None:
    """With character offsets. The official scorer needs a realis, so a model without one says Other."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for document in documents:
            doc_id = collapse(document.doc_id)
            file.write(f"#BeginOfDocument {doc_id}\n")
            for row in document.of_kind(TRIGGER):
                realis = row.attributes.get("realis", "other").title()
                fields = ("igi", doc_id, row.id, f"{row.start},{row.end}", row.text, row.label, realis, row.confidence)
                file.write("\t".join(collapse(str(field)) for field in fields) + "\n")
            file.write("#EndOfDocument\n")
