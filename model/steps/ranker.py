"""A log-linear ranker. It chooses one of several candidates, or none, which scores zero.

It also classifies: each class is then a candidate with the same features, and with a column of weights to itself.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from model.weights import Cells, Weights, add_keys
from pipeline.runtime.arrays import Arrays

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_MOST_WRONG = 40  # candidates in one training example. More are sampled down to this.
_ITERATIONS = 60


class Example(NamedTuple):
    """A training example: some candidates, and which of them are right."""

    keys: np.ndarray  # int64 [candidates, features]; zero for an absent one
    columns: np.ndarray  # int64 [candidates, any number]: which of each feature's weights count
    is_right: np.ndarray  # bool [candidates]. Any right one will do. If none is, it is right to choose none.
    sample_weights: np.ndarray  # float64 [candidates]: how many candidates each represents, after sampling
    weight: float = 1.0  # how much the example counts in the loss

    @classmethod
    def sampled(
        cls, keys: np.ndarray, columns: tuple[int, ...], is_right: np.ndarray, random: np.random.Generator
    ) -> Self:
        """Build an example from the right candidates and a random sample of the wrong ones.

        `keys` is [candidates, features], and the weights in all the `columns` add up to a candidate's score.
        """
        wrong = np.flatnonzero(~is_right)
        sample = random.choice(wrong, min(len(wrong), _MOST_WRONG), replace=False)
        kept = np.concatenate([np.flatnonzero(is_right), sample])
        sample_weights = np.where(is_right[kept], 1, len(wrong) / max(len(sample), 1))
        return cls(keys[kept], np.tile(columns, (len(kept), 1)), is_right[kept], sample_weights)

    @classmethod
    def of_classes(cls, keys: np.ndarray, classes: Sequence[int], answer: int, weight: float = 1.0) -> Self:
        """Build an example for `Ranker.classify`, from `keys` [features]. An answer outside `classes` is none."""
        columns, repeated = np.array(classes), np.broadcast_to(keys, (len(classes), len(keys)))
        return cls(repeated, columns[:, None], columns == answer, np.ones(len(classes)), weight)


class Ranker(NamedTuple):
    """Scores candidates by their feature keys. As in the search, a feature has a weight in each of several columns."""

    weights: Weights
    column_count: int

    @classmethod
    def fit(cls, examples: Sequence[Example], column_count: int, penalty: float) -> Self:
        """Learn the weights by maximum likelihood, with an L2 `penalty`. Every example needs a candidate."""
        from scipy.optimize import minimize
        from threadpoolctl import threadpool_limits

        matrix, keys, cells = _design_matrix(examples, column_count)
        sizes = np.array([len(example.keys) for example in examples])
        firsts, transposed = np.cumsum(sizes) - sizes, matrix.T
        is_right = np.concatenate([example.is_right for example in examples])
        log_sizes = np.log(np.concatenate([example.sample_weights for example in examples]))
        importance = np.array([example.weight for example in examples])
        none_if_right = np.where(np.add.reduceat(is_right, firsts), -np.inf, 0.0)

        def log_sums(scores: np.ndarray, of_none: np.ndarray) -> tuple[float, np.ndarray]:
            """Return the weighted sum of the examples' log-sum-exps, and its gradient by each score."""
            totals = np.logaddexp(np.logaddexp.reduceat(scores, firsts), of_none)
            return float((importance * totals).sum()), np.exp(scores + np.repeat(np.log(importance) - totals, sizes))

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = matrix @ weights.astype(np.float32) + log_sizes
            everything, expected = log_sums(scores, np.zeros(len(sizes)))
            right, wanted = log_sums(np.where(is_right, scores, -np.inf), none_if_right)
            gradient = transposed @ (expected - wanted).astype(np.float32) + penalty * weights
            return everything - right + penalty / 2 * float(np.square(weights).sum()), gradient

        with threadpool_limits(1):  # or the result would depend on the number of cores
            options = {"maxiter": _ITERATIONS, "maxcor": 5}
            weights = minimize(loss, np.zeros(len(cells)), jac=True, method="L-BFGS-B", options=options).x
        rows, columns = np.divmod(cells, column_count)
        return cls(Weights.from_cells(Cells(keys[rows], columns, weights.astype(np.float32))), column_count)

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, column_count: int = 1) -> Self:
        """Rebuild the ranker that a model stores under a name."""
        return cls(Weights.from_arrays(arrays, column_count, f"{name}_"), column_count)

    def to_arrays(self, name: str) -> Arrays:
        """Return the weights to store, under a name that no other ranker of the model has."""
        return self.weights.to_arrays(f"{name}_")

    def scores(self, keys: np.ndarray) -> np.ndarray:
        """Return the scores, float64 [candidates, columns], of `keys` [candidates, features]."""
        scores = np.zeros((len(keys), self.column_count))
        add_keys(scores, self.weights.table, keys)
        return scores

    def classify(self, keys: np.ndarray) -> int:
        """Return the first column that scores highest for `keys` [features]. One with no weights stands for none."""
        return int(self.scores(keys[None]).argmax())


def probabilities(scores: np.ndarray) -> np.ndarray:
    """Return each candidate's probability. What they leave of 1 is the probability of none."""
    return np.exp(scores - np.logaddexp.reduce(scores, initial=0.0))


def _design_matrix(examples: Sequence[Example], column_count: int) -> tuple["csr_matrix", np.ndarray, np.ndarray]:
    """Return the design matrix [candidates, weights], the keys, and each weight's key index and column as one number.

    A weight exists if a right candidate has it, or its example's last wrong one. That is a small part of all.
    """
    from scipy.sparse import csr_matrix

    supporting = [np.append(np.flatnonzero(example.is_right), -1) for example in examples]
    keys = np.setdiff1d(np.concatenate([example.keys[rows] for example, rows in zip(examples, supporting)], None), [0])

    def cells_of(example: Example, rows: np.ndarray | slice) -> np.ndarray:
        """Return the numbers of some candidates' weights [candidates, features, columns], negative for unknown keys."""
        return _places(keys, example.keys[rows])[..., None] * column_count + example.columns[rows, None]

    cells = np.unique(np.concatenate(list(map(cells_of, examples, supporting)), axis=None))
    cells, indices, counts = cells[cells >= 0], [], []
    for example in examples:
        places = _places(cells, cells_of(example, slice(None)))
        indices.append(places[places >= 0].astype(np.int32))
        counts.append((places >= 0).sum(axis=(1, 2)))
    ends, flat = np.append(0, np.concatenate(counts).cumsum()), np.concatenate(indices)
    return csr_matrix((np.ones(len(flat), np.float32), flat, ends), (len(ends) - 1, len(cells))), keys, cells


def _places(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Return each value's index in a sorted array, or -1."""
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return np.where(known[places] == wanted, places, -1)
