"""Event attributes such as realis: for each, a logistic regression on the trigger's context, run after the search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from features.attribute_context import attribute_features
from features.tokens.syntax import Syntax
from features.tokens.table import atom
from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.parsing.parse import Parse

ABSENT = ""
_MOST_VALUES = 20  # an attribute with more is an identifier or free text


@dataclass
class AttributeClassifier:
    values: list[str]
    keys: np.ndarray  # int64 [features], sorted
    weights: np.ndarray  # float32 [features, values]

    def predict(self, keys: np.ndarray) -> str:
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return self.values[int(self.weights[rows[self.keys[rows] == keys]].sum(axis=0).argmax())]


def _keys(triggers: list[Annotation], parse: Parse) -> list[np.ndarray]:
    syntax, found = Syntax(parse), []
    for trigger in triggers:
        start = min(bisect_right(parse.end, trigger.start), len(parse) - 1)
        end = max(bisect_left(parse.start, trigger.end), start + 1)
        found.append(np.unique([atom(name) for name in attribute_features(syntax, start, end, trigger.label)]))
    return found


def add_attributes(classifiers: dict[str, AttributeClassifier], annotations: list[Annotation], parse: Parse) -> None:
    if classifiers and (triggers := [row for row in annotations if row.kind == TRIGGER]):
        for trigger, keys in zip(triggers, _keys(triggers, parse)):
            values = {name: classifier.predict(keys) for name, classifier in classifiers.items()}
            trigger.attributes = {name: value for name, value in values.items() if value != ABSENT}


def train_attributes(documents: Iterable[tuple[Document, Parse]]) -> dict[str, AttributeClassifier]:
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    triggers: list[Annotation] = []
    rows: list[np.ndarray] = []
    for document, parse in documents:
        if len(parse):
            triggers += document.of_kind(TRIGGER)
            rows += _keys(document.of_kind(TRIGGER), parse)
    if not (names := sorted({name for trigger in triggers for name in trigger.attributes})):
        return {}
    keys, columns = np.unique(np.concatenate(rows), return_inverse=True)
    matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
    classifiers = {}
    for name in names:
        answers = [trigger.attributes.get(name, ABSENT) for trigger in triggers]
        values = sorted(set(answers))
        if len(values) > _MOST_VALUES:
            continue
        weights = np.zeros((len(keys), len(values)), np.float32)
        if len(values) > 1:
            # Rare values, such as negation, are the ones that an analyst needs, so they weigh more.
            importance = {value: (len(answers) / answers.count(value)) ** 0.5 for value in values}
            fitted = LogisticRegression(C=0.2, fit_intercept=False, max_iter=500, class_weight=importance)
            coefficients = fitted.fit(matrix, answers).coef_.T
            weights[:, -coefficients.shape[1] :] = coefficients
        classifiers[name] = AttributeClassifier(values, keys, weights)
    return classifiers
