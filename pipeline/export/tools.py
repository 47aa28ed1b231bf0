"""Documents as the items of an annotation tool, with the labels that its project needs."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from pipeline.documents import ENTITY, RELATION, TRIGGER, Annotation, Document, clusters_of
from pipeline.export.losses import OVERLAPS, without_overlaps
from pipeline.formats.tools import items
from pipeline.formats.tools.items import Item, Labels, Link, Span, Tool
from pipeline.schema import Schema

log = logging.getLogger("igi")


def configuration_names(path: Path, tool: Tool) -> list[str]:
    """Return the names of the label files that are written beside a tool's file of items."""
    return [f"{path.stem}.{ending}" for ending in tool.configuration]


def write_items(path: Path, documents: Iterable[Document], schema: Schema, tool: Tool, are_suggestions: bool) -> None:
    """Write the documents as a file for an annotation tool to import, and beside it the files with its labels.

    `are_suggestions` marks all annotations as still to be reviewed. Predictions are always marked so.
    """
    overlaps = 0
    links = dict.fromkeys([*schema.roles, *schema.relations])
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("[\n" if tool.is_one_array else "")
        for number, document in enumerate(documents):
            rows = document.annotations if tool.takes_overlaps else without_overlaps(document)
            overlaps += len(document.annotations) - len(rows)
            is_suggestion = are_suggestions or document.is_model_labelled
            item = _item(replace(document, annotations=rows), schema, tool, is_suggestion)
            links |= dict.fromkeys(link.label for link in item.links)
            file.write(("," if tool.is_one_array and number else "") + json.dumps(tool.record_of(item)) + "\n")
        file.write("]\n" if tool.is_one_array else "")
    mentions = [_mention_label(name, schema) for name in schema.entities]
    labels = Labels(list(schema.events), mentions, list(links), schema.attributes)
    for name, content in zip(configuration_names(path, tool), tool.configuration.values()):
        path.with_name(name).write_bytes(content(labels).encode())
    if overlaps and are_suggestions:  # a conversion lists all its losses itself
        log.warning("%s that the tool cannot hold, left out: %d", OVERLAPS.capitalize(), overlaps)
    if tool.advice:
        log.warning("%s", tool.advice)


def _mention_label(name: str, schema: Schema) -> str:
    return name + items.AS_MENTION if name in schema.events else name


def _item(document: Document, schema: Schema, tool: Tool, is_suggestion: bool) -> Item:
    spans = []
    for row in sorted((row for row in document.annotations if row.is_node), key=lambda row: (row.start, row.end)):
        label = _mention_label(row.label, schema) if row.kind == ENTITY else row.label
        text = document.text[row.start : row.end]
        spans.append(Span(row.id, row.start, row.end, label, text, row.confidence, row.attributes))
    extra = {
        items.DOC_ID: document.doc_id,
        items.EVENT_TYPES: json.dumps(list(schema.events)),
        items.MENTION_TYPES: json.dumps(schema.entities),
        items.RELATION_TYPES: json.dumps(schema.relations),
    }
    # Attributes that no annotator can see must not come back as if one had checked them.
    if not (tool.shows_attributes or is_suggestion) and any(span.attributes for span in spans):
        extra[items.ATTRIBUTES] = json.dumps([[span.start, span.end, span.label, span.attributes] for span in spans])
    if layout := {name: value for name, value in items.without(document.layout, "metadata").items() if value}:
        extra[items.LAYOUT] = json.dumps(layout)
    links, columns = list(_links(document.annotations)), [*schema.columns, items.ATTRIBUTES, items.LAYOUT]
    return Item(document.text, document.metadata | extra, spans, links, is_suggestion=is_suggestion, columns=columns)


def _links(rows: list[Annotation]) -> Iterator[Link]:
    for row in rows:
        if not row.is_node:
            suffix = items.AS_RELATION if row.kind == RELATION and row.parent_kind == TRIGGER else ""
            yield Link(row.parent_id, row.filler_id, row.label + suffix, row.confidence)
    for members in clusters_of(rows):
        in_order = sorted(members, key=lambda row: row.start)
        yield from (Link(later.id, earlier.id, items.SAME) for earlier, later in pairwise(in_order))
