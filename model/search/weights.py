"""Sparse weights: a hash table from each feature's key to a short row of (column, weight) cells.

A row holds only the labels that an update has touched, so memory follows what was learned.
"""

from typing import NamedTuple

import numpy as np

from features.firing import COLUMN, END, KEY, SHARED_COLUMN
from features.jit import NONE, entry, kernel

CELL = np.dtype([("column", np.int32), ("weight", np.float32)])
_COUNT_BITS = 16
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_WIDEST_ROW = 1 << _COUNT_BITS


class Table(NamedTuple):
    slots: np.ndarray  # int64 [a power of two, (key, first cell << 16 | cells)]; key 0 is an empty slot
    cells: np.ndarray  # CELL; a row's capacity is its count, rounded up to a power of two


class Weights:
    """A table that grows. `history` has the given number of further values for each cell, for the learner."""

    def __init__(self, history: int = 0, rows: int = 1024) -> None:
        slots = np.zeros((1 << (2 * rows).bit_length(), 2), np.int64)
        self.table = Table(slots, np.zeros(2 * (rows + _WIDEST_ROW), CELL))
        self.history = np.zeros((len(self.table.cells), history), np.float32)
        self._used = np.zeros(2, np.int64)  # rows, cells

    @classmethod
    def from_arrays(cls, keys: np.ndarray, columns: np.ndarray, values: np.ndarray) -> "Weights":
        """`values` is [cells, weight and history]."""
        weights = cls(values.shape[1] - 1, int(np.count_nonzero(np.diff(keys))) + 1)
        weights._reserve(2 * len(keys))
        cells = weights.cells_for(keys.astype(np.int64), columns.astype(np.int64))
        weights.table.cells["weight"][cells], weights.history[cells] = values[:, 0], values[:, 1:]
        return weights

    def to_arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = self.table.slots[self.table.slots[:, 0] != 0]
        firsts, counts = rows[:, 1] >> _COUNT_BITS, rows[:, 1] & _COUNT_MASK
        cells = np.arange(counts.sum()) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
        found = self.table.cells[cells]
        return np.repeat(rows[:, 0], counts), found["column"], np.column_stack([found["weight"], self.history[cells]])

    def cells_for(self, keys: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The cell of each key and column, made if it is new."""
        done = 0
        while (done := _make_cells(self.table, self.history, self._used, keys, columns, done)) < len(keys):
            if 2 * self._used[0] >= len(self.table.slots):
                larger = np.zeros((2 * len(self.table.slots), 2), np.int64)
                _rehash(self.table.slots, larger)
                self.table = self.table._replace(slots=larger)
            else:
                self._reserve(len(self.table.cells) * 3 // 2)
        cells = np.empty(len(keys), np.int64)
        _find_cells(self.table, keys, columns, cells)  # only now, since a row moves when it grows
        return cells

    def _reserve(self, size: int) -> None:
        if (used := len(self.table.cells)) < size:
            cells, history = np.zeros(size, CELL), np.zeros((size, self.history.shape[1]), np.float32)
            cells[:used], history[:used] = self.table.cells, self.history
            self.table, self.history = self.table._replace(cells=cells), history


@kernel
def _slot_of(slots: np.ndarray, key: int) -> int:
    mask = len(slots) - 1
    slot = (key >> 20) & mask
    while slots[slot, 0] != key and slots[slot, 0] != 0:
        slot = (slot + 1) & mask
    return slot


@kernel
def _cell_of(table: Table, key: int, column: int) -> int:
    row = table.slots[_slot_of(table.slots, key), 1]
    for cell in range(row >> _COUNT_BITS, (row >> _COUNT_BITS) + (row & _COUNT_MASK)):
        if table.cells[cell].column == column:
            return cell
    return NONE


@kernel
def add_rows(scores: np.ndarray, table: Table, fired: np.ndarray) -> None:
    """Add the fired features' weights for all columns at once."""
    for feature in range(1, fired[0, END]):  # a loop of its own lets the processor overlap the cache misses
        fired[feature, COLUMN] = table.slots[_slot_of(table.slots, fired[feature, KEY]), 1]
    for feature in range(1, fired[0, END]):
        row = fired[feature, COLUMN]
        for cell in range(row >> _COUNT_BITS, (row >> _COUNT_BITS) + (row & _COUNT_MASK)):
            scores[np.uint32(table.cells[cell].column)] += table.cells[cell].weight


@kernel
def sum_single(table: Table, fired: np.ndarray) -> float:
    """The total of features that hold their label in the key, and so have one weight each."""
    total = 0.0
    for feature in range(1, fired[0, END]):
        row = table.slots[_slot_of(table.slots, fired[feature, KEY]), 1]
        if row:
            total += table.cells[row >> _COUNT_BITS].weight
    return total


@entry
def weigh(table: Table, fired: np.ndarray, weights: np.ndarray) -> None:
    """Each fired feature's weight, in the columns that the buffer gives it."""
    for feature in range(1, fired[0, END]):
        weights[feature] = 0
        for field in (COLUMN, SHARED_COLUMN):
            cell = _cell_of(table, fired[feature, KEY], fired[feature, field])
            if cell != NONE:
                weights[feature] += table.cells[cell].weight


@entry
def _make_cells(
    table: Table, history: np.ndarray, used: np.ndarray, keys: np.ndarray, columns: np.ndarray, first: int
) -> int:
    """Returns how far it got before the table had to grow."""
    slots, cells = table
    for index in range(first, len(keys)):
        if _cell_of(table, keys[index], columns[index]) != NONE:
            continue
        if 2 * used[0] >= len(slots) or used[1] + _WIDEST_ROW > len(cells):
            return index
        slot = _slot_of(slots, keys[index])
        start, count = slots[slot, 1] >> _COUNT_BITS, slots[slot, 1] & _COUNT_MASK
        if count & (count - 1) == 0:  # full, or new
            if start + count != used[1]:
                for offset in range(count):
                    cells[used[1] + offset] = cells[start + offset]
                    for field in range(history.shape[1]):
                        history[used[1] + offset, field] = history[start + offset, field]
                start = used[1]
            used[0] += count == 0
            used[1] = start + max(1, 2 * count)
        cells[start + count].column = columns[index]
        slots[slot, 0], slots[slot, 1] = keys[index], start << _COUNT_BITS | count + 1
    return len(keys)


@entry
def _find_cells(table: Table, keys: np.ndarray, columns: np.ndarray, cells: np.ndarray) -> None:
    for index in range(len(keys)):
        cells[index] = _cell_of(table, keys[index], columns[index])


@entry
def _rehash(slots: np.ndarray, larger: np.ndarray) -> None:
    for old in range(len(slots)):
        if slots[old, 0]:
            slot = _slot_of(larger, slots[old, 0])
            larger[slot, 0], larger[slot, 1] = slots[old, 0], slots[old, 1]
