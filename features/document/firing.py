"""The one kernel that fires document features, and the digest of all that it can see from a sentence."""

import numpy as np

from features.document.evidence import (
    ATOMS,
    CONTENT_WORDS,
    LAST_WORD,
    MENTIONS,
    NEW_ROLE,
    NEW_SOURCE,
    NEW_TYPE,
    OTHER_FILLERS,
    PRONOUN_FILLERS,
    TRIGGERS,
    DocumentEvidence,
    comes_from,
    key_at,
)
from features.firing import Fired, fire_from
from features.keyed import find
from features.local.firing import is_known_graph
from features.local.tables import TrainingTables, graph_key
from features.tokens.paths import SHORT_PATH, find_path, text_key
from features.tokens.table import CONTENT, FLAGS, PRONOUN, SENTENCE
from pipeline.accelerated.jit import NONE, ONE, ZERO, Row, constants, entry, inline, kernel, mix

(
    _NOTHING, _ALWAYS, _TYPE, _OTHER_TYPE, _SAME_TYPE, _ROLE, _OTHER_ROLE, _SAME_ROLE, _IS_TRIGGER,
    _TIMES, _TIMES_NOT, _FOLLOWS, _PATH, _PATH_LENGTH, _IS_SHORT_PATH, _IS_KNOWN_GRAPH,
) = constants(len(ATOMS))  # fmt: skip


@kernel
def fire_document_features(
    fired: Fired,
    atoms: np.ndarray,
    path_cache: np.ndarray,
    evidence: DocumentEvidence,
    tables: TrainingTables,
    training_document: int,
    node: Row,
    filler: Row,
    role: int,
    is_trigger: bool,
) -> None:
    """Add to `fired` the document features of a candidate argument from the trigger `node` to the mention `filler`.

    For a candidate node, `filler` is that node too, and `role` is NONE. `is_trigger` is about `node`.
    `training_document` is this document's number in the training set, or 0.
    """
    if not len(evidence.facts):
        return
    if role == NONE:
        kind = TRIGGERS if is_trigger else MENTIONS
    else:
        kind = PRONOUN_FILLERS if atoms[filler.head, FLAGS] & PRONOUN else OTHER_FILLERS
    values = evidence.values
    values[_ALWAYS], values[_TYPE], values[_ROLE], values[_IS_TRIGGER] = 1, node.label, role, is_trigger
    for number in range(len(evidence.lookups)):
        lookup = evidence.lookups[number]
        if not lookup.candidates & kind:
            continue
        first = filler.end - 1 if lookup.key_tokens == LAST_WORD else filler.head
        first, end = (filler.start, filler.end) if lookup.key_tokens == CONTENT_WORDS else (first, first + 1)
        for token in range(first, end):
            if lookup.key_tokens == CONTENT_WORDS and token != filler.head and not atoms[token, CONTENT]:
                continue
            low, high = find(evidence.facts, key_at(evidence, number, atoms, token))
            last_type = last_role = NONE
            for row in range(low, high):
                fact = evidence.facts[row]
                novelty = NEW_TYPE if fact.label != last_type else NEW_ROLE if fact.role != last_role else NEW_SOURCE
                if (novelty or lookup.sees_sources) and _is_visible(evidence.facts, row, atoms, node, filler):
                    last_type, last_role = fact.label, fact.role
                    if lookup.sees_sources:
                        _read_source(values, atoms, path_cache, tables, training_document, node, fact)
                    _fire_fact(fired, evidence, lookup, fact, novelty)


@inline
def _is_visible(facts: np.ndarray, row: int, atoms: np.ndarray, node: Row, filler: Row) -> bool:
    fact = facts[row]
    if comes_from(facts, row, node.start, node.end) or comes_from(facts, row, filler.start, filler.end):
        return False
    if fact.required_type and fact.required_type != filler.label:
        return False
    return not fact.required_text or fact.required_text == text_key(atoms, filler.start, filler.end)


