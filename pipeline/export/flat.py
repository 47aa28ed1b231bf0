"""The analyst's table: a row for each event or, where the schema has no events, for each mention and relation."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.documents import Annotation, Document
from pipeline.events import Event, events_of, sentence_of
from pipeline.merging import MergedEvent, merged_events_of
from pipeline.parsing.hyphenation import mended
from pipeline.report.table import as_cell
from pipeline.schema import Schema

_EVENT_COLUMNS = ("doc_id", "event_id", "event_type", "trigger", "start", "end", "confidence")
_MERGED_COLUMNS = ("mentions", "sources")
# A relation's row has its first end in the mention's columns, and its second in the `to_` ones.
_MENTION_COLUMNS = (
    "doc_id", "kind", "type", "id", "text", "start", "end", "to_id", "to_text", "to_start", "to_end", "confidence",
)  # fmt: skip


def flat_header(schema: Schema, merge: bool = False) -> list[str]:
    header = list(_EVENT_COLUMNS if schema.events else _MENTION_COLUMNS)
    header += _MERGED_COLUMNS * (merge and bool(schema.events))
    for kind, names in (("attribute", schema.attributes), ("role", schema.roles)):
        header += [f"{name} ({kind})" if name in (*header, "sentence") else name for name in names]
    return [*header, "sentence"]


def flat_rows(document: Document, schema: Schema, merge: bool = False) -> Iterator[list[object]]:
    if schema.events:
        roles = schema.roles
        if merge:
            return ([document.doc_id, *_merged_cells(event, schema, roles)] for event in merged_events_of(document))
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


def _merged_cells(event: MergedEvent, schema: Schema, roles: list[str]) -> list[object]:
    """The trigger and its offsets are the first mention's."""
    first = event.mentions[0].trigger
    spans = [("trigger", mention.trigger) for mention in event.mentions]
    spans += [(filler.role, span) for filler in event.fillers for span in filler.sources]
    sources = "; ".join(f"{name} {span.start}:{span.end}" for name, span in spans)
    fixed = [
        event.id,
        event.type,
        mended(first.text),
        first.start,
        first.end,
        event.confidence,
        len(event.mentions),
        sources,
    ]
    attributes = [event.attributes.get(name, "") for name in schema.attributes]
    fillers = ("; ".join(filler.name for filler in event.fillers if filler.role == role) for role in roles)
    return [
        *fixed,
        *attributes,
        *fillers,
        " ".join(dict.fromkeys(mended(mention.sentence) for mention in event.mentions)),
    ]


def _mention_row(
    document: Document, row: Annotation, nodes: dict[str | None, Annotation], schema: Schema
) -> list[object]:
    def cells(node: Annotation | None) -> list[object]:
        return [node.id, mended(node.text), node.start, node.end] if node else [None] * 4

    first, second = (row, None) if row.is_node else (nodes[row.parent_id], nodes[row.filler_id])
    attributes = [row.attributes.get(name, "") for name in schema.attributes]
    fixed = [document.doc_id, row.kind, row.label, *cells(first), *cells(second), row.confidence]
    return [*fixed, *attributes, mended(sentence_of(document, row))]


def write_csv(path: Path, documents: Iterable[Document], schema: Schema, merge: bool = False) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow(map(as_cell, flat_header(schema, merge)))
        for document in documents:
            writer.writerows(map(as_cell, row) for row in flat_rows(document, schema, merge))
