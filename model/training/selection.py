"""What is chosen on the dev set: the epoch, and the bias between precision and recall."""

from collections.abc import Sequence

import numpy as np

from model.annotate import Decoded
from model.training.held_out import HeldOut, scores_of
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.evaluation.scoring import (
    EVENT_ARGUMENT,
    LAYER_METRICS,
    RELATION_FROM_TRIGGER,
    Counts,
    selection_score,
)

_ENOUGH_GOLD = 200  # whatever is fitted to fewer dev annotations follows noise
_STEP = 0.15  # of a layer's typical gain
_MOST_STEPS = 6
_PERFECT = 100.0
_LEAST_GAIN = 0.05  # in F1 points


def can_judge(scores: dict[str, Counts]) -> bool:
    """Whether the dev set is large enough to tune on."""
    return any(counts.gold >= _ENOUGH_GOLD for counts in scores.values())


def best_epoch(scores: Sequence[float]) -> int:
    """Counted from 1. Of equal scores the latest, so that patience does not run out before anything is found."""
    return max(range(1, len(scores) + 1), key=lambda epoch: (scores[epoch - 1], epoch))


def is_finished(scores: Sequence[float], epochs: int, patience: int) -> bool:
    """Whether to stop after the epochs that had these dev scores."""
    if len(scores) >= epochs or not scores:
        return len(scores) >= epochs
    # On a small corpus, the score may stand still for some epochs and then rise. Only a perfect one cannot.
    since = scores.index(_PERFECT) + 1 if _PERFECT in scores else best_epoch(scores)
    return len(scores) - since >= patience


def typical_gain(documents: Sequence[Decoded]) -> float:
    """What a decision adds to its sentence's score, as the median. It gives the scale of a model's weights."""
    gains = [abs(each.strength.gain) for found in documents for each in found.predictions if not each.is_given]
    return float(np.median(gains or [0]))


def is_better(scores: dict[str, Counts], other: dict[str, Counts]) -> bool:
    """Whether the dev scores are clearly above the others. Relations count where there are enough."""

    def objective(found: dict[str, Counts]) -> float:
        relations = found.get(RELATION, Counts())
        return selection_score(found) + (relations.f1 / 2 if relations.gold >= _ENOUGH_GOLD else 0)

    return objective(scores) >= objective(other) + _LEAST_GAIN


def tune_bias(dev: HeldOut) -> dict[str, float]:
    """Step each layer's bias towards equal precision and recall for as long as the dev score gains."""
    bias: dict[str, float] = {}
    documents = dev.decoded()
    scores = scores_of(documents)
    step = _STEP * typical_gain(documents)

    def set_bias(values: dict[str, float]) -> None:
        for decoder in dev.decoders:
            decoder.set_bias(values)

    for layer, *tied in ((ARGUMENT, EVENT_ARGUMENT), (ENTITY,), (TRIGGER,), (RELATION, RELATION_FROM_TRIGGER)):
        counts = scores.get(LAYER_METRICS[layer], Counts())
        if counts.gold < _ENOUGH_GOLD:
            continue
        change = step if counts.precision > counts.recall else -step
        for _ in range(_MOST_STEPS):
            trial = bias | dict.fromkeys((layer, *tied), bias.get(layer, 0) + change)
            set_bias(trial)
            if not is_better(found := dev.scores(), scores):
                break
            bias, scores = trial, found
    set_bias(bias)
    return bias
