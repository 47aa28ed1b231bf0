"""Scores as tables and as one line."""

from collections.abc import Mapping
from typing import Any

from pipeline.evaluation.clusters import CLUSTER_TITLES
from pipeline.evaluation.scoring import METRICS, TEXTEE_METRICS
from pipeline.report.table import Table

Scores = Mapping[str, Mapping[str, Any]]  # by metric, as `Counts.to_json` gives them
SYSTEM_TITLES = {"baseline": "Baseline", "local": "Baseline + local features", "igi": "IGI"}
HEADLINE = {
    "entity": "entities",
    "relation": "relations",
    "trigger_classification": "triggers",
    "argument_classification": "arguments",
}


def title_of(metric: str) -> str:
    known = METRICS | TEXTEE_METRICS
    if metric in CLUSTER_TITLES:
        return CLUSTER_TITLES[metric]
    return known[metric].title if metric in known else metric.replace("attribute_", "Triggers with ", 1)


def with_interval(found: Mapping[str, float] | None) -> str:
    return "{f1:.1f} [{f1_low:.1f}, {f1_high:.1f}]".format(**found) if found else ""


NOTHING_TO_SCORE = (
    "No scores: every held-out document is a copy of a training text, or has igi's own unedited predictions."
)


def score_line(scores: Scores) -> str:
    if not scores:
        return "nothing to score"
    return "F1 " + ", ".join(
        f"{title} {with_interval(scores[name])}" for name, title in HEADLINE.items() if name in scores
    )


def prf(scores: Scores, metric: str) -> list[float | None]:
    return [scores.get(metric, {}).get(measure) for measure in ("precision", "recall", "f1")]


def scores_table(title: str, scores: Scores) -> Table:
    rows = [[title_of(name), *prf(scores, name), found["predicted"], found["gold"]] for name, found in scores.items()]
    table = Table(title, ["", "P", "R", "F1", "Predicted", "Gold"], rows)
    if all("f1_low" in found for found in scores.values()):
        table.rows = [
            [*row, "[{f1_low:.1f}, {f1_high:.1f}]".format(**found)] for row, found in zip(rows, scores.values())
        ]
        table.header, table.note = (
            [*table.header, "F1's interval"],
            "95% intervals from a bootstrap over the documents.",
        )
    return table


def intervals_table(intervals: Mapping[str, Scores]) -> Table:
    names = next(iter(intervals.values()))
    rows = [
        [
            title_of(name),
            *(difference_text(found[name]) for found in intervals.values()),
        ]
        for name in names
    ]
    note = "95% intervals from a paired bootstrap over the documents. A difference is clear if its interval excludes 0."
    return Table("Differences in F1", ["", *intervals], rows, note)


def difference_text(found: Mapping[str, float]) -> str:
    is_clear = found["low"] > 0 or found["high"] < 0
    return "{difference:+.1f} [{low:+.1f}, {high:+.1f}]".format(**found) + (", clear" if is_clear else ", unclear")


def unreachable_table(losses: Mapping[str, list]) -> Table:
    counts = {part: {(kind, reason): count for kind, reason, count in found} for part, found in losses.items()}
    causes = sorted({cause for found in counts.values() for cause in found})
    rows = [[*cause, *(found.get(cause, 0) for found in counts.values())] for cause in causes]
    note = "These annotations are left out of training, and stay in the gold that is scored."
    return Table("Gold that the search cannot reach", ["Kind", "Reason", *counts], rows, note)
