"""Judging by a type's examples whether a word has the sense that they show. It loads torch when it first judges."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from model.predicates.phrases import forms_of
from pipeline.documents import Document
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser

_SAME_WORD, _OTHER_WORD = 0.64, 0.5  # the least likeness to an example of the same word, or else to any
_SHARE_OF_CONTEXT = 0.3
_HALF_WEIGHT_AT = 4  # tokens from the word
_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
# All of the encoder's vectors point much the same way. Their mean over this text is subtracted.
_ANY_TEXT = (
    "She opened the window and looked at the garden. The council will discuss the budget on Monday. Heavy rain closed "
    "two roads. A new study links sleep to memory. The team won the match. Prices rose again. He said that nobody knew."
)


class Use(NamedTuple):
    """A word in its sentence."""

    forms: frozenset[str]  # its possible base forms
    vector: np.ndarray  # the dot product of two is their likeness
    sentence: str


class Verdict(NamedTuple):
    """How like the closest example a use is, and how like it must be."""

    likeness: float
    needed: float
    example: str


def uses_of(parse: Parse, tokens: Sequence[int], parser: Parser) -> list[Use]:
    """Encode each of these tokens: its own state in the upper layers, and the words around it in the lower ones."""
    from model.encoder.vectors import sentence_vectors

    vectors, edges, uses = (
        sentence_vectors(parse, {parse.sentence[token] for token in tokens}),
        parse.sentence_edges(),
        [],
    )
    for token in tokens:
        first, end = edges[parse.sentence[token] : parse.sentence[token] + 2]
        lower, upper = np.split(vectors[parse.sentence[token]] - _mean_vector(parser), 2, axis=1)
        weights = [
            (other != token and parse.upos[other] in _CONTENT_TAGS) / (1 + abs(other - token) / _HALF_WEIGHT_AT)
            for other in range(first, end)
        ]
        parts = (
            (upper[token - first], 1 - _SHARE_OF_CONTEXT),
            (np.array(weights, np.float32) @ lower, _SHARE_OF_CONTEXT),
        )
        vector = np.concatenate(
            [part * np.sqrt(share) / max(float(np.linalg.norm(part)), 1e-6) for part, share in parts]
        )
        uses.append(Use(forms_of(parse.word[token], parse.lemma[token]), vector, " ".join(parse.word[first:end])))
    return uses


@cache
def _mean_vector(parser: Parser) -> np.ndarray:
    from model.encoder.vectors import sentence_vectors

    parse = parser.parse(Document("", _ANY_TEXT))
    return np.concatenate(list(sentence_vectors(parse, set(parse.sentence)).values())).mean(axis=0)


def judge(use: Use, examples: Sequence[Use]) -> Verdict:
    """Compare a use with the examples of its own word or, if there are none, with all."""
    same = [example for example in examples if example.forms & use.forms]
    likeness, sentence = max((float(use.vector @ example.vector), example.sentence) for example in same or examples)
    return Verdict(likeness, _SAME_WORD if same else _OTHER_WORD, sentence)
