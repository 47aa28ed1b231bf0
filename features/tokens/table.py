"""A document as the kernels see it: integer atoms for each token, and its trees as arrays.

An atom is the checksum of a string, so it is the same in every process. Zero means absent.
"""

import zlib
from typing import NamedTuple

import numpy as np

from pipeline.accelerated.jit import constant, constants

WORD_ATOMS = (
    "word", "lemma", "base", "content", "pos", "upos", "shape", "prefix3", "suffix3", "suffix4",
    "brown8", "brown12", "brown", "vector100", "vector500", "vector2500", "synset", "hypernym", "supersense",
    "predicate", "roleset", "functions",
)  # fmt: skip
SYNTAX_ATOMS = ("edge", "deprel", "marker", "voice", "gazetteer")
# These columns hold numbers, such as token indices, and not checksums.
NUMBERS = ("head", "governor", "depth", "subtree_start", "subtree_end", "coordination", "phrase", "sentence", "flags")
COLUMNS = (*WORD_ATOMS, *SYNTAX_ATOMS, *NUMBERS)
WORD_BAGS = ("frames", "all_frames", "ngrams", "dimensions")
BAGS = (*WORD_BAGS, "children", "child_edges", "child_tags", "topic")  # atoms with several values for one token
BAG_COUNT = constant(len(BAGS))


def column(name: str) -> int:
    """Return the index of a named column of `TokenTable.atoms`."""
    return constant(COLUMNS.index(name))


WORD, LEMMA, POS, UPOS, SHAPE = map(column, ("word", "lemma", "pos", "upos", "shape"))
SYNSET, EDGE, GAZETTEER = map(column, ("synset", "edge", "gazetteer"))
CONTENT = column("content")  # the lemma of a noun, verb or adjective, and absent for any other word
DEPENDENCY_HEAD = column("head")  # a token, or -1 for a sentence's root
GOVERNOR = column("governor")  # the same, except that all conjuncts have the first one's
COORDINATION = column("coordination")  # the first conjunct of its coordination, or else the token itself
DEPTH, SUBTREE_START, SUBTREE_END = map(column, ("depth", "subtree_start", "subtree_end"))
LOWEST_PHRASE, SENTENCE, FLAGS = map(column, ("phrase", "sentence", "flags"))

# The bits of the FLAGS column.
NOUN, VERB, MODIFIER, PREPOSITION, COMMA, PAUSE, POSSESSIVE = (constant(1 << bit) for bit in range(7))
CONJUNCT, SUBJECT, PRONOUN, NAME, PLURAL, PERSON = (constant(1 << bit) for bit in range(7, 13))

# The columns of `TokenTable.phrases`.
PHRASE_LABEL, PHRASE_PARENT, PHRASE_DEPTH, PHRASE_START, PHRASE_END, PHRASE_CLAUSE = PHRASE_COLUMNS = constants(6)


class TokenTable(NamedTuple):
    """Everything that features can read of one document."""

    atoms: np.ndarray  # int32 [tokens, COLUMNS]
    bag_offsets: np.ndarray  # int32 [tokens * BAGS + 1]: where each token's bags start in `bag_values`
    bag_values: np.ndarray  # int32 [all bags' values]
    phrases: np.ndarray  # int32 [phrases, PHRASE_COLUMNS]
    sentence_edges: np.ndarray  # int32 [sentences + 1]: each sentence's first token, then the number of tokens

    @property
    def sentence_count(self) -> int:
        """How many sentences the document has."""
        return len(self.sentence_edges) - 1


def atom(text: str) -> int:
    """Return the checksum that stands for a string. It is odd, except that the empty string's is zero."""
    return (zlib.crc32(text.encode()) >> 1) | 1 if text else 0
