"""The encoder's scores for a document's spans and pairs, and what they add to a decision's score.

Only the perceptrons of format 1 also learned features of these scores.
"""

from typing import NamedTuple

import numpy as np

from features.firing import Fired, declare, fire2, is_on
from features.keyed import find, key_of, pack_key
from pipeline.accelerated.jit import ZERO, Row, constants, kernel, record_type

FLOOR = 0.004  # a label with a lower probability is not stored, and counts as having this one
ENCODER_SCORE = record_type(
    key=np.int64,  # `pack_key` of a span's start and length, or of the heads of an arc's parent and child
    label=np.int64,
    bucket=np.int64,  # from 1: the strength in whole units. A label with no row has bucket 0.
    strength=np.int64,  # the label's log-odds minus those of FLOOR, in thousandths
)
# A trigger that has been reread has a row with the label NONE and the tokens that were read, and then its fillers.
FILLER_SCORE = record_type(
    key=np.int64,  # `trigger_key`
    start=np.int64,
    end=np.int64,
    label=np.int64,
    strength=np.int64,
)
# An encoder score adds `weight * strength + offset` to a decision's score. There is a row for each of SCORE_KINDS.
MIXING_WEIGHT = record_type(weight=np.float64, offset=np.float64)
OF_MENTIONS, OF_TRIGGERS, OF_PAIRS, OF_FILLERS = constants(4)
SCORE_KINDS = ("mentions", "triggers", "pairs", "fillers")

NODE_BUCKET = declare("encoder", "encoder's score for a node", "type", "level")
ANY_NODE_BUCKET = declare("encoder", "encoder's score for any node", "is_trigger?", "level")
ARC_BUCKET = declare("encoder", "encoder's score for an arc", "role", "level")
ANY_ARC_BUCKET = declare("encoder", "encoder's score for any arc", "is_argument?", "level")


class EncoderScores(NamedTuple):
    """The encoder's scores for one document in one pass. Each array is sorted by key."""

    spans: np.ndarray  # ENCODER_SCORE [scores]
    pairs: np.ndarray  # ENCODER_SCORE [scores]
    fillers: np.ndarray = np.zeros(0, FILLER_SCORE)  # of the previous pass's triggers


NO_ENCODER_SCORES = EncoderScores(np.zeros(0, ENCODER_SCORE), np.zeros(0, ENCODER_SCORE))


def trigger_key(start: int, end: int, label: int) -> int:
    """Return the key of a trigger's rows in `EncoderScores.fillers`."""
    return pack_key(start << 8 | (end - start), label)


def strength_at(probability: float) -> float:
    """Convert a probability to an encoder score's strength: its log-odds above FLOOR's, in thousandths."""
    return 1000 * float(np.log(probability / (1 - probability) * (1 - FLOOR) / FLOOR))


@kernel
def node_share(scores: EncoderScores, mixing_weights: np.ndarray, node: Row, is_trigger: bool) -> float:
    """Return what the encoder adds to the score of a node record."""
    row = mixing_weights[OF_TRIGGERS if is_trigger else OF_MENTIONS]
    return row.weight * node_encoder_score(scores, node)[1] + row.offset


@kernel
def arc_share(scores: EncoderScores, mixing_weights: np.ndarray, parent: Row, child: Row, label: int) -> float:
    """Return what the encoder adds to an arc's score: for the pair, and for the filler if the parent was reread."""
    of_pairs = mixing_weights[OF_PAIRS]
    share = of_pairs.weight * arc_encoder_score(scores, parent, child, label)[1] + of_pairs.offset
    low, high = find(scores.fillers, key_of(parent.start << 8 | (parent.end - parent.start), parent.label))
    for index in range(low, high):
        row = scores.fillers[index]
        if row.start == child.start and row.end == child.end and row.label == label:
            share += mixing_weights[OF_FILLERS].weight * row.strength
    return share + mixing_weights[OF_FILLERS].offset * (high > low)


@kernel
def node_encoder_score(scores: EncoderScores, node: Row) -> tuple[int, int]:
    """Return a node's encoder score, as log-odds above FLOOR's: in whole units from 1, and in thousandths. Or zeros."""
    return _encoder_score(scores.spans, key_of(node.start, node.end - node.start), node.label)


@kernel
def arc_encoder_score(scores: EncoderScores, parent: Row, child: Row, label: int) -> tuple[int, int]:
    """Return an arc's encoder score, as log-odds above FLOOR's: in whole units from 1, and in thousandths. Or zeros."""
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
    """Add to `fired` the features of the encoder's score for a node."""
    if is_on(fired, NODE_BUCKET):
        bucket, _ = node_encoder_score(scores, node)
        fire2(fired, NODE_BUCKET, node.label, bucket)
        fire2(fired, ANY_NODE_BUCKET, np.int64(is_trigger), bucket)


@kernel
def fire_arc_encoder_score(
    fired: Fired, scores: EncoderScores, parent: Row, child: Row, label: int, is_argument: bool
) -> None:
    """Add to `fired` the features of the encoder's score for an arc."""
    if is_on(fired, ARC_BUCKET):
        bucket, _ = arc_encoder_score(scores, parent, child, label)
        fire2(fired, ARC_BUCKET, label, bucket)
        fire2(fired, ANY_ARC_BUCKET, np.int64(is_argument), bucket)
