"""Which triggers are mentions of one real event."""

from dataclasses import replace
from typing import Self

import numpy as np

from model.annotate import Decoded
from model.steps.attributes import Attributes
from model.steps.coreference.clustering import Clustering, CoreferenceStep, share_of_repeats
from model.steps.step import TrainingData
from pipeline.documents import ARGUMENT, TRIGGER, Annotation

_FOLDS = 3
_MISSED_BY_THE_SEARCH = 0.4  # the share of the arguments that training hides


class EventCoreference(CoreferenceStep):
    """Gives each trigger its `cluster`. Where the corpus has none to learn from, each is an event of its own."""

    NAME = "event_coreference"
    KIND = TRIGGER

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn from the training set's clusters, if it has any."""
        if not data.settings.coreference:
            return None
        has_clusters = share_of_repeats(data.train, TRIGGER) > 0
        return cls(Clustering.fit(data, TRIGGER, _as_predicted) if has_clusters else None)

    def annotate(self, document: Decoded) -> None:
        """Set each trigger's `cluster` to the id of its event's first mention."""
        for row in document.rows:
            if row.kind == TRIGGER:
                row.cluster = row.id
        if self.clustering:
            self.clustering.name_clusters(document)


def _as_predicted(data: TrainingData) -> list[list[Annotation]]:
    """Return the gold with some arguments hidden, and attributes predicted without having seen the document."""
    random = np.random.default_rng(data.settings.seed)
    documents = [
        [
            replace(row, attributes={})
            for row in prepared.document.annotations
            if row.kind != ARGUMENT or random.random() >= _MISSED_BY_THE_SEARCH
        ]
        for prepared in data.train
    ]
    for fold in range(_FOLDS):
        others = [prepared for number, prepared in enumerate(data.train) if number % _FOLDS != fold]
        if attributes := Attributes.fit(data._replace(train=others)):
            for rows, prepared in zip(documents[fold::_FOLDS], data.train[fold::_FOLDS]):
                attributes.fill_in(rows, prepared)
    return documents
