"""The score of one decision, in three parts: static (all labels at once), context, and dynamic.

Node columns are the node labels, then one that all entities share and one that all triggers share. Token features have
those columns once for each place in a segment. Arc columns are the arc labels, then one that all share.
"""

import numpy as np

from features import firing
from features import keyed as clues
from features.document.firing import fire_arc_context, fire_node_context, hint, pair_key
from features.dynamic.arcs import fire_dynamic_arc
from features.dynamic.nodes import fire_dynamic_node
from features.firing import clear
from features.jit import NONE, ZERO, entry, kernel
from features.keyed import clue_key
from features.records import CHILD, END, HEAD, LABEL, NULL, PARENT, START
from features.static import anchors as sites
from features.static.conjunctions import (
    ARGUMENT_SCOPE,
    RELATION_SCOPE,
    SEGMENT_SCOPE,
    SENTENCE_SCOPE,
    TOKEN_SCOPE,
    fire_templates,
)
from features.tokens.paths import head_of
from features.tokens.table import LEMMA
from model.search.state import FIRST_TOKEN, HEAD_TOKEN, INSIDE, LAST_TOKEN, ONLY_TOKEN, Rules, Scorer
from model.search.weights import add_rows, sum_single


@kernel
def _shared_column(rules: Rules, label: int) -> int:
    return len(rules.longest) + (label >= rules.first_trigger)


@kernel
def score_segments(segments: np.ndarray, sums: np.ndarray, scorer: Scorer) -> None:
    """The static score of every label on every segment of the sentence; minus infinity where it is not allowed."""
    weights, templates, rules, text, context, _, fired, site = scorer
    first, count = site[sites.SENTENCE_START], site[sites.SENTENCE_END] - site[sites.SENTENCE_START]
    labels = len(rules.longest)
    width = labels + 2
    of_sentence, total = sums[count], sums[count + 1]
    sums[: count + 1] = 0
    clear(fired)
    fire_templates(fired, templates, SENTENCE_SCOPE, text, site)
    add_rows(of_sentence, weights, fired)
    for last in range(count):
        clear(fired)
        sites.at_token(site, text.tokens, first + last)
        fire_templates(fired, templates, TOKEN_SCOPE, text, site)
        add_rows(sums[last], weights, fired)
        for length in range(1, min(segments.shape[1], last + 1) + 1):
            start, end = last + 1 - length, last + 1
            head = head_of(text.tokens, first + start, first + end)
            for column in range(width):
                total[column] = of_sentence[column] + sums[head - first, HEAD_TOKEN * width + column]
            for token in range(start, end):
                place = _place(token, start, end) * width
                for column in range(width):
                    total[column] += sums[token, place + column]
            clear(fired)
            sites.at_segment(site, text, first + start, first + end, head)
            fire_templates(fired, templates, SEGMENT_SCOPE, text, site)
            add_rows(total, weights, fired)
            scores = segments[last, length - 1]
            scores[NULL] = sums[last, ONLY_TOKEN * width + NULL]
            for label in range(1, labels):
                learned = total[label] + total[_shared_column(rules, label)]
                scores[label] = learned + rules.node_bias[label] if length <= rules.longest[label] else -np.inf
            low, high = clues.find(context.hints.keys, clue_key(clues.SPAN_HINT, first + start, length))
            for row in range(low, high):
                scores[context.hints.rows[row, clues.A]] += rules.hint_weight * context.hints.rows[row, clues.MATCH]
        for lemma in rules.barred:
            if text.tokens[first + last, LEMMA] == lemma:
                segments[last, 0, rules.first_trigger :] = -np.inf


@kernel
def _place(token: int, start: int, end: int) -> int:
    if end - start == 1:
        return ONLY_TOKEN
    return FIRST_TOKEN if token == start else LAST_TOKEN if token == end - 1 else INSIDE


@kernel
def _fire_pair(scorer: Scorer, parent: np.ndarray, child: np.ndarray) -> None:
    sites.at_pair(scorer.site, scorer.text, scorer.paths, parent, child)
    scope = ARGUMENT_SCOPE if parent[LABEL] >= scorer.rules.first_trigger else RELATION_SCOPE
    fire_templates(scorer.fired, scorer.templates, scope, scorer.text, scorer.site)


@kernel
def _fixed_arc_score(scorer: Scorer, parent: np.ndarray, child: np.ndarray, label: int) -> float:
    rules = scorer.rules
    first_trigger = rules.first_trigger
    bias = rules.arc_bias[np.int64(parent[LABEL] >= first_trigger), np.int64(child[LABEL] >= first_trigger)]
    return bias + rules.hint_weight * hint(
        scorer.context.hints, pair_key(parent[HEAD], child[HEAD]), label, clues.MATCH
    )


