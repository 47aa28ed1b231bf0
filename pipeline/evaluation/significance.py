"""Intervals from a bootstrap over documents. `gold` must list every document, even those with nothing to find."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.evaluation.scoring import Annotations, Counts, Metric, count

RESAMPLES = 10_000
_BATCHES = 100  # of resamples, to bound the memory


class Interval(NamedTuple):
    difference: float
    low: float
    high: float


def resampled(counts: np.ndarray) -> np.ndarray:
    """From `counts` [documents, ...], their totals in each resample of the documents: [RESAMPLES, ...]."""
    random, shares = np.random.default_rng(0), np.full(len(counts), 1 / len(counts))
    draws = (random.multinomial(len(counts), shares, RESAMPLES // _BATCHES).astype(float) for _ in range(_BATCHES))
    counts = counts.astype(float)  # which multiply much faster than integers
    return np.concatenate([np.tensordot(draw, counts, 1) for draw in draws])


def f1_of(counts: np.ndarray) -> np.ndarray:
    """Of `Counts` along the last axis."""
    correct, predicted, wanted = np.moveaxis(counts, -1, 0)
    return 200 * correct / np.maximum(predicted + wanted, 1)


def paired_interval(gold: Annotations, first: Annotations, second: Annotations, metric: Metric) -> Interval:
    """The second system's F1 minus the first's, with a 95% interval."""
    counts = np.array(
        [[count(gold[doc_id], system.get(doc_id, ()), metric) for system in (first, second)] for doc_id in sorted(gold)]
    ).reshape(len(gold), 6)

    def difference(totals: np.ndarray) -> np.ndarray:
        f1 = f1_of(totals.reshape(-1, 2, 3))
        return f1[:, 1] - f1[:, 0]

    low, high = np.percentile(difference(resampled(counts)), [2.5, 97.5])
    return Interval(float(difference(counts.sum(axis=0))[0]), float(low), float(high))


def f1_intervals(by_document: Sequence[Mapping[str, Counts]], names: Sequence[str]) -> dict[str, list[float]]:
    """The ends of each named F1's 95% interval, from each document's counts."""
    if not (names and by_document):
        return {}
    counts = np.array([[found.get(name, Counts()) for name in names] for found in by_document])
    ends = np.percentile(f1_of(resampled(counts)), [2.5, 97.5], axis=0)
    return dict(zip(names, ends.T.tolist()))
