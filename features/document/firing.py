"""The features of the paper's Table 2, and the standard recipe's additions: a decision against tables of clues.

None of them depends on the hypothesis, so each is scored once for each candidate.
"""

from typing import NamedTuple

import numpy as np

from features import keyed as clues
from features.firing import FEATURES, declare, fire2, fire3, fire_from, is_on
from features.jit import NONE, ONE, ZERO, entry, kernel, mix
from features.keyed import MATCH, A, B, Clues, clue_key, find, same_fact, touches
from features.records import END, HEAD, LABEL, START
from features.tokens import paths
from features.tokens import table as atoms
from features.tokens.table import BASE, CONTENT, LEMMA, SENTENCE, SYNSET, VECTOR_CLUSTER, WORD

UNIT_RELATION = declare("hidden_units", "relation to a hidden unit of the type", "relation")
UNIT = declare("hidden_units", "related hidden unit", "type", "relation", "lemma")
KNOWN_GRAPH = declare("known_graphs", "known graph", "generality", "role")
GRAPH_TO_MENTION = declare("graphs_for_triggers", "known graph to a mention", "type", "other.type")
ANY_GRAPH_TO_MENTION = declare("graphs_for_triggers", "any known graph to a mention", "path_length")
REREADING = declare("document_types", "rereading", "type")
DOCUMENT_TYPE = declare("document_types", "event type in the document", "type", "other.type")
EQUAL_LEMMA = declare("equal_lemmas", "trigger with an equal lemma", "type", "other.type")
COREFERENT_TYPES = declare("coreferent_arguments", "event with a coreferent argument", "trigger.type", "other.type")
COREFERENT_ROLES = declare(
    "coreferent_arguments", "role of a coreferent argument", "trigger.type", "other.type", "role", "other.role"
)
COREFERENT_AGREES = declare("coreferent_arguments", "coreferent argument agrees", "same_type?", "same_role?")
EQUAL_BASE = declare("similar_triggers", "trigger with the same base verb", "type", "other.type")
EQUAL_SYNSET = declare("similar_triggers", "trigger with the same sense", "type", "other.type")
EQUAL_VECTOR = declare("similar_triggers", "trigger with a similar vector", "type", "other.type")
EQUAL_TEXT = declare("repeated_mentions", "mention with the same text", "type", "other.type")
EQUAL_HEAD = declare("repeated_mentions", "mention with the same head", "type", "other.type")
NEIGHBOUR_TYPE = declare("neighbours", "event type in a neighbouring sentence", "type", "other.type")
SENTENCE_TYPE = declare("sentence_context", "node in the sentence", "type", "other.type", "follows?")
SENTENCE_PATH = declare("sentence_context", "path to a node in the sentence", "type", "other.type", "path")
SENTENCE_ANY_PATH = declare("sentence_context", "path to a node of the other kind", "is_trigger?", "path")
HINT = declare("encoder", "encoder's score for a node", "type", "level")
ANY_HINT = declare("encoder", "encoder's score for any node", "is_trigger?", "level")
ARC_HINT = declare("encoder", "encoder's score for an arc", "role", "level")
ANY_ARC_HINT = declare("encoder", "encoder's score for any arc", "is_argument?", "level")
# Beside each of these fires one feature that all types share: whether the other node has the candidate's type.
AGREEMENT = {
    int(feature): int(declare(FEATURES[feature].group, f"{FEATURES[feature].name}, any type", "same_type?"))
    for feature in (
        DOCUMENT_TYPE, EQUAL_LEMMA, EQUAL_BASE, EQUAL_SYNSET, EQUAL_VECTOR, EQUAL_TEXT, EQUAL_HEAD, NEIGHBOUR_TYPE,
    )
}  # fmt: skip

LONGEST_GRAPH = 3
_SIMILARITIES = ((clues.BY_BASE, BASE), (clues.BY_SYNSET, SYNSET), (clues.BY_VECTOR, VECTOR_CLUSTER))


