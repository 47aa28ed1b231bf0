"""Sparse weights: a hash table from each feature's key to a short row of cells, one for each column that it has.

A row holds only the labels that an update has touched, so memory follows what was learned.
"""

from typing import NamedTuple

import numpy as np

from features.firing import Fired
from pipeline.accelerated.jit import NONE, Row, entry, inline, kernel, new_row, prefetch, record_type
from pipeline.runtime.arrays import Arrays

# Key 0 is an empty slot. A row's capacity is its count, rounded up to a power of two.
_SLOT = record_type(key=np.int64, first_cell=np.int32, count=np.int32)
_CELL = record_type(column=np.int32, weight=np.float32)
_USED = record_type(rows=np.int64, cells=np.int64)
_WIDEST_ROW = 1 << 16
_KEYS_AHEAD = 24
_STORED = ("keys", "row_sizes", "columns", "weights")


class Table(NamedTuple):
    """The weights, as kernels read them."""

    slots: np.ndarray  # [a power of two]
    cells: np.ndarray


class Cells(NamedTuple):
    """Weights as parallel arrays, one entry for each cell."""

    keys: np.ndarray  # int64
    columns: np.ndarray
    weights: np.ndarray  # float32
    timed_changes: np.ndarray | None = None  # only a learner has them, for averaging


