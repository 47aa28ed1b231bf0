"""One offline HTML page: tables, charts and the viewer of sentences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from pipeline.documents import Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.table import Table
from pipeline.report.viewer_data import FIELDS, Reasons, document_data
from pipeline.runtime.files import UTF8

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
) -> str:
    """Return the HTML page that shows the documents with each named set of `predictions`, the last one first.

    With `has_gold`, the predictions are marked right or wrong against the documents' own annotations.
    """
    subtitle, sections, first_pass, reasons = report or Report("", {}, 0, {})
    shown: list[dict] = []
    characters = 0
    for document in documents:
        if (characters := characters + len(document.text)) > _MOST_CHARACTERS:
            subtitle += f" Only the first {len(shown):,} of {len(documents):,} documents fit into this page."
            break
        passes = [by_document.get(document.doc_id, []) for by_document in predictions.values()]
        gold = document.annotations if has_gold else []
        shown.append(document_data(document, gold, passes, reasons.get(document.doc_id, {})))
    data = {
        "passes": list(predictions), "firstPass": first_pass, "hasGold": has_gold, "isReport": bool(report),
        "fields": FIELDS, "documents": shown,
    }  # fmt: skip
    page, has_passes = _TEMPLATES.get_template("page.html"), len(predictions) > first_pass + 1
    return page.render(title=title, subtitle=subtitle, sections=sections, data=data, has_passes=has_passes)


def render_figures(title: str, figures: Figures) -> str:
    """Return an HTML page with only tables and charts."""
    return _TEMPLATES.get_template("page.html").render(title=title, sections={"Figures": figures})
