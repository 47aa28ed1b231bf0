"""The configuration that a search is steered by, and the costs that steer it.

Training is cost-augmented: wrong decisions score more and right ones less, so that gold must win by a margin. An
explanation uses the same costs to force a decision in, or to keep it out.
"""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from features.decisions import Configuration
from features.records import node_rows
from pipeline.accelerated.jit import NONE, Row, constants, inline, kernel
from pipeline.alignment.gold import GIVEN_LEVEL
from pipeline.alignment.levels import MOST_LEVELS

# What the search does about gold: nothing, or find the pair of prefixes for one of the two kinds of update.
NO_UPDATE, EARLY_UPDATE, MAX_VIOLATION = constants(3)


class Costs(NamedTuple):
    """What is added to the score of a wrong decision, and taken from that of a right one."""

    wrong_node: float = 0.0
    missed_node: float = 0.0
    wrong_arc: float = 0.0
    missed_arc: float = 0.0


class Gold(NamedTuple):
    """One sentence's right configuration. Indices count tokens from the sentence's start."""

    nodes: np.ndarray  # NODE [nodes], by their ends
    first_ending: np.ndarray  # int64 [tokens + 2]: the first of the nodes that end here or later
    is_inside: np.ndarray  # bool [levels, tokens + 1]: whether a node of the level runs across this edge of a token
    arcs: np.ndarray  # int64 [later node, earlier node]: an `arc_choice`, or NONE
    costs: Costs
    update: int


NO_GOLD = Gold(
    node_rows([]), np.zeros(0, np.int64), np.zeros((0, 0), bool), np.zeros((0, 0), np.int64), Costs(), NO_UPDATE
)


def gold_of(gold: Configuration, first_token: int, token_count: int, costs: Costs, update: int) -> Gold:
    """Convert one sentence's gold to arrays for the kernels. `update` is NO_UPDATE, EARLY_UPDATE or MAX_VIOLATION."""
    nodes = sorted(gold.nodes, key=attrgetter("end"))
    rows, numbers = node_rows(nodes), {node: number for number, node in enumerate(nodes)}
    is_inside = np.zeros((MOST_LEVELS, token_count + 1), bool)
    for node in nodes:
        if node.level != GIVEN_LEVEL:
            is_inside[node.level, node.start + 1 - first_token : node.end - first_token] = True
    arcs = np.full((len(nodes),) * 2, NONE, np.int64)
    for parent, child, label in gold.arcs:
        arcs[numbers[parent], numbers[child]] = _arc_choice(label, True)
        arcs[numbers[child], numbers[parent]] = _arc_choice(label, False)
    return Gold(
        rows, np.searchsorted(rows["end"], first_token + np.arange(token_count + 2)), is_inside, arcs, costs, update
    )


def _arc_choice(label: int, later_is_parent: int) -> int:
    """Pack an arc's label and direction into one number."""
    return 2 * label + later_is_parent


arc_choice = kernel(_arc_choice)


@kernel
def arc_of_choice(choice: int) -> tuple[int, int]:
    """Unpack an `arc_choice` into its label, and whether the later node is the parent."""
    return choice >> 1, choice & 1


@kernel
def add_node_costs(segments: np.ndarray, gold: Gold, first_token: int, level: int) -> None:
    """Add to `segments`, a sentence's static scores, the costs of wrong and of missed nodes on one level."""
    for end in range(1, len(gold.first_ending) - 1):
        for length in range(1, min(segments.shape[1], end) + 1):
            for label in range(1, segments.shape[2]):
                segments[end - 1, length - 1, label] += gold.costs.wrong_node
    for number in range(len(gold.nodes)):
        right = gold.nodes[number]
        if right.level == level:
            cost = gold.costs.wrong_node + gold.costs.missed_node
            segments[right.end - first_token - 1, right.end - right.start - 1, right.label] -= cost


@inline
def gold_arc(gold: Gold, first_token: int, earlier: Row, later: Row) -> int:
    """Return gold's arc between two node records, whatever their levels, as a packed label and direction, or NONE."""
    if not len(gold.nodes):
        return NONE
    column, row = _gold_number(gold, first_token, earlier), _gold_number(gold, first_token, later)
    return NONE if column == NONE or row == NONE else int(gold.arcs[row, column])


@inline
def _gold_number(gold: Gold, first_token: int, node: Row) -> int:
    for number in range(gold.first_ending[node.end - first_token], gold.first_ending[node.end - first_token + 1]):
        if gold.nodes[number].start == node.start and gold.nodes[number].label == node.label:
            return number
    return NONE


@inline
def arc_cost(gold: Gold, is_right: bool) -> float:
    """Return the cost to add to the score of a right or a wrong arc."""
    return -gold.costs.missed_arc if is_right else gold.costs.wrong_arc
