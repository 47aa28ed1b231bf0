"""An experiment's tables and its HTML report, from its metrics."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.corpora.catalogue import SAMPLE
from pipeline.documents import Document
from pipeline.evaluation.scoring import Annotations
from pipeline.report.charts import LineChart
from pipeline.report.page import render_page
from pipeline.report.paper import paper_tables
from pipeline.report.summary import HEADLINE, SYSTEM_TITLES, intervals_table, prf, title_of, unreachable_table
from pipeline.report.table import Table
from pipeline.runtime.files import UTF8

_MOST_CONFUSIONS = 15


def write_report(
    folder: Path, metrics: dict[str, Any], paper_table: int, gold: list[Document], passes: list[Any]
) -> None:
    conditions = _conditions(metrics)
    from_paper = paper_tables(metrics, paper_table) if paper_table else {}
    tables = [*from_paper.values(), *_main_tables(metrics)]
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
    layers: dict[str, Annotations] = {f"Pass {number}": found for number, found in enumerate(passes[:-1], 1)}
    page = render_page(
        f"igi on {metrics['corpus']}", gold, layers | {"Final": passes[-1]}, has_gold=True, subtitle=conditions,
        sections={"Results": tables, "Errors": list(_detail_tables(metrics))}, charts=list(_charts(metrics)),
    )  # fmt: skip
    (folder / "report.html").write_text(page, UTF8)


def _conditions(metrics: dict[str, Any]) -> str:
    """Printed with every table, so that no figure travels without it."""
    left_out = ", ".join(metrics["settings"]["leave_out"]) or "nothing"
    text = "Test set of {corpus}; recipe {recipe}; parser {parser}; left out: {0}.".format(left_out, **metrics)
    settings = metrics["settings"]
    for name, phrase in (("given", "Given from the gold"), ("drop", "Dropped"), ("triggers", "Made triggers")):
        text += f" {phrase}: {', '.join(settings[name])}." * bool(settings[name])
    if metrics["corpus"] == SAMPLE:
        text += " Demonstration on invented, model-labelled stories: not a result."
    if metrics["comparison"] and metrics["comparison"]["note"]:
        text += " This copy differs from the published corpus."
    return text


def _by_system(metrics: dict[str, Any], field: str) -> dict[str, Any]:
    return {SYSTEM_TITLES[system]: found[field] for system, found in metrics["systems"].items()}


def _main_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    systems = _by_system(metrics, "test") | {"Ceiling": metrics["ceiling"]}
    names = dict.fromkeys(name for scores in systems.values() for name in scores)
    rows = [[title_of(name), *(cell for scores in systems.values() for cell in prf(scores, name))] for name in names]
    header = [
        "",
        *(
            cell
            for system in systems
            for cell in (f"{system.replace('Baseline + local features', '+ local')} P", "R", "F1")
        ),
    ]
    # The ceiling's precision is always 100, and its F1 follows from its recall.
    note = "+ local adds the two local features of the paper's Table 2. The ceiling is the F1 of all reachable gold."
    yield Table("Scores", [*header[:-3], "Ceiling F1"], [[*row[:-3], row[-1]] for row in rows], note)
    if metrics["intervals"]:
        yield intervals_table(metrics["intervals"])
    if "igi" in metrics["systems"]:
        passes = metrics["systems"]["igi"]["by_pass"]
        rows = [[title_of(name), *(prf(scores, name)[2] for scores in passes)] for name in passes[-1]]
        yield Table("F1 of IGI after each pass", ["", *(f"Pass {at}" for at in range(1, len(passes))), "Final"], rows)
    if seeds := metrics["seeds"]:
        rows = [
            [
                title_of(name),
                *(
                    "{mean:.1f} ± {deviation:.1f}".format(**found[name]) if name in found else ""
                    for found in seeds.values()
                ),
            ]
            for name in metrics["ceiling"]
        ]
        note = "Mean and standard deviation. The other tables show the first seed."
        yield Table("F1 over seeds", ["", *map(SYSTEM_TITLES.__getitem__, seeds)], rows, note)


def _detail_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    by_type = _by_system(metrics, "by_type")
    title, last = list(by_type)[-1], list(metrics["systems"].values())[-1]
    for name, types in last["by_type"].items():
        rows = [
            [
                label,
                found["gold"],
                *prf(types, label)[:2],
                *(prf(system.get(name, {}), label)[2] for system in by_type.values()),
            ]
            for label, found in types.items()
        ]
        yield Table(
            f"{title_of(name)} by type", ["", "Gold", f"{title} P", "R", *(f"{system} F1" for system in by_type)], rows
        )
    for layer, pairs in last["confusions"].items():
        if pairs:
            yield Table(
                f"Commonest {layer} confusions of {title}", ["Gold", "Predicted", "Count"], pairs[:_MOST_CONFUSIONS]
            )
    if values := last["attributes"]:
        rows = [[name, found["gold"], *prf(values, name)] for name, found in values.items()]
        yield Table("Attributes of the triggers that were found", ["", "Gold", "P", "R", "F1"], rows)
    if bands := last["calibration"]:
        header = ["Triggers and arguments", "Mean confidence, %", "Right, %"]
        yield Table("Confidence", header, [list(band.values()) for band in bands])
    yield unreachable_table(metrics["unreachable"])
    if metrics["notes"]:
        yield Table("Repaired or left out while reading", ["", "Count"], list(metrics["notes"].items()))


def _charts(metrics: dict[str, Any]) -> Iterator[LineChart]:
    curves = {
        system: [epoch["selection"] for epoch in found["epochs"]]
        for system, found in _by_system(metrics, "training").items()
    }
    yield LineChart("Dev score by epoch", "epoch", curves)
    passes = list(metrics["systems"].values())[-1]["by_pass"]
    lines = {
        title: [prf(scores, name)[2] or 0.0 for scores in passes]
        for name, title in HEADLINE.items()
        if name in passes[-1]
    }
    yield LineChart("Test F1 by pass", "pass", lines)
