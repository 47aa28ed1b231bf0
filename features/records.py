"""Hypotheses as chains of records: each decision is one row that points back at the one before it.

A hypothesis is the index of its last record, so hypotheses share their past and nothing is copied.
"""

from collections.abc import Sequence

import numpy as np

from features.decisions import Decision, Node
from pipeline.accelerated.jit import NONE, ZERO, Row, constant, entry, kernel, mix, record_type, rows_of
from pipeline.alignment.gold import GIVEN_LEVEL

# A field that names a node or an arc holds the index of its record, or NONE.
RECORD = record_type(
    previous=np.int64,  # the record before
    label=np.int64,  # a node label, or an arc label
    start=np.int64,  # a node's tokens
    end=np.int64,
    head=np.int64,
    level=np.int64,
    position=np.int64,  # orders the nodes of all hypotheses: by level, then by end, and a second event on a span last
    parent=np.int64,  # an arc's ends; NONE in a node
    child=np.int64,
    last_node=np.int64,  # the latest entity or trigger, up to and including this record
    last_arc=np.int64,
    node_below=np.int64,  # for a node, the last node of the levels below its own
    next_to_link=np.int64,  # the nearest earlier node that the latest node has not yet tried to link to
    identity=np.int64,  # equal for equal decisions in different hypotheses
    score=np.float64,  # of the whole hypothesis
)
NODE = record_type(**dict.fromkeys(Node._fields, np.int64))
ROOT = ZERO  # the record of the empty hypothesis
NULL = constant(0)  # the label of a token outside all nodes of a level
GIVEN = constant(GIVEN_LEVEL)
_POSITIONS_IN_A_LEVEL = 1 << 32


def node_rows(nodes: Sequence[Node]) -> np.ndarray:
    """Convert nodes to an array for the kernels: NODE [nodes]."""
    return rows_of(nodes, NODE)


def new_records(capacity: int) -> np.ndarray:
    """Allocate RECORD [capacity], with only the empty hypothesis set."""
    records = np.empty(capacity, RECORD)
    records[ROOT] = NONE
    records[ROOT].score = 0
    return records


def records_of(decisions: Sequence[Decision]) -> np.ndarray:
    """Return the records of one hypothesis: the root, then one for each decision. These must be in search order."""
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
    """Return the latest entity or trigger before a record, or NONE."""
    return records[records[record].previous].last_node


@kernel
def arc_before(records: np.ndarray, record: int) -> int:
    """Return the latest arc before a record, or NONE."""
    return records[records[record].previous].last_arc


@kernel
def is_second_event(records: np.ndarray, node: int) -> bool:
    """Tell whether a node is a second trigger on the span of the node before it."""
    return records[node].position % 2 == 1


@kernel
def overlap(node: Row, other: Row) -> bool:
    """Tell whether two node records share a token."""
    return node.start < other.end and other.start < node.end


@kernel
def precedes(node: Row, start: int, end: int, label: int) -> bool:
    """Tell whether a node takes a lower level than a span that it overlaps, as in `pipeline.alignment.levels`."""
    return (node.start - node.end, node.start, node.label) < (start - end, start, label)


@entry
def write_node(
    records: np.ndarray, record: int, previous: int, start: int, end: int, head: int, label: int, level: int
) -> None:
    """Write into `record` the hypothesis that extends `previous` by a node."""
    row, earlier = records[record], records[previous].last_node
    row.previous, row.label, row.start, row.end, row.head, row.level = previous, label, start, end, head, level
    row.parent = row.child = NONE
    row.last_node, row.last_arc = earlier if label == NULL else record, records[previous].last_arc
    row.next_to_link = NONE if label == NULL else earlier
    row.identity = mix(mix(mix(ZERO, start + 1), end), label)
    continues_level = earlier != NONE and records[earlier].level == level
    row.node_below = records[earlier].node_below if continues_level else earlier
    if level == GIVEN:  # any number of them may end together, and all hypotheses have the same ones
        row.position = records[earlier].position + 2 if continues_level else 0
    else:
        row.position = (level + 1) * _POSITIONS_IN_A_LEVEL + 2 * end + (continues_level and records[earlier].end == end)


@entry
def write_arc(records: np.ndarray, record: int, previous: int, parent: int, child: int, label: int) -> None:
    """Write into `record` the hypothesis that extends `previous` by an arc between two of its node records."""
    row = records[record]
    row.previous, row.label, row.parent, row.child = previous, label, parent, child
    row.last_node, row.last_arc = records[previous].last_node, record
    row.next_to_link = node_before(records, min(parent, child))
    row.identity = mix(mix(mix(records[parent].identity, ZERO), records[child].identity), label)
