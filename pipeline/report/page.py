"""One offline HTML page: tables, charts and the document viewer."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from pipeline.documents import Annotation, Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.table import Table

MOST_DOCUMENTS = 2000  # a browser holds the whole page
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True)


def _rows(annotations: list[Annotation]) -> list[list[object]]:
    return [
        [
            row.kind,
            row.label,
            row.start,
            row.end,
            row.parent_label,
            row.parent_start,
            row.parent_end,
            row.confidence,
            row.attributes,
        ]
        for row in annotations
    ]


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
