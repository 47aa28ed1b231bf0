"""The step that links each hypothesis's newest node to one earlier node. See `gold.arc_choice` for a `choice`."""

import numpy as np

from features.records import ROOT, node_before, overlap, write_arc
from features.static.anchors import SENTENCE_START
from model.search.gold import Gold, arc_choice, arc_cost, arc_of_choice, gold_arc
from model.search.ranking import ARC_OPTIONS, SHORTLIST, offer
from model.search.score_cache import lookup, reserve
from model.search.scores import context_score, dynamic_score, score_pair
from model.search.state import Scorer, Search
from model.search.steps import admit, close_step, keep_unchanged, shortlisted
from pipeline.accelerated.jit import NONE, ONE, ZERO, inline, kernel, mix


@kernel
def generate_arcs(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> bool:
    """Extend the hypotheses in the beam at token `end` by arcs between their newest node and the nearest untried one.

    Return False if none is left to try. With `follows_gold`, in training, the gold hypothesis is extended too.
    """
    records, rankings, cache, beam = search.records, search.rankings, search.cache, scorer.rules.beam
    hypotheses, carried = search.beam_sizes[end], search.progress.gold if follows_gold else NONE
    position = NONE
    for rank in range(hypotheses + follows_gold):  # the beam, and then gold, which may have fallen off it
        earlier = records[search.beams[end, rank] if rank < hypotheses else carried].next_to_link
        if earlier != NONE:
            position = max(position, records[earlier].position)
    if position == NONE:
        return False
    rankings.sizes[SHORTLIST] = 0
    right, right_score = NONE, 0.0
    for rank in range(hypotheses + follows_gold):
        previous = search.beams[end, rank] if rank < hypotheses else carried
        earlier, later = records[previous].next_to_link, records[previous].last_node
        if earlier == NONE or records[earlier].position != position:
            continue
        records[previous].next_to_link = node_before(records, earlier)
        if not scorer.rules.links_overlaps and overlap(records[earlier], records[later]):
            continue
        wanted = gold_arc(gold, scorer.anchors[SENTENCE_START], records[earlier], records[later])
        options = cache.slots[_arc_options(scorer, search, gold, earlier, later, wanted)]
        for index in range(options.first, options.first + options.count):
            choice, score = np.int64(cache.arcs[index].choice), records[previous].score + cache.arcs[index].score
            if previous == carried and choice == wanted:
                right, right_score = choice, score
            elif rank < hypotheses:
                offer(rankings, SHORTLIST, 2 * beam, score, previous, choice)
    listed = rankings.sizes[SHORTLIST]
    if listed or right != NONE:
        keep_unchanged(search, end, beam)
        for rank in range(listed + (right != NONE)):  # gold comes last, so that it loses ties
            previous, choice, score = shortlisted(search, rank) if rank < listed else (carried, right, right_score)
            earlier = later = records[previous].last_node
            while records[earlier].position != position:
                earlier = node_before(records, earlier)
            record = _write_arc(search, previous, earlier, later, choice)
            admit(search, beam, score + dynamic_score(scorer, records, record), rank == listed)
        close_step(search, gold.update, end, follows_gold)
    return True


@inline
def _write_arc(search: Search, previous: int, earlier: int, later: int, choice: int) -> int:
    """Write the arc `choice` between two node records into the first free record, and return that record's index.

    The record extends the hypothesis `previous`, and stays free until it is admitted.
    """
    label, later_is_parent = arc_of_choice(choice)
    parent, child = (later, earlier) if later_is_parent else (earlier, later)
    write_arc(search.records, search.progress.records_used, previous, parent, child, label)
    return search.progress.records_used


@inline
def _arc_options(scorer: Scorer, search: Search, gold: Gold, earlier: int, later: int, gold_choice: int) -> int:
    """Return the cache's slot for the best arcs between two node records, with their static and context scores.

    `gold_choice` is gold's packed arc, or NONE. The static scores alone are cached too, since they last for all passes.
    """
    records, rankings, cache = search.records, search.rankings, search.cache
    # Once the encoder has reread the last pass's triggers, its share of the static scores lasts only for this pass.
    lasts_for = search.progress.evidence_number if len(scorer.encoder_scores.fillers) else NONE
    static_key = mix(mix(mix(ONE, lasts_for), records[earlier].identity), records[later].identity)
    key = mix(static_key, search.progress.evidence_number)
    slot = lookup(cache, key)
    if slot != NONE:
        return slot
    slot = lookup(cache, static_key)
    if slot == NONE:
        _rank_static(scorer, search, gold, earlier, later, gold_choice)
        slot = _remember_options(search, static_key)
    static = cache.slots[slot]
    rankings.sizes[ARC_OPTIONS] = static.count
    for rank in range(static.count):
        option, item = cache.arcs[static.first + rank], rankings.items[ARC_OPTIONS, rank]
        record = _write_arc(search, ROOT, earlier, later, np.int64(option.choice))
        item.choice, item.score = option.choice, option.score + context_score(scorer, records, record)
    return _remember_options(search, key)


@kernel
def _rank_static(scorer: Scorer, search: Search, gold: Gold, earlier: int, later: int, gold_choice: int) -> None:
    """Fill ARC_OPTIONS with the best arcs between two nodes by static score, in both directions, and with gold's."""
    records, rankings, scores, limit = search.records, search.rankings, search.sums[0], scorer.rules.arc_options
    rankings.sizes[ARC_OPTIONS], wanted_score = 0, 0.0
    for later_is_parent in range(2):
        parent = records[later if later_is_parent else earlier]
        child = records[earlier if later_is_parent else later]
        if not scorer.rules.linkable[parent.label, child.label]:
            continue
        score_pair(scores, scorer, parent, child)
        for label in range(scorer.rules.links.shape[2]):
            choice = arc_choice(label, later_is_parent)
            score = float(scores[label]) + arc_cost(gold, choice == gold_choice)
            if choice == gold_choice:
                wanted_score = score
            elif score > -np.inf:
                offer(rankings, ARC_OPTIONS, limit, score, NONE, choice)
    if gold_choice != NONE:
        offer(rankings, ARC_OPTIONS, limit + 1, wanted_score, NONE, gold_choice)


@kernel
def _remember_options(search: Search, key: int) -> int:
    """Copy ARC_OPTIONS into the cache under a key, and return the slot."""
    cache, count = search.cache, search.rankings.sizes[ARC_OPTIONS]
    slot = reserve(cache, key, ZERO, count)
    for rank in range(count):
        option, item = cache.arcs[cache.slots[slot].first + rank], search.rankings.items[ARC_OPTIONS, rank]
        option.choice, option.score = item.choice, item.score
    return slot
