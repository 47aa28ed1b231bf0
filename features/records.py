"""Configurations as chains of records: each decision is one row that points back at the one before it.

A hypothesis is the index of its last record, so hypotheses share their past and nothing is copied.
"""

from typing import NamedTuple

import numpy as np

from features.jit import NONE, ZERO, constant, constants, entry, kernel, mix

(
    PREVIOUS,  # the record before
    LABEL,  # a node label, or an arc label
    START, END, HEAD,  # a node's tokens
    SLOT,  # orders nodes: twice the end, plus one for a second event on the same span
    PARENT, CHILD,  # an arc's node records; NONE in a node
    LAST_NODE, LAST_ARC,  # the latest entity or trigger, and the latest arc, up to and including this record
    CURSOR,  # the next earlier node that the latest node may link to
    IDENTITY,  # equal for equal decisions in different hypotheses
) = FIELDS = constants(12)  # fmt: skip
ROOT = ZERO  # the empty configuration
NULL = constant(0)  # the label of a token outside all nodes


class Decision(NamedTuple):
    """A decided node. Entity labels come before trigger labels."""

    start: int
    end: int
    head: int
    label: int


def new_records(capacity: int) -> np.ndarray:
    records = np.empty((capacity, len(FIELDS)), np.int64)
    records[ROOT] = NONE
    return records


@kernel
def node_before(records: np.ndarray, record: int) -> int:
    return records[records[record, PREVIOUS], LAST_NODE]


@kernel
def arc_before(records: np.ndarray, record: int) -> int:
    return records[records[record, PREVIOUS], LAST_ARC]


@kernel
def is_second_event(records: np.ndarray, node: int) -> bool:
    return records[node, SLOT] % 2 == 1


@entry
def write_node(records: np.ndarray, record: int, previous: int, start: int, end: int, head: int, label: int) -> None:
    row, earlier = records[record], records[previous, LAST_NODE]
    is_second = earlier != NONE and records[earlier, END] == end
    row[PREVIOUS], row[LABEL], row[START], row[END], row[HEAD] = previous, label, start, end, head
    row[SLOT], row[PARENT], row[CHILD] = 2 * end + is_second, NONE, NONE
    row[LAST_NODE], row[LAST_ARC] = earlier if label == NULL else record, records[previous, LAST_ARC]
    row[CURSOR] = NONE if label == NULL else node_before(records, earlier) if is_second else earlier
    row[IDENTITY] = mix(mix(mix(ZERO, start + 1), end), label)


@entry
def write_arc(records: np.ndarray, record: int, previous: int, parent: int, child: int, label: int) -> None:
    row = records[record]
    row[PREVIOUS], row[LABEL], row[PARENT], row[CHILD] = previous, label, parent, child
    row[LAST_NODE], row[LAST_ARC] = records[previous, LAST_NODE], record
    row[CURSOR] = node_before(records, min(parent, child))
    row[IDENTITY] = mix(mix(mix(records[parent, IDENTITY], ZERO), records[child, IDENTITY]), label)
