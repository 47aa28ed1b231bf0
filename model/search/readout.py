"""Reading a finished search: the best hypothesis's decisions, or the difference between two hypotheses' features."""

from typing import NamedTuple

import numpy as np

from features.decisions import Arc, Configuration, Node, Strength
from features.records import GIVEN, NULL, ROOT
from model.search.scores import fire_decision
from model.search.state import Scorer, Search
from pipeline.accelerated.jit import NONE, entry, kernel, mix, record_type

# A decision's record, some of that record's fields, and the fields of its `Strength`.
DECIDED = record_type(
    record=np.int64, label=np.int64, start=np.int64, end=np.int64, head=np.int64, level=np.int64,
    parent=np.int64, child=np.int64, gain=np.float64, lead=np.float64, has_rival=np.bool_,
)  # fmt: skip


class Difference(NamedTuple):
    """How much more often each weight counts in one hypothesis than in another. The arrays are parallel, and int64."""

    keys: np.ndarray
    columns: np.ndarray
    counts: np.ndarray


class Tally(NamedTuple):
    """The scratch space in which a `Difference` is summed."""

    difference: Difference
    slots: np.ndarray  # int64 [as long]: where `entries` has each entry
    entries: np.ndarray  # int32 [twice as long, a power of two]: a hash table of entries, from 1. It stays zeroed.


def new_tally(capacity: int = 1 << 17) -> Tally:
    """Allocate scratch space for `feature_difference`, for up to `capacity` weights, which must be a power of two."""
    keys, columns, counts, slots = np.empty((4, capacity), np.int64)
    return Tally(Difference(keys, columns, counts), slots, np.zeros(2 * capacity, np.int32))


def best_configuration(search: Search, first_token: int) -> Configuration:
    """Return the best hypothesis of a finished search over the sentence that starts at `first_token`."""
    nodes: dict[int, Node] = {}
    arcs, node_strengths, arc_strengths = [], [], []
    decided = np.empty(search.progress["records_used"], DECIDED)
    rows = decided[: _read_decisions(search, first_token, decided)].tolist()
    for record, label, start, end, head, level, parent, child, *strength in reversed(rows):
        if parent < 0:
            nodes[record] = Node(start, end, head, label, level)
            node_strengths.append(Strength(*strength))
        else:
            arcs.append(Arc(nodes[parent], nodes[child], label))
            arc_strengths.append(Strength(*strength))
    return Configuration(list(nodes.values()), arcs, node_strengths + arc_strengths)


@entry
def _read_decisions(search: Search, first_token: int, decided: np.ndarray) -> int:
    """Write the best hypothesis's decisions into `decided`, the last one first, and return their number."""
    records, final, size = search.records, search.beams[0], search.beam_sizes[0]
    record, rows = final[0], 0
    while record != ROOT:
        row = records[record]
        if row.parent != NONE or row.label != NULL:
            decision = decided[rows]
            decision.record, decision.label, decision.parent, decision.child = record, row.label, row.parent, row.child
            decision.start, decision.end, decision.head, decision.level = row.start, row.end, row.head, row.level
            decision.gain = row.score - records[row.previous].score
            if row.parent == NONE and row.level != GIVEN:
                for token in range(row.start, row.end):
                    decision.gain -= search.segments[token - first_token, 0, NULL]
            rival = 0
            while rival < size - 1 and _holds(records, final[rival], row.identity):
                rival += 1
            decision.lead = records[final[0]].score - records[final[rival]].score
            decision.has_rival = not _holds(records, final[rival], row.identity)
            rows += 1
        record = row.previous
    return rows


@kernel
def _holds(records: np.ndarray, record: int, identity: int) -> bool:
    while record != ROOT and records[record].identity != identity:
        record = records[record].previous
    return record != ROOT


@entry
def feature_difference(scorer: Scorer, records: np.ndarray, right: int, wrong: int, tally: Tally) -> int:
    """Put the feature counts of the hypothesis `right`, minus those of `wrong`, at the start of `tally.difference`.

    Zeros are left out. Return the number of counts, or NONE if they do not fit.
    """
    fired, index, used, has_room = scorer.fired, tally.entries, 0, True
    keys, columns, counts = tally.difference
    while right != wrong:  # what the two share cancels
        record, sign = (right, 1) if right > wrong else (wrong, -1)
        right, wrong = (records[record].previous, wrong) if sign > 0 else (right, records[record].previous)
        fire_decision(scorer, records, record)
        for row in range(fired.state.count):
            key = fired.rows[row].key
            for column in (fired.rows[row].column, fired.rows[row].shared_column):
                has_room &= used < len(keys)
                if column == NONE or not has_room:
                    continue
                slot = (mix(key, np.int64(column)) >> 20) & (len(index) - 1)
                while index[slot] and (keys[index[slot] - 1] != key or columns[index[slot] - 1] != column):
                    slot = (slot + 1) & (len(index) - 1)
                if not index[slot]:
                    keys[used], columns[used], counts[used], tally.slots[used] = key, column, 0, slot
                    used += 1
                    index[slot] = used
                counts[index[slot] - 1] += sign
    kept = 0
    for row in range(used):
        index[tally.slots[row]] = 0
        if counts[row]:
            keys[kept], columns[kept], counts[kept] = keys[row], columns[row], counts[row]
            kept += 1
    return kept if has_room else NONE
