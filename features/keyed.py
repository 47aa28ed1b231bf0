"""Sorted tables of clues: facts from outside a sentence that kernels look up by key.

Three tables have this shape: what the training set taught, what the previous pass decided, and an encoder's opinions.
"""

from typing import NamedTuple

import numpy as np

from features.jit import constants, kernel

(
    FEATURE, A, B,  # the feature to fire, and two of its values
    MATCH,  # if not zero, the candidate's text must have this key
    START, END, OTHER_START, OTHER_END,  # the node, or the two ends of the arc, that the clue comes from
) = FIELDS = constants(8)  # fmt: skip

# What a key looks up. Saved models hold the numbers of UNIT and GRAPH, so add new lookups at the end.
(
    IN_DOCUMENT, BY_LEMMA, BY_BASE, BY_SYNSET, BY_VECTOR, BY_WORD, NEAR_SENTENCE, IN_SENTENCE,
    ROLES_BY_WORD, ROLES_BY_PRONOUN, UNIT, GRAPH, SPAN_HINT, PAIR_HINT,
) = constants(14)  # fmt: skip


class Clues(NamedTuple):
    keys: np.ndarray  # int64 [clues], sorted
    rows: np.ndarray  # int64 [clues, FIELDS]


def key_of(lookup: int, value: int, detail: int) -> int:
    """Four bits of lookup, 36 of value and 22 of detail."""
    return int(lookup) << 58 | (value & 0xFFFFFFFFF) << 22 | (detail & 0x3FFFFF)


clue_key = kernel(key_of)


def clue_table(keyed_rows: list[tuple[int, ...]] | np.ndarray) -> Clues:
    """From rows of a key and then the FIELDS. Rows with one key keep their order."""
    table = np.array(keyed_rows, np.int64).reshape(-1, 1 + len(FIELDS))
    table = table[np.argsort(table[:, 0], kind="stable")]
    return Clues(table[:, 0].copy(), table[:, 1:].copy())


NO_CLUES = clue_table([])


@kernel
def find(keys: np.ndarray, key: int) -> tuple[int, int]:
    """The range of rows that have a key."""
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) >> 1
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    while high < len(keys) and keys[high] == key:
        high += 1
    return low, high


@kernel
def touches(clue: np.ndarray, start: int, end: int) -> bool:
    """Whether the clue comes from these tokens. A decision must never be evidence for itself."""
    return (clue[START] < end and start < clue[END]) or (clue[OTHER_START] < end and start < clue[OTHER_END])


@kernel
def same_fact(rows: np.ndarray, one: int, other: int) -> bool:
    return one >= 0 and (
        rows[one, FEATURE] == rows[other, FEATURE]
        and rows[one, A] == rows[other, A]
        and rows[one, B] == rows[other, B]
        and rows[one, MATCH] == rows[other, MATCH]
    )
