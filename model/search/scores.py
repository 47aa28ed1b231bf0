"""The score of one decision, in three parts: static (all labels at once), context, and dynamic.

A static feature has a weight in each column. Node columns are the node labels, then one that all entities share and one
that all triggers share; token features have those columns once for each place in a segment. Arc columns are the arc
labels, then one that all share. Context and dynamic features have the label among their values, and so one weight each.
"""

import numpy as np

from features.document.firing import fire_document_features
from features.dynamic.arcs import fire_dynamic_arc
from features.dynamic.levels import fire_lower_levels
from features.dynamic.nodes import fire_dynamic_node
from features.encoder_scores import (
    OF_MENTIONS,
    OF_TRIGGERS,
    arc_share,
    fire_arc_encoder_score,
    fire_node_encoder_score,
    node_share,
)
from features.firing import Fired, clear
from features.keyed import find, key_of
from features.local.firing import fire_hidden_units, fire_known_graphs
from features.records import GIVEN, NULL
from features.static.anchors import SENTENCE_END, SENTENCE_START, at_pair, at_segment, at_token
from features.static.conjunctions import (
    ARGUMENT_SCOPE,
    RELATION_SCOPE,
    SEGMENT_SCOPE,
    SENTENCE_SCOPE,
    TOKEN_SCOPE,
    fire_templates,
)
from features.tokens.table import DEPTH, LEMMA
from model.search.state import AS_FIRST, AS_HEAD, AS_INSIDE, AS_LAST, AS_ONLY, Rules, Scorer
from model.weights import add_rows, sum_single
from pipeline.accelerated.jit import NONE, ONE, ZERO, Row, entry, inline, kernel


@inline
def _shared_column(rules: Rules, label: int) -> int:
    return len(rules.longest) + (label >= rules.first_trigger)


@inline
def _add_templates(scores: np.ndarray, scorer: Scorer, scope: int) -> None:
    clear(scorer.fired)
    fire_templates(scorer.fired, scorer.templates, scope, scorer.tokens, scorer.anchors)
    add_rows(scores, scorer.weights, scorer.fired)


@kernel
def score_segments(segments: np.ndarray, sums: np.ndarray, scorer: Scorer) -> None:
    """Fill `segments` [last token, length - 1, label] with the static score of each label on each span of the sentence.

    What is not allowed gets minus infinity. `sums` is scratch space.
    """
    rules, atoms, anchors = scorer.rules, scorer.tokens.atoms, scorer.anchors
    encoder_scores = scorer.encoder_scores.spans
    first, count = anchors[SENTENCE_START], anchors[SENTENCE_END] - anchors[SENTENCE_START]
    labels = len(rules.longest)
    width = labels + 2
    in_mentions, in_triggers = rules.mixing_weights[OF_MENTIONS], rules.mixing_weights[OF_TRIGGERS]
    of_sentence, inside, total = sums[count], sums[count + 1], sums[count + 2]  # the rows before them are the tokens'
    sums[: count + 1] = 0
    _add_templates(of_sentence, scorer, SENTENCE_SCOPE)
    for last in range(count):
        at_token(anchors, atoms, first + last)
        _add_templates(sums[last], scorer, TOKEN_SCOPE)
        head = first + last
        # The segment grows to the left. `inside` has the sentence's features, and those of all tokens but its first.
        _add_columns(inside, of_sentence, sums[last, AS_LAST * width :], width)
        for length in range(1, min(segments.shape[1], last + 1) + 1):
            start, end = last + 1 - length, last + 1
            if atoms[first + start, DEPTH] < atoms[head, DEPTH]:
                head = first + start
            if length == 1:
                _add_columns(total, of_sentence, sums[start, AS_ONLY * width :], width)
            else:
                _add_columns(total, inside, sums[start, AS_FIRST * width :], width)
                _add_columns(inside, inside, sums[start, AS_INSIDE * width :], width)
            _add_columns(total, total, sums[head - first, AS_HEAD * width :], width)
            at_segment(anchors, scorer.tokens, first + start, first + end, head)
            _add_templates(total, scorer, SEGMENT_SCOPE)
            scores = segments[last, length - 1]
            scores[NULL] = sums[last, AS_ONLY * width + NULL]
            _add_fixed(scores, total, rules, length, ONE, rules.first_trigger, in_mentions.offset)
            _add_fixed(scores, total, rules, length, rules.first_trigger, labels, in_triggers.offset)
            low, high = find(encoder_scores, key_of(first + start, length))
            for index in range(low, high):
                mixing_weights = in_mentions if encoder_scores[index].label < rules.first_trigger else in_triggers
                scores[encoder_scores[index].label] += mixing_weights.weight * encoder_scores[index].strength
        for lemma in rules.barred:
            if atoms[first + last, LEMMA] == lemma:
                segments[last, 0, rules.first_trigger :] = -np.inf


