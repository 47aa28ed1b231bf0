"""The steps that add a node which ends at a token. A node's `choice` is its length and its label, as one number."""

import numpy as np

from features.records import GIVEN, NULL, ROOT, write_node
from features.static.anchors import SENTENCE_START
from features.tokens.paths import head_of
from model.search.gold import Gold
from model.search.overlaps import fits
from model.search.ranking import OPTIONS, SHORTLIST, SURVIVORS, offer
from model.search.scores import context_score, dynamic_score
from model.search.state import Scorer, Search
from model.search.steps import admit, close_step, keep_unchanged, shortlisted
from pipeline.accelerated.jit import NONE, ONE, ZERO, Row, inline, kernel


@inline
def _node_choice(search: Search, length: int, label: int) -> int:
    return length * search.segments.shape[2] + label


@inline
def _length_and_label(search: Search, choice: int) -> tuple[int, int]:
    return divmod(choice, search.segments.shape[2])


@kernel
def generate_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    """Fill the beam at token `end` by extending earlier beams' hypotheses with a node or a null token that ends here.

    With `follows_gold`, in training, the gold hypothesis is extended too, and compared with the new beam.
    """
    records, segments, rankings, beam = search.records, search.segments, search.rankings, scorer.rules.beam
    rankings.sizes[OPTIONS], floor = 0, -np.inf  # what an option must beat
    levels, level, cover = scorer.rules.levels, search.progress.level, 0
    for length in range(1, min(segments.shape[1], end) + 1):
        best, cover = records[search.beams[end - length, 0]].score, max(cover, search.cover[end - length])
        for label in range(1, segments.shape[2] if _any_above(segments[end - 1, length - 1], best, floor) else 0):
            score = best + segments[end - 1, length - 1, label]
            is_promising = score > floor and (length <= cover or levels[label].home == level)
            if is_promising and (not cover or _fits_any(scorer, search, end, length, label)):
                offer(rankings, OPTIONS, beam, score, NONE, _node_choice(search, length, label))
                floor = rankings.items[OPTIONS, beam - 1].score if rankings.sizes[OPTIONS] == beam else -np.inf
    right = NONE
    if follows_gold:
        right = _gold_choice(search, gold, end, ZERO)
        right = _node_choice(search, ONE, NULL) if right == NONE else right
    rankings.sizes[SHORTLIST] = 0
    for option in range(-1, rankings.sizes[OPTIONS]):  # a null token is always an option
        choice = _node_choice(search, ONE, NULL) if option < 0 else rankings.items[OPTIONS, option].choice
        length, label = _length_and_label(search, choice)
        gain = _node_gain(scorer, search, end, choice)
        for rank in range(search.beam_sizes[end - length]):
            previous = search.beams[end - length, rank]
            is_allowed = not cover or label == NULL or _fits(scorer, search, previous, end, length, label)
            if is_allowed and (choice != right or previous != search.progress.gold):
                offer(rankings, SHORTLIST, 2 * beam, records[previous].score + gain, previous, choice)
    rankings.sizes[SURVIVORS] = 0
    _finish_nodes(scorer, search, gold, end, follows_gold, right)


@inline
def _any_above(scores: np.ndarray, base: float, floor: float) -> bool:
    """Tell whether `base` plus any label's score beats the floor. With no branch, the loop takes many at once."""
    count = 0
    for label in range(np.uint64(1), np.uint64(len(scores))):
        count += base + scores[label] > floor
    return count > 0


