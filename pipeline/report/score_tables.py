"""An experiment's scores as tables. Each figure leads to the annotations that the scorer counted for it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pipeline.documents import ENTITY, TRIGGER
from pipeline.evaluation.clusters import CLUSTER_TITLES, wrongly_clustered
from pipeline.evaluation.errors import NOTHING, Counted, Sides, attribute_values, confidence_bands, confusions, sides_of
from pipeline.evaluation.scoring import METRICS, Annotations, attribute_metrics
from pipeline.report import summary
from pipeline.report.page import FINAL
from pipeline.report.summary import SYSTEM_TITLES, Scores, f1_with_interval, prf, title_of
from pipeline.report.table import Behind, Linked, Table

_MOST_CONFUSIONS = 30
_SHORT_TITLES = SYSTEM_TITLES | {"local": "+ local"}
_INTERVALS = "Intervals are 95%, from a bootstrap over the documents."


class Outcome(NamedTuple):
    """What an experiment has scored."""

    gold: Annotations
    reachable: Annotations
    readings: Mapping[str, Annotations]  # the other systems' predictions by their titles, and the last one's passes

    def sides(self, name: str, reading: str, label: str | None = None) -> Sides:
        """Return what a metric counts in the gold and in one reading."""
        predicted = self.readings[reading]
        metrics = METRICS if name in METRICS else attribute_metrics(self.gold, self.gold)
        return sides_of(self.gold, predicted, metrics[name], label)

    def errors(self, name: str, reading: str, label: str | None = None) -> list[Behind]:
        """Return what lies behind a metric's precision, recall and F1."""
        title = title_of(name) + (f" of {label}" if label else "")
        if name not in CLUSTER_TITLES:
            return _errors(self.sides(name, reading, label), title, reading)
        wrong, missed = wrongly_clustered(
            self.gold, self.readings[reading], ENTITY if name.startswith(ENTITY) else TRIGGER
        )
        parts = (
            (wrong, "predicted mentions"),
            (missed, "gold mentions"),
            (wrong + missed, "predicted and gold mentions"),
        )
        return [
            Behind(own, f"{title}: {len(own)} {what} are in a cluster that the other side lacks or divides", reading)
            for own, what in parts
        ]


def _errors(sides: Sides, title: str, reading: str) -> list[Behind]:
    wrong, missed, predicted, gold = sides.wrong, sides.missed, len(sides.predicted), len(sides.gold)
    return [
        _share(wrong, predicted, "predicted are wrong", title, reading),
        _share(missed, gold, "in the gold are missed", title, reading),
        _share(wrong + missed, predicted + gold, "predicted or in the gold are wrong or missed", title, reading),
    ]


def _share(counted: list[Counted], total: int, what: str, title: str, reading: str = FINAL) -> Behind:
    return Behind(counted, f"{title}: {len(counted)} of {total} {what}", reading)


def _all(counted: list[Counted], what: str, title: str) -> Behind:
    return Behind(counted, f"{title}: {len(counted)} {what}", FINAL)


def pass_names(count: int) -> list[str]:
    """Return the titles of this many passes: "Pass 1", "Pass 2" and so on, with "Final" for the last."""
    return [*(f"Pass {number}" for number in range(1, count)), FINAL]


def _reading(metrics: dict[str, Any], system: str) -> str:
    return FINAL if system == list(metrics["systems"])[-1] else SYSTEM_TITLES[system]


def _scored(scores: Scores, name: str, behind: list[Behind]) -> list[Linked]:
    """Return a metric's P, R and F1 as cells that link to what is wrong, what is missed, and both."""
    return list(map(Linked, [*prf(scores, name)[:2], f1_with_interval(scores.get(name))], behind))


def main_tables(metrics: dict[str, Any], outcome: Outcome) -> Iterator[Table]:
    """Yield the tables of test scores: by system, the differences between systems, by pass and over seeds."""
    systems = {name: system["test"] for name, system in metrics["systems"].items()}
    ceiling = metrics["ceiling"]
    rows: list[list[object]] = []
    for name in dict.fromkeys(name for scores in (*systems.values(), ceiling) for name in scores):
        rows.append([title_of(name)])
        for system, scores in systems.items():
            rows[-1] += _scored(scores, name, outcome.errors(name, _reading(metrics, system)))
        sides = sides_of(outcome.gold, outcome.reachable, METRICS[name]) if name in ceiling else Sides({}, {})
        rows[-1].append(
            Linked(
                prf(ceiling, name)[2],
                _share(sides.missed, len(sides.gold), "in the gold are out of reach", title_of(name)),
            )
        )
    header = ["", *(heading for system in systems for heading in _prf_headings(system)), "Ceiling F1"]
    note = "+ local adds the two local features of the paper's Table 2. The ceiling is the F1 of all reachable gold."
    yield Table.of_cells("Scores", header, rows, f"{note} {_INTERVALS}")
    if metrics["intervals"]:
        yield _differences(metrics, outcome)
    if "igi" in systems:
        passes = metrics["systems"]["igi"]["by_pass"]
        titles = pass_names(len(passes))
        rows = [[title_of(name)] for name in passes[-1]]
        for row, name in zip(rows, passes[-1]):
            row += [
                Linked(prf(scores, name)[2], outcome.errors(name, title)[2]) for scores, title in zip(passes, titles)
            ]
        yield Table.of_cells("F1 of IGI after each pass", ["", *titles], rows)
    if seeds := metrics["seeds"]:
        spread = "{mean:.1f} ± {deviation:.1f}"
        rows = [
            [title_of(name), *(spread.format(**scores[name]) if name in scores else "" for scores in seeds.values())]
            for name in ceiling
        ]
        header = ["", *(SYSTEM_TITLES[system] for system in seeds)]
        yield Table("F1 over seeds", header, rows, "Mean and standard deviation. The other tables show the first seed.")


