"""Event attributes such as realis: for each, a logistic regression on the trigger's context."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from features.pairs.attributes import attribute_features
from features.tokens.table import atom
from model.annotate import Decoded
from model.steps.classifier import Classifier
from model.steps.step import Step, TrainingData
from pipeline.documents import TRIGGER, Annotation
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax
from pipeline.runtime.arrays import Arrays
from pipeline.schema import Schema

_ABSENT = ""
_MOST_VALUES = 20  # an attribute with more is an identifier or free text
_INVERSE_PENALTY = 0.2
_BALANCE = 0.5  # rare values, such as negation, are the ones that an analyst needs, so they weigh more


@dataclass
class Attributes(Step):
    """Gives each trigger the attributes that the training set's triggers have."""

    NAME = "attributes"
    classifiers: dict[str, Classifier]

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn a classifier for each attribute of the training set's gold triggers."""
        documents = [prepared for prepared in data.train if len(prepared.parse) and data.settings.attributes]
        triggers = [trigger for prepared in documents for trigger in prepared.document.of_kind(TRIGGER)]
        if not (names := sorted({name for trigger in triggers for name in trigger.attributes})):
            return None
        rows = [keys for prepared in documents for keys in _keys(prepared.document.of_kind(TRIGGER), prepared.parse)]
        answers = {name: [trigger.attributes.get(name, _ABSENT) for trigger in triggers] for name in names}
        return cls(
            {
                name: Classifier.fit(rows, values, _INVERSE_PENALTY, _BALANCE)
                for name, values in answers.items()
                if len(set(values)) <= _MOST_VALUES
            }
        )

    def annotate(self, document: Decoded) -> None:
        self.fill_in(document.rows, document.prepared.parse)

    def fill_in(self, rows: list[Annotation], parse: Parse) -> None:
        """Set the `attributes` of the triggers among a document's rows."""
        if triggers := [row for row in rows if row.kind == TRIGGER and len(parse)]:
            for trigger, keys in zip(triggers, _keys(triggers, parse)):
                values = {name: classifier.predict(keys) for name, classifier in self.classifiers.items()}
                trigger.attributes = {name: value for name, value in values.items() if value != _ABSENT}

    @property
    def schema(self) -> Schema:
        values = {name: sorted({*classifier.values} - {_ABSENT}) for name, classifier in self.classifiers.items()}
        return Schema(attributes=values)

    def save(self) -> tuple[Any, Arrays]:
        arrays: Arrays = {}
        for number, classifier in enumerate(self.classifiers.values()):
            arrays |= classifier.arrays("attribute", number)
        return {name: classifier.values for name, classifier in self.classifiers.items()}, arrays

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        named = enumerate(description.items())
        return cls({name: Classifier.load(values, arrays, "attribute", number) for number, (name, values) in named})


def _keys(triggers: list[Annotation], parse: Parse) -> list[np.ndarray]:
    syntax = Syntax(parse)
    features = (attribute_features(syntax, *parse.tokens_around(row.start, row.end), row.label) for row in triggers)
    return [np.unique([atom(name) for name in names]) for names in features]
