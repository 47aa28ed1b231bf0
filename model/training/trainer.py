"""The trainer: epoch by epoch until the held-out score stops rising. `finishing` then builds the model.

`igi.train` runs it in memory. The Luigi tasks make one for each epoch, and it goes on from its checkpoints.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from model.prepared import Prepared
from model.recipes import Settings
from model.search import Decoder
from model.training.data import Split, TrainingSet, folds_of
from model.training.epochs import PerceptronRun
from model.training.held_out import HeldOut, scores_of, scores_to_show
from model.training.selection import best_epoch, is_finished
from pipeline.evaluation.measures import Scores
from pipeline.evaluation.scoring import selection_score
from pipeline.runtime.progress import Progress, silently


class EpochResult(NamedTuple):
    """How an epoch's weights did on the held-out documents."""

    epoch: int  # from 1
    selection: float  # the score by which epochs are compared
    dev: Scores
    sentences: int  # in the training set


class Trainer:
    """Trains one model. `dev` chooses the epoch and all that follows it. Without any, cross-validation does."""

    def __init__(
        self,
        settings: Settings,
        training: TrainingSet,
        dev: Sequence[Prepared],
        threads: int = 1,
        progress: Progress = silently,
        checkpoints: Path | None = None,
        history: Sequence[float] = (),
    ) -> None:
        """Set up the perceptrons. `history` has the selection scores of the epochs that an earlier trainer has run."""
        self.history = list(history)
        self.training, self._settings = training, settings

        def run(training: TrainingSet, name: object) -> PerceptronRun:
            return PerceptronRun(training, settings, threads, progress, checkpoints and checkpoints / str(name))

        self._whole = run(training, "all")
        self._splits = [Split(training, dev)] if dev else folds_of(training)
        self._runs = [self._whole] if dev else [run(fold.training, at) for at, fold in enumerate(self._splits)]
        self._best: HeldOut | None = None

    @property
    def is_finished(self) -> bool:
        """Whether training should stop, given the scores so far."""
        return is_finished(self.history, self._settings, self.training.sentence_count)

    def train_epoch(self) -> EpochResult:
        """Train the next epoch on every split, and score it on their pooled held-out documents."""
        epoch, best_before = len(self.history) + 1, best_epoch(self.history or [0])
        held_out = self._held_out(epoch)
        documents = held_out.decoded()
        self.history.append(selection_score(scores_of(documents)))
        if best_epoch(self.history) == epoch:
            self._best = held_out
        for run in self._runs:  # until the caller has recorded this epoch, a crash must still find the earlier best
            run.keep_checkpoints({epoch, best_before})
        return EpochResult(epoch, self.history[-1], scores_to_show(documents), self.training.sentence_count)

    def best(self) -> tuple[Decoder, HeldOut]:
        """Return the best epoch's decoder of the whole training set, and that epoch's held-out documents."""
        best = best_epoch(self.history)
        held_out = self._best or self._held_out(best)
        decoder = held_out.decoders[0] if self._whole in self._runs else self._whole.averaged_after(best)
        for run in {self._whole, *self._runs}:
            run.keep_checkpoints({best, len(self.history)})
        return decoder, held_out

    def _held_out(self, epoch: int) -> HeldOut:
        return HeldOut([(run.averaged_after(epoch), split.held_out) for run, split in zip(self._runs, self._splits)])
