"""A fixed-size cache of scores, which empties itself when full. That costs time and changes no result."""

from typing import NamedTuple

import numpy as np

from pipeline.accelerated.jit import NONE, Row, inline, kernel, new_row, record_type

_SLOT = record_type(key=np.int64, generation=np.int64, first=np.int32, count=np.int32)
_ARC_OPTION = record_type(choice=np.int32, score=np.float32)
_STATE = record_type(generation=np.int64, entries=np.int64, segments_used=np.int64, arcs_used=np.int64)


class ScoreCache(NamedTuple):
    """A hash table whose entries are runs of segment scores or of arc options. Older generations' slots are empty."""

    slots: np.ndarray  # [a power of two]: a key, and the `first` and `count` of its values
    segments: np.ndarray  # float32
    arcs: np.ndarray
    state: Row


def new_cache(most_segments: int, most_arcs: int, slots: int = 1 << 15) -> ScoreCache:
    """Allocate an empty score cache. Its largest entry has `most_segments` span scores or `most_arcs` arc scores."""
    state = new_row(_STATE)
    state.generation = 1
    segments = np.empty(max(slots << 7, most_segments), np.float32)
    arcs = np.empty(max(slots << 3, most_arcs), _ARC_OPTION)
    return ScoreCache(np.zeros(slots, _SLOT), segments, arcs, state)


def forget(cache: ScoreCache) -> None:
    """Empty the cache."""
    cache.state["generation"] += 1
    cache.state["entries"] = cache.state["segments_used"] = cache.state["arcs_used"] = 0


_forget = kernel(forget)


@inline
def _slot_of(cache: ScoreCache, key: int) -> int:
    mask = len(cache.slots) - 1
    slot = (key >> 20) & mask
    while cache.slots[slot].generation == cache.state.generation and cache.slots[slot].key != key:
        slot = (slot + 1) & mask
    return slot


@inline
def lookup(cache: ScoreCache, key: int) -> int:
    """Return the key's slot in the cache, or NONE."""
    slot = _slot_of(cache, key)
    return slot if cache.slots[slot].generation == cache.state.generation else NONE


@kernel
def reserve(cache: ScoreCache, key: int, segments: int, arcs: int) -> int:
    """Add a key with room for `segments` span scores or `arcs` arc scores, and return its slot. May empty the cache."""
    state = cache.state
    is_full = state.segments_used + segments > len(cache.segments) or state.arcs_used + arcs > len(cache.arcs)
    if is_full or 2 * state.entries >= len(cache.slots):
        _forget(cache)
    slot = _slot_of(cache, key)
    row = cache.slots[slot]
    row.key, row.generation = key, state.generation
    row.first, row.count = state.segments_used if segments else state.arcs_used, segments + arcs
    state.entries += 1
    state.segments_used += segments
    state.arcs_used += arcs
    return slot
