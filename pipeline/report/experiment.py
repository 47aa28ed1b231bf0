"""An experiment's tables and its HTML report, from its metrics."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pipeline.corpora.catalogue import SAMPLE
from pipeline.documents import Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.page import Figures, Report, render_page
from pipeline.report.paper import paper_tables
from pipeline.report.score_tables import Outcome, detail_tables, main_tables, pass_names
from pipeline.report.summary import HEADLINE, SYSTEM_TITLES, prf
from pipeline.report.table import Table
from pipeline.report.viewer_data import Reasons
from pipeline.runtime.files import UTF8
from pipeline.tables import by_id


def write_report(
    folder: Path,
    metrics: dict[str, Any],
    paper_table: int,
    gold: list[Document],
    reachable: Annotations,
    finals: Mapping[str, Annotations],
    passes: list[Any],
    reasons: Mapping[str, Reasons],
) -> None:
    """Write an experiment's tables and `report.html` into a folder. `paper_table` is the paper's 3 or 4, or 0 for none.

    `finals` has each system's predictions. `passes` (predictions by pass) and `reasons` are the last system's.
    """
    conditions = _conditions(metrics)
    from_paper = paper_tables(metrics, paper_table) if paper_table else {}
    others = {SYSTEM_TITLES[system]: finals[system] for system in list(finals)[:-1]}
    outcome = Outcome(by_id(gold), reachable, others | dict(zip(pass_names(len(passes)), passes)))
    tables = [*from_paper.values(), *main_tables(metrics, outcome)]
    for table in tables:
        table.note = f"{table.note} {conditions}".strip()
    for name, table in from_paper.items():
        for suffix, text in (("md", table.markdown()), ("csv", table.csv()), ("tex", table.latex())):
            (folder / f"table{name}.{suffix}").write_text(text, UTF8)
    if metrics["comparison"]:
        tables.append(Table(**metrics["comparison"]))
    (folder / "tables.md").write_text("\n".join(table.markdown() for table in tables), UTF8)
    for table in tables:
        table.note = table.note.removesuffix(conditions)
    sections: dict[str, Figures] = {
        "Results": [*tables, *_charts(metrics)],
        "Errors": list(detail_tables(metrics, outcome)),
    }
    report = Report(conditions, sections, len(others), reasons)
    page = render_page(f"igi on {metrics['corpus']}", gold, outcome.readings, has_gold=True, report=report)
    (folder / "report.html").write_text(page, UTF8)


def _conditions(metrics: dict[str, Any]) -> str:
    """Return the note on the corpus and the settings that is printed with every table."""
    settings = metrics["settings"]
    left_out = ", ".join(settings["leave_out"]) or "nothing"
    text = "Test set of {corpus}; recipe {recipe}; parser {parser}; left out: {0}.".format(left_out, **metrics)
    for name, phrase in (("given", "Given from the gold"), ("drop", "Dropped"), ("triggers", "Made triggers")):
        text += f" {phrase}: {', '.join(settings[name])}." if settings[name] else ""
    if metrics["corpus"] == SAMPLE:
        text += " Demonstration on invented, model-labelled stories: not a result."
    if metrics["comparison"] and metrics["comparison"]["note"]:
        text += " This copy differs from the published corpus."
    return text


def _charts(metrics: dict[str, Any]) -> Iterator[LineChart]:
    systems = metrics["systems"]
    epochs = {SYSTEM_TITLES[name]: system["training"]["epochs"] for name, system in systems.items()}
    curves = {title: [epoch["selection"] for epoch in run] for title, run in epochs.items()}
    yield LineChart("Dev score by epoch", "epoch", curves)
    passes = list(systems.values())[-1]["by_pass"]
    if passes[1:]:
        f1 = {name: [prf(scores, name)[2] or 0.0 for scores in passes] for name in HEADLINE if name in passes[-1]}
        gains = {HEADLINE[name]: [score - line[0] for score in line] for name, line in f1.items()}
        yield LineChart("Test F1 gained since the first pass", "pass", gains)
