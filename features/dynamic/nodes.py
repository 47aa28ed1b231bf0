"""Dynamic node features of Table 1: a node against the nodes before it in its hypothesis."""

import numpy as np

from features.firing import Fired, declare, fire2, fire3, fire4
from features.records import is_second_event, node_before
from features.tokens.paths import SHORT_PATH, find_path, same_clause
from features.tokens.table import COORDINATION, DEPENDENCY_HEAD, FLAGS, LEMMA, POS, PRONOUN, SYNSET, WORD, TokenTable
from pipeline.accelerated.jit import ZERO, Row, kernel

_NODES_BACK = 8  # keeps a sentence's cost linear in its nodes

TYPE_BIGRAM = declare("type_bigrams", "type bigram", "type", "other.type", "adjacent?")
WORD_AFTER_TYPE = declare("previous_type", "word after an entity", "type", "other.type", "bilu", "word")
TAG_AFTER_TYPE = declare("previous_type", "tag after an entity", "type", "other.type", "bilu", "pos")
SAME_TEXT = declare("consistency", "same text", "same_type?", "is_trigger?")
COORDINATED = declare("consistency", "coordinated nodes", "same_type?", "is_trigger?")
PRONOUN_AFTER = declare("consistency", "pronoun after an entity", "same_type?", "lemma")
MODIFIER_TYPES = declare("consistency", "nodes on one dependency", "type", "other.type", "path")
TRIGGER_PAIR = declare("trigger_pairs", "trigger pair", "type", "other.type", "same_clause?")
TRIGGER_PATH = declare("trigger_pairs", "path between triggers", "type", "other.type", "path")
TRIGGER_SYNONYMS = declare("trigger_pairs", "synonymous triggers", "same_type?", "is_trigger?")
SECOND_EVENT = declare("double_triggers", "second event on a span", "type", "other.type")
SECOND_EVENT_LEMMA = declare("double_triggers", "second event on a lemma", "type", "other.type", "lemma")
ANY_SECOND_EVENT = declare("double_triggers", "any second event")


@kernel
def fire_dynamic_node(
    fired: Fired, tokens: TokenTable, path_cache: np.ndarray, records: np.ndarray, record: int, first_event_type: int
) -> None:
    """Add to `fired` the features of the node in `record`, against the nodes before it in its level."""
    atoms, node, earlier = tokens.atoms, records[record], node_before(records, record)
    label, head = node.label, node.head
    if earlier == node.node_below:
        return
    if is_second_event(records, record):
        fire2(fired, ANY_SECOND_EVENT, ZERO, ZERO)
        fire2(fired, SECOND_EVENT, label, records[earlier].label)
        fire3(fired, SECOND_EVENT_LEMMA, label, records[earlier].label, np.int64(atoms[head, LEMMA]))
        return
    is_trigger = np.int64(label >= first_event_type)
    adjacent = records[earlier].end == node.start
    fire3(fired, TYPE_BIGRAM, label, records[earlier].label, np.int64(adjacent))
    if adjacent and not is_trigger and records[earlier].label < first_event_type:
        for token in range(node.start, node.end):
            bilu = np.int64((token == node.start) + 2 * (token == node.end - 1))
            fire4(fired, WORD_AFTER_TYPE, label, records[earlier].label, bilu, np.int64(atoms[token, WORD]))
            fire4(fired, TAG_AFTER_TYPE, label, records[earlier].label, bilu, np.int64(atoms[token, POS]))
    seeks_antecedent = not is_trigger and atoms[head, FLAGS] & PRONOUN != 0
    for _ in range(_NODES_BACK):
        if earlier == node.node_below:
            break
        other = records[earlier]
        same_type, other_is_trigger = np.int64(other.label == label), other.label >= first_event_type
        if _same_words(atoms, node, other):
            fire2(fired, SAME_TEXT, same_type, is_trigger)
        if atoms[head, COORDINATION] == atoms[other.head, COORDINATION]:
            fire2(fired, COORDINATED, same_type, is_trigger)
        if seeks_antecedent and not other_is_trigger:
            fire2(fired, PRONOUN_AFTER, same_type, np.int64(atoms[head, LEMMA]))
            seeks_antecedent = False
        if is_trigger and other_is_trigger:
            fire3(fired, TRIGGER_PAIR, label, other.label, np.int64(same_clause(tokens, head, other.head)))
            path = path_cache[find_path(path_cache, atoms, other.head, head)]
            if path.length <= SHORT_PATH:
                fire3(fired, TRIGGER_PATH, label, other.label, path.labels)
            if atoms[head, SYNSET] and atoms[head, SYNSET] == atoms[other.head, SYNSET]:
                fire2(fired, TRIGGER_SYNONYMS, same_type, is_trigger)
        elif atoms[head, DEPENDENCY_HEAD] == other.head or atoms[other.head, DEPENDENCY_HEAD] == head:
            path = path_cache[find_path(path_cache, atoms, other.head, head)]
            fire3(fired, MODIFIER_TYPES, label, other.label, path.labels)
        earlier = node_before(records, earlier)


@kernel
def _same_words(atoms: np.ndarray, node: Row, other: Row) -> bool:
    length, same = node.end - node.start, 0
    if other.end - other.start != length:
        return False
    while same < length and atoms[node.start + same, WORD] == atoms[other.start + same, WORD]:
        same += 1
    return same == length
