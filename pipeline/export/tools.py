"""Documents as the items of an annotation tool, with the labels that its project needs."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from pipeline.documents import ENTITY, RELATION, TRIGGER, Annotation, Document
from pipeline.export.losses import OVERLAPS, without_overlaps
from pipeline.formats.tools import items
from pipeline.formats.tools.items import Item, Labels, Link, Span, Tool
from pipeline.schema import Schema

log = logging.getLogger("igi")


def configuration_names(path: Path, tool: Tool) -> list[str]:
    return [f"{path.stem}.{ending}" for ending in tool.configuration]


def write_items(path: Path, documents: Iterable[Document], schema: Schema, tool: Tool, are_suggestions: bool) -> None:
    """Write a tool's items, and beside them the files with its labels. Predictions are always suggestions."""
    overlaps = 0
    links = dict.fromkeys([*schema.roles, *schema.relations])
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("[\n" * tool.is_one_array)
        for number, document in enumerate(documents):
            rows = document.annotations if tool.takes_overlaps else without_overlaps(document)
            overlaps += len(document.annotations) - len(rows)
            item = _item(
                replace(document, annotations=rows), schema, tool, are_suggestions or document.is_model_labelled
            )
            links |= dict.fromkeys(link.label for link in item.links)
            file.write("," * (tool.is_one_array and number > 0) + json.dumps(tool.record_of(item)) + "\n")
        file.write("]\n" * tool.is_one_array)
    mentions = [_mention_label(name, schema) for name in schema.entities]
    labels = Labels(list(schema.events), mentions, list(links), schema.attributes)
    for name, content in zip(configuration_names(path, tool), tool.configuration.values()):
        path.with_name(name).write_bytes(content(labels).encode())
    if overlaps and are_suggestions:  # a conversion lists all its losses itself
        log.warning("%s that the tool cannot hold, left out: %d", OVERLAPS.capitalize(), overlaps)
    if tool.advice:
        log.warning("%s", tool.advice)


def _mention_label(name: str, schema: Schema) -> str:
    return name + items.AS_MENTION * (name in schema.events)


def _item(document: Document, schema: Schema, tool: Tool, is_suggestion: bool) -> Item:
    spans = [
        Span(
            row.id, row.start, row.end, _mention_label(row.label, schema) if row.kind == ENTITY else row.label,
            document.text[row.start : row.end], row.confidence, row.attributes,
        )
        for row in sorted(document.annotations, key=lambda row: (row.start, row.end))
        if row.is_node
    ]  # fmt: skip
    own = {
        items.DOC_ID: document.doc_id,
        items.EVENT_TYPES: json.dumps(list(schema.events)),
        items.MENTION_TYPES: json.dumps(schema.entities),
        items.RELATION_TYPES: json.dumps(schema.relations),
    }
    # Attributes that no annotator can see must not come back as if one had checked them.
    if not (tool.shows_attributes or is_suggestion) and any(span.attributes for span in spans):
        own[items.ATTRIBUTES] = json.dumps([[span.start, span.end, span.label, span.attributes] for span in spans])
    if layout := {name: value for name, value in items.without(document.layout, "metadata").items() if value}:
        own[items.LAYOUT] = json.dumps(layout)
    links, columns = list(_links(document.annotations)), [*schema.columns, items.ATTRIBUTES, items.LAYOUT]
    return Item(document.text, document.metadata | own, spans, links, is_suggestion=is_suggestion, columns=columns)


def _links(rows: list[Annotation]) -> Iterator[Link]:
    clusters = defaultdict(list)
    for row in rows:
        if not row.is_node:
            looks_like_a_role = row.kind == RELATION and row.parent_kind == TRIGGER
            yield Link(row.parent_id, row.filler_id, row.label + items.AS_RELATION * looks_like_a_role, row.confidence)
        elif row.cluster:
            clusters[row.cluster].append(row)
    for members in clusters.values():
        in_order = sorted(members, key=lambda row: row.start)
        yield from (Link(later.id, earlier.id, items.SAME) for earlier, later in pairwise(in_order))
