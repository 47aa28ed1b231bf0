"""A site is where templates fire: a token, a segment or a pair of nodes.

It is a small array of anchors (token indices) and derived atoms. Numbers are stored plus one, since zero is absent.
"""

import numpy as np

from features.jit import NONE, ONE, ZERO, constants, kernel, mix
from features.records import END, HEAD, LABEL, START
from features.tokens import paths
from features.tokens import table as atoms
from features.tokens.table import FLAGS, GOVERNOR, SUBTREE_END, SUBTREE_START, Atoms

(
    SENTENCE_START, SENTENCE_END, BETWEEN_START, BETWEEN_END, DOCUMENT, BIAS,
    TOKEN, TOKEN_GOVERNOR, GRANDPARENT, FIRST, LAST, PARENT, PARENT_FIRST, PARENT_LAST, COMMON,
    LENGTH, TEXT, LEMMAS, TAGS, SHAPES, NAMES, PHRASE, PHRASE_FIT, SUBTREE_FIT,
    PARENT_TYPE, CHILD_TYPE, SIDE, DISTANCE, PAUSES, VERBS_BETWEEN, WORDS_BETWEEN, TAGS_BETWEEN, OVERLAP, STRUCTURE,
    PATH, PATH_LEMMAS, PATH_TAGS, PATH_LENGTH, PATH_SHAPE, PATH_START, PATH_END,
    SAME_CLAUSE, COMMON_PHRASE, PHRASE_HEIGHT, PHRASE_PATH,
) = SLOTS = constants(45)  # fmt: skip

ANCHORS = {
    **dict.fromkeys(("token", "head", "mention", "arg2"), TOKEN),
    **dict.fromkeys(("governor", "mention_governor"), TOKEN_GOVERNOR),
    **dict.fromkeys(("first", "mention_first", "arg2_first"), FIRST),
    **dict.fromkeys(("last", "mention_last", "arg2_last"), LAST),
    **dict.fromkeys(("trigger", "arg1"), PARENT),
    **dict.fromkeys(("trigger_first", "arg1_first"), PARENT_FIRST),
    **dict.fromkeys(("trigger_last", "arg1_last"), PARENT_LAST),
    "grandparent": GRANDPARENT, "common": COMMON, "document": DOCUMENT,
}  # fmt: skip
RANGES = {"sentence": SENTENCE_START, "between": BETWEEN_START}
DERIVED = {
    "bias": BIAS, "length": LENGTH, "text": TEXT, "mention.text": TEXT, "lemmas": LEMMAS, "tags": TAGS,
    "shapes": SHAPES, "names": NAMES, "phrase": PHRASE, "phrase_fit": PHRASE_FIT, "subtree_fit": SUBTREE_FIT,
    "trigger.type": PARENT_TYPE, "arg1.type": PARENT_TYPE, "mention.type": CHILD_TYPE, "arg2.type": CHILD_TYPE,
    "side": SIDE, "distance": DISTANCE, "pauses": PAUSES, "verbs_between": VERBS_BETWEEN,
    "words_between": WORDS_BETWEEN, "tags_between": TAGS_BETWEEN, "overlap": OVERLAP, "structure": STRUCTURE,
    "path": PATH, "path_lemmas": PATH_LEMMAS, "path_tags": PATH_TAGS, "path_length": PATH_LENGTH,
    "path_shape": PATH_SHAPE, "path_start": PATH_START, "path_end": PATH_END, "same_clause": SAME_CLAUSE,
    "common_phrase": COMMON_PHRASE, "phrase_height": PHRASE_HEIGHT, "phrase_path": PHRASE_PATH,
}  # fmt: skip

# Chan and Roth's syntactico-semantic structures.
STRUCTURES = ("", "premodifier", "possessive", "preposition", "formulaic", "verbal")
_NO_STRUCTURE, _PREMODIFIER, _POSSESSIVE, _PREPOSITION, _FORMULAIC, _VERBAL = constants(len(STRUCTURES))


def new_site() -> np.ndarray:
    site = np.zeros(len(SLOTS), np.int64)
    site[BIAS] = 1
    return site


@kernel
def sequence(tokens: np.ndarray, column: int, start: int, end: int) -> int:
    key = ONE
    for token in range(start, end):
        key = mix(key, np.int64(tokens[token, column]))
    return key


@kernel
def at_token(site: np.ndarray, tokens: np.ndarray, token: int) -> None:
    governor = tokens[token, GOVERNOR]
    site[TOKEN], site[TOKEN_GOVERNOR] = token, governor
    site[GRANDPARENT] = tokens[governor, GOVERNOR] if governor >= 0 else NONE


