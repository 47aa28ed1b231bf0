"""Algorithm 1 (section 4.2): semi-Markov beam search over nodes and arcs.

Each step narrows its candidates as they get dearer to score. The best OPTIONS by static score get their context
features. The best extensions of a hypothesis by an option, twice the beam's width, make the SHORTLIST and get their
dynamic features. The best of those are the SURVIVORS. In training the gold prefix is carried along and always fully
scored, so that whenever it loses, it loses on its real score, and the update is a true violation.
"""

from features.jit import NONE, ONE, ZERO, entry, kernel, mix
from features.records import ROOT
from features.static.anchors import SENTENCE_END, SENTENCE_START
from model.search.arc_steps import generate_arcs
from model.search.gold import EARLY_UPDATE, NO_UPDATE, Gold, add_node_costs
from model.search.node_steps import generate_nodes, generate_second_events
from model.search.score_cache import lookup, reserve
from model.search.scores import score_segments
from model.search.state import Scorer, Search


@entry
def search_sentence(scorer: Scorer, search: Search, gold: Gold) -> None:
    """Decode the sentence that `scorer.anchors` bounds, into the last of `search.beams`.

    In training, `search.progress` gets the pair of prefixes to update on, if there is one.
    """
    first = scorer.anchors[SENTENCE_START]
    count = scorer.anchors[SENTENCE_END] - first
    progress = search.progress
    progress.records_used, progress.gold, progress.violation_rival, progress.has_stopped = 1, ROOT, NONE, False
    search.beam_sizes[0], search.beams[0, 0] = 1, ROOT
    _prepare_segments(scorer, search, first, count)
    add_node_costs(search.segments, gold)
    for end in range(1, count + 1):
        follows_gold = gold.update != NO_UPDATE and gold.nodes[end].start != NONE
        for is_second_event in range(2):
            if is_second_event:
                generate_second_events(scorer, search, gold, end, follows_gold)
            else:
                generate_nodes(scorer, search, gold, end, follows_gold)
            while not progress.has_stopped and generate_arcs(scorer, search, gold, end, follows_gold):
                pass
            if progress.has_stopped:
                return
    if gold.update == EARLY_UPDATE and search.beams[count, 0] != progress.gold:
        progress.violation_rival, progress.violation_gold = search.beams[count, 0], progress.gold


@kernel
def _prepare_segments(scorer: Scorer, search: Search, first: int, count: int) -> None:
    """Static scores last for all passes over a document."""
    segments, cache, key = search.segments, search.cache, mix(ONE, -first)
    slot = lookup(cache, key)
    is_new = slot == NONE
    if is_new:
        score_segments(segments, search.sums, scorer)
        slot = reserve(cache, key, count * segments.shape[1] * segments.shape[2], ZERO)
    at = cache.slots[slot].first
    for last in range(count):
        for length in range(min(segments.shape[1], last + 1)):
            for label in range(segments.shape[2]):
                if is_new:
                    cache.segments[at + label] = segments[last, length, label]
                else:
                    segments[last, length, label] = cache.segments[at + label]
            at += segments.shape[2]
