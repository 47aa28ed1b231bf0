"""The probability that a prediction is right: a logistic curve over the search's margins, fitted on the dev set."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from model.inference import DecisionMap
from pipeline.documents import Annotation
from pipeline.evaluation.scoring import LAYER_METRICS, METRICS, keys_of, layer_of

Calibration = dict[str, list[float]]  # for each layer, the weights of `_signals` and then an intercept
_SIGNALS = 6


def _signals(annotations: list[Annotation], decisions: DecisionMap) -> np.ndarray:
    """A decision's strength; then for a node its arcs' gain, their number and its length, and for an arc its ends."""
    strengths = list(chain.from_iterable(configuration.strengths for configuration in decisions))
    of_node = {row.id: strength for row, strength in zip(annotations, strengths) if row.is_node}
    arc_gain: dict[str | None, float] = defaultdict(float)
    arc_count: Counter[str | None] = Counter()
    for row, strength in zip(annotations, strengths):
        for end in () if row.is_node else (row.parent_id, row.filler_id):
            arc_gain[end] += strength[0]
            arc_count[end] += 1
    signals = [
        (*strength, arc_gain[row.id], arc_count[row.id], row.text.count(" "))
        if row.is_node
        else (*strength, of_node[row.parent_id][0], of_node[row.filler_id][0], of_node[row.filler_id][1])
        for row, strength in zip(annotations, strengths)
    ]
    return np.array(signals, float).reshape(-1, _SIGNALS)


def add_confidences(calibration: Calibration, annotations: list[Annotation], decisions: DecisionMap) -> None:
    for row, signals in zip(annotations, _signals(annotations, decisions)):
        *weights, intercept = calibration[layer_of(row)]
        row.confidence = round(0.5 + 0.5 * float(np.tanh((signals @ weights + intercept) / 2)), 4)


def calibrate(dev: Iterable[tuple[list[Annotation], list[Annotation], DecisionMap]]) -> Calibration:
    """From each dev document's gold, its predictions and the decisions behind them."""
    from sklearn.linear_model import LogisticRegression

    cases: dict[str, list[tuple[np.ndarray, bool]]] = {layer: [] for layer in LAYER_METRICS}
    for gold, predicted, decisions in dev:
        right = {layer: keys_of(gold, METRICS[name]) for layer, name in LAYER_METRICS.items()}
        for row, signals in zip(predicted, _signals(predicted, decisions)):
            layer = layer_of(row)
            cases[layer].append((signals, METRICS[LAYER_METRICS[layer]].key(row) in right[layer]))
    calibration = {}
    for layer, found in cases.items():
        signals = np.array([case[0] for case in found]).reshape(-1, _SIGNALS)
        mean, spread = (signals.mean(axis=0), signals.std(axis=0)) if found else (np.zeros(_SIGNALS),) * 2
        spread = np.where(spread > 1e-6, spread, 1)
        # One right and one wrong average case keep a small dev set from claiming certainty.
        inputs = np.vstack([(signals - mean) / spread, np.zeros((2, _SIGNALS))])
        fitted = LogisticRegression(C=0.3).fit(inputs, [*(case[1] for case in found), True, False])
        weights = fitted.coef_[0] / spread
        calibration[layer] = [*map(float, weights), float(fitted.intercept_[0] - weights @ mean)]
    return calibration
