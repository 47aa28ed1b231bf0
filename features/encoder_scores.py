"""What the encoder recipe's network thinks of a document, and its share in a decision's score.

Format 1's perceptrons also learned features of these opinions, which today's are not shown.
"""

from typing import NamedTuple

import numpy as np

from features.firing import Fired, declare, fire2, is_on
from features.keyed import find, key_of, pack_key
from pipeline.accelerated.jit import ZERO, Row, constants, kernel, record_type

FLOOR = 0.004  # an opinion less likely than this is not stored, and counts as this
OPINION = record_type(
    key=np.int64,  # `pack_key` of a span's start and length, or of the heads of an arc's parent and child
    label=np.int64,
    level=np.int64,  # from 1: the strength in whole units. A label with no row has level 0.
    strength=np.int64,  # its log-odds over those of the least likely opinion that is kept, in thousandths
)
# A trigger that has been reread has a row with the label NONE and the tokens that were read, and then its fillers.
FILLER_OPINION = record_type(
    key=np.int64,  # `trigger_key`
    start=np.int64,
    end=np.int64,
    label=np.int64,
    strength=np.int64,
)
# An opinion adds `weight * strength + offset` to a score. There is a row for each kind of opinion.
TRUST = record_type(weight=np.float64, offset=np.float64)
OF_MENTIONS, OF_TRIGGERS, OF_PAIRS, OF_FILLERS = constants(4)
OPINION_KINDS = ("mentions", "triggers", "pairs", "fillers")

NODE_LEVEL = declare("encoder", "encoder's score for a node", "type", "level")
ANY_NODE_LEVEL = declare("encoder", "encoder's score for any node", "is_trigger?", "level")
ARC_LEVEL = declare("encoder", "encoder's score for an arc", "role", "level")
ANY_ARC_LEVEL = declare("encoder", "encoder's score for any arc", "is_argument?", "level")


class EncoderScores(NamedTuple):
    """The opinions about one document, for one pass. All are sorted by key."""

    spans: np.ndarray  # OPINION [opinions]
    pairs: np.ndarray  # OPINION [opinions]
    fillers: np.ndarray = np.zeros(0, FILLER_OPINION)  # of the previous pass's triggers


NO_ENCODER_SCORES = EncoderScores(np.zeros(0, OPINION), np.zeros(0, OPINION))


def trigger_key(start: int, end: int, label: int) -> int:
    """What finds a trigger's rows."""
    return pack_key(start << 8 | (end - start), label)


def strength_at(probability: float) -> float:
    """The strength of an opinion that is so likely."""
    return 1000 * float(np.log(probability / (1 - probability) * (1 - FLOOR) / FLOOR))


@kernel
def node_share(scores: EncoderScores, trust: np.ndarray, node: Row, is_trigger: bool) -> float:
    """What the encoder adds to the score of a node record."""
    row = trust[OF_TRIGGERS if is_trigger else OF_MENTIONS]
    return row.weight * node_opinion(scores, node)[1] + row.offset


@kernel
def arc_share(scores: EncoderScores, trust: np.ndarray, parent: Row, child: Row, label: int) -> float:
    """What it adds to the score of an arc: from its first reading, and from rereading if the parent has been reread."""
    share = trust[OF_PAIRS].weight * arc_opinion(scores, parent, child, label)[1] + trust[OF_PAIRS].offset
    low, high = find(scores.fillers, key_of(parent.start << 8 | (parent.end - parent.start), parent.label))
    for index in range(low, high):
        row = scores.fillers[index]
        if row.start == child.start and row.end == child.end and row.label == label:
            share += trust[OF_FILLERS].weight * row.strength
    return share + trust[OF_FILLERS].offset * (high > low)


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
