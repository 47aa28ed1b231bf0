"""Paths between two tokens of a sentence, through its dependencies and through its phrases."""

import numpy as np

from features.jit import ONE, ZERO, constants, entry, kernel, mix
from features.tokens import table as atoms
from features.tokens.table import (
    CONJUNCT,
    DEPTH,
    EDGE,
    FLAGS,
    HEAD,
    LEMMA,
    PHRASE_DEPTH,
    PHRASE_PARENT,
    SUBJECT,
    UPOS,
    Atoms,
)

_PAIR, LABELS, LEMMAS, TAGS, LENGTH, SHAPE, FIRST_EDGE, LAST_EDGES, COMMON = _FIELDS = constants(9)
LONGEST_PATH = 5
_CACHED_PATHS = 1024


def new_path_cache() -> np.ndarray:
    """Holds recent paths of one document."""
    return np.zeros((_CACHED_PATHS, len(_FIELDS)), np.int64)


@kernel
def head_of(tokens: np.ndarray, start: int, end: int) -> int:
    """The segment's highest token in the tree; of several, the last."""
    head = start
    for token in range(start + 1, end):
        if tokens[token, DEPTH] <= tokens[head, DEPTH]:
            head = token
    return head


@entry
def find_path(cache: np.ndarray, tokens: np.ndarray, source: int, target: int) -> int:
    """The cache row that describes the dependency path. It is valid until the next call.

    Conjuncts are propagated: a path skips the `conj` edges that lead to a shared governor or a shared subject.
    """
    row = (source * 37 + target) % _CACHED_PATHS
    if cache[row, _PAIR] == (source << 32) + target + 1:
        return row
    common, other, below_common = source, target, -1
    while common != other:
        if tokens[common, DEPTH] > tokens[other, DEPTH]:
            common = tokens[common, HEAD]
        else:
            below_common, other = other, tokens[other, HEAD]
    shares_subject = below_common >= 0 and tokens[below_common, FLAGS] & SUBJECT
    labels = lemmas = tags = first_edge = last_edges = ONE
    ups = downs = ZERO
    for side in range(2):
        token, steps = source if side == 0 else target, ZERO
        while token != common:
            head = tokens[token, HEAD]
            if not (tokens[token, FLAGS] & CONJUNCT and (head != common or (side == 0 and shares_subject))):
                edge = 2 * np.int64(tokens[token, EDGE]) + side
                labels, lemmas, tags = mix(labels, edge), mix(lemmas, edge), mix(tags, edge)
                if head != source and head != target:
                    lemmas, tags = mix(lemmas, np.int64(tokens[head, LEMMA])), mix(tags, np.int64(tokens[head, UPOS]))
                if side == 1 and steps < 2:
                    last_edges = mix(last_edges, edge)
                if (side == 0 and steps == 0) or (side == 1 and ups == 0):
                    first_edge = edge
                steps += 1
            token = head
        ups, downs = (steps, downs) if side == 0 else (ups, steps)
    is_short = ups + downs <= LONGEST_PATH
    cache[row, _PAIR] = (source << 32) + target + 1
    cache[row, LABELS], cache[row, LEMMAS], cache[row, TAGS] = labels * is_short, lemmas * is_short, tags * is_short
    cache[row, LENGTH], cache[row, SHAPE] = min(ups + downs, LONGEST_PATH + 2), 1 + 5 * min(ups, 4) + min(downs, 4)
    cache[row, FIRST_EDGE], cache[row, LAST_EDGES], cache[row, COMMON] = first_edge, last_edges, common
    return row


@kernel
def phrase_path(text: Atoms, source: int, target: int) -> tuple[int, int, int]:
    """The lowest phrase over both tokens, its height over the source, and the labels on the way (0 if many)."""
    phrases = text.phrases
    up, down = np.int64(text.tokens[source, atoms.PHRASE]), np.int64(text.tokens[target, atoms.PHRASE])
    labels, height, length = ONE, ZERO, ZERO
    while up != down:
        if phrases[up, PHRASE_DEPTH] > phrases[down, PHRASE_DEPTH]:
            labels, up = mix(labels, np.int64(phrases[up, atoms.PHRASE_LABEL])), phrases[up, PHRASE_PARENT]
            height += 1
        else:
            labels, down = mix(labels, -np.int64(phrases[down, atoms.PHRASE_LABEL])), phrases[down, PHRASE_PARENT]
        length += 1
    return int(up), height, mix(labels, np.int64(phrases[up, atoms.PHRASE_LABEL])) if length <= LONGEST_PATH else ZERO


@kernel
def same_clause(text: Atoms, one: int, other: int) -> bool:
    phrases, tokens, clause = text.phrases, text.tokens, atoms.PHRASE_CLAUSE
    return phrases[tokens[one, atoms.PHRASE], clause] == phrases[tokens[other, atoms.PHRASE], clause]
