"""What the search kernels read and write."""

from typing import NamedTuple

import numpy as np

from features.document.evidence import DocumentEvidence
from features.encoder_scores import EncoderScores
from features.firing import Fired
from features.labels import Labels
from features.local.tables import TrainingTables
from features.records import new_records
from features.static.conjunctions import Conjunctions
from features.tokens.table import TokenTable
from model.search.ranking import Rankings, new_rankings
from model.search.score_cache import ScoreCache, new_cache
from model.weights import Table
from pipeline.accelerated.jit import Row, constants, new_row, record_type

# A token's place in a segment: the BILU tags, and the segment's syntactic head.
AS_FIRST, AS_INSIDE, AS_LAST, AS_ONLY, AS_HEAD = PLACES = constants(5)

_STEPS_AT_FIRST = 256
_PROGRESS = record_type(
    records_used=np.int64,
    level=np.int64,  # that is being searched
    gold=np.int64,  # the record of the gold prefix, in training
    violation_gold=np.int64,  # the two prefixes to update on
    violation_rival=np.int64,  # NONE if there is no violation
    has_stopped=np.bool_,  # by an early update, or for lack of records
    needs_records=np.bool_,
    evidence_number=np.int64,  # changes with the evidence, so that scores cached under earlier evidence are not used
)


class Rules(NamedTuple):
    """What may be predicted, and the parts of a score that are not learned."""

    longest: np.ndarray  # int64 [node labels]
    levels: np.ndarray  # [node labels]: see `rules.py`
    links: np.ndarray  # bool [parent label, child label, arc labels]
    linkable: np.ndarray  # bool [parent label, child label]: whether any arc is allowed
    doubles: np.ndarray  # bool [first label, second label]: the events that may share a span
    node_bias: np.ndarray  # float64 [node labels]
    arc_bias: np.ndarray  # float64 [arc labels, whether the parent is a trigger, whether the child is]
    barred: np.ndarray  # int64: the atoms of lemmas that trigger nothing
    first_trigger: int
    links_overlaps: bool  # whether the two ends of an arc may overlap
    beam: int
    arc_options: int  # how many labels for a pair of nodes get their context features
    mixing_weights: np.ndarray  # MIXING_WEIGHT [SCORE_KINDS]: see `features.encoder_scores`


class Scorer(NamedTuple):
    """Everything that a decision's score depends on, with room to compute it."""

    weights: Table
    templates: Conjunctions
    rules: Rules
    tokens: TokenTable
    tables: TrainingTables
    training_document: int
    evidence: DocumentEvidence
    encoder_scores: EncoderScores
    paths: np.ndarray  # see `features.tokens.paths`
    fired: Fired
    anchors: np.ndarray  # see `features.static.anchors`; it also holds the sentence's range


class Search(NamedTuple):
    """The working memory for one sentence. Tokens count from the sentence's start, except inside records."""

    records: np.ndarray  # see `features.records`
    beams: np.ndarray  # int64 [tokens + 1, beam]: the best hypotheses that end at each token of the level, best first
    beam_sizes: np.ndarray  # int64 [tokens + 1]
    progress: Row
    segments: np.ndarray  # float32 [last token, length - 1, node label]: static scores
    cover: np.ndarray  # int64 [tokens]: the longest span that a node below it, in any hypothesis, could push up
    sums: np.ndarray  # float32 [tokens + 3, weight columns], scratch
    rankings: Rankings
    cache: ScoreCache


def weight_columns(labels: Labels) -> int:
    """Return how many weights one feature can have. `scores.py` says what they are."""
    return max(len(PLACES) * (len(labels.nodes) + 2), len(labels.arcs) + 1)


def new_search(labels: Labels, beam_width: int, token_count: int) -> Search:
    """Allocate the search's working memory for a sentence of up to `token_count` tokens."""
    segments = np.empty((token_count, max(labels.longest), len(labels.nodes)), np.float32)
    return Search(
        records=new_records(_STEPS_AT_FIRST * (2 * beam_width + 1)),
        beams=np.zeros((token_count + 1, beam_width), np.int64),
        beam_sizes=np.zeros(token_count + 1, np.int64),
        progress=new_row(_PROGRESS),
        segments=segments,
        cover=np.zeros(token_count, np.int64),
        sums=np.empty((token_count + 3, weight_columns(labels)), np.float32),
        rankings=new_rankings(2 * beam_width + 2),
        cache=new_cache(segments.size, beam_width + 1),
    )
