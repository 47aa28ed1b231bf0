"""Algorithm 1 (section 4.2): semi-Markov beam search over nodes and arcs.

Each step narrows its candidates as they get dearer to score. The best OPTIONS by static score get their context
features. The best extensions of a hypothesis by an option, twice the beam's width, make the SHORTLIST and get their
dynamic features. The best of those are the SURVIVORS. In training the gold prefix is carried along and always fully
scored, so that whenever it loses, it loses on its real score, and the update is a true violation.

A hypothesis starts with the given nodes, if there are any. Then the sentence is searched once for each level, with the
beam that the level below has left. A corpus without overlaps has one level, which is the paper's algorithm.
"""

import numpy as np

from features.records import NULL, ROOT
from features.static.anchors import SENTENCE_END, SENTENCE_START
from model.search.arc_steps import generate_arcs
from model.search.gold import EARLY_UPDATE, NO_UPDATE, Gold, add_node_costs
from model.search.node_steps import add_given_node, generate_nodes, generate_second_events
from model.search.overlaps import mark_cover
from model.search.score_cache import lookup, reserve
from model.search.scores import score_segments
from model.search.state import Scorer, Search
from pipeline.accelerated.jit import NONE, ONE, ZERO, entry, inline, kernel, mix


@entry
def search_sentence(scorer: Scorer, search: Search, given_nodes: np.ndarray, gold: Gold) -> None:
    """Decode the sentence that `scorer.anchors` bounds, and leave its best hypotheses in `search.beams[0]`.

    `given_nodes` is NODE [nodes]. In training, `search.progress` gets the pair of prefixes to update on, if any.
    """
    progress, is_training = search.progress, gold.update != NO_UPDATE
    progress.records_used, progress.gold, progress.violation_rival = 1, ROOT, NONE
    progress.has_stopped = progress.needs_records = False
    search.beam_sizes[0], search.beams[0, 0] = 1, ROOT
    for number in range(len(given_nodes)):
        add_given_node(scorer, search, gold, given_nodes[number], is_training)
        if not _link(scorer, search, gold, ZERO, is_training):
            return
    levels = ZERO
    for label in range(len(scorer.rules.levels)):
        levels = max(levels, scorer.rules.levels[label].end)
    for level in range(levels):
        progress.level = level
        if not _search_level(scorer, search, gold):
            return
    if gold.update == EARLY_UPDATE and search.beams[0, 0] != progress.gold:
        progress.violation_rival, progress.violation_gold = search.beams[0, 0], progress.gold


@inline
def _search_level(scorer: Scorer, search: Search, gold: Gold) -> bool:
    """Search one level from left to right, and make its last beam the first. Return False if the search has stopped."""
    first, level = scorer.anchors[SENTENCE_START], search.progress.level
    count = scorer.anchors[SENTENCE_END] - first
    _prepare_segments(scorer, search, first, count)
    add_node_costs(search.segments, gold, first, level)
    mark_cover(search, first, count)
    for end in range(1, count + 1):
        follows_gold = gold.update != NO_UPDATE and not gold.is_inside[level, end]
        for is_second_event in range(2):
            if is_second_event:
                generate_second_events(scorer, search, gold, end, follows_gold)
            else:
                generate_nodes(scorer, search, gold, end, follows_gold)
            if not _link(scorer, search, gold, end, follows_gold):
                return False
    search.beam_sizes[0] = search.beam_sizes[count]
    for rank in range(search.beam_sizes[0]):
        search.beams[0, rank] = search.beams[count, rank]
    return True


@kernel
def _link(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> bool:
    """Try all arcs of the newest node of each hypothesis in the beam at `end`. Return False if the search stopped."""
    while not search.progress.has_stopped and generate_arcs(scorer, search, gold, end, follows_gold):
        pass
    return not search.progress.has_stopped


@kernel
def _prepare_segments(scorer: Scorer, search: Search, first_token: int, token_count: int) -> None:
    """Fill `search.segments` with the static scores of the level's labels. They are cached for all passes."""
    segments, cache, key = search.segments, search.cache, mix(ONE, -first_token)
    lengths, labels = segments.shape[1], segments.shape[2]
    slot = lookup(cache, key)
    is_new = slot == NONE
    if is_new:
        score_segments(segments, search.sums, scorer)
        slot = reserve(cache, key, token_count * lengths * labels, ZERO)
    stored, level = cache.segments[cache.slots[slot].first :], search.progress.level
    off_level = search.sums[0]  # minus infinity for each label that this level lacks
    for label in range(labels):
        is_on_level = label == NULL or scorer.rules.levels[label].home <= level < scorer.rules.levels[label].end
        off_level[label] = 0 if is_on_level else -np.inf
    for last in range(token_count):
        for length in range(min(lengths, last + 1)):
            scores = segments[last, length]
            for column in range(np.uint64(labels if is_new else 0)):
                stored[column] = scores[column]
            for column in range(np.uint64(labels)):
                scores[column] = stored[column] + off_level[column]
            stored = stored[labels:]
