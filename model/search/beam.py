"""Algorithm 1: semi-Markov beam search over nodes and arcs.

Each step narrows its candidates as they get dearer to score. The best *options* by static score get their context
features. The best extensions of a hypothesis by an option, twice the beam's width, get their dynamic features. The best
of those survive. In training the gold prefix is carried along and always fully scored, so that whenever it loses, it
loses on its real score, and the update is a true violation.
"""

import numpy as np

from features.jit import NONE, ONE, entry, kernel, mix
from features.records import (
    CURSOR,
    END,
    IDENTITY,
    LABEL,
    LAST_NODE,
    NULL,
    ROOT,
    SLOT,
    START,
    node_before,
    write_arc,
    write_node,
)
from features.static import anchors as sites
from features.tokens.paths import head_of
from model.search import state
from model.search.gold import add_node_costs, arc_cost, gold_arc
from model.search.ranking import ARC_LABELS, OPTIONS, SHORTLIST, SURVIVORS, empty, offer, size
from model.search.score_cache import recall, reserve
from model.search.scores import context_score, dynamic_score, score_pair, score_segments
from model.search.state import GOLD, HAS_STOPPED, INFERENCE, RECORDS_USED, WORST_GOLD, WORST_RIVAL, Gold, Scorer, Search

_BITS = 20  # a shortlist item is a record, then a choice: a node's length and label, or an arc's label and direction
_CHOICE = (1 << _BITS) - 1


@entry
def search_sentence(scorer: Scorer, search: Search, gold: Gold) -> None:
    """Decode the sentence that `scorer.site` bounds, into the last of `search.beams`.

    In training, the counters WORST_RIVAL and WORST_GOLD get the pair of prefixes to update on, if there is one.
    """
    first = scorer.site[sites.SENTENCE_START]
    count = scorer.site[sites.SENTENCE_END] - first
    counters = search.counters
    counters[RECORDS_USED], counters[GOLD], counters[WORST_RIVAL], counters[HAS_STOPPED] = 1, ROOT, NONE, 0
    search.scores[ROOT], search.beams[0, 0], search.beams[0, 1] = 0, 1, ROOT
    _prepare_segments(scorer, search, first, count)
    if gold.update != INFERENCE:
        add_node_costs(search.segments, gold, count, scorer.rules.first_trigger)
    for end in range(1, count + 1):
        follows_gold = gold.update != INFERENCE and gold.nodes[end, state.GOLD_START] != NONE
        for second_event in range(2):
            if second_event:
                _generate_second_events(scorer, search, gold, end, follows_gold)
            else:
                _generate_nodes(scorer, search, gold, end, follows_gold)
            while not counters[HAS_STOPPED] and _generate_arcs(scorer, search, gold, end, follows_gold):
                pass
            if counters[HAS_STOPPED]:
                return
    if gold.update == state.EARLY_UPDATE and search.beams[count, 1] != counters[GOLD]:
        counters[WORST_RIVAL], counters[WORST_GOLD] = search.beams[count, 1], counters[GOLD]


@kernel
def _prepare_segments(scorer: Scorer, search: Search, first: int, count: int) -> None:
    """Static scores last for all passes over a document."""
    segments, values, key = search.segments, search.memo.values, mix(ONE, -first)
    at = recall(search.memo, key)
    is_new = at == NONE
    if is_new:
        score_segments(segments, search.sums, scorer)
        at = reserve(search.memo, key, count * segments.shape[1] * segments.shape[2])
    for last in range(count):
        for length in range(min(segments.shape[1], last + 1)):
            for label in range(segments.shape[2]):
                if is_new:
                    values[at + label] = segments[last, length, label]
                else:
                    segments[last, length, label] = values[at + label]
            at += segments.shape[2]


