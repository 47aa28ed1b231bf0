"""Event attributes such as realis: for each, a logistic regression on the trigger's context."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from features.tokens.attribute_context import attribute_features
from features.tokens.syntax import Syntax
from features.tokens.table import atom
from model.annotate import Decoded
from model.steps.step import Lessons, Step
from model.storage.arrays import Arrays
from pipeline.documents import TRIGGER, Annotation
from pipeline.parsing.parse import Parse

_ABSENT = ""
_MOST_VALUES = 20  # an attribute with more is an identifier or free text


class _Classifier(NamedTuple):
    values: list[str]
    keys: np.ndarray  # int64 [features], sorted
    weights: np.ndarray  # float32 [features, values]

    def predict(self, keys: np.ndarray) -> str:
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return self.values[int(self.weights[rows[self.keys[rows] == keys]].sum(axis=0).argmax())]


@dataclass
class Attributes(Step):
    """Gives each trigger the attributes that the training set's triggers have."""

    NAME = "attributes"
    classifiers: dict[str, _Classifier]

    @classmethod
    def fit(cls, lessons: Lessons) -> Self | None:
        """From the training set's gold triggers."""
        from scipy.sparse import csr_matrix

        documents = [found for found in lessons.train if len(found.parse) and lessons.settings.attributes]
        triggers = [trigger for found in documents for trigger in found.document.of_kind(TRIGGER)]
        if not (names := sorted({name for trigger in triggers for name in trigger.attributes})):
            return None
        rows = [keys for found in documents for keys in _keys(found.document.of_kind(TRIGGER), found.parse)]
        keys, columns = np.unique(np.concatenate(rows), return_inverse=True)
        matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
        answers = {name: [trigger.attributes.get(name, _ABSENT) for trigger in triggers] for name in names}
        return cls(
            {name: _train(keys, matrix, found) for name, found in answers.items() if len(set(found)) <= _MOST_VALUES}
        )

    def annotate(self, document: Decoded) -> None:
        """Set each trigger's `attributes`."""
        if triggers := [row for row in document.rows if row.kind == TRIGGER]:
            for trigger, keys in zip(triggers, _keys(triggers, document.prepared.parse)):
                values = {name: classifier.predict(keys) for name, classifier in self.classifiers.items()}
                trigger.attributes = {name: value for name, value in values.items() if value != _ABSENT}

    @property
    def attributes(self) -> dict[str, list[str]]:
        """Each attribute that has a classifier, with its values."""
        return {name: [value for value in found.values if value != _ABSENT] for name, found in self.classifiers.items()}

    def save(self) -> tuple[Any, Arrays]:
        """Each attribute's values, and its classifier under its number."""
        arrays: Arrays = {}
        for number, classifier in enumerate(self.classifiers.values()):
            arrays |= {f"attribute_keys_{number}": classifier.keys, f"attribute_weights_{number}": classifier.weights}
        return {name: classifier.values for name, classifier in self.classifiers.items()}, arrays

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        classifiers = {
            name: _Classifier(values, arrays[f"attribute_keys_{number}"], arrays[f"attribute_weights_{number}"])
            for number, (name, values) in enumerate(description.items())
        }
        if any(found.weights.shape != (len(found.keys), len(found.values)) for found in classifiers.values()):
            raise ValueError("an attribute's weights do not match its values")
        return cls(classifiers)


def _keys(triggers: list[Annotation], parse: Parse) -> list[np.ndarray]:
    syntax = Syntax(parse)
    features = (attribute_features(syntax, *parse.tokens_around(row.start, row.end), row.label) for row in triggers)
    return [np.unique([atom(name) for name in names]) for names in features]


def _train(keys: np.ndarray, matrix: Any, answers: list[str]) -> _Classifier:
    from sklearn.linear_model import LogisticRegression

    values = sorted(set(answers))
    weights = np.zeros((len(keys), len(values)), np.float32)
    if len(values) > 1:
        # Rare values, such as negation, are the ones that an analyst needs, so they weigh more.
        importance = {value: (len(answers) / answers.count(value)) ** 0.5 for value in values}
        fitted = LogisticRegression(C=0.2, fit_intercept=False, max_iter=500, class_weight=importance)
        coefficients = fitted.fit(matrix, answers).coef_.T  # with two values, only the second has any
        weights[:, -coefficients.shape[1] :] = coefficients
    return _Classifier(values, keys, weights)
