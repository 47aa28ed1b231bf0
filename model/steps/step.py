"""The interface of the steps that follow the search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from features.labels import Labels
from model.annotate import Decoded
from model.prepared import Prepared
from model.recipes import Settings
from pipeline.corpora.splits import fold_of
from pipeline.runtime.arrays import Arrays
from pipeline.schema import Schema


class TrainingData(NamedTuple):
    """The documents and settings that a step learns from."""

    settings: Settings
    labels: Labels
    train: Sequence[Prepared]  # with their gold. The search is nearly perfect on these, so its output is not given.
    dev: Sequence[Decoded]  # with their gold, and the predictions as the earlier steps left them

    def with_unseen_dev(self) -> "TrainingData":
        """Return data whose `dev` is not in `train`, to choose thresholds on. In cross-validation, that is one fold."""
        trained_on = {id(prepared.document) for prepared in self.train}
        dev = [decoded.prepared.document for decoded in self.dev]
        if trained_on.isdisjoint(map(id, dev)):
            return self
        fold = min(fold_of(document) for document in dev if document.annotations)
        return self._replace(
            train=[prepared for prepared in self.train if fold_of(prepared.document) != fold],
            dev=[decoded for decoded in self.dev if fold_of(decoded.prepared.document) == fold],
        )


class Step(ABC):
    """Adds to the search's predictions. A model stores the steps that it was trained with, and runs them in order."""

    NAME: ClassVar[str]  # in `model.json`

    @classmethod
    @abstractmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Return the trained step, or None if the settings or the corpus have no use for it."""

    @abstractmethod
    def annotate(self, document: Decoded) -> None:
        """Change the predictions in place."""

    @abstractmethod
    def save(self) -> tuple[Any, Arrays]:
        """Return the step's entry in `model.json`, and its arrays under names that no other step uses."""

    @classmethod
    @abstractmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """Rebuild the step from what `save` returned. Raise ValueError if the two do not fit together."""

    @property
    def schema(self) -> Schema:
        """The labels and attributes that the step may add."""
        return Schema()
