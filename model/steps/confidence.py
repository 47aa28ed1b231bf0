"""The probability that a prediction is right: a logistic curve over the search's margins, fitted on the dev set."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from model.annotate import Decoded
from model.steps.step import Step, TrainingData
from pipeline.documents import Annotation
from pipeline.evaluation.scoring import KIND_METRICS, METRICS, keys_of, scored_kind
from pipeline.runtime.arrays import Arrays
from pipeline.text.readable import wording

_SIGNALS = 6


@dataclass
class Confidence(Step):
    """Gives every prediction its `confidence`."""

    NAME = "confidence"
    curves: dict[str, list[float]]  # for each kind, the weights of the signals and then an intercept

    @classmethod
    def fit(cls, data: TrainingData) -> Self:
        """Learn to turn the search's margins into probabilities: a logistic regression on the dev set, by kind."""
        signals: dict[str, list[np.ndarray]] = defaultdict(list)
        is_right: dict[str, list[bool]] = defaultdict(list)
        for document in data.dev:
            gold = document.prepared.document.annotations
            right = {kind: keys_of(gold, METRICS[name]) for kind, name in KIND_METRICS.items()}
            for row, row_signals in _signals(document):
                kind = scored_kind(row)
                signals[kind].append(row_signals)
                is_right[kind].append(METRICS[KIND_METRICS[kind]].key(row) in right[kind])
        return cls({kind: _curve(np.reshape(signals[kind], (-1, _SIGNALS)), is_right[kind]) for kind in KIND_METRICS})

    def annotate(self, document: Decoded) -> None:
        for row, signals in _signals(document):
            *weights, intercept = self.curves[scored_kind(row)]
            row.confidence = round(0.5 + 0.5 * float(np.tanh((signals @ weights + intercept) / 2)), 4)

    def save(self) -> tuple[Any, Arrays]:
        return self.curves, {}

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        if any(len(description[kind]) != _SIGNALS + 1 for kind in KIND_METRICS):
            raise ValueError("a confidence curve has the wrong number of weights")
        return cls(description)


def _signals(document: Decoded) -> Iterator[tuple[Annotation, np.ndarray]]:
    """Yield each predicted annotation with the numbers from which its confidence is computed.

    They are its margins in the search, and then a node's arcs and length, or the margins of an arc's two ends.
    """
    decided = [prediction for prediction in document.predictions if not prediction.is_given]
    of_node = {row.id: strength for row, _, strength in document.predictions if row.is_node}
    arc_gain: dict[str | None, float] = defaultdict(float)
    arc_count: Counter[str | None] = Counter()
    for row, _, strength in document.predictions:
        for end in () if row.is_node else (row.parent_id, row.filler_id):
            arc_gain[end] += strength.gain
            arc_count[end] += 1
    signals = [
        (
            *strength,
            arc_gain[row.id],
            arc_count[row.id],
            len(wording(document.prepared.document, row.start, row.end).split()) - 1,
        )
        if row.is_node
        else (*strength, of_node[row.parent_id].gain, of_node[row.filler_id].gain, of_node[row.filler_id].lead)
        for row, _, strength in decided
    ]
    return zip((prediction.row for prediction in decided), np.array(signals, float))


def _curve(signals: np.ndarray, is_right: list[bool]) -> list[float]:
    """Fit a logistic regression on `signals` [predictions, inputs]. Return its weights, and then its intercept."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = (signals.mean(axis=0), signals.std(axis=0)) if is_right else (np.zeros(_SIGNALS),) * 2
    spread = np.where(spread > 1e-6, spread, 1)
    # One right and one wrong average case keep a small dev set from claiming certainty.
    inputs = np.vstack([(signals - mean) / spread, np.zeros((2, _SIGNALS))])
    fitted = LogisticRegression(C=0.3).fit(inputs, [*is_right, True, False])
    weights = fitted.coef_[0] / spread
    return [*map(float, weights), float(fitted.intercept_[0] - weights @ mean)]