def _prf_headings(system: str) -> list[str]:
    return [f"{_SHORT_TITLES[system]} {measure}" for measure in ("P", "R", "F1")]


def _differences(metrics: dict[str, Any], outcome: Outcome) -> Table:
    """Return the table of differences in F1. Each leads to the predictions that only one of the two systems makes."""
    intervals = metrics["intervals"]
    table, rows = summary.intervals_table(intervals), []
    for name, (title, *cells) in zip(next(iter(intervals.values())), table.rows):
        rows.append([title])
        for pair, cell in zip(intervals, cells):
            first, second = (outcome.sides(name, _reading(metrics, system)).predicted for system in pair.split(" - "))
            both = Sides(first, second)
            rows[-1].append(
                Linked(cell, _all(both.wrong + both.missed, "are predicted by only one of the two", f"{title}, {pair}"))
            )
    return Table.of_cells(table.title, table.header, rows, table.note)


def detail_tables(metrics: dict[str, Any], outcome: Outcome) -> Iterator[Table]:
    """Yield the last system's error analysis: scores by type, confusions, attributes, calibration and lost gold."""
    *others, last = systems = metrics["systems"]
    results, final = systems[last], outcome.readings[FINAL]
    for name, types in results["by_type"].items():
        rows: list[list[object]] = []
        for label, counts in types.items():
            sides, title = outcome.sides(name, FINAL, label), f"{title_of(name)} of {label}"
            gold = Linked(counts["gold"], _all(list(sides.gold.values()), "are in the gold", title))
            rows.append([label, gold, *_scored(types, label, _errors(sides, title, FINAL))])
            for system in others:
                f1 = prf(systems[system]["by_type"].get(name, {}), label)[2]
                rows[-1].append(Linked(f1, outcome.errors(name, _reading(metrics, system), label)[2]))
        header = ["", "Gold", *_prf_headings(last), *(f"{_SHORT_TITLES[system]} F1" for system in others)]
        yield Table.of_cells(f"{title_of(name)} by type", header, rows)
    for kind in results["confusions"]:
        rows = [
            [wanted, made, Linked(len(spans), _all(spans, f"are taken for {made}", wanted))]
            for (wanted, made), spans in confusions(outcome.gold, final, kind).items()
            if NOTHING not in (wanted, made)
        ]
        if rows:
            title = f"Commonest {kind} confusions of {_SHORT_TITLES[last]}"
            yield Table.of_cells(title, ["Gold", "Predicted", "Count"], rows[:_MOST_CONFUSIONS])
    if values := attribute_values(outcome.gold, final):
        rows = [
            [
                name,
                Linked(len(sides.gold), _all(list(sides.gold.values()), "are in the gold", name)),
                *map(Linked, prf(results["attributes"], name), _errors(sides, name, FINAL)),
            ]
            for name, sides in values.items()
        ]
        yield Table.of_cells("Attributes of the triggers that were found", ["", "Gold", "P", "R", "F1"], rows)
    if bands := confidence_bands(outcome.gold, final):
        header = ["Band", "Triggers and arguments", "Mean confidence, %", "Right, %"]
        yield Table.of_cells("Confidence", header, list(map(_band, results["calibration"], bands.values())))
    yield summary.unreachable_table(metrics["unreachable"])
    if metrics["notes"]:
        yield Table("Repaired or left out while reading", ["", "Count"], list(metrics["notes"].items()))


def _band(figures: dict[str, float], band: list[tuple[Counted, bool]]) -> list[object]:
    name = "{from} to {to}".format(**figures)
    title, wrong = f"Confidence {name}", [item for item, is_right in band if not is_right]
    whole = Linked(len(band), _all([item for item, _ in band], "are predicted", title))
    return [
        name,
        whole,
        figures["confidence"],
        Linked(figures["right"], _share(wrong, len(band), "predicted are wrong", title)),
    ]
