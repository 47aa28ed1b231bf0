"""Hypotheses as chains of records: each decision is one row that points back at the one before it.

A hypothesis is the index of its last record, so hypotheses share their past and nothing is copied.
"""

from collections.abc import Sequence

import numpy as np

from features.decisions import Decision, Node
from features.jit import NONE, ZERO, constant, entry, kernel, mix, record_type

# A field that names a node or an arc holds the index of its record, or NONE.
RECORD = record_type(
    previous=np.int64,  # the record before
    label=np.int64,  # a node label, or an arc label
    start=np.int64,  # a node's tokens
    end=np.int64,
    head=np.int64,
    position=np.int64,  # orders the nodes of all hypotheses: twice the end, plus one for a second event on a span
    parent=np.int64,  # an arc's ends; NONE in a node
    child=np.int64,
    last_node=np.int64,  # the latest entity or trigger, up to and including this record
    last_arc=np.int64,
    next_to_link=np.int64,  # the nearest earlier node that the latest node has not yet tried to link to
    identity=np.int64,  # equal for equal decisions in different hypotheses
    score=np.float64,  # of the whole hypothesis
)
ROOT = ZERO  # the record of the empty hypothesis
NULL = constant(0)  # the label of a token outside all nodes


def new_records(capacity: int) -> np.ndarray:
    """RECORD [capacity], of which only the root is set."""
    records = np.empty(capacity, RECORD)
    records[ROOT] = NONE
    records[ROOT].score = 0
    return records


def records_of(decisions: Sequence[Decision]) -> np.ndarray:
    """One hypothesis: the root, and then a record for each of the decisions, which must be in the search's order."""
    records = new_records(len(decisions) + 1)
    places: dict[Node, int] = {}
    for record, decision in enumerate(decisions, 1):
        if isinstance(decision, Node):
            places[decision] = record
            write_node(records, record, record - 1, *decision)
        else:
            write_arc(records, record, record - 1, places[decision.parent], places[decision.child], decision.label)
    return records


@kernel
def node_before(records: np.ndarray, record: int) -> int:
    """The latest entity or trigger before a record, or NONE."""
    return records[records[record].previous].last_node


@kernel
def arc_before(records: np.ndarray, record: int) -> int:
    """The latest arc before a record, or NONE."""
    return records[records[record].previous].last_arc


@kernel
def is_second_event(records: np.ndarray, node: int) -> bool:
    """Whether the node before it is a trigger on the same span."""
    return records[node].position % 2 == 1


@entry
def write_node(records: np.ndarray, record: int, previous: int, start: int, end: int, head: int, label: int) -> None:
    """Make `record` the hypothesis `previous` with one more node."""
    row, earlier = records[record], records[previous].last_node
    is_second = earlier != NONE and records[earlier].end == end
    row.previous, row.label, row.start, row.end, row.head = previous, label, start, end, head
    row.position, row.parent, row.child = 2 * end + is_second, NONE, NONE
    row.last_node, row.last_arc = earlier if label == NULL else record, records[previous].last_arc
    row.next_to_link = NONE if label == NULL else node_before(records, earlier) if is_second else earlier
    row.identity = mix(mix(mix(ZERO, start + 1), end), label)


@entry
def write_arc(records: np.ndarray, record: int, previous: int, parent: int, child: int, label: int) -> None:
    """Make `record` the hypothesis `previous` with one more arc, between the records of two of its nodes."""
    row = records[record]
    row.previous, row.label, row.parent, row.child = previous, label, parent, child
    row.last_node, row.last_arc = records[previous].last_node, record
    row.next_to_link = node_before(records, min(parent, child))
    row.identity = mix(mix(mix(records[parent].identity, ZERO), records[child].identity), label)
