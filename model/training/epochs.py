"""Running perceptrons for some epochs, or for as many as held-out documents call for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from model.prepared import Prepared
from model.recipes import Settings
from model.search import Decoder
from model.training.data import TrainingSet
from model.training.held_out import HeldOut, scores_of, scores_to_show
from model.training.perceptron import Perceptron, examples_of
from model.training.selection import best_epoch, is_finished
from pipeline.corpora.splits import fold_of
from pipeline.evaluation.measures import Scores
from pipeline.evaluation.scoring import selection_score
from pipeline.runtime.progress import Progress, silently

EpochListener = Callable[[int, Scores], None]  # hears each epoch's number and held-out scores


class Split(NamedTuple):
    """What one perceptron learns from, and what it is judged on."""

    training: TrainingSet
    held_out: Sequence[Prepared]


def folds_of(training: TrainingSet) -> list[Split]:
    """One for each fold that has a document."""
    folds = [fold_of(found.document) for found in training.documents]
    return [
        Split(
            training.subset([own != fold for own in folds]), training.subset([own == fold for own in folds]).documents
        )
        for fold in sorted(set(folds))
    ]


def _after_each_epoch(
    training: TrainingSet, settings: Settings, progress: Progress, threads: int
) -> Iterator[Perceptron]:
    perceptron = Perceptron(settings, training.labels, training.learn_tables(), threads=threads)
    examples = examples_of(training)
    for epoch in count(1):
        perceptron.train_epoch(examples, epoch, progress)
        yield perceptron


def trained_for(
    epochs: int, training: TrainingSet, settings: Settings, progress: Progress = silently, threads: int = 1
) -> Decoder:
    """The averaged weights after so many epochs."""
    return next(islice(_after_each_epoch(training, settings, progress, threads), epochs - 1, None)).averaged()


def at_the_best_epoch(
    splits: Sequence[Split], settings: Settings, progress: Progress, on_epoch: EpochListener | None, threads: int
) -> tuple[HeldOut, int]:
    """The splits train side by side, and their pooled score chooses one epoch for all. Also returns its number."""
    runs = [_after_each_epoch(split.training, settings, progress, threads) for split in splits]
    history: list[float] = []
    while not is_finished(history, settings.epochs, settings.patience):
        held_out = HeldOut([(next(run).averaged(), split.held_out) for run, split in zip(runs, splits)])
        history.append(selection_score(scores_of(documents := held_out.decoded())))
        if best_epoch(history) == len(history):
            best = held_out
        if on_epoch:
            on_epoch(len(history), scores_to_show(documents))
    return best, best_epoch(history)
