"""One offline HTML page: tables, charts and the document viewer."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.table import Table

MOST_DOCUMENTS = 2000  # a browser holds the whole page
_LONG_SENTENCE = 250  # characters
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True)


def _rows(annotations: list[Annotation]) -> list[dict[str, object]]:
    """`key` is what must match the gold. `event` numbers the events of one type that share a trigger."""
    nodes = {row.id: row for row in annotations if row.is_node}
    siblings = defaultdict(list)
    for row in annotations:
        if row.kind == TRIGGER:
            siblings[row.start, row.end, row.label].append(row.id)
    events = {name: number for names in siblings.values() if names[1:] for number, name in enumerate(names, 1)}
    members = Counter((row.kind, row.cluster) for row in nodes.values() if row.cluster)
    clusters = {found: number for number, found in enumerate((found for found in members if members[found] > 1), 1)}
    return [
        {
            "cluster": clusters.get((row.kind, row.cluster or "")),
            "is_across": not row.is_node and _is_across(row, nodes),
            "key": [row.kind, row.label, row.start, row.end, row.parent_label, row.parent_start, row.parent_end],
            "event": events.get(row.id if row.is_node else row.parent_id),
            "filler": nodes[row.filler_id].label if row.filler_id and row.filler_id in nodes else None,
            "confidence": row.confidence,
            "attributes": row.attributes,
        }
        for row in annotations
    ]


def _is_across(arc: Annotation, nodes: Mapping[str | None, Annotation]) -> bool:
    """Gold may not know its sentences."""
    parent = nodes.get(arc.parent_id)
    if parent and parent.sentence is not None:
        return parent.sentence != arc.sentence
    return abs(arc.start - (arc.parent_start or 0)) > _LONG_SENTENCE


def render_page(
    title: str,
    documents: list[Document],
    layers: Mapping[str, Annotations],
    has_gold: bool,
    subtitle: str = "",
    sections: Mapping[str, list[Table]] | None = None,
    charts: Sequence[LineChart] = (),
) -> str:
    """`layers` are the passes. With `has_gold`, the documents' own annotations are compared with them."""
    if len(documents) > MOST_DOCUMENTS:
        subtitle += f" The viewer shows the first {MOST_DOCUMENTS:,} of {len(documents):,} documents."
    shown = [
        {
            "id": document.doc_id,
            "text": document.text,
            "hidden": document.hidden,
            "gold": _rows(document.annotations) if has_gold else None,
            "passes": [_rows(layer.get(document.doc_id, [])) for layer in layers.values()],
        }
        for document in documents[:MOST_DOCUMENTS]
    ]
    data = {"passes": list(layers), "documents": shown}
    page = _TEMPLATES.get_template("page.html")
    return page.render(title=title, subtitle=subtitle, sections=sections or {}, charts=charts, data=data)
