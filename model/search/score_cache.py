"""A fixed-size memory of scores, which empties itself when full. Forgetting costs time and changes no result."""

from typing import NamedTuple

import numpy as np

from features.jit import NONE, kernel

_SLOTS = 1 << 15
_VALUES = 1 << 22
_GENERATION, _ENTRIES, _USED = range(3)


class Memo(NamedTuple):
    slots: np.ndarray  # int64 [slots, (key, generation, first value)]
    values: np.ndarray  # float32
    state: np.ndarray  # int64 (generation, entries, values used)


def new_memo(largest_entry: int) -> Memo:
    values = np.empty(max(_VALUES, largest_entry), np.float32)
    return Memo(np.zeros((_SLOTS, 3), np.int64), values, np.array([1, 0, 0], np.int64))


def forget(memo: Memo) -> None:
    memo.state[_GENERATION] += 1
    memo.state[_ENTRIES] = memo.state[_USED] = 0


_forget = kernel(forget)


@kernel
def _slot_of(memo: Memo, key: int) -> int:
    slot = (key >> 20) & (_SLOTS - 1)
    while memo.slots[slot, 1] == memo.state[_GENERATION] and memo.slots[slot, 0] != key:
        slot = (slot + 1) & (_SLOTS - 1)
    return slot


@kernel
def recall(memo: Memo, key: int) -> int:
    """Where the key's values start, or NONE."""
    slot = _slot_of(memo, key)
    return memo.slots[slot, 2] if memo.slots[slot, 1] == memo.state[_GENERATION] else NONE


@kernel
def reserve(memo: Memo, key: int, size: int) -> int:
    """Room for a new key's values. Earlier places may now be void."""
    if 2 * memo.state[_ENTRIES] >= _SLOTS or memo.state[_USED] + size > len(memo.values):
        _forget(memo)
    slot, start = _slot_of(memo, key), memo.state[_USED]
    memo.slots[slot, 0], memo.slots[slot, 1], memo.slots[slot, 2] = key, memo.state[_GENERATION], start
    memo.state[_ENTRIES] += 1
    memo.state[_USED] += size
    return start
