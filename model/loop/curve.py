"""The score against the amount of training data."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil
from statistics import mean
from typing import NamedTuple

from model.loop.quick import out_of_fold
from model.recipes import Settings
from model.training.data import Split, TrainingSet, folds_of
from model.training.held_out import gold_and_predicted
from pipeline.documents import text_digest
from pipeline.evaluation.scoring import Annotations
from pipeline.runtime.progress import Progress

_SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
_ENOUGH_HELD_OUT = 100  # documents. Further folds would cost more than they narrow the intervals.


class Point(NamedTuple):
    """A point of the learning curve: the held-out predictions of models trained on one amount of data."""

    documents: int  # the mean size of their training sets
    gold: Annotations
    predicted: Annotations


def learning_curve(training: TrainingSet, settings: Settings, progress: Progress) -> Iterator[Point]:
    """Yield a point for each of several nested training sets, each twice the last, scored on the same documents."""
    folds = folds_of(training)
    before = accumulate((len(fold.held_out) for fold in folds), initial=0)
    used, last = [fold for fold, count in zip(folds, before) if count < _ENOUGH_HELD_OUT], 0
    for share in _SHARES:
        splits = [Split(_part_of(fold.training, share), fold.held_out) for fold in used]
        if (size := round(mean(len(split.training.documents) for split in splits))) > last or share == 1:
            yield Point(last := size, *gold_and_predicted(out_of_fold(splits, settings, progress)))


def _part_of(training: TrainingSet, share: float) -> TrainingSet:
    digests = [text_digest(prepared.document) for prepared in training.documents]
    kept = set(sorted(digests)[: ceil(share * len(digests))])
    return training.subset([digest in kept for digest in digests])
