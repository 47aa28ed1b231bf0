"""Storing a network's matrices in one byte for each weight, so that it is small enough to bundle."""

import numpy as np

from pipeline.runtime.arrays import Arrays

_SCALE = ":scale"
_FEWEST_WEIGHTS = 10_000  # a smaller matrix saves too little


def quantised(arrays: Arrays) -> Arrays:
    """Return the arrays with each large matrix as int8, beside a scale for each of its rows."""
    stored = dict(arrays)
    for name, array in arrays.items():
        if array.ndim == 2 and array.size >= _FEWEST_WEIGHTS:
            scales = np.maximum(np.abs(array).max(axis=1, keepdims=True).astype(np.float32), 1e-8) / 127
            stored |= {name: np.round(array / scales).astype(np.int8), name + _SCALE: scales}
    return stored


def dequantised(stored: Arrays) -> Arrays:
    """Return the weights that `quantised` stored. Arrays that it never saw stay as they are."""
    return {
        name: array * stored[name + _SCALE] if name + _SCALE in stored else array
        for name, array in stored.items()
        if not name.endswith(_SCALE)
    }
