"""Small models."""

import numpy as np

from model.training import pruning, tuning
from model.weights import Cells, Weights
from pipeline.evaluation.scoring import selection_score
from tests.toy import STORIES, Toy


def test_a_feature_goes_by_its_largest_weight_and_the_rest_is_rounded():
    keys = np.array([1, 1, 1, 3, 3]) << 30 | 1
    weights = Weights.from_cells(Cells(keys, np.array([0, 1, 2, 0, 1]), np.array([-1.6, 0.3, 0.1, 1, -1], np.float32)))
    kept = pruning.without_weak_features(weights, 1).to_cells()
    assert (kept.keys.tolist(), kept.weights.tolist()) == (keys[:2].tolist(), [-1.5, 0.25])


def test_pruning_stops_before_the_dev_score_falls(monkeypatch):
    whole = Toy(STORIES).train(6).held_out()
    monkeypatch.setattr(pruning, "_THRESHOLDS", (0.0, 0.5, 1000.0))
    rounded = whole.with_decoders(pruning.best_pruning(whole))
    monkeypatch.setattr(tuning, "_ENOUGH_GOLD", 1)
    small = whole.with_decoders(pruning.best_pruning(whole))
    sizes = [len(dev.decoders[0].weights.to_cells().keys) for dev in (small, rounded, whole)]
    assert 0 < sizes[0] < sizes[1] < sizes[2]
    assert selection_score(small.scores()) == selection_score(whole.scores())