class Context(NamedTuple):
    learned: Clues  # from the training set; MATCH holds the one document that a row must not, or may only, serve
    evidence: Clues  # from the previous pass
    hints: Clues  # from the encoder
    owner: int  # this document's number in the training set, or 0


@kernel
def text_key(tokens: np.ndarray, start: int, end: int) -> int:
    key = ZERO
    for token in range(start, end):
        key = (key * 31 + tokens[token, WORD]) % 2147483647
    return key + 1


@entry
def graph_key(path: int, event_type: int, mention_type: int, role: int) -> int:
    """A dependency graph, with its inner lemmas. A type or role given as NONE is left open."""
    return clue_key(clues.GRAPH, mix(mix(path, event_type), mention_type) >> 8, role + 1)


@kernel
def _serves(restriction: int, owner: int) -> bool:
    """A training document must not be told what only its own annotation says."""
    return restriction == 0 or (restriction != owner if restriction > 0 else restriction == -owner)


@kernel
def _is_known(learned: Clues, key: int, owner: int) -> bool:
    low, high = find(learned.keys, key)
    return low < high and _serves(learned.rows[low, MATCH], owner)


@kernel
def fire_node_context(
    fired: np.ndarray, tokens: np.ndarray, cache: np.ndarray, context: Context, node: np.ndarray, first_trigger: int
) -> None:
    label, head, evidence = node[LABEL], node[HEAD], context.evidence
    is_trigger = label >= first_trigger
    if is_trigger and is_on(fired, UNIT):
        _fire_hidden_units(fired, context, np.int64(tokens[head, LEMMA]), label)
    if is_on(fired, HINT):
        level = hint(context.hints, clue_key(clues.SPAN_HINT, node[START], node[END] - node[START]), label, B)
        fire2(fired, HINT, label, level)
        fire2(fired, ANY_HINT, np.int64(is_trigger), level)
    if not len(evidence.keys):
        return
    fire2(fired, REREADING, label, ZERO)
    sentence = np.int64(tokens[head, SENTENCE])
    _fire_types(fired, evidence, clue_key(clues.NEAR_SENTENCE, sentence, ZERO), node, ZERO)
    _fire_sentence(fired, tokens, cache, context, node, first_trigger)
    if not is_trigger:
        key = clue_key(clues.BY_WORD, np.int64(tokens[head, WORD]), ZERO)
        _fire_types(fired, evidence, key, node, text_key(tokens, node[START], node[END]))
        return
    _fire_types(fired, evidence, clue_key(clues.IN_DOCUMENT, ZERO, ZERO), node, ZERO)
    for token in range(node[START], node[END]):
        if token == head or tokens[token, CONTENT]:
            _fire_types(fired, evidence, clue_key(clues.BY_LEMMA, np.int64(tokens[token, LEMMA]), ZERO), node, ZERO)
    for lookup, column in _SIMILARITIES:
        _fire_types(fired, evidence, clue_key(lookup, np.int64(tokens[head, column]), ZERO), node, ZERO)


@kernel
def _fire_hidden_units(fired: np.ndarray, context: Context, lemma: int, label: int) -> None:
    low, high = find(context.learned.keys, clue_key(clues.UNIT, lemma, label))
    relation = ZERO
    for row in range(low, high):
        unit = context.learned.rows[row]
        if _serves(unit[MATCH], context.owner):
            fire3(fired, UNIT, label, unit[A], unit[B])
            if unit[A] != relation:
                relation = unit[A]
                fire2(fired, UNIT_RELATION, relation, ZERO)


