"""Cost-augmented training: wrong decisions get a head start and right ones a handicap, so gold must win by a margin."""

import numpy as np

from features.jit import NONE, kernel
from features.records import END, LABEL, NULL, START
from model.search.state import GOLD_LABEL, GOLD_SECOND_LABEL, GOLD_START, Gold


@kernel
def is_gold_node(gold: Gold, start: int, end: int, label: int) -> bool:
    right = gold.nodes[end]
    return right[GOLD_START] == start and (label == right[GOLD_LABEL] or label == right[GOLD_SECOND_LABEL])


@kernel
def add_node_costs(segments: np.ndarray, gold: Gold, count: int, first_trigger: int) -> None:
    for end in range(1, count + 1):
        for length in range(1, min(segments.shape[1], end) + 1):
            scores = segments[end - 1, length - 1]
            for label in range(1, len(scores)):
                scores[label] += gold.costs[np.int64(label >= first_trigger), 0]
        for field in (GOLD_LABEL, GOLD_SECOND_LABEL):
            right = gold.nodes[end, field]
            if right > NULL:
                kind, length = np.int64(right >= first_trigger), end - gold.nodes[end, GOLD_START]
                segments[end - 1, length - 1, right] -= gold.costs[kind, 0] + gold.costs[kind, 1]


@kernel
def gold_arc(gold: Gold, first: int, earlier: np.ndarray, later: np.ndarray) -> int:
    """The arc that gold has between two node records, or NONE."""
    earlier_slot, later_slot = _gold_slot(gold, first, earlier), _gold_slot(gold, first, later)
    return NONE if earlier_slot == NONE or later_slot == NONE else int(gold.arcs[later_slot, earlier_slot])


@kernel
def _gold_slot(gold: Gold, first: int, node: np.ndarray) -> int:
    end = node[END] - first
    if not is_gold_node(gold, node[START] - first, end, node[LABEL]):
        return NONE
    return 2 * end + (node[LABEL] != gold.nodes[end, GOLD_LABEL])


@kernel
def arc_cost(gold: Gold, is_right: bool) -> float:
    return -gold.costs[2, 1] if is_right else gold.costs[2, 0]