@inline
def _add_fixed(
    scores: np.ndarray, learned: np.ndarray, rules: Rules, length: int, first: int, end: int, offset: float
) -> None:
    """Fill a span's `scores` for the labels of one kind, from `first` up to `end`."""
    shared = learned[_shared_column(rules, first)]
    for label in range(np.uint64(first), np.uint64(end)):
        score = learned[label] + shared + (rules.node_bias[label] + offset)
        scores[label] = score if length <= rules.longest[label] else -np.inf


@inline
def _add_columns(result: np.ndarray, left: np.ndarray, right: np.ndarray, width: int) -> None:
    for column in range(np.uint64(width)):
        result[column] = left[column] + right[column]


@kernel
def _place(token: int, start: int, end: int) -> int:
    if end - start == 1:
        return AS_ONLY
    return AS_FIRST if token == start else AS_LAST if token == end - 1 else AS_INSIDE


@kernel
def _fire_pair(scorer: Scorer, parent: Row, child: Row) -> None:
    at_pair(scorer.anchors, scorer.tokens, scorer.paths, parent, child)
    scope = ARGUMENT_SCOPE if parent.label >= scorer.rules.first_trigger else RELATION_SCOPE
    fire_templates(scorer.fired, scorer.templates, scope, scorer.tokens, scorer.anchors)


@inline
def _fixed_arc_score(scorer: Scorer, parent: Row, child: Row, label: int) -> float:
    rules = scorer.rules
    from_trigger, to_trigger = parent.label >= rules.first_trigger, child.label >= rules.first_trigger
    bias = rules.arc_bias[label, np.int64(from_trigger), np.int64(to_trigger)]
    return bias + arc_share(scorer.encoder_scores, rules.mixing_weights, parent, child, label)


@kernel
def score_pair(scores: np.ndarray, scorer: Scorer, parent: Row, child: Row) -> None:
    """Fill `scores` with the static score of every arc label between two nodes; minus infinity if not allowed."""
    allowed = scorer.rules.links[parent.label, child.label]
    shared = len(allowed)
    scores[: shared + 1] = 0
    clear(scorer.fired)
    _fire_pair(scorer, parent, child)
    add_rows(scores, scorer.weights, scorer.fired)
    for label in range(shared):
        if allowed[label]:
            scores[label] += scores[shared] + _fixed_arc_score(scorer, parent, child, label)
        else:
            scores[label] = -np.inf


@inline
def _fire_context(scorer: Scorer, records: np.ndarray, record: int) -> None:
    """Add to `scorer.fired` a decision's context features. They are the same in every hypothesis."""
    fired, atoms, paths = scorer.fired, scorer.tokens.atoms, scorer.paths
    tables, document, first_trigger = scorer.tables, scorer.training_document, scorer.rules.first_trigger
    row = records[record]
    is_node = row.parent == NONE
    node = row if is_node else records[row.parent]
    filler = row if is_node else records[row.child]
    is_trigger = node.label >= first_trigger
    if is_node:
        if is_trigger:
            fire_hidden_units(fired, atoms, tables, document, node)
        fire_node_encoder_score(fired, scorer.encoder_scores, node, is_trigger)
    else:
        fire_arc_encoder_score(fired, scorer.encoder_scores, node, filler, row.label, is_trigger)
        if is_trigger:
            fire_known_graphs(fired, atoms, paths, tables, document, node, filler, row.label)
    if is_node or (is_trigger and filler.label < first_trigger):
        role = NONE if is_node else row.label
        fire_document_features(fired, atoms, paths, scorer.evidence, tables, document, node, filler, role, is_trigger)