@kernel
def _fire_types(fired: np.ndarray, evidence: Clues, key: int, node: np.ndarray, text: int) -> None:
    """A is the other node's type, and B the feature's AGREEMENT."""
    low, high = find(evidence.keys, key)
    last = NONE
    for row in range(low, high):
        clue = evidence.rows[row]
        if touches(clue, node[START], node[END]) or same_fact(evidence.rows, last, row):
            continue
        if clue[MATCH] == 0 or clue[MATCH] == text:
            last, source, feature = row, clue[clues.START], clue[clues.FEATURE]
            fire_from(fired, source, feature, node[LABEL], clue[A], ZERO, ZERO)
            if clue[A] == node[LABEL] or (feature != DOCUMENT_TYPE and feature != NEIGHBOUR_TYPE):
                fire_from(fired, source, clue[B], np.int64(clue[A] == node[LABEL]), ZERO, ZERO, ZERO)


@kernel
def _fire_sentence(
    fired: np.ndarray, tokens: np.ndarray, cache: np.ndarray, context: Context, node: np.ndarray, first_trigger: int
) -> None:
    """The previous pass's nodes in this sentence, on both sides of the candidate."""
    label, head = node[LABEL], node[HEAD]
    is_trigger = label >= first_trigger
    low, high = find(context.evidence.keys, clue_key(clues.IN_SENTENCE, np.int64(tokens[head, SENTENCE]), ZERO))
    for row in range(low, high):
        clue = context.evidence.rows[row]
        other_label, other_head = clue[A], clue[B]
        if touches(clue, node[START], node[END]) or (other_label >= first_trigger) == is_trigger:
            continue
        if not (is_trigger or is_on(fired, SENTENCE_TYPE)):
            continue
        fire_from(fired, other_head, SENTENCE_TYPE, label, other_label, np.int64(other_head > head), ZERO)
        path = cache[paths.find_path(cache, tokens, head, other_head)]
        if path[paths.LENGTH] > LONGEST_GRAPH:
            continue
        fire_from(fired, other_head, SENTENCE_PATH, label, other_label, path[paths.LABELS], ZERO)
        fire_from(fired, other_head, SENTENCE_ANY_PATH, np.int64(is_trigger), path[paths.LABELS], ZERO, ZERO)
        key = graph_key(path[paths.LEMMAS], label, other_label, NONE)
        if is_trigger and _is_known(context.learned, key, context.owner):
            fire_from(fired, other_head, GRAPH_TO_MENTION, label, other_label, ZERO, ZERO)
            fire_from(fired, other_head, ANY_GRAPH_TO_MENTION, path[paths.LENGTH] + 1, ZERO, ZERO, ZERO)


@kernel
def fire_arc_context(
    fired: np.ndarray,
    tokens: np.ndarray,
    cache: np.ndarray,
    context: Context,
    parent: np.ndarray,
    child: np.ndarray,
    role: int,
    first_trigger: int,
) -> None:
    is_argument = parent[LABEL] >= first_trigger
    if is_on(fired, ARC_HINT):
        level = hint(context.hints, pair_key(parent[HEAD], child[HEAD]), role, B)
        fire2(fired, ARC_HINT, role, level)
        fire2(fired, ANY_ARC_HINT, np.int64(is_argument), level)
    if not is_argument:
        return
    path = cache[paths.find_path(cache, tokens, parent[HEAD], child[HEAD])]
    if is_on(fired, KNOWN_GRAPH) and path[paths.LEMMAS]:
        for generality in range(3):
            event_type = NONE if generality == 1 else parent[LABEL]
            key = graph_key(path[paths.LEMMAS], event_type, NONE if generality == 2 else child[LABEL], role)
            if _is_known(context.learned, key, context.owner):
                fire2(fired, KNOWN_GRAPH, generality, role)
    if len(context.evidence.keys) and child[LABEL] < first_trigger:
        if tokens[child[HEAD], atoms.FLAGS] & atoms.PRONOUN:
            key = clue_key(clues.ROLES_BY_PRONOUN, child[HEAD], ZERO)
        else:
            key = clue_key(clues.ROLES_BY_WORD, np.int64(tokens[child[END] - 1, WORD]), ZERO)
        _fire_roles(fired, context.evidence, key, parent, child, role, text_key(tokens, child[START], child[END]))


