"""Means over several runs of `FullExperiment`: `python -m benchmarks.splits OUT... [--against OUT...]`"""

import argparse
from pathlib import Path

import numpy as np

from pipeline.evaluation.scoring import METRICS, Metric, count
from pipeline.evaluation.significance import f1_of, resampled
from pipeline.report.table import Table
from pipeline.tables import read_annotations, read_documents

_SHOWN = ("trigger_classification", "argument_classification", "whole_event", "event_argument", "trigger_relation")


def _counts(runs: list[Path], metric: Metric) -> np.ndarray:
    """[documents, runs, 3]. A document that several splits test on is one row, so that it is resampled as one."""
    rows: dict[tuple[str, str], np.ndarray] = {}
    for number, run in enumerate(runs):
        predicted = read_annotations(run / "igi" / "test.parquet")
        for gold in read_documents(run / "gold.parquet"):
            row = rows.setdefault((gold.doc_id, gold.text), np.zeros((len(runs), 3), np.int64))
            row[number] = count(gold.annotations, predicted.get(gold.doc_id, ()), metric)
    return np.array(list(rows.values()))


def _row(runs: list[Path], others: list[Path], metric: Metric) -> list[object]:
    counts = _counts([*runs, *others], metric)
    own, theirs = np.split(f1_of(counts.sum(axis=0)), [len(runs)])
    row = [metric.title, " ".join(f"{f1:.1f}" for f1 in own), own.mean(), own.std(ddof=1) if len(own) > 1 else None]
    if not others:
        return row
    own_draws, their_draws = np.split(f1_of(resampled(counts)), [len(runs)], axis=1)
    low, high = np.percentile((own_draws - their_draws).mean(axis=1), [2.5, 97.5])
    return [*row, theirs.mean(), f"{(own - theirs).mean():+.2f} [{low:+.2f}, {high:+.2f}]"]


def measure(runs: list[Path], others: list[Path]) -> Table:
    header = ["F1", "Each run", "Mean", "Deviation", *(("Against", "Difference") if others else ())]
    note = "Intervals are 95%, from a paired bootstrap over the test documents." if others else ""
    return Table(f"{len(runs)} runs", header, [_row(runs, others, METRICS[name]) for name in _SHOWN], note)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the runs' --out folders")
    parser.add_argument("--against", nargs="+", type=Path, default=[], help="another run on each of the same splits")
    arguments = parser.parse_args()
    if len(arguments.against) not in (0, len(arguments.runs)):
        parser.error("--against needs one folder for each run")
    print(measure(arguments.runs, arguments.against).markdown())
