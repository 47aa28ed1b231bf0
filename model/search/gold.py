"""The configuration that a search is steered by, and the costs that steer it.

In training, wrong decisions get a head start and right ones a handicap, so that gold must win by a margin. An
explanation uses the same costs to force a decision in, or to keep it out.
"""

from typing import NamedTuple

import numpy as np

from features.decisions import Configuration
from features.jit import NONE, Row, constants, inline, kernel, record_type
from features.records import NULL

# What the search does about gold: nothing, or find the pair of prefixes for one of the two kinds of update.
NO_UPDATE, EARLY_UPDATE, MAX_VIOLATION = constants(3)
_GOLD_NODE = record_type(start=np.int64, label=np.int64, second_label=np.int64)


class Costs(NamedTuple):
    """What is added to the score of a wrong decision, and taken from that of a right one."""

    wrong_node: float = 0.0
    missed_node: float = 0.0
    wrong_arc: float = 0.0
    missed_arc: float = 0.0


class Gold(NamedTuple):
    """One sentence's right configuration. Tokens count from the sentence's start."""

    nodes: np.ndarray  # [tokens + 1]: the node that ends at each token, which may be null; inside a node, start is NONE
    arcs: np.ndarray  # int64 [later node's position, earlier node's position]: an `arc_choice`, or NONE
    costs: Costs
    update: int


NO_GOLD = Gold(np.zeros(0, _GOLD_NODE), np.zeros((0, 0), np.int64), Costs(), NO_UPDATE)


def gold_of(right: Configuration, first: int, count: int, costs: Costs, update: int) -> Gold:
    """For the sentence of `count` tokens that starts at token `first`."""
    nodes = np.empty(count + 1, _GOLD_NODE)
    starts, labels, second_labels = nodes["start"], nodes["label"], nodes["second_label"]
    starts[:], labels[:], second_labels[:] = np.arange(-1, count), NULL, NONE
    positions = {}
    for node in right.nodes:
        start, end = node.start - first, node.end - first
        is_second = bool(labels[end] != NULL)
        starts[start + 1 : end], starts[end] = NONE, start
        (second_labels if is_second else labels)[end] = node.label
        positions[node] = 2 * end + is_second
    arcs = np.full((2 * count + 2,) * 2, NONE, np.int64)
    for parent, child, label in right.arcs:
        earlier, later = sorted((positions[parent], positions[child]))
        arcs[later, earlier] = _arc_choice(label, later == positions[parent])
    return Gold(nodes, arcs, costs, update)


def _arc_choice(label: int, later_is_parent: int) -> int:
    """An arc between two given nodes, as one number."""
    return 2 * label + later_is_parent


arc_choice = kernel(_arc_choice)


@kernel
def arc_of_choice(choice: int) -> tuple[int, int]:
    """The label of an `arc_choice`, and whether the later node is the parent."""
    return choice >> 1, choice & 1


@kernel
def add_node_costs(segments: np.ndarray, gold: Gold) -> None:
    """Put the costs into the static scores, `Search.segments`."""
    for end in range(1, len(gold.nodes)):
        for length in range(1, min(segments.shape[1], end) + 1):
            for label in range(1, segments.shape[2]):
                segments[end - 1, length - 1, label] += gold.costs.wrong_node
        right = gold.nodes[end]
        for label in (right.label, right.second_label):
            if label > NULL:
                segments[end - 1, end - right.start - 1, label] -= gold.costs.wrong_node + gold.costs.missed_node


@inline
def gold_arc(gold: Gold, first: int, earlier: Row, later: Row) -> int:
    """The `arc_choice` that gold has between two node records, or NONE."""
    if not len(gold.nodes):
        return NONE
    one, other = _gold_position(gold, first, earlier), _gold_position(gold, first, later)
    return NONE if one == NONE or other == NONE else int(gold.arcs[other, one])


@kernel
def _gold_position(gold: Gold, first: int, node: Row) -> int:
    end = node.end - first
    right = gold.nodes[end]
    if right.start != node.start - first or node.label not in (right.label, right.second_label):
        return NONE
    return 2 * end + (node.label != right.label)


@inline
def arc_cost(gold: Gold, is_right: bool) -> float:
    """What the costs add to an arc's score."""
    return -gold.costs.missed_arc if is_right else gold.costs.wrong_arc
