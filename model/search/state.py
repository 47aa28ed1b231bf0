"""What the search kernels read and write."""

from typing import NamedTuple

import numpy as np

from features.document.evidence import DocumentEvidence
from features.encoder_scores import EncoderScores
from features.firing import Fired
from features.jit import Row, constants, new_row, record_type
from features.labels import Labels
from features.local.tables import TrainingTables
from features.records import new_records
from features.static.conjunctions import Conjunctions
from features.tokens.table import TokenTable, atom
from model.recipes import Settings
from model.search.ranking import Rankings, new_rankings
from model.search.score_cache import ScoreCache, new_cache
from model.weights import Table

# A token's place in a segment: the BILU tags, and the segment's syntactic head.
AS_FIRST, AS_INSIDE, AS_LAST, AS_ONLY, AS_HEAD = PLACES = constants(5)

_PROGRESS = record_type(
    records_used=np.int64,
    gold=np.int64,  # the record of the gold prefix, in training
    violation_gold=np.int64,  # the two prefixes to update on
    violation_rival=np.int64,  # NONE if there is no violation
    has_stopped=np.bool_,  # by an early update
    evidence_number=np.int64,  # changes with the evidence, so that scores cached under earlier evidence are not used
)


class Rules(NamedTuple):
    """What may be predicted, and the parts of a score that are not learned."""

    longest: np.ndarray  # int64 [node labels]
    links: np.ndarray  # bool [parent label, child label, arc labels]
    linkable: np.ndarray  # bool [parent label, child label]: whether any arc is allowed
    doubles: np.ndarray  # bool [first label, second label]: the events that may share a span
    node_bias: np.ndarray  # float64 [node labels]
    arc_bias: np.ndarray  # float64 [arc labels, whether the parent is a trigger, whether the child is]
    barred: np.ndarray  # int64: the atoms of lemmas that trigger nothing
    first_trigger: int
    beam: int
    arc_options: int  # how many labels for a pair of nodes get their context features
    encoder_weight: float  # for a thousandth of log-odds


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
    beams: np.ndarray  # int64 [tokens + 1, beam]: the best hypotheses that end at each token, best first
    beam_sizes: np.ndarray  # int64 [tokens + 1]
    progress: Row
    segments: np.ndarray  # float32 [last token, length - 1, node label]: static scores
    sums: np.ndarray  # float32 [tokens + 3, weight columns], scratch
    rankings: Rankings
    cache: ScoreCache


def rules_of(settings: Settings, labels: Labels) -> Rules:
    """With no bias yet."""
    count = len(labels.nodes)
    links, doubles = np.zeros((count, count, len(labels.arcs)), bool), np.zeros((count, count), bool)
    for parent, child, label in labels.links:
        links[parent, child, label] = True
    for first, second in labels.doubles:
        doubles[first, second] = True
    return Rules(
        longest=np.array(labels.longest, np.int64),
        links=links,
        linkable=np.asarray(links.any(axis=2)),
        doubles=doubles,
        node_bias=np.zeros(count),
        arc_bias=np.zeros((len(labels.arcs), 2, 2)),
        barred=np.array([atom(lemma) for lemma in settings.barred_triggers], np.int64),
        first_trigger=labels.first_trigger,
        beam=settings.beam,
        arc_options=max(1, 3 * settings.beam // 8),
        encoder_weight=settings.encoder_weight / 1000,
    )


def weight_columns(labels: Labels) -> int:
    """How many weights one feature can have. `scores.py` says what they are."""
    return max(len(PLACES) * (len(labels.nodes) + 2), len(labels.arcs) + 1)


def most_steps(tokens: int) -> int:
    """How many nodes and pairs of nodes a sentence can have."""
    return 2 * (tokens + 1) ** 2


def new_search(labels: Labels, beam: int, tokens: int) -> Search:
    """Sized for the worst sentence of this length. The system only commits the pages that a search touches."""
    segments = np.empty((tokens, max(labels.longest), len(labels.nodes)), np.float32)
    return Search(
        records=new_records(most_steps(tokens) * (2 * beam + 1)),
        beams=np.zeros((tokens + 1, beam), np.int64),
        beam_sizes=np.zeros(tokens + 1, np.int64),
        progress=new_row(_PROGRESS),
        segments=segments,
        sums=np.empty((tokens + 3, weight_columns(labels)), np.float32),
        rankings=new_rankings(2 * beam + 2),
        cache=new_cache(segments.size, beam + 1),
    )