@kernel
def at_segment(site: np.ndarray, text: Atoms, start: int, end: int, head: int) -> None:
    tokens, phrases = text.tokens, text.phrases
    at_token(site, tokens, head)
    site[FIRST], site[LAST], site[LENGTH] = start, end - 1, end - start + 1
    site[TEXT], site[LEMMAS] = sequence(tokens, atoms.WORD, start, end), sequence(tokens, atoms.LEMMA, start, end)
    site[TAGS], site[SHAPES] = sequence(tokens, atoms.POS, start, end), sequence(tokens, atoms.SHAPE, start, end)
    site[NAMES] = sequence(tokens, atoms.GAZETTEER, start, end) if tokens[start, atoms.GAZETTEER] else ZERO
    phrase = phrases[paths.phrase_path(text, start, end - 1)[0]]
    site[PHRASE] = phrase[atoms.PHRASE_LABEL]
    site[PHRASE_FIT] = 1 + (phrase[atoms.PHRASE_START] == start) + 2 * (phrase[atoms.PHRASE_END] == end)
    roots = 0
    for token in range(start, end):
        roots += not start <= tokens[token, atoms.HEAD] < end
    fit = (tokens[head, SUBTREE_START] == start) + 2 * (tokens[head, SUBTREE_END] == end)
    site[SUBTREE_FIT] = 1 + fit + 4 * (head == end - 1) + 8 * (min(roots, 3) - 1)


@kernel
def at_pair(site: np.ndarray, text: Atoms, cache: np.ndarray, parent: np.ndarray, child: np.ndarray) -> None:
    """`parent` and `child` are node records."""
    tokens = text.tokens
    at_token(site, tokens, child[HEAD])
    site[FIRST], site[LAST], site[CHILD_TYPE] = child[START], child[END] - 1, child[LABEL]
    site[PARENT], site[PARENT_TYPE] = parent[HEAD], parent[LABEL]
    site[PARENT_FIRST], site[PARENT_LAST] = parent[START], parent[END] - 1
    site[TEXT] = sequence(tokens, atoms.WORD, child[START], child[END])
    follows = parent[START] < child[START]
    left, right = (parent, child) if follows else (child, parent)
    gap_start, gap_end = left[END], right[START]
    gap = gap_end - gap_start
    site[SIDE], site[DISTANCE] = 1 + follows, 1 + (gap if gap < 4 else 2 + int(np.log2(gap)))
    site[BETWEEN_START], site[BETWEEN_END] = gap_start, gap_end if gap <= 8 else gap_start
    site[WORDS_BETWEEN] = sequence(tokens, atoms.WORD, gap_start, gap_end) if gap <= 3 else ZERO
    site[TAGS_BETWEEN] = sequence(tokens, atoms.UPOS, gap_start, gap_end) if gap <= 5 else ZERO
    site[PAUSES] = 1 + min(_count(tokens, atoms.PAUSE, gap_start, gap_end), 2)
    site[VERBS_BETWEEN] = 1 + min(_count(tokens, atoms.VERB, gap_start, gap_end), 3)
    site[OVERLAP] = 1 + _covers(tokens, parent[HEAD], child[HEAD]) + 2 * _covers(tokens, child[HEAD], parent[HEAD])
    path = cache[paths.find_path(cache, tokens, parent[HEAD], child[HEAD])]
    site[PATH], site[PATH_LEMMAS], site[PATH_TAGS] = path[paths.LABELS], path[paths.LEMMAS], path[paths.TAGS]
    site[PATH_LENGTH], site[PATH_SHAPE], site[COMMON] = 1 + path[paths.LENGTH], path[paths.SHAPE], path[paths.COMMON]
    site[PATH_START], site[PATH_END] = path[paths.FIRST_EDGE], path[paths.LAST_EDGES]
    phrase, height, site[PHRASE_PATH] = paths.phrase_path(text, parent[HEAD], child[HEAD])
    site[COMMON_PHRASE], site[PHRASE_HEIGHT] = text.phrases[phrase, atoms.PHRASE_LABEL], 1 + min(height, 5)
    site[SAME_CLAUSE] = 1 + paths.same_clause(text, parent[HEAD], child[HEAD])
    site[STRUCTURE] = _structure(tokens, left, right, path[paths.COMMON], path[paths.LENGTH])


@kernel
def _count(tokens: np.ndarray, flags: int, start: int, end: int) -> int:
    count = 0
    for token in range(start, end):
        count += tokens[token, FLAGS] & flags != 0
    return count


@kernel
def _covers(tokens: np.ndarray, head: int, token: int) -> bool:
    """A mention's extent is taken to be its head's subtree."""
    return tokens[head, SUBTREE_START] <= token < tokens[head, SUBTREE_END]


@kernel
def _structure(tokens: np.ndarray, left: np.ndarray, right: np.ndarray, common: int, path_length: int) -> int:
    start, end = left[END], right[START]
    if _covers(tokens, right[HEAD], left[HEAD]):
        if _count(tokens, atoms.POSSESSIVE, start - 1, start + 1):
            return _POSSESSIVE
        if _count(tokens, atoms.NOUN | atoms.MODIFIER, start, end) == end - start:
            return _PREMODIFIER
    if _count(tokens, atoms.PREPOSITION, start, end) and not _count(tokens, atoms.NOUN | atoms.VERB, start, end):
        return _PREPOSITION
    if _count(tokens, atoms.NOUN | atoms.COMMA, start, end) == end - start and tokens[right[HEAD], FLAGS] & atoms.NAME:
        return _FORMULAIC
    return _VERBAL if tokens[common, FLAGS] & atoms.VERB and path_length <= 2 else _NO_STRUCTURE