@kernel
def _generate_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    _, scores, beams, counters, segments, _, ranks, items, _ = search
    beam, labels = scorer.rules.beam, segments.shape[2]
    empty(items, OPTIONS)
    for length in range(1, min(segments.shape[1], end) + 1):
        best = scores[beams[end - length, 1]]
        for label in range(1, labels):
            if segments[end - 1, length - 1, label] > -np.inf:
                offer(ranks, items, OPTIONS, beam, best + segments[end - 1, length - 1, label], length * labels + label)
    right = NONE
    if follows_gold:
        right = (end - gold.nodes[end, state.GOLD_START]) * labels + gold.nodes[end, state.GOLD_LABEL]
    empty(items, SHORTLIST)
    for option in range(-1, size(items, OPTIONS)):
        choice = labels + NULL if option < 0 else items[OPTIONS, option]
        gain, before = _node_gain(scorer, search, end, choice), beams[end - choice // labels]
        for previous in before[1 : before[0] + 1]:
            if choice != right or previous != counters[GOLD]:
                offer(ranks, items, SHORTLIST, 2 * beam, scores[previous] + gain, previous << _BITS | choice)
    empty(items, SURVIVORS)
    _finish_nodes(scorer, search, gold, end, follows_gold, right)


@kernel
def _generate_second_events(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> None:
    """Let a trigger that ends here be followed by another on the same span."""
    records, scores, beams, counters, segments, _, ranks, items, _ = search
    rules, labels, first = scorer.rules, segments.shape[2], scorer.site[sites.SENTENCE_START]
    right = NONE
    if follows_gold and gold.nodes[end, state.GOLD_SECOND_LABEL] != NONE:
        right = (end - gold.nodes[end, state.GOLD_START]) * labels + gold.nodes[end, state.GOLD_SECOND_LABEL]
    empty(items, SHORTLIST)
    for previous in beams[end, 1 : beams[end, 0] + 1]:
        node = records[previous, LAST_NODE]
        if node == NONE or records[node, END] != first + end:
            continue
        length = records[node, END] - records[node, START]
        for label in range(rules.first_trigger, labels):
            if rules.doubles[records[node, LABEL], label] and segments[end - 1, length - 1, label] > -np.inf:
                choice = length * labels + label
                if choice != right or previous != counters[GOLD]:
                    score = scores[previous] + _node_gain(scorer, search, end, choice)
                    offer(ranks, items, SHORTLIST, 2 * rules.beam, score, previous << _BITS | choice)
    if size(items, SHORTLIST) or right != NONE:
        _keep_unchanged(search, end, rules.beam)
        _finish_nodes(scorer, search, gold, end, follows_gold, right)


@kernel
def _write_node(scorer: Scorer, search: Search, previous: int, end: int, choice: int) -> int:
    length, label = divmod(choice, search.segments.shape[2])
    record, stop = search.counters[RECORDS_USED], scorer.site[sites.SENTENCE_START] + end
    head = head_of(scorer.text.tokens, stop - length, stop)
    write_node(search.records, record, previous, stop - length, stop, head, label)
    return record


@kernel
def _node_gain(scorer: Scorer, search: Search, end: int, choice: int) -> float:
    """The part of a node's score that is the same in every hypothesis."""
    length, label = divmod(choice, search.segments.shape[2])
    gain = float(search.segments[end - 1, length - 1, label])
    if label != NULL:
        gain += context_score(scorer, search.records, _write_node(scorer, search, ROOT, end, choice))
    return gain


@kernel
def _finish_nodes(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool, right: int) -> None:
    records, scores, _, counters, _, _, _, items, _ = search
    listed = size(items, SHORTLIST)
    for rank in range(listed + (right != NONE)):  # gold comes last, so that it loses ties
        if rank < listed:
            previous, choice, score = _shortlisted(search, rank)
        else:
            previous, choice = counters[GOLD], right
            score = scores[previous] + _node_gain(scorer, search, end, choice)
        record = _write_node(scorer, search, previous, end, choice)
        if records[record, LABEL] != NULL:
            score += dynamic_score(scorer, records, record)
        _admit(search, scorer.rules.beam, score, rank == listed)
    _close_step(search, gold.update, end, follows_gold)


@kernel
def _generate_arcs(scorer: Scorer, search: Search, gold: Gold, end: int, follows_gold: bool) -> bool:
    """Link the newest nodes to those at the nearest earlier slot not yet tried. False if there is none."""
    records, scores, beams, counters, _, _, ranks, items, memo = search
    beam, hypotheses, carried = scorer.rules.beam, beams[end, 0], counters[GOLD] if follows_gold else NONE
    slot = NONE
    for index in range(hypotheses + follows_gold):
        cursor = records[beams[end, index + 1] if index < hypotheses else carried, CURSOR]
        if cursor != NONE:
            slot = max(slot, records[cursor, SLOT])
    if slot == NONE:
        return False
    empty(items, SHORTLIST)
    right, right_score = NONE, 0.0
    for index in range(hypotheses + follows_gold):
        previous = beams[end, index + 1] if index < hypotheses else carried
        earlier = records[previous, CURSOR]
        if earlier == NONE or records[earlier, SLOT] != slot:
            continue
        records[previous, CURSOR] = node_before(records, earlier)
        later = records[previous, LAST_NODE]
        wanted = NONE
        if gold.update != INFERENCE:
            wanted = gold_arc(gold, scorer.site[sites.SENTENCE_START], records[earlier], records[later])
        at = _arc_options(scorer, search, gold, earlier, later, wanted)
        for option in range(int(memo.values[at])):
            choice = int(memo.values[at + 1 + 2 * option])
            score = scores[previous] + memo.values[at + 2 + 2 * option]
            if previous == carried and choice == wanted:
                right, right_score = choice, score
            elif index < hypotheses:
                offer(ranks, items, SHORTLIST, 2 * beam, score, previous << _BITS | choice)
    listed = size(items, SHORTLIST)
    if listed or right != NONE:
        _keep_unchanged(search, end, beam)
        for rank in range(listed + (right != NONE)):
            previous, choice, score = (carried, right, right_score) if rank == listed else _shortlisted(search, rank)
            earlier = records[previous, LAST_NODE]
            while records[earlier, SLOT] != slot:
                earlier = node_before(records, earlier)
            record = _write_arc(search, previous, earlier, records[previous, LAST_NODE], choice)
            _admit(search, beam, score + dynamic_score(scorer, records, record), rank == listed)
        _close_step(search, gold.update, end, follows_gold)
    return True


@kernel
def _write_arc(search: Search, previous: int, earlier: int, later: int, choice: int) -> int:
    parent, child = (later, earlier) if choice & 1 else (earlier, later)
    write_arc(search.records, search.counters[RECORDS_USED], previous, parent, child, choice >> 1)
    return search.counters[RECORDS_USED]


@kernel
def _arc_options(scorer: Scorer, search: Search, gold: Gold, earlier: int, later: int, wanted: int) -> int:
    """Where the memo holds the best arcs between two nodes: their number, then each one's choice and score."""
    records, _, _, counters, _, sums, ranks, items, memo = search
    pair = mix(mix(records[earlier, IDENTITY], ONE), records[later, IDENTITY])
    key = mix(pair, counters[state.PASS])
    at = recall(memo, key)
    if at != NONE:
        return at
    limit = scorer.rules.arc_options
    empty(items, ARC_LABELS)
    static = recall(memo, pair)
    if static != NONE:
        for option in range(int(memo.values[static])):
            choice, score = int(memo.values[static + 1 + 2 * option]), memo.values[static + 2 + 2 * option]
            offer(ranks, items, ARC_LABELS, limit + 1, float(score), choice)
    else:
        wanted_score = 0.0
        for direction in range(2):
            parent, child = (records[later], records[earlier]) if direction else (records[earlier], records[later])
            if not scorer.rules.links[parent[LABEL], child[LABEL], -1]:
                continue
            score_pair(sums[0], scorer, parent, child)
            for label in range(scorer.rules.links.shape[2] - 1):
                choice = 2 * label + direction
                score = float(sums[0, label]) + arc_cost(gold, choice == wanted)
                if choice == wanted:
                    wanted_score = score
                elif score > -np.inf:
                    offer(ranks, items, ARC_LABELS, limit, score, choice)
        if wanted != NONE:
            offer(ranks, items, ARC_LABELS, limit + 1, wanted_score, wanted)
        _remember_arcs(search, pair)
    for option in range(size(items, ARC_LABELS)):
        record = _write_arc(search, ROOT, earlier, later, items[ARC_LABELS, option])
        ranks[ARC_LABELS, option] = np.float32(ranks[ARC_LABELS, option]) + context_score(scorer, records, record)
    return _remember_arcs(search, key)


@kernel
def _remember_arcs(search: Search, key: int) -> int:
    count, values = size(search.items, ARC_LABELS), search.memo.values
    at = reserve(search.memo, key, 1 + 2 * count)
    values[at] = count
    for option in range(count):
        values[at + 1 + 2 * option] = search.items[ARC_LABELS, option]
        values[at + 2 + 2 * option] = search.ranks[ARC_LABELS, option]
    return at


@kernel
def _shortlisted(search: Search, rank: int) -> tuple[int, int, float]:
    item = search.items[SHORTLIST, rank]
    return item >> _BITS, item & _CHOICE, search.ranks[SHORTLIST, rank]


@kernel
def _keep_unchanged(search: Search, end: int, beam: int) -> None:
    """Adding nothing is always a hypothesis too."""
    empty(search.items, SURVIVORS)
    for record in search.beams[end, 1 : search.beams[end, 0] + 1]:
        offer(search.ranks, search.items, SURVIVORS, beam, search.scores[record], record)


@kernel
def _admit(search: Search, beam: int, score: float, is_gold: bool) -> None:
    """Make the record just written a hypothesis."""
    record = search.counters[RECORDS_USED]
    search.counters[RECORDS_USED] += 1
    search.scores[record] = score
    offer(search.ranks, search.items, SURVIVORS, beam, score, record)
    if is_gold:
        search.counters[GOLD] = record


@kernel
def _close_step(search: Search, update: int, end: int, follows_gold: bool) -> None:
    """The survivors become the beam. In training, this is where gold is compared with it (lines 5 and 11)."""
    _, scores, beams, counters, _, _, _, items, _ = search
    beams[end, 0], holds_gold = size(items, SURVIVORS), False
    for rank in range(beams[end, 0]):
        beams[end, rank + 1] = items[SURVIVORS, rank]
        holds_gold |= items[SURVIVORS, rank] == counters[GOLD]
    best, right = beams[end, 1], counters[GOLD]
    if not follows_gold or best == right:
        return
    if update == state.EARLY_UPDATE:
        if not holds_gold:
            counters[WORST_RIVAL], counters[WORST_GOLD], counters[HAS_STOPPED] = best, right, 1
        return
    worst = 0.0 if counters[WORST_RIVAL] == NONE else scores[counters[WORST_RIVAL]] - scores[counters[WORST_GOLD]]
    if scores[best] - scores[right] >= worst - 1e-4:  # of equal violations the latest, whatever the rounding
        counters[WORST_RIVAL], counters[WORST_GOLD] = best, right
