"""Everything that is chosen on the dev set: the epoch, the precision-recall bias, and the confidence curves."""

from collections.abc import Sequence

import numpy as np

from model.annotate import to_annotations
from model.inference import DecisionMap, decode_document
from model.prepared import Prepared
from model.search.decoder import Decoder
from model.steps.confidence import Calibration, calibrate
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation
from pipeline.evaluation.scoring import EVENT_ARGUMENT, LAYER_METRICS, Counts, score, selection_score
from pipeline.tables import by_id

_ENOUGH_GOLD = 200  # a bias fitted to fewer dev annotations follows noise
_STEP = 0.15  # of a layer's typical gain
_MOST_STEPS = 6
_LEAST_GAIN = 0.05  # in F1 points


def _decode(decoder: Decoder, dev: Sequence[Prepared]) -> tuple[list[DecisionMap], dict[str, list[Annotation]]]:
    maps = [decode_document(decoder, found.input()) for found in dev]
    return maps, {
        found.document.doc_id: to_annotations(decisions, decoder.labels, found.document, found.parse)
        for found, decisions in zip(dev, maps)
    }


def evaluate(decoder: Decoder, dev: Sequence[Prepared]) -> dict[str, Counts]:
    return score(by_id(found.document for found in dev), _decode(decoder, dev)[1])


def best_epoch(scores: Sequence[float]) -> int:
    """Counted from 1. Of equal scores the latest, so that patience does not run out before anything is found."""
    return max(range(1, len(scores) + 1), key=lambda epoch: (scores[epoch - 1], epoch))


def is_finished(scores: Sequence[float], epochs: int, patience: int) -> bool:
    if len(scores) >= epochs or not any(scores):
        return len(scores) >= epochs
    return len(scores) - 1 - scores.index(max(scores)) >= patience


def tune_bias(decoder: Decoder, dev: Sequence[Prepared]) -> dict[str, float]:
    """Step each layer's bias towards equal precision and recall for as long as the dev score gains."""
    bias: dict[str, float] = {}
    maps, predicted = _decode(decoder, dev)
    scores = score(by_id(found.document for found in dev), predicted)
    gains = [abs(strength[0]) for decisions in maps for sentence in decisions for strength in sentence.strengths]
    step = _STEP * float(np.median(gains or [0]))

    def objective(found: dict[str, Counts]) -> float:
        relations = found.get(RELATION, Counts())
        return selection_score(found) + (relations.f1 / 2 if relations.gold >= _ENOUGH_GOLD else 0)

    for layers in ((ARGUMENT, EVENT_ARGUMENT), (ENTITY,), (TRIGGER,), (RELATION,)):
        counts = scores.get(LAYER_METRICS[layers[0]], Counts())
        if counts.gold < _ENOUGH_GOLD:
            continue
        change = step if counts.precision > counts.recall else -step
        for _ in range(_MOST_STEPS):
            trial = bias | {layer: bias.get(layer, 0) + change for layer in layers}
            decoder.set_bias(trial)
            if objective(found := evaluate(decoder, dev)) < objective(scores) + _LEAST_GAIN:
                break
            bias, scores = trial, found
    decoder.set_bias(bias)
    return bias


def calibrate_on(decoder: Decoder, dev: Sequence[Prepared]) -> tuple[Calibration, dict[str, Counts]]:
    """The confidence curves, and the dev scores of the decoder as it will be saved."""
    maps, predicted = _decode(decoder, dev)
    gold = by_id(found.document for found in dev)
    return calibrate(zip(gold.values(), predicted.values(), maps)), score(gold, predicted)
