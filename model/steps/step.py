"""The interface of the steps that follow the search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from features.labels import Labels
from model.annotate import Decoded
from model.prepared import Prepared
from model.recipes import Settings
from pipeline.corpora.splits import fold_of
from pipeline.parsing.parse import Parse
from pipeline.runtime.arrays import Arrays
from pipeline.schema import Schema


class TrainingData(NamedTuple):
    """What a step may learn from."""

    settings: Settings
    labels: Labels
    train: Sequence[Prepared]  # with their gold. The search is nearly perfect on these, so its output is not given.
    dev: Sequence[Decoded]  # with their gold, and the predictions as the earlier steps left them

    def apart(self) -> "TrainingData":
        """Return lessons whose `dev` is not in `train`, to choose a threshold on: in cross-validation, one fold."""
        learned = {id(found.document) for found in self.train}
        if learned.isdisjoint(id(found.prepared.document) for found in self.dev):
            return self
        fold = min(fold_of(found.prepared.document) for found in self.dev if found.prepared.document.annotations)
        return self._replace(
            train=[found for found in self.train if fold_of(found.document) != fold],
            dev=[found for found in self.dev if fold_of(found.prepared.document) == fold],
        )


class Step(ABC):
    """Adds to the search's predictions. A model stores the steps that it was trained with, and runs them in order."""

    NAME: ClassVar[str]  # in `model.json`

    @classmethod
    @abstractmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """The trained step, or None if the settings or the corpus have no use for it."""

    def adjust_parse(self, parse: Parse) -> Parse:
        """Return the parse that the search should read in extraction. Most steps leave it as it is."""
        return parse

    @abstractmethod
    def annotate(self, document: Decoded) -> None:
        """Change the predictions in place."""

    @abstractmethod
    def save(self) -> tuple[Any, Arrays]:
        """Its entry in `model.json`, and its arrays under names that no other step uses."""

    @classmethod
    @abstractmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`. Raises ValueError if the two do not fit together."""

    @property
    def schema(self) -> Schema:
        """The labels and attributes that it may add."""
        return Schema()