@inline
def _read_source(
    values: np.ndarray,
    atoms: np.ndarray,
    path_cache: np.ndarray,
    tables: TrainingTables,
    training_document: int,
    node: Row,
    fact: Row,
) -> None:
    """Set, in `values`, the atoms that depend on where a fact's source lies. No path leads to another sentence."""
    values[_FOLLOWS] = fact.head > node.head
    values[_PATH] = values[_PATH_LENGTH] = values[_IS_SHORT_PATH] = values[_IS_KNOWN_GRAPH] = 0
    if fact.head == NONE or atoms[fact.head, SENTENCE] != atoms[node.head, SENTENCE]:
        return
    path = path_cache[find_path(path_cache, atoms, node.head, fact.head)]
    values[_PATH], values[_PATH_LENGTH] = path.labels, path.length + 1
    values[_IS_SHORT_PATH] = path.length <= SHORT_PATH
    if values[_IS_SHORT_PATH] and values[_IS_TRIGGER]:
        key = graph_key(path.lemmas, node.label, fact.label, NONE)
        values[_IS_KNOWN_GRAPH] = is_known_graph(tables, training_document, key)


@inline
def _fire_fact(fired: Fired, evidence: DocumentEvidence, lookup: Row, fact: Row, novelty: int) -> None:
    values = evidence.values
    values[_OTHER_TYPE], values[_SAME_TYPE] = fact.label, fact.label == values[_TYPE]
    values[_OTHER_ROLE], values[_SAME_ROLE] = fact.role, fact.role == values[_ROLE]
    values[_TIMES], values[_TIMES_NOT] = fact.times, fact.times_not
    for index in range(lookup.first_feature, lookup.end_feature):
        feature = evidence.features[index]
        if novelty >= feature.repeat and values[feature.condition]:
            one, two = values[feature.atom1], values[feature.atom2]
            three, four = values[feature.atom3], values[feature.atom4]
            fire_from(fired, fact.head, feature.feature, one, two, three, four)


@entry
def digest_evidence(
    digests: np.ndarray, atoms: np.ndarray, sentence_edges: np.ndarray, evidence: DocumentEvidence
) -> None:
    """Fill `digests` [sentences] with a digest of every fact that any token of each sentence could look up.

    Where that is unchanged from one pass to the next, so is the sentence's decoding.
    """
    for sentence in range(len(digests)):
        first, end = np.int64(sentence_edges[sentence]), np.int64(sentence_edges[sentence + 1])
        total = ZERO
        for number in range(len(evidence.lookups)):
            last_key = NONE
            for token in range(first, end):
                key = key_at(evidence, number, atoms, token)
                if key != last_key:
                    total = _digest(total, evidence.facts, key, first, end, evidence.lookups[number].sees_sources)
                last_key = key
        digests[sentence] = total


@inline
def _digest(total: int, facts: np.ndarray, key: int, first: int, end: int, sees_sources: int) -> int:
    """Return the hash `total` with the facts under a key mixed in, as the tokens from `first` up to `end` see them.

    `sees_sources` says whether the lookup's features depend on where a fact's source lies.
    """
    row, high = find(facts, key)
    while row < high:
        content, sources, is_from_outside = _fact_digest(facts[row]), ONE, False
        while row < high and _fact_digest(facts[row]) == content:
            fact = facts[row]
            is_from_outside |= not comes_from(facts, row, first, end)
            sources = mix(mix(mix(mix(sources, fact.start), fact.end), fact.trigger_start), fact.trigger_end)
            row += 1
        # Every candidate sees a fact that has a source in another sentence, whatever its other sources are.
        total = mix(mix(total, content), ZERO if is_from_outside and not sees_sources else sources)
    return total


@kernel
def _fact_digest(fact: Row) -> int:
    decided = mix(mix(mix(mix(mix(ONE, fact.key), fact.label), fact.role), fact.times), fact.times_not)
    return mix(mix(decided, fact.required_text), fact.required_type)
