"""Scores as tables and as one line."""

from collections.abc import Mapping
from typing import Any

from pipeline.evaluation.clusters import CLUSTER_TITLES
from pipeline.evaluation.scoring import METRICS, OVERLAP_METRICS, TEXTEE_METRICS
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
    """Return the title under which a metric is shown."""
    known = METRICS | TEXTEE_METRICS | OVERLAP_METRICS
    if metric in CLUSTER_TITLES:
        return CLUSTER_TITLES[metric]
    return known[metric].title if metric in known else metric.replace("attribute_", "Triggers with ", 1)


def f1_with_interval(score: Mapping[str, float] | None) -> str:
    """Return an F1 with its confidence interval, as in "61.2 [58.0, 64.1]", or "" if there is no score."""
    return "{f1:.1f} [{f1_low:.1f}, {f1_high:.1f}]".format(**score) if score else ""


NOTHING_TO_SCORE = (
    "No scores: every held-out document is a copy of a training text, or has igi's own unedited predictions."
)


def score_line(scores: Scores) -> str:
    """Return the main F1 scores with their intervals, as one line."""
    if not scores:
        return "nothing to score"
    figures = (f"{title} {f1_with_interval(scores[name])}" for name, title in HEADLINE.items() if name in scores)
    return "F1 " + ", ".join(figures)


def prf(scores: Scores, metric: str) -> list[float | None]:
    """Return a metric's precision, recall and F1, each None if it is missing."""
    return [scores.get(metric, {}).get(measure) for measure in ("precision", "recall", "f1")]


def scores_table(title: str, scores: Scores) -> Table:
    """Return a table of each metric's P, R, F1 and counts, with the F1's interval if all have one."""
    rows = [[title_of(name), *prf(scores, name), score["predicted"], score["gold"]] for name, score in scores.items()]
    header, note = ["", "P", "R", "F1", "Predicted", "Gold"], ""
    if all("f1_low" in score for score in scores.values()):
        header.append("F1's interval")
        note = "95% intervals from a bootstrap over the documents."
        for row, score in zip(rows, scores.values()):
            row.append("[{f1_low:.1f}, {f1_high:.1f}]".format(**score))
    return Table(title, header, rows, note)


def intervals_table(intervals: Mapping[str, Scores]) -> Table:
    """Return a table of differences in F1, with a row for each metric and a column for each pair of systems."""
    columns = list(intervals.values())
    rows = [[title_of(name), *(difference_text(column[name]) for column in columns)] for name in columns[0]]
    note = "95% intervals from a paired bootstrap over the documents. A difference is clear if its interval excludes 0."
    return Table("Differences in F1", ["", *intervals], rows, note)


def difference_text(interval: Mapping[str, float]) -> str:
    """Return a difference in F1 with its interval, and "clear" if that excludes 0, or else "unclear"."""
    is_clear = interval["low"] > 0 or interval["high"] < 0
    return "{difference:+.1f} [{low:+.1f}, {high:+.1f}]".format(**interval) + (", clear" if is_clear else ", unclear")


def unreachable_table(losses: Mapping[str, list]) -> Table:
    """Return a table that counts the gold annotations that the search cannot produce, by cause and part."""
    counts = {part: {(kind, reason): count for kind, reason, count in lost} for part, lost in losses.items()}
    causes = sorted({cause for by_cause in counts.values() for cause in by_cause})
    rows = [[*cause, *(by_cause.get(cause, 0) for by_cause in counts.values())] for cause in causes]
    note = "These annotations are left out of training, and stay in the gold that is scored."
    return Table("Gold that the search cannot reach", ["Kind", "Reason", *counts], rows, note)


def overlap_table(systems: dict[str, Scores]) -> Table:
    """Return a table of several systems' F1 scores by overlap."""
    rows = [[name, *map(f1_with_interval, scores.values())] for name, scores in systems.items()]
    note = "If most of your labelled sentences have an event, expect less of both on running text."
    return Table("F1 by overlap, on the same documents", ["", "Triggers", "Arguments"], rows, note)
