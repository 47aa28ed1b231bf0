"""A document as the kernels see it: integer atoms for each token, and its trees as arrays.

An atom is the checksum of a string, so it is the same in every process. Zero means absent.
"""

import zlib
from typing import NamedTuple

import numpy as np

from features.jit import constant, constants

WORD_ATOMS = (
    "word", "lemma", "base", "content", "pos", "upos", "shape", "prefix3", "suffix3", "suffix4",
    "brown8", "brown12", "brown", "vector100", "vector500", "vector2500", "synset", "hypernym", "supersense",
)  # fmt: skip
SYNTAX_ATOMS = ("edge", "deprel", "marker", "voice", "gazetteer")
STRUCTURE = ("head", "governor", "depth", "subtree_start", "subtree_end", "coordination", "phrase", "sentence", "flags")
COLUMNS = (*WORD_ATOMS, *SYNTAX_ATOMS, *STRUCTURE)
WORD_BAGS = ("frames", "all_frames", "ngrams", "dimensions")
BAGS = (*WORD_BAGS, "children", "child_edges", "child_tags", "topic")  # atoms with several values for one token


def column(name: str) -> int:
    return constant(COLUMNS.index(name))


WORD, LEMMA, BASE, POS, UPOS, SHAPE, SYNSET = map(column, ("word", "lemma", "base", "pos", "upos", "shape", "synset"))
CONTENT, VECTOR_CLUSTER, EDGE, GAZETTEER = map(column, ("content", "vector500", "edge", "gazetteer"))
HEAD, GOVERNOR, DEPTH, SUBTREE_START, SUBTREE_END, COORDINATION, PHRASE, SENTENCE, FLAGS = map(column, STRUCTURE)
BAG_COUNT = constant(len(BAGS))

(
    NOUN, VERB, MODIFIER, PREPOSITION, COMMA, PAUSE, POSSESSIVE, CONJUNCT, SUBJECT, PRONOUN, NAME, PLURAL, PERSON,
) = (constant(1 << bit) for bit in range(13))  # fmt: skip

PHRASE_LABEL, PHRASE_PARENT, PHRASE_DEPTH, PHRASE_START, PHRASE_END, PHRASE_CLAUSE = PHRASE_FIELDS = constants(6)


class Atoms(NamedTuple):
    tokens: np.ndarray  # int32 [tokens, COLUMNS]
    bag_offsets: np.ndarray  # int32 [tokens * BAGS + 1], into bag_values
    bag_values: np.ndarray  # int32
    phrases: np.ndarray  # int32 [phrases, PHRASE_FIELDS]
    sentence_edges: np.ndarray  # int32 [sentences + 1]


def atom(text: str) -> int:
    return (zlib.crc32(text.encode()) >> 1) | 1 if text else 0
