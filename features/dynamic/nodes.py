"""Dynamic node features of Table 1: what a node has to do with the nodes before it in its hypothesis."""

import numpy as np

from features.firing import declare, fire2, fire3, fire4
from features.jit import NONE, ZERO, kernel
from features.records import END, HEAD, LABEL, START, is_second_event, node_before
from features.tokens import paths
from features.tokens import table as atoms
from features.tokens.table import COORDINATION, FLAGS, LEMMA, POS, PRONOUN, SYNSET, WORD, Atoms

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
    fired: np.ndarray, text: Atoms, cache: np.ndarray, records: np.ndarray, record: int, first_trigger: int
) -> None:
    tokens, node, earlier = text.tokens, records[record], node_before(records, record)
    label, head = node[LABEL], node[HEAD]
    if earlier == NONE:
        return
    if is_second_event(records, record):
        fire2(fired, ANY_SECOND_EVENT, ZERO, ZERO)
        fire2(fired, SECOND_EVENT, label, records[earlier, LABEL])
        fire3(fired, SECOND_EVENT_LEMMA, label, records[earlier, LABEL], np.int64(tokens[head, LEMMA]))
        return
    is_trigger = np.int64(label >= first_trigger)
    adjacent = records[earlier, END] == node[START]
    fire3(fired, TYPE_BIGRAM, label, records[earlier, LABEL], np.int64(adjacent))
    if adjacent and not is_trigger and records[earlier, LABEL] < first_trigger:
        for token in range(node[START], node[END]):
            bilu = np.int64((token == node[START]) + 2 * (token == node[END] - 1))
            fire4(fired, WORD_AFTER_TYPE, label, records[earlier, LABEL], bilu, np.int64(tokens[token, WORD]))
            fire4(fired, TAG_AFTER_TYPE, label, records[earlier, LABEL], bilu, np.int64(tokens[token, POS]))
    seeks_antecedent = not is_trigger and tokens[head, FLAGS] & PRONOUN != 0
    for _ in range(_NODES_BACK):
        if earlier == NONE:
            break
        other = records[earlier]
        same_type, other_is_trigger = np.int64(other[LABEL] == label), other[LABEL] >= first_trigger
        if _same_words(tokens, node, other):
            fire2(fired, SAME_TEXT, same_type, is_trigger)
        if tokens[head, COORDINATION] == tokens[other[HEAD], COORDINATION]:
            fire2(fired, COORDINATED, same_type, is_trigger)
        if seeks_antecedent and not other_is_trigger:
            fire2(fired, PRONOUN_AFTER, same_type, np.int64(tokens[head, LEMMA]))
            seeks_antecedent = False
        if is_trigger and other_is_trigger:
            fire3(fired, TRIGGER_PAIR, label, other[LABEL], np.int64(paths.same_clause(text, head, other[HEAD])))
            path = cache[paths.find_path(cache, tokens, other[HEAD], head)]
            if path[paths.LENGTH] <= 3:
                fire3(fired, TRIGGER_PATH, label, other[LABEL], path[paths.LABELS])
            if tokens[head, SYNSET] and tokens[head, SYNSET] == tokens[other[HEAD], SYNSET]:
                fire2(fired, TRIGGER_SYNONYMS, same_type, is_trigger)
        elif tokens[head, atoms.HEAD] == other[HEAD] or tokens[other[HEAD], atoms.HEAD] == head:
            path = cache[paths.find_path(cache, tokens, other[HEAD], head)]
            fire3(fired, MODIFIER_TYPES, label, other[LABEL], path[paths.LABELS])
        earlier = node_before(records, earlier)


@kernel
def _same_words(tokens: np.ndarray, node: np.ndarray, other: np.ndarray) -> bool:
    length, same = node[END] - node[START], 0
    if other[END] - other[START] != length:
        return False
    while same < length and tokens[node[START] + same, WORD] == tokens[other[START] + same, WORD]:
        same += 1
    return same == length