@kernel
def _fire_roles(
    fired: np.ndarray, evidence: Clues, key: int, parent: np.ndarray, child: np.ndarray, role: int, text: int
) -> None:
    """MATCH is a mention's text, or minus the type of a person whose name need only share the word."""
    low, high = find(evidence.keys, key)
    last_type = last_role = NONE
    for row in range(low, high):
        clue = evidence.rows[row]
        if clue[MATCH] != 0 and clue[MATCH] != text and clue[MATCH] != -child[LABEL]:
            continue
        if touches(clue, parent[START], parent[END]) or touches(clue, child[START], child[END]):
            continue
        source, other_type, other_role = clue[clues.START], clue[A], clue[B]
        if other_type != last_type:
            fire_from(fired, source, COREFERENT_TYPES, parent[LABEL], other_type, ZERO, ZERO)
        if other_type != last_type or other_role != last_role:
            fire_from(fired, source, COREFERENT_ROLES, parent[LABEL], other_type, role, other_role)
            same_type, same_role = np.int64(other_type == parent[LABEL]), np.int64(other_role == role)
            fire_from(fired, source, COREFERENT_AGREES, same_type, same_role, ZERO, ZERO)
        last_type, last_role = other_type, other_role


@kernel
def pair_key(parent_head: int, child_head: int) -> int:
    return clue_key(clues.PAIR_HINT, parent_head, child_head)


@kernel
def hint(hints: Clues, key: int, label: int, field: int) -> int:
    """A field of the encoder's row for a label: B is its level, MATCH its strength in thousandths. 0 if it has none."""
    low, high = find(hints.keys, key)
    for row in range(low, high):
        if hints.rows[row, A] == label:
            return hints.rows[row, field]
    return ZERO


@entry
def evidence_digests(digests: np.ndarray, tokens: np.ndarray, edges: np.ndarray, evidence: Clues) -> None:
    """Digest all the evidence that each sentence can look up. Where that is unchanged, so is its decoding."""
    for sentence in range(len(digests)):
        first, end = np.int64(edges[sentence]), np.int64(edges[sentence + 1])
        total = ONE if len(evidence.keys) else ZERO
        for lookup, value in (
            (clues.IN_DOCUMENT, ZERO),
            (clues.NEAR_SENTENCE, sentence),
            (clues.IN_SENTENCE, sentence),
        ):
            total = _digest(total, evidence, clue_key(lookup, value, ZERO), first, end)
        for token in range(first, end):
            total = _digest(total, evidence, clue_key(clues.ROLES_BY_PRONOUN, token, ZERO), first, end)
            for lookup, column in _TOKEN_LOOKUPS:
                total = _digest(total, evidence, clue_key(lookup, np.int64(tokens[token, column]), ZERO), first, end)
        digests[sentence] = total


_TOKEN_LOOKUPS = (*_SIMILARITIES, (clues.BY_LEMMA, LEMMA), (clues.BY_WORD, WORD), (clues.ROLES_BY_WORD, WORD))


@kernel
def _digest(total: int, evidence: Clues, key: int, first: int, end: int) -> int:
    low, high = find(evidence.keys, key)
    while low < high:
        group_end, places, is_outside = low, ONE, False
        while group_end < high and same_fact(evidence.rows, low, group_end):
            clue = evidence.rows[group_end]
            is_outside |= not touches(clue, first, end)
            for field in range(clues.START, clues.OTHER_END + 1):
                places = mix(places, clue[field])
            group_end += 1
        for field in range(MATCH + 1):
            total = mix(total, evidence.rows[low, field])
        total = mix(mix(total, key), ZERO if is_outside else places)  # a fact from another sentence always fires
        low = group_end
    return total
