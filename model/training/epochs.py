"""One perceptron's epochs, which can be stopped and resumed."""

from collections.abc import Container
from functools import cached_property
from pathlib import Path
from zipfile import is_zipfile

from model.recipes import Settings
from model.search import Decoder
from model.training.data import TrainingSet
from model.training.perceptron import Example, Perceptron, examples_of
from pipeline.runtime.files import atomic, remove
from pipeline.runtime.progress import Progress, silently


class PerceptronRun:
    """A perceptron on one training set. With a folder for checkpoints, it goes on from the nearest one."""

    def __init__(
        self,
        training: TrainingSet,
        settings: Settings,
        threads: int = 1,
        progress: Progress = silently,
        checkpoints: Path | None = None,
    ) -> None:
        self._training, self._settings, self._threads = training, settings, threads
        self._progress, self._checkpoints = progress, checkpoints
        self._perceptron: Perceptron | None = None
        self._epochs_done = 0

    def averaged_after(self, epochs: int) -> Decoder:
        """Train until `epochs` epochs are done, and return a decoder with the averaged weights."""
        if self._perceptron is None or self._epochs_done > epochs:
            self._perceptron, self._epochs_done = self._restore(epochs)
        while self._epochs_done < epochs:
            self._epochs_done += 1
            self._perceptron.train_epoch(self._examples, self._epochs_done, self._progress)
            if self._checkpoints:
                with atomic(self._checkpoints / f"{self._epochs_done}.npz") as draft:
                    self._perceptron.save(draft)
        return self._perceptron.averaged()

    def keep_checkpoints(self, epochs: Container[int]) -> None:
        """Remove the checkpoints of all other epochs, since they are large."""
        for path in self._checkpoints.iterdir() if self._checkpoints else ():
            if not (path.stem.isdigit() and int(path.stem) in epochs):
                remove(path)

    @cached_property
    def _examples(self) -> list[Example]:
        return examples_of(self._training)

    def _restore(self, epochs: int) -> tuple[Perceptron, int]:
        """Return the perceptron of the latest whole checkpoint up to an epoch, or a new one, and its epoch."""
        paths = {epoch: self._checkpoints / f"{epoch}.npz" for epoch in range(1, epochs + 1) if self._checkpoints}
        saved = max((epoch for epoch, path in paths.items() if is_zipfile(path)), default=0)
        labels, tables = self._training.labels, self._training.tables
        return Perceptron(self._settings, labels, tables, paths.get(saved), self._threads), saved
