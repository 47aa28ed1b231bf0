"""A span's head and text, and the paths between two tokens of a sentence through its dependencies and its phrases.

`atoms` is always `TokenTable.atoms`.
"""

import numpy as np

from features.tokens.table import (
    CONJUNCT,
    DEPENDENCY_HEAD,
    DEPTH,
    EDGE,
    FLAGS,
    LEMMA,
    LOWEST_PHRASE,
    PHRASE_CLAUSE,
    PHRASE_DEPTH,
    PHRASE_LABEL,
    PHRASE_PARENT,
    SUBJECT,
    UPOS,
    WORD,
    TokenTable,
)
from pipeline.accelerated.jit import ONE, ZERO, entry, kernel, mix, record_type

LONGEST_PATH = 5
SHORT_PATH = 3  # edges; dynamic and document features use no longer ones
_CACHED_PATHS = 1024

# `labels`, `lemmas` and `tags` are keys of the whole path, and zero for one longer than LONGEST_PATH.
PATH = record_type(
    pair=np.int64,  # its two ends, to recognise it in the cache
    labels=np.int64,  # its edges
    lemmas=np.int64,  # its edges and its inner lemmas: the paper's dependency graph
    tags=np.int64,  # its edges and its inner parts of speech
    length=np.int64,
    outline=np.int64,  # how far it goes up, and how far down
    first_edge=np.int64,
    last_edges=np.int64,
    common=np.int64,  # the lowest token above both ends
)


def new_path_cache() -> np.ndarray:
    """Allocate an empty cache, an array of PATH, for the recent dependency paths of one document."""
    return np.zeros(_CACHED_PATHS, PATH)


@entry
def head_of(atoms: np.ndarray, start: int, end: int) -> int:
    """Return the span's highest token in the dependency tree; of several, the last."""
    head = start
    for token in range(start + 1, end):
        if atoms[token, DEPTH] <= atoms[head, DEPTH]:
            head = token
    return head


@kernel
def sequence_key(atoms: np.ndarray, column: int, start: int, end: int) -> int:
    """Return a hash of the values that a span's tokens have in a column."""
    key = ONE
    for token in range(start, end):
        key = mix(key, np.int64(atoms[token, column]))
    return key


@entry
def text_key(atoms: np.ndarray, start: int, end: int) -> int:
    """Return a hash of a span's words, whatever their case. It is never zero."""
    return sequence_key(atoms, WORD, start, end) | 1


@entry
def find_path(cache: np.ndarray, atoms: np.ndarray, source: int, target: int) -> int:
    """Compute the dependency path between two tokens of a sentence, and return its index in the cache.

    The index is valid until the next call. A path skips the `conj` edges that lead to a shared governor or subject.
    """
    index, pair = (source * 37 + target) % _CACHED_PATHS, (source << 32) + target + 1
    path = cache[index]
    if path.pair == pair:
        return index
    common, other, below_common = source, target, -1
    while common != other:
        if atoms[common, DEPTH] > atoms[other, DEPTH]:
            common = atoms[common, DEPENDENCY_HEAD]
        else:
            below_common, other = other, atoms[other, DEPENDENCY_HEAD]
    shares_subject = below_common >= 0 and atoms[below_common, FLAGS] & SUBJECT
    labels = lemmas = tags = first_edge = last_edges = ONE
    ups = downs = ZERO
    for is_down in range(2):  # from the source up to the common token, and then likewise from the target
        token, steps = target if is_down else source, ZERO
        while token != common:
            head = atoms[token, DEPENDENCY_HEAD]
            if not (atoms[token, FLAGS] & CONJUNCT and (head != common or (not is_down and shares_subject))):
                edge = 2 * np.int64(atoms[token, EDGE]) + is_down
                labels, lemmas, tags = mix(labels, edge), mix(lemmas, edge), mix(tags, edge)
                if head != source and head != target:
                    lemmas, tags = mix(lemmas, np.int64(atoms[head, LEMMA])), mix(tags, np.int64(atoms[head, UPOS]))
                if is_down and steps < 2:
                    last_edges = mix(last_edges, edge)
                if (ups if is_down else steps) == 0:
                    first_edge = edge
                steps += 1
            token = head
        ups, downs = (ups, steps) if is_down else (steps, downs)
    is_short = ups + downs <= LONGEST_PATH
    path.pair, path.common, path.first_edge, path.last_edges = pair, common, first_edge, last_edges
    path.labels, path.lemmas, path.tags = labels * is_short, lemmas * is_short, tags * is_short
    path.length, path.outline = min(ups + downs, LONGEST_PATH + 2), 1 + 5 * min(ups, 4) + min(downs, 4)
    return index


@kernel
def short_path(path_cache: np.ndarray, atoms: np.ndarray, source: int, target: int) -> int:
    """Return a hash of the edges of the dependency path between two tokens, or zero if it is over SHORT_PATH."""
    path = path_cache[find_path(path_cache, atoms, source, target)]
    return path.labels if path.length <= SHORT_PATH else ZERO


@kernel
def phrase_path(tokens: TokenTable, source: int, target: int) -> tuple[int, int, int]:
    """Return the lowest phrase over two tokens, its height over the source, and a hash of the path (0 if long)."""
    phrases = tokens.phrases
    up, down = np.int64(tokens.atoms[source, LOWEST_PHRASE]), np.int64(tokens.atoms[target, LOWEST_PHRASE])
    labels, height, length = ONE, ZERO, ZERO
    while up != down:
        if phrases[up, PHRASE_DEPTH] > phrases[down, PHRASE_DEPTH]:
            labels, up = mix(labels, np.int64(phrases[up, PHRASE_LABEL])), phrases[up, PHRASE_PARENT]
            height += 1
        else:
            labels, down = mix(labels, -np.int64(phrases[down, PHRASE_LABEL])), phrases[down, PHRASE_PARENT]
        length += 1
    return int(up), height, mix(labels, np.int64(phrases[up, PHRASE_LABEL])) if length <= LONGEST_PATH else ZERO


@kernel
def same_clause(tokens: TokenTable, token: int, other: int) -> bool:
    """Tell whether two tokens have the same lowest clause."""
    phrases, atoms = tokens.phrases, tokens.atoms
    return phrases[atoms[token, LOWEST_PHRASE], PHRASE_CLAUSE] == phrases[atoms[other, LOWEST_PHRASE], PHRASE_CLAUSE]
