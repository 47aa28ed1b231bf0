"""The arrays of the search kernels. Positions inside `Gold` and `beams` count from the sentence's start."""

from typing import NamedTuple

import numpy as np

from features.document.firing import Context
from features.jit import constants
from features.static.conjunctions import Conjunctions
from features.tokens.table import Atoms
from model.search.score_cache import Memo
from model.search.weights import Table

INFERENCE, EARLY_UPDATE, MAX_VIOLATION = constants(3)
FIRST_TOKEN, INSIDE, LAST_TOKEN, ONLY_TOKEN, HEAD_TOKEN = PLACES = constants(5)
GOLD_START, GOLD_LABEL, GOLD_SECOND_LABEL = constants(3)
RECORDS_USED, GOLD, WORST_RIVAL, WORST_GOLD, HAS_STOPPED, PASS = COUNTERS = constants(6)


class Rules(NamedTuple):
    """What may be predicted, and the parts of a score that are not learned."""

    longest: np.ndarray  # int64 [node labels]
    links: np.ndarray  # bool [parent label, child label, arc labels + 1]; the last says whether any is allowed
    doubles: np.ndarray  # bool [node labels, node labels]
    node_bias: np.ndarray  # float64 [node labels]
    arc_bias: np.ndarray  # float64 [parent is a trigger, child is a trigger]
    barred: np.ndarray  # int64, the atoms of lemmas that trigger nothing
    first_trigger: int
    beam: int
    arc_options: int
    hint_weight: float


class Scorer(NamedTuple):
    """Everything that a decision's score depends on, with room to compute it."""

    weights: Table
    templates: Conjunctions
    rules: Rules
    text: Atoms
    context: Context
    paths: np.ndarray  # see features.paths
    fired: np.ndarray  # see features.firing
    site: np.ndarray  # see features.sites


class Gold(NamedTuple):
    """In training, the right configuration, and what a wrong or a missed decision costs."""

    nodes: np.ndarray  # int64 [end, (start or NONE, label, second label or NONE)]
    arcs: np.ndarray  # int64 [later slot, earlier slot]: 2 * label + (the later node is the parent), or NONE
    costs: np.ndarray  # float64 [(entity, trigger, arc), (wrong, missed)]
    update: int


class Search(NamedTuple):
    records: np.ndarray  # see features.configuration
    scores: np.ndarray  # float64 [records], of the whole hypothesis
    beams: np.ndarray  # int64 [position, size and then the records, best first]
    counters: np.ndarray  # int64 [COUNTERS]
    segments: np.ndarray  # float32 [last token, length - 1, node label], static scores
    sums: np.ndarray  # float32 [tokens + 2, places * columns], scratch
    ranks: np.ndarray  # float64 [4, room], the scores of the lists in model.ranking
    items: np.ndarray  # int64 [4, room + 1], their items
    memo: Memo
