"""The paired bootstrap over documents."""

from typing import NamedTuple

import numpy as np

from pipeline.evaluation.scoring import Annotations, Metric, count

RESAMPLES = 10_000


class Interval(NamedTuple):
    difference: float
    low: float
    high: float


def paired_interval(gold: Annotations, first: Annotations, second: Annotations, metric: Metric) -> Interval:
    """The second system's F1 minus the first's, with a 95% interval. `gold` must list every document."""
    counts = np.array(
        [[count(gold[doc_id], system.get(doc_id, ()), metric) for system in (first, second)] for doc_id in sorted(gold)]
    ).reshape(len(gold), 6)

    def difference(totals: np.ndarray) -> np.ndarray:
        correct, predicted, wanted = np.moveaxis(totals.reshape(-1, 2, 3), 2, 0)
        f1 = 200 * correct / np.maximum(predicted + wanted, 1)
        return f1[:, 1] - f1[:, 0]

    random, shares = np.random.default_rng(0), np.full(len(gold), 1 / len(gold))
    draws = [difference(random.multinomial(len(gold), shares, RESAMPLES // 100) @ counts) for _ in range(100)]
    low, high = np.percentile(draws, [2.5, 97.5])
    return Interval(float(difference(counts.sum(axis=0))[0]), float(low), float(high))
