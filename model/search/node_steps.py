"""The steps that add a node which ends at a token. A node's `choice` is its length and its label, as one number."""

import numpy as np

from features.jit import NONE, ONE, inline, kernel
from features.records import NULL, ROOT, write_node
from features.static.anchors import SENTENCE_START
from features.tokens.paths import head_of
from model.search.gold import Gold
from model.search.ranking import OPTIONS, SHORTLIST, SURVIVORS, offer
from model.search.scores import context_score, dynamic_score
from model.search.state import Scorer, Search
from model.search.steps import admit, close_step, keep_unchanged, shortlisted


@inline
def _node_choice(search: Search, length: int, label: int) -> int:
    return length * search.segments.shape[2] + label


@inline
def _length_and_label(search: Search, choice: int) -> tuple[int, int]:
    return divmod(choice, search.segments.shape[2])


@kernel
def generate_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    """Fill the beam at `end`: each hypothesis is one from an earlier beam with a node, or a null token, up to here."""
    records, segments, rankings, beam = search.records, search.segments, search.rankings, scorer.rules.beam
    rankings.sizes[OPTIONS], floor = 0, -np.inf  # what an option must beat
    for length in range(1, min(segments.shape[1], end) + 1):
        best = records[search.beams[end - length, 0]].score
        for label in range(1, segments.shape[2]):
            static = segments[end - 1, length - 1, label]
            if best + static > floor:
                offer(rankings, OPTIONS, beam, best + static, NONE, _node_choice(search, length, label))
                floor = rankings.items[OPTIONS, beam - 1].score if rankings.sizes[OPTIONS] == beam else -np.inf
    right = _node_choice(search, end - gold.nodes[end].start, gold.nodes[end].label) if follows_gold else NONE
    rankings.sizes[SHORTLIST] = 0
    for option in range(-1, rankings.sizes[OPTIONS]):  # a null token is always an option
        choice = _node_choice(search, ONE, NULL) if option < 0 else rankings.items[OPTIONS, option].choice
        length, _ = _length_and_label(search, choice)
        gain = _node_gain(scorer, search, end, choice)
        for rank in range(search.beam_sizes[end - length]):
            previous = search.beams[end - length, rank]
            if choice != right or previous != search.progress.gold:
                offer(rankings, SHORTLIST, 2 * beam, records[previous].score + gain, previous, choice)
    rankings.sizes[SURVIVORS] = 0
    _finish_nodes(scorer, search, gold, end, follows_gold, right)


@kernel
def generate_second_events(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    """Let a trigger that ends here be followed by another on the same span."""
    records, segments, rankings, rules = search.records, search.segments, search.rankings, scorer.rules
    right = NONE
    if follows_gold and gold.nodes[end].second_label != NONE:
        right = _node_choice(search, end - gold.nodes[end].start, gold.nodes[end].second_label)
    rankings.sizes[SHORTLIST] = 0
    for rank in range(search.beam_sizes[end]):
        previous = search.beams[end, rank]
        if records[previous].last_node == NONE:
            continue
        node = records[records[previous].last_node]
        if node.end != scorer.anchors[SENTENCE_START] + end:
            continue
        length = node.end - node.start
        for label in range(rules.first_trigger, segments.shape[2]):
            if rules.doubles[node.label, label] and segments[end - 1, length - 1, label] > -np.inf:
                choice = _node_choice(search, length, label)
                if choice != right or previous != search.progress.gold:
                    score = records[previous].score + _node_gain(scorer, search, end, choice)
                    offer(rankings, SHORTLIST, 2 * rules.beam, score, previous, choice)
    if rankings.sizes[SHORTLIST] or right != NONE:
        keep_unchanged(search, end, rules.beam)
        _finish_nodes(scorer, search, gold, end, follows_gold, right)


@inline
def _write_node(scorer: Scorer, search: Search, previous: int, end: int, choice: int) -> int:
    """Into the first free record, which stays free until it is admitted."""
    length, label = _length_and_label(search, choice)
    record, stop = search.progress.records_used, scorer.anchors[SENTENCE_START] + end
    head = head_of(scorer.tokens.atoms, stop - length, stop)
    write_node(search.records, record, previous, stop - length, stop, head, label)
    return record


@kernel
def _node_gain(scorer: Scorer, search: Search, end: int, choice: int) -> float:
    """The part of a node's score that is the same in every hypothesis."""
    length, label = _length_and_label(search, choice)
    gain = float(search.segments[end - 1, length - 1, label])
    if label != NULL:
        gain += context_score(scorer, search.records, _write_node(scorer, search, ROOT, end, choice))
    return gain


@kernel
def _finish_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool, right: int) -> None:
    records, listed = search.records, search.rankings.sizes[SHORTLIST]
    for rank in range(listed + (right != NONE)):  # gold comes last, so that it loses ties
        if rank < listed:
            previous, choice, score = shortlisted(search, rank)
        else:
            previous, choice = search.progress.gold, right
            score = records[previous].score + _node_gain(scorer, search, end, choice)
        record = _write_node(scorer, search, previous, end, choice)
        if records[record].label != NULL:
            score += dynamic_score(scorer, records, record)
        admit(search, scorer.rules.beam, score, rank == listed)
    close_step(search, gold.update, end, follows_gold)
