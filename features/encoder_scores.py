"""What the encoder recipe's networks think of a document's spans and pairs, as features and as a fixed score."""

from typing import NamedTuple

import numpy as np

from features.firing import Fired, declare, fire2, is_on
from features.jit import ZERO, Row, kernel, record_type
from features.keyed import find, key_of

OPINION = record_type(
    key=np.int64,  # `pack_key` of a span's start and length, or of the heads of an arc's parent and child
    label=np.int64,
    level=np.int64,  # from 1: the strength in whole units. A label with no row has level 0.
    strength=np.int64,  # its log-odds over those of the least likely opinion that is kept, in thousandths
)

NODE_LEVEL = declare("encoder", "encoder's score for a node", "type", "level")
ANY_NODE_LEVEL = declare("encoder", "encoder's score for any node", "is_trigger?", "level")
ARC_LEVEL = declare("encoder", "encoder's score for an arc", "role", "level")
ANY_ARC_LEVEL = declare("encoder", "encoder's score for any arc", "is_argument?", "level")


class EncoderScores(NamedTuple):
    """The opinions about one document. Both are sorted by key."""

    spans: np.ndarray  # OPINION [opinions]
    pairs: np.ndarray  # OPINION [opinions]


NO_ENCODER_SCORES = EncoderScores(np.zeros(0, OPINION), np.zeros(0, OPINION))


@kernel
def node_opinion(scores: EncoderScores, node: Row) -> tuple[int, int]:
    """The level and the strength for a node record."""
    return _opinion(scores.spans, key_of(node.start, node.end - node.start), node.label)


@kernel
def arc_opinion(scores: EncoderScores, parent: Row, child: Row, label: int) -> tuple[int, int]:
    """The level and the strength for an arc between two node records."""
    return _opinion(scores.pairs, key_of(parent.head, child.head), label)


@kernel
def _opinion(opinions: np.ndarray, key: int, label: int) -> tuple[int, int]:
    low, high = find(opinions, key)
    for index in range(low, high):
        if opinions[index].label == label:
            return opinions[index].level, opinions[index].strength
    return ZERO, ZERO


@kernel
def fire_node_opinion(fired: Fired, scores: EncoderScores, node: Row, is_trigger: bool) -> None:
    """List the features of the networks' opinion of a node."""
    if is_on(fired, NODE_LEVEL):
        level, _ = node_opinion(scores, node)
        fire2(fired, NODE_LEVEL, node.label, level)
        fire2(fired, ANY_NODE_LEVEL, np.int64(is_trigger), level)


@kernel
def fire_arc_opinion(
    fired: Fired, scores: EncoderScores, parent: Row, child: Row, label: int, is_argument: bool
) -> None:
    """List the features of the networks' opinion of an arc."""
    if is_on(fired, ARC_LEVEL):
        level, _ = arc_opinion(scores, parent, child, label)
        fire2(fired, ARC_LEVEL, label, level)
        fire2(fired, ANY_ARC_LEVEL, np.int64(is_argument), level)
