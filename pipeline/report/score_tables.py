"""An experiment's scores as tables. Each figure has the viewer's filter for the annotations behind it."""

from collections.abc import Iterator, Sequence
from typing import Any

from pipeline.documents import ENTITY, TRIGGER
from pipeline.evaluation.measures import NOTHING
from pipeline.evaluation.scoring import METRICS
from pipeline.report.page import FINAL
from pipeline.report.summary import (
    SYSTEM_TITLES,
    Scores,
    intervals_table,
    prf,
    title_of,
    unreachable_table,
    with_interval,
)
from pipeline.report.table import Linked, Table

_MOST_CONFUSIONS = 30
_SHORT_TITLES = SYSTEM_TITLES | {"local": "+ local"}
_INTERVALS = "Intervals are 95%, from a bootstrap over the documents."
Filter = dict[str, str]


def pass_names(count: int) -> list[str]:
    return [*(f"Pass {number}" for number in range(1, count)), FINAL]


def _of_metric(name: str) -> Filter:
    """Scores of attributes and of coreference lead to the nodes that they are about."""
    return {"layer": METRICS[name].kind if name in METRICS else ENTITY if name.startswith(ENTITY) else TRIGGER}


def _of_label(kind: str, label: str) -> Filter:
    return {"layer": kind, "type" if kind in (ENTITY, TRIGGER) else "role": label}


def _of_system(metrics: dict[str, Any], system: str) -> Filter:
    return {} if system == list(metrics["systems"])[-1] else {"pass": SYSTEM_TITLES[system]}


def _scored(scores: Scores, name: str, filter: Filter) -> list[Linked]:
    """Precision leads to what is wrong, recall to what is missed, and F1 to both."""
    values = [*prf(scores, name)[:2], with_interval(scores.get(name))]
    return [Linked(value, filter | {"status": status}) for value, status in zip(values, ("wrong", "missed", "errors"))]


def _errors(value: object, filter: Filter) -> Linked:
    return Linked(value, filter | {"status": "errors"})


def main_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    systems = {system: found["test"] for system, found in metrics["systems"].items()}
    names = dict.fromkeys(name for scores in (*systems.values(), metrics["ceiling"]) for name in scores)
    rows = [
        [
            title_of(name),
            *(
                cell
                for system, scores in systems.items()
                for cell in _scored(scores, name, _of_metric(name) | _of_system(metrics, system))
            ),
            Linked(prf(metrics["ceiling"], name)[2], _of_metric(name) | {"status": "gold"}),
        ]
        for name in names
    ]
    header = [
        "",
        *(f"{_SHORT_TITLES[system]} {measure}" for system in systems for measure in ("P", "R", "F1")),
        "Ceiling F1",
    ]
    note = "+ local adds the two local features of the paper's Table 2. The ceiling is the F1 of all reachable gold."
    yield Table.of_cells("Scores", header, rows, f"{note} {_INTERVALS}")
    if intervals := metrics["intervals"]:
        yield _leading_to_errors(intervals_table(intervals), list(next(iter(intervals.values()))))
    if "igi" in systems:
        passes = metrics["systems"]["igi"]["by_pass"]
        titles = pass_names(len(passes))
        rows = [
            [
                title_of(name),
                *(
                    _errors(prf(scores, name)[2], _of_metric(name) | {"pass": title * (title != FINAL)})
                    for title, scores in zip(titles, passes)
                ),
            ]
            for name in passes[-1]
        ]
        yield Table.of_cells("F1 of IGI after each pass", ["", *titles], rows)
    if seeds := metrics["seeds"]:
        spread = "{mean:.1f} ± {deviation:.1f}"
        rows = [
            [title_of(name), *(spread.format(**found[name]) if name in found else "" for found in seeds.values())]
            for name in metrics["ceiling"]
        ]
        note = "Mean and standard deviation. The other tables show the first seed."
        yield _leading_to_errors(
            Table("F1 over seeds", ["", *map(SYSTEM_TITLES.__getitem__, seeds)], rows, note), list(metrics["ceiling"])
        )


def _leading_to_errors(table: Table, names: Sequence[str]) -> Table:
    """For a table with a row for each of these metrics."""
    rows = [
        [title, *(_errors(cell, _of_metric(name)) for cell in cells)]
        for name, (title, *cells) in zip(names, table.rows)
    ]
    return Table.of_cells(table.title, table.header, rows, table.note)


def detail_tables(metrics: dict[str, Any]) -> Iterator[Table]:
    *others, last = metrics["systems"]
    own, title = metrics["systems"][last], _SHORT_TITLES[last]
    for name, types in own["by_type"].items():
        rows = [
            [
                label,
                Linked(found["gold"], filter | {"status": "gold"}),
                *_scored(types, label, filter),
                *(
                    _errors(
                        prf(metrics["systems"][system]["by_type"].get(name, {}), label)[2],
                        filter | _of_system(metrics, system),
                    )
                    for system in others
                ),
            ]
            for label, found in types.items()
            for filter in [_of_label(METRICS[name].kind, label)]
        ]
        header = [
            "",
            "Gold",
            f"{title} P",
            f"{title} R",
            f"{title} F1",
            *(f"{_SHORT_TITLES[system]} F1" for system in others),
        ]
        yield Table.of_cells(f"{title_of(name)} by type", header, rows)
    for kind, pairs in own["confusions"].items():
        rows = [
            [gold, predicted, Linked(count, _of_label(kind, gold) | {"status": "missed", "rival": predicted})]
            for gold, predicted, count in pairs
            if NOTHING not in (gold, predicted)
        ]
        if rows:
            yield Table.of_cells(
                f"Commonest {kind} confusions of {title}", ["Gold", "Predicted", "Count"], rows[:_MOST_CONFUSIONS]
            )
    if values := own["attributes"]:
        found_triggers = {"layer": TRIGGER, "status": "right"}
        rows = [
            [name, *(Linked(cell, found_triggers) for cell in (found["gold"], *prf(values, name)))]
            for name, found in values.items()
        ]
        yield Table.of_cells("Attributes of the triggers that were found", ["", "Gold", "P", "R", "F1"], rows)
    if bands := own["calibration"]:
        yield Table.of_cells(
            "Confidence", ["Band", "Triggers and arguments", "Mean confidence, %", "Right, %"], list(map(_band, bands))
        )
    yield unreachable_table(metrics["unreachable"])
    if metrics["notes"]:
        yield Table("Repaired or left out while reading", ["", "Count"], list(metrics["notes"].items()))


def _band(band: dict[str, float]) -> list[object]:
    filter = {"min": str(band["from"]), "max": str(band["to"])}
    figures = (Linked(band[name], filter) for name in ("predictions", "confidence"))
    return ["{from} to {to}".format(**band), *figures, Linked(band["right"], filter | {"status": "wrong"})]
