"""Storing a network's matrices in one byte for each weight, so that it is small enough to bundle."""

from typing import NamedTuple

import numpy as np

from pipeline.runtime.arrays import Arrays

_SCALE = ":scale"
_FEWEST_WEIGHTS = 10_000  # a smaller matrix saves too little


class Int8Matrix(NamedTuple):
    """A matrix as whole numbers, and the factor by which each row is to be multiplied."""

    values: np.ndarray  # int8 [rows, columns]
    scales: np.ndarray  # float32 [rows, 1]

    def rows(self, indices: np.ndarray) -> np.ndarray:
        """Return some rows in float32."""
        return self.values[indices] * self.scales[indices]


def int8_matrix(arrays: Arrays, name: str) -> Int8Matrix:
    """Return a matrix as it is stored in int8, or else round it to that."""
    if name + _SCALE in arrays:
        return Int8Matrix(arrays[name], arrays[name + _SCALE])
    scales = np.maximum(np.abs(arrays[name]).max(axis=1, keepdims=True).astype(np.float32), 1e-8) / 127
    return Int8Matrix(np.round(arrays[name] / scales).astype(np.int8), scales)


def quantised(arrays: Arrays) -> Arrays:
    """Return the arrays with each large matrix as int8, beside a scale for each of its rows."""
    stored = dict(arrays)
    for name, array in arrays.items():
        if array.ndim == 2 and array.size >= _FEWEST_WEIGHTS:
            stored[name], stored[name + _SCALE] = int8_matrix(arrays, name)
    return stored


def dequantised(stored: Arrays) -> Arrays:
    """Return the weights that `quantised` stored. Arrays that it never saw stay as they are."""
    return {
        name: array * stored[name + _SCALE] if name + _SCALE in stored else array
        for name, array in stored.items()
        if not name.endswith(_SCALE)
    }
