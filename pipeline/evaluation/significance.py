"""Intervals from a bootstrap over documents. `gold` must list every document, even those with nothing to find."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.evaluation.scoring import Annotations, Counts, Metric, count

RESAMPLES = 10_000
_BATCHES = 100  # of resamples, to bound the memory


class Interval(NamedTuple):
    """A difference in F1, with the ends of its 95% interval."""

    difference: float
    low: float
    high: float


def resampled(counts: np.ndarray) -> np.ndarray:
    """Sum `counts` [documents, ...] over each bootstrap resample of the documents, giving [RESAMPLES, ...]."""
    random, shares = np.random.default_rng(0), np.full(len(counts), 1 / len(counts))
    draws = (random.multinomial(len(counts), shares, RESAMPLES // _BATCHES).astype(float) for _ in range(_BATCHES))
    counts = counts.astype(float)  # which multiply much faster than integers
    return np.concatenate([np.tensordot(draw, counts, 1) for draw in draws])


def f1_of(counts: np.ndarray) -> np.ndarray:
    """Return the F1 of `Counts` along the last axis. It is NaN where there is nothing to find and nothing was found."""
    correct, predicted, wanted = np.moveaxis(counts, -1, 0)
    return 200 * correct / np.where(predicted + wanted, predicted + wanted, np.nan)


def interval_of(resampled_scores: np.ndarray) -> np.ndarray:
    """Return the ends of the 95% interval along the first axis, without the resamples that have no score."""
    return np.nanpercentile(np.where(np.isnan(resampled_scores).all(axis=0), 0, resampled_scores), [2.5, 97.5], axis=0)


def paired_interval(gold: Annotations, first: Annotations, second: Annotations, metric: Metric) -> Interval:
    """Return the second system's F1 minus the first's, with a 95% interval."""
    counts = np.array(
        [[count(gold[doc_id], system.get(doc_id, ()), metric) for system in (first, second)] for doc_id in sorted(gold)]
    ).reshape(len(gold), 6)

    def difference(totals: np.ndarray) -> np.ndarray:
        f1 = f1_of(totals.reshape(-1, 2, 3))
        # Where only one system has anything, all that it found is wrong, and so both are at 0.
        return np.where(np.isnan(f1).all(axis=1), np.nan, np.diff(np.nan_to_num(f1))[:, 0])

    low, high = interval_of(difference(resampled(counts)))
    return Interval(float(np.nan_to_num(difference(counts.sum(axis=0))[0])), float(low), float(high))


def f1_intervals(by_document: Sequence[Mapping[str, Counts]], names: Sequence[str]) -> dict[str, list[float]]:
    """Return the ends of each named F1's 95% interval, from each document's counts."""
    if not (names and by_document):
        return {}
    counts = np.array([[scores.get(name, Counts()) for name in names] for scores in by_document])
    ends = interval_of(f1_of(resampled(counts)))
    return dict(zip(names, ends.T.tolist()))