class Weights:
    """Sparse weights by feature key and column, in a table that grows as needed.

    For averaging, a learner's table also keeps `timed_changes`: each cell's changes, each times the step that made it.
    """

    def __init__(self, is_learning: bool = False, rows: int = 1024) -> None:
        self.table = Table(np.zeros(1 << (2 * rows).bit_length(), _SLOT), np.zeros(2 * (rows + _WIDEST_ROW), _CELL))
        self._timed_changes = np.zeros(len(self.table.cells) * is_learning, np.float32)
        self._used = new_row(_USED)

    @classmethod
    def from_cells(cls, cells: Cells) -> "Weights":
        """Build a table from its cells. It is quickest where equal keys lie together."""
        if len({len(array) for array in cells if array is not None}) != 1:
            raise ValueError("the weights' arrays differ in length")
        weights = cls(cells.timed_changes is not None, int(np.count_nonzero(np.diff(cells.keys))) + 1)
        weights._reserve(2 * len(cells.keys))
        places = weights._places_of(cells.keys.astype(np.int64), cells.columns.astype(np.int64))
        weights.table.cells["weight"][places] = cells.weights
        if cells.timed_changes is not None:
            weights._timed_changes[places] = cells.timed_changes
        return weights

    def to_cells(self) -> Cells:
        """Return all cells, row by row."""
        rows = self.table.slots[self.table.slots["key"] != 0]
        counts = rows["count"]
        places = np.arange(counts.sum()) + np.repeat(rows["first_cell"] - (np.cumsum(counts) - counts), counts)
        cells, timed = self.table.cells[places], self._timed_changes[places] if len(self._timed_changes) else None
        return Cells(np.repeat(rows["key"], counts), cells["column"], cells["weight"], timed)

    def averaged(self, steps: int) -> "Weights":
        """Return a copy in which each weight is its mean over the `steps` of training so far."""
        mean, used = Weights(), int(self._used.cells)
        cells = self.table.cells[: used + _WIDEST_ROW].copy()
        cells["weight"][:used] -= self._timed_changes[:used] / steps
        mean.table = Table(self.table.slots.view(np.int64).copy().view(_SLOT), cells)
        mean._used.rows, mean._used.cells = self._used.rows, used
        return mean

    def to_arrays(self, prefix: str = "") -> Arrays:
        """Return arrays to store. They are sorted by key, since the table's order depends on its history."""
        cells = self.to_cells()
        order = np.lexsort((cells.columns, cells.keys))
        keys, row_sizes = np.unique(cells.keys, return_counts=True)
        arrays = (keys, row_sizes.astype(np.uint16), cells.columns[order].astype(np.uint16), cells.weights[order])
        return {prefix + name: array for name, array in zip(_STORED, arrays)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, column_count: int, prefix: str = "") -> "Weights":
        """Build a table that cannot learn, from stored arrays. Raise ValueError if they do not fit together."""
        keys, row_sizes, columns, weights = (arrays[prefix + name] for name in _STORED)
        if not 0 <= columns.min(initial=0) <= columns.max(initial=0) < column_count:  # kernels check no bounds
            raise ValueError("the weights have columns that the labels lack")
        if len(keys) != len(row_sizes) or not row_sizes.sum() == len(columns) == len(weights):
            raise ValueError("the weights' arrays differ in length")
        # These weights never change, so the rows need no room to grow.
        rows, cells, table = np.empty(len(keys), _SLOT), np.zeros(len(columns) + 1, _CELL), cls()
        rows["key"], rows["count"], rows["first_cell"] = keys, row_sizes, row_sizes.cumsum(dtype=np.int32) - row_sizes
        cells["column"][:-1], cells["weight"][:-1] = columns, weights
        table.table = Table(np.zeros(1 << (2 * len(keys)).bit_length(), _SLOT), cells)
        _rehash(rows, table.table.slots)
        return table

    def change(self, keys: np.ndarray, columns: np.ndarray, changes: np.ndarray, step: int) -> None:
        """Add `changes` to the weights at these keys and columns. No pair of a key and a column may come twice.

        `step` says how far training has come, for `averaged`.
        """
        places = self._places_of(keys, columns)
        self.table.cells["weight"][places] += changes
        self._timed_changes[places] += step * changes

    def _places_of(self, keys: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Return the index of the cell of each key and column, and create those that are new."""
        done = 0
        while (done := _make_cells(self.table, self._timed_changes, self._used, keys, columns, done)) < len(keys):
            if 2 * self._used.rows >= len(self.table.slots):
                larger = np.zeros(2 * len(self.table.slots), _SLOT)
                _rehash(self.table.slots, larger)
                self.table = self.table._replace(slots=larger)
            else:
                self._reserve(len(self.table.cells) * 3 // 2)
        places = np.empty(len(keys), np.int64)
        _find_cells(self.table, keys, columns, places)  # only now, since a row moves when it grows
        return places

    def _reserve(self, size: int) -> None:
        if (more := size - len(self.table.cells)) > 0:
            cells = np.zeros(size, _CELL)
            cells.view(np.int64)[:-more] = self.table.cells.view(np.int64)
            self.table = self.table._replace(cells=cells)
            self._timed_changes = np.pad(self._timed_changes, (0, more * bool(len(self._timed_changes))))


@inline
def _home(slots: np.ndarray, key: int) -> int:
    """Return the first slot at which a key may lie. It ignores the key's lowest 20 bits."""
    return (key >> 20) & (len(slots) - 1)


@inline
def _slot_of(slots: np.ndarray, key: int) -> np.uint64:
    mask = len(slots) - 1
    slot = np.uint64(_home(slots, key))  # unsigned, so that indexing need not test for a negative one
    while slots[slot].key != key and slots[slot].key != 0:
        slot = np.uint64((np.int64(slot) + 1) & mask)
    return slot


@kernel
def _cell_of(table: Table, key: int, column: int) -> int:
    row = table.slots[_slot_of(table.slots, key)]
    for cell in range(row.first_cell, row.first_cell + row.count):
        if table.cells[cell].column == column:
            return cell
    return NONE


@inline
def _find_rows(table: Table, fired: Fired) -> None:
    """Note each fired feature's row. The table is larger than the caches, so all slots are prefetched first."""
    for index in range(np.uint64(fired.state.count)):
        prefetch(table.slots, _home(table.slots, fired.rows[index].key))
    for index in range(np.uint64(fired.state.count)):
        feature = fired.rows[index]
        row = table.slots[_slot_of(table.slots, feature.key)]
        feature.first_cell, feature.cell_count = row.first_cell, row.count
        prefetch(table.cells, row.first_cell)


@inline
def add_rows(scores: np.ndarray, table: Table, fired: Fired) -> None:
    """Add the fired features' weights to `scores` [columns], for all columns at once."""
    _find_rows(table, fired)
    for index in range(np.uint64(fired.state.count)):
        feature = fired.rows[index]
        for offset in range(feature.cell_count):
            cell = table.cells[np.uint32(feature.first_cell + offset)]
            scores[np.uint32(cell.column)] += cell.weight


@inline
def sum_single(table: Table, fired: Fired) -> float:
    """Return the total weight of fired features that hold their label in the key, and so have one weight each."""
    _find_rows(table, fired)
    total = 0.0
    for index in range(np.uint64(fired.state.count)):
        feature = fired.rows[index]
        total += table.cells[np.uint32(feature.first_cell)].weight * (feature.cell_count > 0)
    return total


@entry
def weigh(table: Table, fired: Fired, weights: np.ndarray) -> None:
    """Fill `weights` [fired features] with each one's weight, in the columns that the buffer gives it."""
    for index in range(fired.state.count):
        feature = fired.rows[index]
        weights[index] = 0
        for column in (feature.column, feature.shared_column):
            cell = _cell_of(table, feature.key, column)
            if cell != NONE:
                weights[index] += table.cells[cell].weight


@entry
def add_keys(scores: np.ndarray, table: Table, keys: np.ndarray) -> None:
    """Add the weights of `keys` [candidates, features] to `scores` [candidates, columns]. Key 0 has none."""
    for candidate in range(len(keys)):
        for key in keys[min(candidate + 1, len(keys) - 1)]:
            prefetch(table.slots, _home(table.slots, key))
        for key in keys[candidate]:
            row = table.slots[_slot_of(table.slots, key)]
            for cell in range(row.first_cell, row.first_cell + row.count):
                scores[candidate, table.cells[cell].column] += table.cells[cell].weight


@inline
def _prefetch_ahead(slots: np.ndarray, keys: np.ndarray, index: int) -> None:
    """Prefetch the slot of a key that the loop reaches soon."""
    prefetch(slots, _home(slots, keys[min(index + _KEYS_AHEAD, len(keys) - 1)]))


@entry
def _make_cells(
    table: Table, timed_changes: np.ndarray, used: Row, keys: np.ndarray, columns: np.ndarray, first: int
) -> int:
    """Add a zero weight for each pair of `keys` and `columns` that has none, from index `first` on.

    Return the index at which the keys end or the table is full. `used` counts the table's rows and cells in use, and
    `timed_changes`, the sums for averaging, moves with the cells.
    """
    slots, cells = table
    for index in range(first, len(keys)):
        _prefetch_ahead(slots, keys, index)
        if _cell_of(table, keys[index], columns[index]) != NONE:
            continue
        if 2 * used.rows >= len(slots) or used.cells + _WIDEST_ROW > len(cells):
            return index
        row = slots[_slot_of(slots, keys[index])]
        if row.count & (row.count - 1) == 0:  # full, or new
            if row.first_cell + row.count != used.cells:  # it cannot grow where it is
                for offset in range(row.count):
                    cells[used.cells + offset] = cells[row.first_cell + offset]
                    if len(timed_changes):
                        timed_changes[used.cells + offset] = timed_changes[row.first_cell + offset]
                row.first_cell = used.cells
            used.rows += row.count == 0
            used.cells = row.first_cell + max(1, 2 * row.count)
        cells[row.first_cell + row.count].column = columns[index]
        row.key = keys[index]
        row.count += 1
    return len(keys)


@entry
def _find_cells(table: Table, keys: np.ndarray, columns: np.ndarray, places: np.ndarray) -> None:
    for index in range(len(keys)):
        _prefetch_ahead(table.slots, keys, index)
        places[index] = _cell_of(table, keys[index], columns[index])


@entry
def _rehash(slots: np.ndarray, larger: np.ndarray) -> None:
    for old in range(len(slots)):
        prefetch(larger, _home(larger, slots[min(old + _KEYS_AHEAD, len(slots) - 1)].key))
        if slots[old].key:
            larger[_slot_of(larger, slots[old].key)] = slots[old]
