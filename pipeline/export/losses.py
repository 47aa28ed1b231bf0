"""What an output format cannot hold of a corpus. Parquet and JSON Lines hold everything."""

from collections import Counter

from pipeline.documents import (
    ANSWER,
    ARGUMENT,
    ENTITY,
    KINDS,
    RELATION,
    TRIGGER,
    Annotation,
    Document,
    clusters_of,
    without_nodes,
)
from pipeline.formats.brat import role_number
from pipeline.formats.tools import TOOLS

OVERLAPS = "overlapping spans and their links"


def count_losses(documents: list[Document], format: str) -> Counter[str]:
    """Count what writing these documents in a format would lose, by description."""
    losses: Counter[str] = Counter()
    is_a_tool, is_standoff = format in TOOLS, format in ("brat", "a2")
    if is_a_tool and not TOOLS[format].takes_overlaps:
        losses[OVERLAPS] = sum(len(document.annotations) - len(without_overlaps(document)) for document in documents)
    format = "brat" if format == "a2" or is_a_tool else "csv" if format in ("xlsx", "event-rows") else format
    if format not in ("brat", "csv", "tbf"):
        return losses
    has_events = any(document.of_kind(TRIGGER) for document in documents)
    kinds = {"brat": KINDS, "csv": (TRIGGER, ARGUMENT) if has_events else KINDS, "tbf": (TRIGGER,)}[format]
    for document in documents:
        losses["documents' markup regions"] += bool(document.regions or document.hidden)
        losses["documents' metadata"] += bool(document.metadata) and not is_a_tool and format != "csv"
        rows = [row for row in document.annotations if not (format == "tbf" and row.kind == TRIGGER)]
        losses["clusters"] += 0 if format == "brat" else len(clusters_of(rows))
        shown = _in_the_analysts_table(document) if format == "csv" else set()
        for row in document.annotations:
            if row.kind not in kinds:
                losses[f"{row.kind} rows"] += id(row) not in shown
            is_written = row.kind in kinds and (row.is_node or not is_a_tool)
            losses["attribute values"] += sum(not (is_written and _holds(format, row, name)) for name in row.attributes)
            losses["dates, places and numbers"] += (
                bool(row.values) and row.is_node and format != "csv" and not is_standoff
            )
            details = row.details.items() - {("category", ANSWER)}
            if is_standoff and role_number(row):
                details -= {("subtype", row.subtype)}
            losses["annotations' subtypes, extents and other details"] += bool(details)
    return +losses


def without_overlaps(document: Document) -> list[Annotation]:
    """Return one flat level of spans, with its arcs. A trigger wins, then the span with more arcs, then the longer."""
    nodes = [row for row in document.annotations if row.is_node]
    arcs = Counter(end for row in document.annotations if not row.is_node for end in (row.parent_id, row.filler_id))
    covered, left_out = bytearray(len(document.text)), set()
    for node in sorted(nodes, key=lambda node: (node.kind != TRIGGER, -arcs[node.id], node.start - node.end)):
        if any(covered[node.start : node.end]):
            left_out.add(node.id)
        else:
            covered[node.start : node.end] = b"\1" * (node.end - node.start)
    return without_nodes(document.annotations, left_out)


def _in_the_analysts_table(document: Document) -> set[int]:
    """Return the `id()` of each mention and relation that the analyst's table shows in an event's row."""
    ends = {row.id for row in document.of_kind(TRIGGER)} | {row.filler_id for row in document.of_kind(ARGUMENT)}
    relations = [arc for arc in document.of_kind(RELATION) if ends & {arc.parent_id, arc.filler_id}]
    ends |= {end for arc in relations for end in (arc.parent_id, arc.filler_id)}
    return set(map(id, (*relations, *(row for row in document.of_kind(ENTITY) if row.id in ends))))


def _holds(format: str, row: Annotation, attribute: str) -> bool:
    return attribute == "realis" if format == "tbf" else row.kind != ARGUMENT
