"""The anchors from which templates read: a token, a segment or a pair of nodes, as one small array.

Each slot holds a token index, such as the candidate's FIRST_TOKEN, or a derived atom, such as the DISTANCE between two
nodes. Numbers among the derived atoms are stored plus one, since zero is absent.
"""

import numpy as np

from features.records import overlap
from features.tokens import table
from features.tokens.paths import find_path, phrase_path, same_clause, sequence_key
from features.tokens.table import DEPENDENCY_HEAD, FLAGS, GOVERNOR, SUBTREE_END, SUBTREE_START, TokenTable
from pipeline.accelerated.jit import NONE, ZERO, Row, constants, kernel

(
    # Tokens. The end of a range follows its start.
    SENTENCE_START, SENTENCE_END, BETWEEN_START, BETWEEN_END, DOCUMENT_START,
    HEAD_TOKEN, GOVERNOR_TOKEN, GRANDPARENT_TOKEN, FIRST_TOKEN, LAST_TOKEN,
    PARENT_HEAD, PARENT_FIRST, PARENT_LAST, COMMON_TOKEN,
    # Derived atoms of a segment.
    BIAS, LENGTH, TEXT, LEMMAS, TAGS, SHAPES, NAMES, ENCLOSING_PHRASE, PHRASE_FIT, SUBTREE_FIT,
    # Derived atoms of a pair.
    PARENT_TYPE, CHILD_TYPE, SIDE, DISTANCE, PAUSES, VERBS_BETWEEN, WORDS_BETWEEN, TAGS_BETWEEN, OVERLAP, STRUCTURE,
    PATH_LABELS, PATH_LEMMAS, PATH_TAGS, PATH_LENGTH, PATH_SHAPE, PATH_START, PATH_END,
    SAME_CLAUSE, COMMON_PHRASE, PHRASE_HEIGHT, PHRASE_PATH,
) = _SLOTS = constants(45)  # fmt: skip

# What templates call the slots.
TOKENS = {
    **dict.fromkeys(("token", "head", "mention", "arg2"), HEAD_TOKEN),
    **dict.fromkeys(("governor", "mention_governor"), GOVERNOR_TOKEN),
    **dict.fromkeys(("first", "mention_first", "arg2_first"), FIRST_TOKEN),
    **dict.fromkeys(("last", "mention_last", "arg2_last"), LAST_TOKEN),
    **dict.fromkeys(("trigger", "arg1"), PARENT_HEAD),
    **dict.fromkeys(("trigger_first", "arg1_first"), PARENT_FIRST),
    **dict.fromkeys(("trigger_last", "arg1_last"), PARENT_LAST),
    "grandparent": GRANDPARENT_TOKEN,
    "common": COMMON_TOKEN,
    "document": DOCUMENT_START,
}
RANGES = {"sentence": SENTENCE_START, "between": BETWEEN_START}
DERIVED = {
    "bias": BIAS, "length": LENGTH, "text": TEXT, "mention.text": TEXT, "lemmas": LEMMAS, "tags": TAGS,
    "shapes": SHAPES, "names": NAMES, "phrase": ENCLOSING_PHRASE, "phrase_fit": PHRASE_FIT, "subtree_fit": SUBTREE_FIT,
    "trigger.type": PARENT_TYPE, "arg1.type": PARENT_TYPE, "mention.type": CHILD_TYPE, "arg2.type": CHILD_TYPE,
    "side": SIDE, "distance": DISTANCE, "pauses": PAUSES, "verbs_between": VERBS_BETWEEN,
    "words_between": WORDS_BETWEEN, "tags_between": TAGS_BETWEEN, "overlap": OVERLAP, "structure": STRUCTURE,
    "path": PATH_LABELS, "path_lemmas": PATH_LEMMAS, "path_tags": PATH_TAGS, "path_length": PATH_LENGTH,
    "path_shape": PATH_SHAPE, "path_start": PATH_START, "path_end": PATH_END, "same_clause": SAME_CLAUSE,
    "common_phrase": COMMON_PHRASE, "phrase_height": PHRASE_HEIGHT, "phrase_path": PHRASE_PATH,
}  # fmt: skip

