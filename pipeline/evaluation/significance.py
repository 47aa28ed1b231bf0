"""Intervals from a bootstrap over documents. `gold` must list every document, even those with nothing to find."""

from typing import NamedTuple

import numpy as np

from pipeline.evaluation.scoring import Annotations, Metric, count

RESAMPLES = 10_000
_BATCHES = 100  # of resamples, to bound the memory


class Interval(NamedTuple):
    difference: float
    low: float
    high: float


def resampled(counts: np.ndarray) -> np.ndarray:
    """From `counts` [documents, ...], their totals in each resample of the documents: [RESAMPLES, ...]."""
    random, shares = np.random.default_rng(0), np.full(len(counts), 1 / len(counts))
    draws = (random.multinomial(len(counts), shares, RESAMPLES // _BATCHES) for _ in range(_BATCHES))
    return np.concatenate([np.tensordot(draw, counts, 1) for draw in draws])


def paired_interval(gold: Annotations, first: Annotations, second: Annotations, metric: Metric) -> Interval:
    """The second system's F1 minus the first's, with a 95% interval."""
    counts = np.array(
        [[count(gold[doc_id], system.get(doc_id, ()), metric) for system in (first, second)] for doc_id in sorted(gold)]
    ).reshape(len(gold), 6)

    def difference(totals: np.ndarray) -> np.ndarray:
        correct, predicted, wanted = np.moveaxis(totals.reshape(-1, 2, 3), 2, 0)
        f1 = 200 * correct / np.maximum(predicted + wanted, 1)
        return f1[:, 1] - f1[:, 0]

    low, high = np.percentile(difference(resampled(counts)), [2.5, 97.5])
    return Interval(float(difference(counts.sum(axis=0))[0]), float(low), float(high))


def f1_interval(gold: Annotations, predicted: Annotations, metric: Metric) -> tuple[float, float]:
    """The 95% interval of one system's F1, which is its lead over a system that predicts nothing."""
    interval = paired_interval(gold, {}, predicted, metric)
    return interval.low, interval.high
