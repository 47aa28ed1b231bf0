"""Making a trained model small. Most features were in one or two updates, and will hardly ever fire again."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

import numpy as np

from model.search import Decoder
from model.training.held_out import HeldOut
from model.training.tuning import is_large_enough_to_tune
from model.weights import Cells, Weights
from pipeline.evaluation.scoring import selection_score

_GRID = 0.25  # of one update. Rounded weights compress to a few bits each.
_ONLY_ROUNDING, _THRESHOLDS = 0.0, (1.0, 2.0, 3.0)  # that a feature's largest weight must pass
_MOST_LOSS = 0.1  # in F1 points on dev


def best_pruning(dev: HeldOut) -> Callable[[Decoder], Decoder]:
    """Return a function that prunes a decoder as hard as the dev score allows. A small dev set allows only rounding."""
    whole, best = dev.scores(), None

    def costs_little(threshold: float) -> bool:
        scores = dev.with_decoders(partial(_pruned, threshold)).scores()
        return selection_score(scores) >= selection_score(whole) - _MOST_LOSS

    for threshold in takewhile(costs_little, _THRESHOLDS if is_large_enough_to_tune(whole) else ()):
        best = threshold
    return partial(_pruned, _ONLY_ROUNDING if best is None and costs_little(_ONLY_ROUNDING) else best)


def _pruned(threshold: float | None, decoder: Decoder) -> Decoder:
    return decoder if threshold is None else decoder.with_weights(without_weak_features(decoder.weights, threshold))


def without_weak_features(weights: Weights, threshold: float, grid: float = _GRID) -> Weights:
    """Round the weights to multiples of `grid`, and drop each feature whose largest weight is at most the threshold."""
    keys, columns, values, _ = weights.to_cells()
    firsts = np.flatnonzero(np.diff(keys, prepend=0))
    largest = np.repeat(np.maximum.reduceat(np.abs(values), firsts), np.diff(firsts, append=len(keys)))
    rounded = np.round(values / grid) * grid
    # A feature goes whole, since its key takes more room than its weights.
    kept = (largest > threshold) & (rounded != 0)
    return Weights.from_cells(Cells(keys[kept], columns[kept], rounded[kept]))
