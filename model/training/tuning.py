"""Judging a trained model's settings on the dev set, and choosing its bias between precision and recall."""

from collections.abc import Sequence

import numpy as np

from model.annotate import Decoded
from model.training.held_out import HeldOut, scores_of
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.evaluation.scoring import EVENT_ARGUMENT, KIND_METRICS, RELATION_FROM_TRIGGER, Counts, selection_score
from pipeline.runtime.progress import Progress, silently

_ENOUGH_GOLD = 200  # whatever is fitted to fewer dev annotations follows noise
# Of a decision's typical gain. The long step comes first, since noise on the dev set can hide what a short one gains.
_STEPS = (0.6, 0.3, 0.15)
_GAP_OF_A_STEP = 15  # points between precision and recall. Below its share of this, a step would only overshoot.
_LEAST_GAIN = 0.05  # in F1 points
_SHARING_A_BIAS = ((ARGUMENT, EVENT_ARGUMENT), (ENTITY,), (TRIGGER,), (RELATION, RELATION_FROM_TRIGGER))


def is_large_enough_to_tune(scores: dict[str, Counts]) -> bool:
    """Tell whether the dev set is large enough to tune on."""
    return any(counts.gold >= _ENOUGH_GOLD for counts in scores.values())


def typical_gain(documents: Sequence[Decoded]) -> float:
    """Return the median of what a decision adds to its sentence's score, which is the scale of the model's weights."""
    gains = [abs(made.strength.gain) for document in documents for made in document.predictions if not made.is_given]
    return float(np.median(gains or [0]))


def is_better(scores: dict[str, Counts], other: dict[str, Counts]) -> bool:
    """Tell whether `scores` are clearly above `other`. Relations count if the gold has enough of them."""

    def objective(counts: dict[str, Counts]) -> float:
        relations = counts.get(RELATION, Counts())
        return selection_score(counts) + (relations.f1 / 2 if relations.gold >= _ENOUGH_GOLD else 0)

    return objective(scores) >= objective(other) + _LEAST_GAIN


def tune_bias(dev: HeldOut, progress: Progress = silently) -> dict[str, float]:
    """Step each kind's bias towards equal precision and recall, and keep the steps by which the dev score gains."""
    bias: dict[str, float] = {}
    documents = dev.decoded()
    scores = scores_of(documents)
    unit = typical_gain(documents)

    def set_bias(values: dict[str, float]) -> None:
        for decoder in dev.decoders:
            decoder.set_bias(values)

    for kind, *tied in progress(_SHARING_A_BIAS, len(_SHARING_A_BIAS), "Balancing precision and recall, kinds"):
        if scores.get(KIND_METRICS[kind], Counts()).gold < _ENOUGH_GOLD:
            continue
        for step in _STEPS:
            counts = scores[KIND_METRICS[kind]]
            if abs(counts.precision - counts.recall) < step * _GAP_OF_A_STEP:
                continue
            change = unit * (step if counts.precision > counts.recall else -step)
            set_bias(trial := bias | dict.fromkeys((kind, *tied), bias.get(kind, 0) + change))
            if is_better(trial_scores := dev.scores(), scores):
                bias, scores = trial, trial_scores
    set_bias(bias)
    return bias