@inline
def _fire_dynamic(scorer: Scorer, records: np.ndarray, record: int) -> None:
    if records[record].parent == NONE:
        fire_dynamic_node(scorer.fired, scorer.tokens, scorer.paths, records, record, scorer.rules.first_trigger)
        if records[record].node_below != NONE or records[record].level > 0:
            home = scorer.rules.levels[records[record].label].home
            fire_lower_levels(scorer.fired, scorer.tokens.atoms, scorer.paths, records, record, home)
    else:
        fire_dynamic_arc(scorer.fired, scorer.tokens.atoms, scorer.paths, records, record, scorer.rules.first_trigger)


@inline
def context_score(scorer: Scorer, records: np.ndarray, record: int) -> float:
    """Score the decision in `record` by the training set's tables, the previous pass and the encoder's features."""
    clear(scorer.fired)
    _fire_context(scorer, records, record)
    return sum_single(scorer.weights, scorer.fired)


@inline
def dynamic_score(scorer: Scorer, records: np.ndarray, record: int) -> float:
    """Score the decision in `record` against the earlier decisions of its hypothesis."""
    clear(scorer.fired)
    _fire_dynamic(scorer, records, record)
    return sum_single(scorer.weights, scorer.fired)


@entry
def fire_decision(scorer: Scorer, records: np.ndarray, record: int) -> tuple[int, int, float]:
    """Add to `scorer.fired` all features of a decision with their columns, for an update or an explanation.

    Return the rows at which its context and its dynamic features begin, and its bias plus the encoder's share.
    """
    fired, rules, tokens, anchors = scorer.fired, scorer.rules, scorer.tokens, scorer.anchors
    row, fixed, done = records[record], 0.0, ZERO
    label = row.label
    clear(fired)
    if row.parent != NONE:
        parent, child = records[row.parent], records[row.child]
        _fire_pair(scorer, parent, child)
        done = _set_columns(fired, done, label, rules.links.shape[2], NONE)
        fixed = _fixed_arc_score(scorer, parent, child, label)
    elif row.level == GIVEN:
        return done, done, fixed
    else:
        width, shared = len(rules.longest) + 2, _shared_column(rules, label)
        for step in range(row.start, row.end + (label != NULL)):  # each token in its place, then the head again
            token, place = (step, _place(step, row.start, row.end)) if step < row.end else (row.head, AS_HEAD)
            at_token(anchors, tokens.atoms, token)
            fire_templates(fired, scorer.templates, TOKEN_SCOPE, tokens, anchors)
            shared_here = NONE if label == NULL else place * width + shared
            done = _set_columns(fired, done, place * width + label, shared_here, token)
        if label == NULL:
            return done, done, fixed
        at_segment(anchors, tokens, row.start, row.end, row.head)
        fire_templates(fired, scorer.templates, SEGMENT_SCOPE, tokens, anchors)
        fire_templates(fired, scorer.templates, SENTENCE_SCOPE, tokens, anchors)
        done = _set_columns(fired, done, label, shared, NONE)
        from_encoder = node_share(scorer.encoder_scores, rules.mixing_weights, row, label >= rules.first_trigger)
        fixed = rules.node_bias[label] + from_encoder
    _fire_context(scorer, records, record)
    dynamic_start = fired.state.count
    _fire_dynamic(scorer, records, record)
    _set_columns(fired, done, ZERO, NONE, NONE)
    return done, dynamic_start, fixed


@kernel
def _set_columns(fired: Fired, first_row: int, column: int, shared_column: int, token: int) -> int:
    """Set the weight columns of the fired features from `first_row` on, and return the number of rows in use."""
    for index in range(first_row, fired.state.count):
        feature = fired.rows[index]
        feature.column, feature.shared_column, feature.token = column, shared_column, token
    return fired.state.count
