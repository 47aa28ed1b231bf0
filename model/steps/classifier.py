"""A logistic regression over hashed features, for the steps that choose among a few values."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from pipeline.runtime.arrays import Arrays


class Classifier(NamedTuple):
    """Predicts one of `values` for an example, which is an int64 array of its features' keys, each once."""

    values: list[str]
    keys: np.ndarray  # int64 [features], sorted
    weights: np.ndarray  # float32 [features, values]

    @classmethod
    def fit(
        cls, examples: Sequence[np.ndarray], answers: list[str], inverse_penalty: float, balance: float = 0.0
    ) -> Self:
        """Learn the weights. With a `balance` of 1, a rare value weighs as much in all as a common one."""
        from scipy.sparse import csr_matrix
        from sklearn.linear_model import LogisticRegression

        keys, columns = np.unique(np.concatenate(examples), return_inverse=True)
        matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, examples)])))
        values = sorted(set(answers))
        weights = np.zeros((len(keys), len(values)), np.float32)
        if len(values) > 1:
            importance = {value: (len(answers) / answers.count(value)) ** balance for value in values}
            fitted = LogisticRegression(C=inverse_penalty, fit_intercept=False, max_iter=500, class_weight=importance)
            coefficients = fitted.fit(matrix, answers).coef_.T  # with two values, only the second has any
            weights[:, -coefficients.shape[1] :] = coefficients
        return cls(values, keys, weights)

    def predict(self, keys: np.ndarray) -> str:
        """Return the likeliest value."""
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return self.values[int(self.weights[rows[self.keys[rows] == keys]].sum(axis=0).argmax())]

    def arrays(self, name: str, number: int = 0) -> Arrays:
        """Return its arrays, under a name and a number that no other classifier of the model has."""
        return {f"{name}_keys_{number}": self.keys, f"{name}_weights_{number}": self.weights}

    @classmethod
    def load(cls, values: list[str], arrays: Arrays, name: str, number: int = 0) -> Self:
        """Rebuild a classifier from its stored arrays."""
        classifier = cls(values, arrays[f"{name}_keys_{number}"], arrays[f"{name}_weights_{number}"])
        if classifier.weights.shape != (len(classifier.keys), len(values)):
            raise ValueError(f"the weights of {name} {number} do not match its values")
        return classifier
