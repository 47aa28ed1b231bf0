"""Tables that kernels search by key: arrays of records, sorted by a field named `key`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from features.jit import kernel, rows_of


def pack_key(value: Any, detail: Any) -> Any:
    """One key from the low 36 bits of a value and the low 22 of a detail. Both may be arrays."""
    return (value & 0xFFFFFFFFF) << 22 | (detail & 0x3FFFFF)


key_of = kernel(pack_key)  # the same, for kernels


def keyed_table(values: Sequence[tuple[int, ...]] | np.ndarray, row_type: np.dtype) -> np.ndarray:
    """From tuples in the order of the type's fields. Rows with one key keep their order."""
    table = rows_of(values, row_type)
    return table[np.argsort(table["key"], kind="stable")]


@kernel
def find(table: np.ndarray, key: int) -> tuple[int, int]:
    """The range of the rows that have a key."""
    low, high = 0, len(table)
    while low < high:
        middle = (low + high) >> 1
        if table[middle].key < key:
            low = middle + 1
        else:
            high = middle
    while high < len(table) and table[high].key == key:
        high += 1
    return low, high
