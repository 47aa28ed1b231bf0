"""The analyst's table: a row for each event or, where the schema has no events, for each mention and relation."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.documents import Annotation, Document
from pipeline.events import Event, events_of, sentence_of
from pipeline.parsing.hyphenation import mended
from pipeline.report.table import as_cell
from pipeline.schema import Schema

_EVENT_COLUMNS = ("doc_id", "event_id", "event_type", "trigger", "start", "end", "confidence")
# A relation's row has its first end in the mention's columns, and its second in the `to_` ones.
_MENTION_COLUMNS = (
    "doc_id", "kind", "type", "id", "text", "start", "end", "to_id", "to_text", "to_start", "to_end", "confidence",
)  # fmt: skip


def flat_header(schema: Schema) -> list[str]:
    header = list(_EVENT_COLUMNS if schema.events else _MENTION_COLUMNS)
    for kind, names in (("attribute", schema.attributes), ("role", schema.roles)):
        header += [f"{name} ({kind})" if name in (*header, "sentence") else name for name in names]
    return [*header, "sentence"]


def flat_rows(document: Document, schema: Schema) -> Iterator[list[object]]:
    if schema.events:
        roles = schema.roles
        return ([document.doc_id, *_event_cells(event, schema, roles)] for event in events_of(document))
    nodes = {row.id: row for row in document.annotations if row.is_node}
    return (_mention_row(document, row, nodes, schema) for row in document.annotations)


def _event_cells(event: Event, schema: Schema, roles: list[str]) -> list[object]:
    fillers: dict[str, list[str]] = {role: [] for role in roles}
    for argument in event.arguments:
        antecedent = f" ({argument.antecedent})" if argument.antecedent else ""
        fillers[argument.role].append(mended(argument.text) + antecedent)
    trigger = event.trigger
    fixed = [event.id, event.type, mended(trigger.text), trigger.start, trigger.end, event.confidence]
    attributes = [event.attributes.get(name, "") for name in schema.attributes]
    return [*fixed, *attributes, *("; ".join(found) for found in fillers.values()), mended(event.sentence)]


def _mention_row(
    document: Document, row: Annotation, nodes: dict[str | None, Annotation], schema: Schema
) -> list[object]:
    def cells(node: Annotation | None) -> list[object]:
        return [node.id, mended(node.text), node.start, node.end] if node else [None] * 4

    first, second = (row, None) if row.is_node else (nodes[row.parent_id], nodes[row.filler_id])
    attributes = [row.attributes.get(name, "") for name in schema.attributes]
    fixed = [document.doc_id, row.kind, row.label, *cells(first), *cells(second), row.confidence]
    return [*fixed, *attributes, mended(sentence_of(document, row))]


def write_csv(path: Path, documents: Iterable[Document], schema: Schema) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(map(as_cell, flat_header(schema)))
        for document in documents:
            writer.writerows(map(as_cell, row) for row in flat_rows(document, schema))
