"""An experiment's scores as tables. Each figure has the viewer's filter for the annotations behind it."""

from collections.abc import Iterable, Iterator
from typing import Any

from pipeline.documents import ENTITY, TRIGGER
from pipeline.evaluation.measures import NOTHING
from pipeline.evaluation.scoring import METRICS
from pipeline.report import summary
from pipeline.report.page import FINAL
from pipeline.report.summary import SYSTEM_TITLES, Scores, f1_with_interval, prf, title_of
from pipeline.report.table import Linked, Table

_MOST_CONFUSIONS = 30
_SHORT_TITLES = SYSTEM_TITLES | {"local": "+ local"}
_INTERVALS = "Intervals are 95%, from a bootstrap over the documents."
Filter = dict[str, str]


def pass_names(count: int) -> list[str]:
    """Return the titles of this many passes: "Pass 1", "Pass 2" and so on, with "Final" for the last."""
    return [*(f"Pass {number}" for number in range(1, count)), FINAL]


def _of_metric(name: str) -> Filter:
    """Return the viewer's filter for a metric. For attributes and coreference, it selects their nodes."""
    return {"layer": METRICS[name].kind if name in METRICS else ENTITY if name.startswith(ENTITY) else TRIGGER}


def _of_label(kind: str, label: str) -> Filter:
    return {"layer": kind, "type" if kind in (ENTITY, TRIGGER) else "role": label}


def _of_system(metrics: dict[str, Any], system: str) -> Filter:
    return {} if system == list(metrics["systems"])[-1] else {"pass": SYSTEM_TITLES[system]}


def _scored(scores: Scores, name: str, filter: Filter) -> list[Linked]:
    """Return a metric's P, R and F1 as cells that link to what is wrong, what is missed, and both."""
    values = [*prf(scores, name)[:2], f1_with_interval(scores.get(name))]
    return [Linked(value, filter | {"status": status}) for value, status in zip(values, ("wrong", "missed", "errors"))]


def _errors(value: object, filter: Filter) -> Linked:
    return Linked(value, filter | {"status": "errors"})


def main_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    """Yield the tables of test scores: by system, the differences between systems, by pass and over seeds."""
    systems = {name: system["test"] for name, system in metrics["systems"].items()}
    ceiling = metrics["ceiling"]
    rows: list[list[object]] = []
    for name in dict.fromkeys(name for scores in (*systems.values(), ceiling) for name in scores):
        rows.append([title_of(name)])
        for system, scores in systems.items():
            rows[-1] += _scored(scores, name, _of_metric(name) | _of_system(metrics, system))
        rows[-1].append(Linked(prf(ceiling, name)[2], _of_metric(name) | {"status": "gold"}))
    header = ["", *(heading for system in systems for heading in _prf_headings(system)), "Ceiling F1"]
    note = "+ local adds the two local features of the paper's Table 2. The ceiling is the F1 of all reachable gold."
    yield Table.of_cells("Scores", header, rows, f"{note} {_INTERVALS}")
    if intervals := metrics["intervals"]:
        yield _linked_to_errors(summary.intervals_table(intervals), next(iter(intervals.values())))
    if "igi" in systems:
        passes = metrics["systems"]["igi"]["by_pass"]
        titles = pass_names(len(passes))
        filters = [{"pass": "" if title == FINAL else title} for title in titles]
        rows = [[title_of(name)] for name in passes[-1]]
        for row, name in zip(rows, passes[-1]):
            row += [_errors(prf(scores, name)[2], _of_metric(name) | filter) for scores, filter in zip(passes, filters)]
        yield Table.of_cells("F1 of IGI after each pass", ["", *titles], rows)
    if seeds := metrics["seeds"]:
        spread = "{mean:.1f} ± {deviation:.1f}"
        rows = [
            [title_of(name), *(spread.format(**scores[name]) if name in scores else "" for scores in seeds.values())]
            for name in ceiling
        ]
        header = ["", *(SYSTEM_TITLES[system] for system in seeds)]
        note = "Mean and standard deviation. The other tables show the first seed."
        yield _linked_to_errors(Table("F1 over seeds", header, rows, note), ceiling)


def _prf_headings(system: str) -> list[str]:
    return [f"{_SHORT_TITLES[system]} {measure}" for measure in ("P", "R", "F1")]


def _linked_to_errors(table: Table, names: Iterable[str]) -> Table:
    """Return a table that has a row for each of these metrics, with its figures linked to that metric's errors."""
    rows = [[row[0], *(_errors(cell, _of_metric(name)) for cell in row[1:])] for name, row in zip(names, table.rows)]
    return Table.of_cells(table.title, table.header, rows, table.note)


def detail_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    """Yield the last system's error analysis: scores by type, confusions, attributes, calibration and lost gold."""
    *others, last = systems = metrics["systems"]
    results = systems[last]
    for name, types in results["by_type"].items():
        rows: list[list[object]] = []
        for label, counts in types.items():
            filter = _of_label(METRICS[name].kind, label)
            rows.append([label, Linked(counts["gold"], filter | {"status": "gold"}), *_scored(types, label, filter)])
            for system in others:
                f1 = prf(systems[system]["by_type"].get(name, {}), label)[2]
                rows[-1].append(_errors(f1, filter | _of_system(metrics, system)))
        header = ["", "Gold", *_prf_headings(last), *(f"{_SHORT_TITLES[system]} F1" for system in others)]
        yield Table.of_cells(f"{title_of(name)} by type", header, rows)
    for kind, pairs in results["confusions"].items():
        rows = [
            [gold, predicted, Linked(count, _of_label(kind, gold) | {"status": "missed", "rival": predicted})]
            for gold, predicted, count in pairs
            if NOTHING not in (gold, predicted)
        ]
        if rows:
            title = f"Commonest {kind} confusions of {_SHORT_TITLES[last]}"
            yield Table.of_cells(title, ["Gold", "Predicted", "Count"], rows[:_MOST_CONFUSIONS])
    if values := results["attributes"]:
        right = {"layer": TRIGGER, "status": "right"}
        figures = {name: (counts["gold"], *prf(values, name)) for name, counts in values.items()}
        rows = [[name, *(Linked(cell, right) for cell in cells)] for name, cells in figures.items()]
        yield Table.of_cells("Attributes of the triggers that were found", ["", "Gold", "P", "R", "F1"], rows)
    if bands := results["calibration"]:
        header = ["Band", "Triggers and arguments", "Mean confidence, %", "Right, %"]
        yield Table.of_cells("Confidence", header, list(map(_band, bands)))
    yield summary.unreachable_table(metrics["unreachable"])
    if metrics["notes"]:
        yield Table("Repaired or left out while reading", ["", "Count"], list(metrics["notes"].items()))


def _band(band: dict[str, float]) -> list[object]:
    filter = {"min": str(band["from"]), "max": str(band["to"])}
    figures = (Linked(band[name], filter) for name in ("predictions", "confidence"))
    return ["{from} to {to}".format(**band), *figures, Linked(band["right"], filter | {"status": "wrong"})]