# Chan and Roth's syntactico-semantic structures.
STRUCTURES = ("", "premodifier", "possessive", "preposition", "formulaic", "verbal")
_NO_STRUCTURE, _PREMODIFIER, _POSSESSIVE, _PREPOSITION, _FORMULAIC, _VERBAL = constants(len(STRUCTURES))
# Where a span lies, relative to one that it overlaps.
NESTINGS = ("on the same words", "at its start", "at its end", "in its middle", "around it", "across its edge")
_SAME_SPAN, _AT_START, _AT_END, _IN_MIDDLE, _AROUND, _ACROSS = constants(len(NESTINGS))


def new_anchors() -> np.ndarray:
    """Allocate the array of anchors: the token positions and derived atoms that templates read for one candidate.

    The decoder sets the sentence's range, and the `at_` functions the rest.
    """
    anchors = np.zeros(len(_SLOTS), np.int64)
    anchors[BIAS] = 1
    return anchors


@kernel
def at_token(anchors: np.ndarray, atoms: np.ndarray, token: int) -> None:
    """Point the anchors at a token, its governor and its governor's governor."""
    governor = atoms[token, GOVERNOR]
    anchors[HEAD_TOKEN], anchors[GOVERNOR_TOKEN] = token, governor
    anchors[GRANDPARENT_TOKEN] = atoms[governor, GOVERNOR] if governor >= 0 else NONE


@kernel
def at_segment(anchors: np.ndarray, tokens: TokenTable, start: int, end: int, head: int) -> None:
    """Point the anchors at a candidate node, and compute its derived atoms."""
    atoms = tokens.atoms
    at_token(anchors, atoms, head)
    anchors[FIRST_TOKEN], anchors[LAST_TOKEN], anchors[LENGTH] = start, end - 1, end - start + 1
    anchors[TEXT] = sequence_key(atoms, table.WORD, start, end)
    anchors[LEMMAS] = sequence_key(atoms, table.LEMMA, start, end)
    anchors[TAGS] = sequence_key(atoms, table.POS, start, end)
    anchors[SHAPES] = sequence_key(atoms, table.SHAPE, start, end)
    anchors[NAMES] = sequence_key(atoms, table.GAZETTEER, start, end) if atoms[start, table.GAZETTEER] else ZERO
    lowest_phrase, _, _ = phrase_path(tokens, start, end - 1)
    phrase = tokens.phrases[lowest_phrase]
    anchors[ENCLOSING_PHRASE] = phrase[table.PHRASE_LABEL]
    anchors[PHRASE_FIT] = 1 + (phrase[table.PHRASE_START] == start) + 2 * (phrase[table.PHRASE_END] == end)
    roots = 0
    for token in range(start, end):
        roots += not start <= atoms[token, DEPENDENCY_HEAD] < end
    fit = (atoms[head, SUBTREE_START] == start) + 2 * (atoms[head, SUBTREE_END] == end)
    anchors[SUBTREE_FIT] = 1 + fit + 4 * (head == end - 1) + 8 * (min(roots, 3) - 1)


