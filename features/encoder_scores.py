"""What the encoder recipe's network thinks of a document, and its share in a decision's score.

Format 1's perceptrons also learned features of these opinions, which today's are not shown.
"""

from typing import NamedTuple

import numpy as np

from features.firing import Fired, declare, fire2, is_on
from features.keyed import find, key_of, pack_key
from pipeline.accelerated.jit import ZERO, Row, constants, kernel, record_type

FLOOR = 0.004  # an opinion less likely than this is not stored, and counts as this
ENCODER_SCORE = record_type(
    key=np.int64,  # `pack_key` of a span's start and length, or of the heads of an arc's parent and child
    label=np.int64,
    bucket=np.int64,  # from 1: the strength in whole units. A label with no row has bucket 0.
    strength=np.int64,  # its log-odds over those of the least likely opinion that is kept, in thousandths
)
# A trigger that has been reread has a row with the label NONE and the tokens that were read, and then its fillers.
FILLER_SCORE = record_type(
    key=np.int64,  # `trigger_key`
    start=np.int64,
    end=np.int64,
    label=np.int64,
    strength=np.int64,
)
# An opinion adds `weight * strength + offset` to a score. There is a row for each kind of opinion.
TRUST = record_type(weight=np.float64, offset=np.float64)
OF_MENTIONS, OF_TRIGGERS, OF_PAIRS, OF_FILLERS = constants(4)
SCORE_KINDS = ("mentions", "triggers", "pairs", "fillers")

NODE_BUCKET = declare("encoder", "encoder's score for a node", "type", "level")
ANY_NODE_BUCKET = declare("encoder", "encoder's score for any node", "is_trigger?", "level")
ARC_BUCKET = declare("encoder", "encoder's score for an arc", "role", "level")
ANY_ARC_BUCKET = declare("encoder", "encoder's score for any arc", "is_argument?", "level")


class EncoderScores(NamedTuple):
    """The opinions about one document, for one pass. All are sorted by key."""

    spans: np.ndarray  # ENCODER_SCORE [opinions]
    pairs: np.ndarray  # ENCODER_SCORE [opinions]
    fillers: np.ndarray = np.zeros(0, FILLER_SCORE)  # of the previous pass's triggers


NO_ENCODER_SCORES = EncoderScores(np.zeros(0, ENCODER_SCORE), np.zeros(0, ENCODER_SCORE))


def trigger_key(start: int, end: int, label: int) -> int:
    """What finds a trigger's rows."""
    return pack_key(start << 8 | (end - start), label)


def strength_at(probability: float) -> float:
    """The strength of an opinion that is so likely."""
    return 1000 * float(np.log(probability / (1 - probability) * (1 - FLOOR) / FLOOR))


@kernel
def node_share(scores: EncoderScores, mixing_weights: np.ndarray, node: Row, is_trigger: bool) -> float:
    """What the encoder adds to the score of a node record."""
    row = mixing_weights[OF_TRIGGERS if is_trigger else OF_MENTIONS]
    return row.weight * node_encoder_score(scores, node)[1] + row.offset


@kernel
def arc_share(scores: EncoderScores, mixing_weights: np.ndarray, parent: Row, child: Row, label: int) -> float:
    """What it adds to the score of an arc: from its first reading, and from rereading if the parent has been reread."""
    share = (
        mixing_weights[OF_PAIRS].weight * arc_encoder_score(scores, parent, child, label)[1]
        + mixing_weights[OF_PAIRS].offset
    )
    low, high = find(scores.fillers, key_of(parent.start << 8 | (parent.end - parent.start), parent.label))
    for index in range(low, high):
        row = scores.fillers[index]
        if row.start == child.start and row.end == child.end and row.label == label:
            share += mixing_weights[OF_FILLERS].weight * row.strength
    return share + mixing_weights[OF_FILLERS].offset * (high > low)


@kernel
def node_encoder_score(scores: EncoderScores, node: Row) -> tuple[int, int]:
    """The bucket and the strength for a node record."""
    return _encoder_score(scores.spans, key_of(node.start, node.end - node.start), node.label)


@kernel
def arc_encoder_score(scores: EncoderScores, parent: Row, child: Row, label: int) -> tuple[int, int]:
    """The bucket and the strength for an arc between two node records."""
    return _encoder_score(scores.pairs, key_of(parent.head, child.head), label)


@kernel
def _encoder_score(encoder_scores: np.ndarray, key: int, label: int) -> tuple[int, int]:
    low, high = find(encoder_scores, key)
    for index in range(low, high):
        if encoder_scores[index].label == label:
            return encoder_scores[index].bucket, encoder_scores[index].strength
    return ZERO, ZERO


@kernel
def fire_node_encoder_score(fired: Fired, scores: EncoderScores, node: Row, is_trigger: bool) -> None:
    """List the features of the networks' opinion of a node."""
    if is_on(fired, NODE_BUCKET):
        bucket, _ = node_encoder_score(scores, node)
        fire2(fired, NODE_BUCKET, node.label, bucket)
        fire2(fired, ANY_NODE_BUCKET, np.int64(is_trigger), bucket)


@kernel
def fire_arc_encoder_score(
    fired: Fired, scores: EncoderScores, parent: Row, child: Row, label: int, is_argument: bool
) -> None:
    """List the features of the networks' opinion of an arc."""
    if is_on(fired, ARC_BUCKET):
        bucket, _ = arc_encoder_score(scores, parent, child, label)
        fire2(fired, ARC_BUCKET, label, bucket)
        fire2(fired, ANY_ARC_BUCKET, np.int64(is_argument), bucket)