@kernel
def score_pair(scores: np.ndarray, scorer: Scorer, parent: np.ndarray, child: np.ndarray) -> None:
    """The static score of every arc label from one node to another; minus infinity where it is not allowed."""
    allowed = scorer.rules.links[parent[LABEL], child[LABEL]]
    shared = len(allowed) - 1
    scores[: shared + 1] = 0
    clear(scorer.fired)
    _fire_pair(scorer, parent, child)
    add_rows(scores, scorer.weights, scorer.fired)
    for label in range(shared):
        if allowed[label]:
            scores[label] += scores[shared] + _fixed_arc_score(scorer, parent, child, label)
        else:
            scores[label] = -np.inf


@kernel
def _fire_context(scorer: Scorer, records: np.ndarray, record: int) -> None:
    _, _, rules, text, context, paths, fired, _ = scorer
    row = records[record]
    if row[PARENT] == NONE:
        fire_node_context(fired, text.tokens, paths, context, row, rules.first_trigger)
    else:
        parent, child = records[row[PARENT]], records[row[CHILD]]
        fire_arc_context(fired, text.tokens, paths, context, parent, child, row[LABEL], rules.first_trigger)


@kernel
def _fire_dynamic(scorer: Scorer, records: np.ndarray, record: int) -> None:
    _, _, rules, text, _, paths, fired, _ = scorer
    if records[record, PARENT] == NONE:
        fire_dynamic_node(fired, text, paths, records, record, rules.first_trigger)
    else:
        fire_dynamic_arc(fired, text.tokens, paths, records, record, rules.first_trigger)


@kernel
def context_score(scorer: Scorer, records: np.ndarray, record: int) -> float:
    clear(scorer.fired)
    _fire_context(scorer, records, record)
    return sum_single(scorer.weights, scorer.fired)


@kernel
def dynamic_score(scorer: Scorer, records: np.ndarray, record: int) -> float:
    clear(scorer.fired)
    _fire_dynamic(scorer, records, record)
    return sum_single(scorer.weights, scorer.fired)


@entry
def fire_decision(scorer: Scorer, records: np.ndarray, record: int) -> tuple[int, int, float]:
    """List all features of a decision with their columns, for an update or an explanation.

    Returns the rows of the buffer at which its context and its dynamic features begin, and its unlearned score.
    """
    _, templates, rules, text, context, _, fired, site = scorer
    row, fixed = records[record], 0.0
    label, done = row[LABEL], ZERO + 1
    clear(fired)
    if row[PARENT] != NONE:
        parent, child = records[row[PARENT]], records[row[CHILD]]
        _fire_pair(scorer, parent, child)
        done = _set_columns(fired, done, label, rules.links.shape[2] - 1)
        fixed = _fixed_arc_score(scorer, parent, child, label)
    else:
        start, end, width, shared = row[START], row[END], len(rules.longest) + 2, _shared_column(rules, label)
        for step in range(start, end + (label != NULL)):  # each token in its place, then the head again
            token, place = (step, _place(step, start, end)) if step < end else (row[HEAD], HEAD_TOKEN)
            sites.at_token(site, text.tokens, token)
            fire_templates(fired, templates, TOKEN_SCOPE, text, site)
            done = _set_columns(fired, done, place * width + label, NONE if label == NULL else place * width + shared)
        if label == NULL:
            return done, done, fixed
        sites.at_segment(site, text, start, end, row[HEAD])
        fire_templates(fired, templates, SEGMENT_SCOPE, text, site)
        fire_templates(fired, templates, SENTENCE_SCOPE, text, site)
        done = _set_columns(fired, done, label, shared)
        strength = hint(context.hints, clue_key(clues.SPAN_HINT, start, end - start), label, clues.MATCH)
        fixed = rules.node_bias[label] + rules.hint_weight * strength
    _fire_context(scorer, records, record)
    dynamic_start = fired[0, firing.END]
    _fire_dynamic(scorer, records, record)
    _set_columns(fired, done, ZERO, NONE)
    return done, dynamic_start, fixed


@kernel
def _set_columns(fired: np.ndarray, first: int, column: int, shared_column: int) -> int:
    for feature in range(first, fired[0, firing.END]):
        fired[feature, firing.COLUMN], fired[feature, firing.SHARED_COLUMN] = column, shared_column
    return fired[0, firing.END]
