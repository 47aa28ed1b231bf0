"""One offline HTML page: the events, or an experiment's figures, and the viewer of sentences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.event_data import event_tables
from pipeline.report.table import Table
from pipeline.report.viewer_data import FIELDS, Reasons, document_data
from pipeline.runtime.files import UTF8, read_json
from pipeline.schema import PLACE, Schema
from pipeline.values.gazetteer import countries

FINAL = "Final"
_MOST_CHARACTERS = 20_000_000  # a browser holds the whole page
_FOLDER = Path(__file__).parent / "templates"
_TEMPLATES = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_TEMPLATES.globals["source"] = lambda name: Markup((_FOLDER / name).read_text(UTF8))  # a script is no template
Figures = Sequence[Table | LineChart]


class Report(NamedTuple):
    """What an experiment's page has beside the sentences."""

    subtitle: str
    sections: Mapping[str, Figures]
    first_pass: int  # the sets of predictions before it are other systems'
    reasons: Mapping[str, Reasons]  # by document


def render_page(
    title: str,
    documents: list[Document],
    predictions: Mapping[str, Annotations],
    has_gold: bool,
    report: Report | None = None,
    schema: Schema | None = None,
    opens_on: str = "",
) -> str:
    """Return the HTML page that shows the documents with each named set of `predictions`, the last one first.

    With `has_gold`, the predictions are marked right or wrong against the documents' own annotations. With a `schema`
    that has events, the page opens on the table of the documents' own, unless `opens_on` names another view.
    """
    subtitle, sections, first_pass, reasons = report or Report("", {}, 0, {})
    shown: list[dict] = []
    items: dict[str, tuple[int, dict[int, int]]] = {}  # each document's number, and those of its annotations
    characters = 0
    for document in documents:
        if (characters := characters + len(document.text)) > _MOST_CHARACTERS:
            subtitle += f" Only the first {len(shown):,} of {len(documents):,} documents fit into this page."
            break
        passes = [by_document.get(document.doc_id, []) for by_document in predictions.values()]
        gold = document.annotations if has_gold else []
        own, numbers = document_data(document, gold, passes, reasons.get(document.doc_id, {}))
        items[document.doc_id] = len(shown), numbers
        shown.append(own)

    def place_of(doc_id: str, row: Annotation) -> tuple[int, int]:
        number, numbers = items[doc_id]
        return number, numbers[id(row)]

    links = [
        behind
        for figures in sections.values()
        for table in figures
        if isinstance(table, Table)
        for behind in table.links.values()
    ]
    figures = [
        [summary, reading, [place_of(*item) for item in counted if item.doc_id in items]]
        for counted, summary, reading in links
    ]
    data: dict[str, Any] = {
        "passes": list(predictions), "firstPass": first_pass, "hasGold": has_gold, "isReport": bool(report),
        "fields": FIELDS, "documents": shown, "figures": figures, "opensOn": opens_on, "tables": None, "outlines": {},
    }  # fmt: skip
    if schema and schema.events:
        documents = documents[: len(shown)]
        item_of = {(own.doc_id, row.id): place_of(own.doc_id, row) for own in documents for row in own.of_kind(TRIGGER)}
        data["tables"] = event_tables(documents, schema, item_of)
        data["countries"] = {code: country.name for code, country in countries().items()}
        data["outlines"] = read_json(_FOLDER / "outlines.json") if PLACE in schema.value_roles else {}
    page, has_passes = _TEMPLATES.get_template("page.html"), len(predictions) > first_pass + 1
    of_link = {id(behind): number for number, behind in enumerate(links)}
    return page.render(
        title=title,
        subtitle=subtitle,
        sections=sections,
        data=data,
        has_passes=has_passes,
        number_of=lambda behind: of_link[id(behind)],
    )


def render_figures(title: str, figures: Figures) -> str:
    """Return an HTML page with only tables and charts."""
    return _TEMPLATES.get_template("page.html").render(title=title, sections={"Figures": figures})