@kernel
def generate_second_events(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    """Extend the hypotheses whose newest trigger ends at token `end` with a second trigger on the same span.

    With `follows_gold`, in training, the gold hypothesis takes part too.
    """
    records, segments, rankings, rules = search.records, search.segments, search.rankings, scorer.rules
    right = _gold_choice(search, gold, end, ONE) if follows_gold else NONE
    rankings.sizes[SHORTLIST] = 0
    for rank in range(search.beam_sizes[end]):
        previous = search.beams[end, rank]
        if records[previous].last_node == NONE:
            continue
        node = records[records[previous].last_node]
        if node.end != scorer.anchors[SENTENCE_START] + end or node.level != search.progress.level:
            continue
        length = node.end - node.start
        for label in range(rules.first_trigger, segments.shape[2]):
            if rules.doubles[node.label, label] and segments[end - 1, length - 1, label] > -np.inf:
                choice = _node_choice(search, length, label)
                is_gold = choice == right and previous == search.progress.gold
                if not is_gold and _fits(scorer, search, previous, end, length, label):
                    score = records[previous].score + _node_gain(scorer, search, end, choice)
                    offer(rankings, SHORTLIST, 2 * rules.beam, score, previous, choice)
    if rankings.sizes[SHORTLIST] or right != NONE:
        keep_unchanged(search, end, rules.beam)
        _finish_nodes(scorer, search, gold, end, follows_gold, right)


@kernel
def add_given_node(scorer: Scorer, search: Search, gold: Gold, node: Row, follows_gold: bool) -> None:
    """Add a given node at no cost to every hypothesis of the first beam, and with `follows_gold` to gold's too."""
    records, progress, hypotheses = search.records, search.progress, search.beam_sizes[0]
    search.rankings.sizes[SURVIVORS], carried = 0, progress.gold if follows_gold else NONE
    for rank in range(hypotheses + follows_gold):  # gold comes last, so that it loses ties
        previous = search.beams[0, rank] if rank < hypotheses else carried
        if previous != carried or rank == hypotheses:
            write_node(records, progress.records_used, previous, node.start, node.end, node.head, node.label, GIVEN)
            admit(search, scorer.rules.beam, records[previous].score, rank == hypotheses)
    close_step(search, gold.update, ZERO, follows_gold)


@inline
def _gold_choice(search: Search, gold: Gold, end: int, rank: int) -> int:
    """Return the packed length and label of gold's node (`rank` 0 or 1) that ends here on this level, or NONE."""
    for number in range(gold.first_ending[end], gold.first_ending[end + 1]):
        node = gold.nodes[number]
        if node.level == search.progress.level:
            if rank == 0:
                return _node_choice(search, node.end - node.start, node.label)
            rank -= 1
    return NONE


@inline
def _fits(scorer: Scorer, search: Search, hypothesis: int, end: int, length: int, label: int) -> bool:
    stop = scorer.anchors[SENTENCE_START] + end
    return fits(search.records, scorer.rules.levels, hypothesis, stop - length, stop, label, search.progress.level)


@inline
def _fits_any(scorer: Scorer, search: Search, end: int, length: int, label: int) -> bool:
    rank, size = 0, search.beam_sizes[end - length]
    while rank < size and not _fits(scorer, search, search.beams[end - length, rank], end, length, label):
        rank += 1
    return rank < size


@inline
def _write_node(scorer: Scorer, search: Search, previous: int, end: int, choice: int) -> int:
    """Write the node `choice` (a packed length and label) into the first free record, and return that record's index.

    The record extends the hypothesis `previous`, and stays free until it is admitted.
    """
    length, label = _length_and_label(search, choice)
    record, stop = search.progress.records_used, scorer.anchors[SENTENCE_START] + end
    head = head_of(scorer.tokens.atoms, stop - length, stop)
    write_node(search.records, record, previous, stop - length, stop, head, label, search.progress.level)
    return record


@inline
def _node_gain(scorer: Scorer, search: Search, end: int, choice: int) -> float:
    """Return the static and context score of the node that ends at `end`, with the length and label in `choice`."""
    length, label = _length_and_label(search, choice)
    gain = float(search.segments[end - 1, length - 1, label])
    if label != NULL:
        gain += context_score(scorer, search.records, _write_node(scorer, search, ROOT, end, choice))
    return gain


@kernel
def _finish_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool, gold_choice: int) -> None:
    """Add dynamic scores to the shortlisted nodes and to gold's, and make the best hypotheses the beam at `end`."""
    records, listed = search.records, search.rankings.sizes[SHORTLIST]
    for rank in range(listed + (gold_choice != NONE)):  # gold comes last, so that it loses ties
        if rank < listed:
            previous, choice, score = shortlisted(search, rank)
        else:
            previous, choice = search.progress.gold, gold_choice
            score = records[previous].score + _node_gain(scorer, search, end, choice)
        record = _write_node(scorer, search, previous, end, choice)
        if records[record].label != NULL:
            score += dynamic_score(scorer, records, record)
        admit(search, scorer.rules.beam, score, rank == listed)
    close_step(search, gold.update, end, follows_gold)
