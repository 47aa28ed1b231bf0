"""Tables that kernels search by key: arrays of records, sorted by a field named `key`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pipeline.accelerated.jit import inline, kernel, rows_of


def pack_key(value: Any, detail: Any) -> Any:
    """Pack the low 36 bits of a value and the low 22 of a detail into one key. Both may be arrays."""
    return (value & 0xFFFFFFFFF) << 22 | (detail & 0x3FFFFF)


def unpack_key(key: int) -> tuple[int, int]:
    """Return the value and the detail of a key from `pack_key`."""
    return key >> 22, key & 0x3FFFFF


key_of = kernel(pack_key)  # the same, for kernels


def keyed_table(values: Sequence[tuple[int, ...]] | np.ndarray, row_type: np.dtype) -> np.ndarray:
    """Build an array of records from tuples of their fields, sorted stably by key."""
    table = rows_of(values, row_type)
    return table[np.argsort(table["key"], kind="stable")]


@inline
def find(table: np.ndarray, key: int) -> tuple[int, int]:
    """Return the start and the end of the rows that have a key, by binary search."""
    low, size = 0, len(table)
    while size > 1:  # without a branch, which the processor would guess wrongly half of the time
        half = size >> 1
        low += half * (table[np.uint64(low + half - 1)].key < key)
        size -= half
    if size and table[low].key < key:
        low += 1
    high = low
    while high < len(table) and table[high].key == key:
        high += 1
    return low, high
