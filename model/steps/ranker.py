"""A log-linear choice of one candidate among several, or of none, which scores zero."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from model.weights import Cells, Weights, add_keys

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_MOST_WRONG = 40  # candidates of one choice in training. A sample stands for the others.
_ITERATIONS = 60


class Choice(NamedTuple):
    """A training example."""

    keys: np.ndarray  # int64 [candidates, features]; zero for an absent one
    columns: tuple[int, ...]  # which of each feature's weights count
    is_right: np.ndarray  # bool [candidates]. Any right one will do. If none is, it is right to choose none.
    stands_for: np.ndarray  # float64 [candidates]: how many of the real ones each is a sample of
    weight: float = 1.0  # how many of the real choices it is a sample of

    @classmethod
    def of(cls, keys: np.ndarray, columns: tuple[int, ...], is_right: np.ndarray, random: np.random.Generator) -> Self:
        """From all the candidates."""
        wrong = np.flatnonzero(~is_right)
        sample = random.choice(wrong, min(len(wrong), _MOST_WRONG), replace=False)
        kept = np.concatenate([np.flatnonzero(is_right), sample])
        return cls(keys[kept], columns, is_right[kept], np.where(is_right[kept], 1, len(wrong) / max(len(sample), 1)))


class Ranker(NamedTuple):
    """Like the search's, a feature has a weight in each of several columns."""

    weights: Weights
    column_count: int

    @classmethod
    def fit(cls, choices: Sequence[Choice], column_count: int, penalty: float) -> Self:
        """Every choice needs a candidate. `penalty` is the weight of the L2 norm against the sum of all losses."""
        from scipy.optimize import minimize
        from threadpoolctl import threadpool_limits

        matrix, keys, cells = _design(choices, column_count)
        sizes = np.array([len(choice.keys) for choice in choices])
        firsts, transposed = np.cumsum(sizes) - sizes, matrix.T
        is_right = np.concatenate([choice.is_right for choice in choices])
        log_sizes = np.log(np.concatenate([choice.stands_for for choice in choices]))
        importance = np.array([choice.weight for choice in choices])
        none_if_right = np.where(np.add.reduceat(is_right, firsts), -np.inf, 0.0)

        def log_sums(scores: np.ndarray, of_none: np.ndarray) -> tuple[float, np.ndarray]:
            """Over all choices; and each candidate's share of its own."""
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
            found = minimize(loss, np.zeros(len(cells)), jac=True, method="L-BFGS-B", options=options).x
        rows, columns = np.divmod(cells, column_count)
        return cls(Weights.from_cells(Cells(keys[rows], columns, found.astype(np.float32))), column_count)

    def scores(self, keys: np.ndarray) -> np.ndarray:
        """float64 [candidates, columns], for `keys` [candidates, features]."""
        scores = np.zeros((len(keys), self.column_count))
        add_keys(scores, self.weights.table, keys)
        return scores


def probabilities(scores: np.ndarray) -> np.ndarray:
    """Of each candidate. They leave the rest for none."""
    return np.exp(scores - np.logaddexp.reduce(scores, initial=0.0))


def _design(choices: Sequence[Choice], column_count: int) -> tuple["csr_matrix", np.ndarray, np.ndarray]:
    """A row for each candidate and a column for each weight; the keys; and each weight's key and column, as one number.

    A weight exists if a right candidate has it, or its choice's last wrong one. That is a small part of all.
    """
    from scipy.sparse import csr_matrix

    def supporting(choice: Choice) -> np.ndarray:
        return np.append(choice.keys[choice.is_right], choice.keys[-1])

    keys = np.setdiff1d(np.concatenate(list(map(supporting, choices))), [0])
    rows_in = partial(_places, keys)
    cells = np.unique(
        np.concatenate(
            [
                (rows[rows >= 0, None] * column_count + choice.columns).ravel()
                for choice in choices
                for rows in [rows_in(supporting(choice))]
            ]
        )
    )
    indices, counts = [], []
    for choice in choices:
        places = _places(cells, rows_in(choice.keys)[..., None] * column_count + choice.columns)
        indices.append(places[places >= 0].astype(np.int32))
        counts.append((places >= 0).sum(axis=(1, 2)))
    ends, flat = np.append(0, np.concatenate(counts).cumsum()), np.concatenate(indices)
    return csr_matrix((np.ones(len(flat), np.float32), flat, ends), (len(ends) - 1, len(cells))), keys, cells


def _places(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Each value's index in a sorted array, or -1."""
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return np.where(known[places] == wanted, places, -1)
