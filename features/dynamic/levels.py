"""Features of a node against the nodes of lower levels, on both sides of it. Given spans are among those."""

import numpy as np

from features.firing import Fired, declare, fire2, fire3, fire4, fire_always
from features.records import node_before, overlap
from features.static.anchors import nesting_of
from features.tokens.paths import SHORT_PATH, find_path, text_key
from features.tokens.table import LEMMA, POS, WORD
from pipeline.accelerated.jit import NONE, ZERO, Row, kernel

# Stored models know this group, and some of its features, by the word "layer".
PUSHED_UP = declare("layers", "overlap that is unusual for its type")
ANY_OVERLAP = declare("layers", "any overlap", "same_type?", "nesting")
OVERLAP_TYPES = declare("layers", "overlapping types", "type", "other.type", "nesting")
OVERLAP_HEADS = declare("layers", "overlapping types and heads", "type", "other.type", "same_head?")
OVERLAP_LEMMA = declare("layers", "overlap of a lemma", "type", "other.type", "nesting", "lemma")
OVERLAP_TAG = declare("layers", "overlap of a tag", "type", "other.type", "same_head?", "pos")
OVERLAP_TEXT = declare("layers", "words inside another span", "type", "text")
WORD_BEFORE = declare("layers", "word before it in the other span", "type", "other.type", "word")
WORD_AFTER = declare("layers", "word after it in the other span", "type", "other.type", "word")
NO_OVERLAP = declare("layers", "no overlap", "type")
NEIGHBOUR = declare("layers", "neighbour in a lower layer", "type", "other.type", "follows?")
PATH_BELOW = declare("layers", "path to a node of a lower layer", "type", "other.type", "path")
LEMMA_NEAR = declare("layers", "lemma near a node of a lower layer", "type", "other.type", "lemma")


@kernel
def fire_lower_levels(
    fired: Fired, atoms: np.ndarray, path_cache: np.ndarray, records: np.ndarray, record: int, home_level: int
) -> None:
    """Add to `fired` the features of the node in `record`, against its hypothesis's nodes on lower levels."""
    node, below, has_overlap = records[record], records[record].node_below, False
    while below != NONE:
        other = records[below]
        if overlap(node, other):
            _fire_overlap(fired, atoms, node, other)
            has_overlap = True
        else:
            if node.end == other.start or other.end == node.start:
                fire3(fired, NEIGHBOUR, node.label, other.label, np.int64(other.start > node.start))
            path = path_cache[find_path(path_cache, atoms, other.head, node.head)]
            if path.length < SHORT_PATH:
                fire3(fired, PATH_BELOW, node.label, other.label, path.labels)
                fire3(fired, LEMMA_NEAR, node.label, other.label, np.int64(atoms[node.head, LEMMA]))
        below = node_before(records, below)
    if node.level > home_level:
        fire_always(fired, PUSHED_UP)
    if has_overlap:
        fire2(fired, OVERLAP_TEXT, node.label, text_key(atoms, node.start, node.end))
    elif node.level > 0:
        fire2(fired, NO_OVERLAP, node.label, ZERO)


@kernel
def _fire_overlap(fired: Fired, atoms: np.ndarray, node: Row, other: Row) -> None:
    label, nesting, same_head = node.label, nesting_of(node, other), np.int64(node.head == other.head)
    fire2(fired, ANY_OVERLAP, np.int64(label == other.label), nesting)
    fire3(fired, OVERLAP_TYPES, label, other.label, nesting)
    fire3(fired, OVERLAP_HEADS, label, other.label, same_head)
    fire4(fired, OVERLAP_LEMMA, label, other.label, nesting, np.int64(atoms[node.head, LEMMA]))
    fire4(fired, OVERLAP_TAG, label, other.label, same_head, np.int64(atoms[node.head, POS]))
    if other.start < node.start:
        fire3(fired, WORD_BEFORE, label, other.label, np.int64(atoms[node.start - 1, WORD]))
    if node.end < other.end:
        fire3(fired, WORD_AFTER, label, other.label, np.int64(atoms[node.end, WORD]))