@kernel
def at_pair(anchors: np.ndarray, tokens: TokenTable, path_cache: np.ndarray, parent: Row, child: Row) -> None:
    """Point the anchors at a candidate arc between two node records, and compute its derived atoms."""
    atoms = tokens.atoms
    at_token(anchors, atoms, child.head)
    anchors[FIRST_TOKEN], anchors[LAST_TOKEN], anchors[CHILD_TYPE] = child.start, child.end - 1, child.label
    anchors[PARENT_HEAD], anchors[PARENT_TYPE] = parent.head, parent.label
    anchors[PARENT_FIRST], anchors[PARENT_LAST] = parent.start, parent.end - 1
    anchors[TEXT] = sequence_key(atoms, table.WORD, child.start, child.end)
    child_follows = parent.start < child.start
    left = parent if child_follows else child
    right = child if child_follows else parent
    are_apart = not overlap(parent, child)
    anchors[SIDE] = 1 + child_follows if are_apart else 3 + nesting_of(child, parent)
    _at_gap(anchors, atoms, left.end if are_apart else right.start, right.start)
    anchors[OVERLAP] = 1 + _covers(atoms, parent.head, child.head) + 2 * _covers(atoms, child.head, parent.head)
    path = path_cache[find_path(path_cache, atoms, parent.head, child.head)]
    anchors[PATH_LABELS], anchors[PATH_LEMMAS], anchors[PATH_TAGS] = path.labels, path.lemmas, path.tags
    anchors[PATH_LENGTH], anchors[PATH_SHAPE], anchors[COMMON_TOKEN] = 1 + path.length, path.outline, path.common
    anchors[PATH_START], anchors[PATH_END] = path.first_edge, path.last_edges
    phrase, height, anchors[PHRASE_PATH] = phrase_path(tokens, parent.head, child.head)
    anchors[COMMON_PHRASE], anchors[PHRASE_HEIGHT] = tokens.phrases[phrase, table.PHRASE_LABEL], 1 + min(height, 5)
    anchors[SAME_CLAUSE] = 1 + same_clause(tokens, parent.head, child.head)
    anchors[STRUCTURE] = _structure(atoms, left, right, path) if are_apart else _NO_STRUCTURE


@kernel
def nesting_of(node: Row, other: Row) -> int:
    """Return where a node lies relative to another that it overlaps, as an index into NESTINGS."""
    if node.start < other.start or node.end > other.end:
        return _AROUND if node.start <= other.start and node.end >= other.end else _ACROSS
    if node.start == other.start:
        return _SAME_SPAN if node.end == other.end else _AT_START
    return _AT_END if node.end == other.end else _IN_MIDDLE


@kernel
def _at_gap(anchors: np.ndarray, atoms: np.ndarray, start: int, end: int) -> None:
    """Set the anchors that describe the tokens between two nodes. A long gap's words say little, and are left out."""
    gap = end - start
    anchors[DISTANCE] = 1 + (gap if gap < 4 else 2 + int(np.log2(gap)))
    anchors[BETWEEN_START], anchors[BETWEEN_END] = start, end if gap <= 8 else start
    anchors[WORDS_BETWEEN] = sequence_key(atoms, table.WORD, start, end) if gap <= 3 else ZERO
    anchors[TAGS_BETWEEN] = sequence_key(atoms, table.UPOS, start, end) if gap <= 5 else ZERO
    anchors[PAUSES] = 1 + min(_count_flagged(atoms, table.PAUSE, start, end), 2)
    anchors[VERBS_BETWEEN] = 1 + min(_count_flagged(atoms, table.VERB, start, end), 3)


@kernel
def _count_flagged(atoms: np.ndarray, flags: int, start: int, end: int) -> int:
    count = 0
    for token in range(start, end):
        count += atoms[token, FLAGS] & flags != 0
    return count


@kernel
def _covers(atoms: np.ndarray, head: int, token: int) -> bool:
    """Tell whether a token lies in the subtree of `head`, which stands for a mention's extent."""
    return atoms[head, SUBTREE_START] <= token < atoms[head, SUBTREE_END]


@kernel
def _structure(atoms: np.ndarray, left: Row, right: Row, path: Row) -> int:
    """Return the construction that joins two separate nodes, as an index into STRUCTURES."""
    start, end = left.end, right.start
    if _covers(atoms, right.head, left.head):
        if _count_flagged(atoms, table.POSSESSIVE, start - 1, start + 1):
            return _POSSESSIVE
        if _count_flagged(atoms, table.NOUN | table.MODIFIER, start, end) == end - start:
            return _PREMODIFIER
    if _count_flagged(atoms, table.PREPOSITION, start, end) and not _count_flagged(
        atoms, table.NOUN | table.VERB, start, end
    ):
        return _PREPOSITION
    if (
        _count_flagged(atoms, table.NOUN | table.COMMA, start, end) == end - start
        and atoms[right.head, FLAGS] & table.NAME
    ):
        return _FORMULAIC
    return _VERBAL if atoms[path.common, FLAGS] & table.VERB and path.length <= 2 else _NO_STRUCTURE
