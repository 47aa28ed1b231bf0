"""Means over several runs of `FullExperiment`: `python -m benchmarks.splits OUT... [--against OUT...]`"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.documents import Document
from pipeline.evaluation.scoring import METRICS, Annotations, Metric, count
from pipeline.evaluation.significance import f1_of, resampled
from pipeline.report.table import Table
from pipeline.tables import read_annotations, read_documents

_SHOWN = ("trigger_classification", "argument_classification", "whole_event", "event_argument", "trigger_relation")


class _Run(NamedTuple):
    gold: list[Document]
    predicted: Annotations


def _read(folder: Path) -> _Run:
    return _Run(read_documents(folder / "gold.parquet"), read_annotations(folder / "igi" / "test.parquet"))


def _counts(runs: list[_Run], metric: Metric) -> np.ndarray:
    """Return the counts as [documents, runs, 3]. A document in several test sets is one row, and resampled as one."""
    rows: dict[tuple[str, str], np.ndarray] = {}
    for number, run in enumerate(runs):
        for gold in run.gold:
            row = rows.setdefault((gold.doc_id, gold.text), np.zeros((len(runs), 3), np.int64))
            row[number] = count(gold.annotations, run.predicted.get(gold.doc_id, ()), metric)
    return np.array(list(rows.values()))


def _row(metric: Metric, counts: np.ndarray, run_count: int) -> list[object]:
    """Return a metric's row. In `counts`, any runs to compare with follow the first `run_count`."""
    ours, theirs = np.split(f1_of(counts.sum(axis=0)), [run_count])
    row = [metric.title, " ".join(f"{f1:.1f}" for f1 in ours), ours.mean(), ours.std(ddof=1) if len(ours) > 1 else None]
    if not len(theirs):
        return row
    our_draws, their_draws = np.split(f1_of(resampled(counts)), [run_count], axis=1)
    low, high = np.percentile((our_draws - their_draws).mean(axis=1), [2.5, 97.5])
    return [*row, theirs.mean(), f"{(ours - theirs).mean():+.2f} [{low:+.2f}, {high:+.2f}]"]


def measure(folders: list[Path], against: list[Path]) -> Table:
    """Return a table of the mean F1 under each metric that all runs have, and its difference from `against`."""
    runs, others = list(map(_read, folders)), list(map(_read, against))
    header = ["F1", "Each run", "Mean", "Deviation", *(("Against", "Difference") if others else ())]
    note = "Intervals are 95%, from a paired bootstrap over the test documents." if others else ""
    rows = []
    for metric in (METRICS[name] for name in _SHOWN):
        counts = _counts([*runs, *others], metric)
        if counts[:, : len(runs)].any(axis=(0, 2)).all():
            rows.append(_row(metric, counts, len(runs)))
    return Table(f"{len(runs)} runs", header, rows, note)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the runs' --out folders")
    parser.add_argument("--against", nargs="+", type=Path, default=[], help="another run on each of the same splits")
    arguments = parser.parse_args()
    if len(arguments.against) not in (0, len(arguments.runs)):
        parser.error("--against needs one folder for each run")
    print(measure(arguments.runs, arguments.against).markdown())
