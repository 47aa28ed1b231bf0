"""Texts as vectors of their telling words. A word's rarity is fixed, so it does not depend on the batch."""

import heapq
import math
import re
import sys
from collections import Counter
from functools import cache
from operator import itemgetter

from pipeline.english.hyphenation import word_ranks
from pipeline.english.spellings import is_common_word

Vector = dict[str, float]  # of length 1, with its heaviest words first
_WORD = re.compile(r"[^\W\d_]{2,}|\d+(?:[.,]\d+)*")
_NO_NAME = 0.6  # times the weight of a name that is as rare
_COMMONEST = 150  # words that tell nothing
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|er|e)$")


def vector_of(text: str, size: int, of_a_figure: float = 1.0) -> Vector:
    """Return the `size` words of a text that are most frequent in it and rarest in English.

    A number in digits weighs `of_a_figure` times as much as an unknown word.
    """
    weights: Vector = {}
    for word, count in Counter(_WORD.findall(text.lower())).items():
        stem, rarity = _vocabulary().get(word) or (_ENDING.sub("", word), _rarity(len(_vocabulary())))
        if rarity:
            weights[stem] = weights.get(stem, 0) + rarity * math.sqrt(count) * (of_a_figure if word[0].isdigit() else 1)
    return heaviest(weights, size)


def stems_of(name: str) -> set[str]:
    """Return a name's words as vectors have them."""
    return {_ENDING.sub("", word) for word in _WORD.findall(name.lower())}


def heaviest(weights: Vector, size: int) -> Vector:
    """Return the `size` heaviest words as a vector."""
    kept = heapq.nlargest(size, weights.items(), key=itemgetter(1))
    length = math.hypot(*(weight for _, weight in kept))
    return {sys.intern(word): weight / length for word, weight in kept}


def cosine(first: Vector, second: Vector) -> float:
    """Return how alike two vectors are, from 0 to 1."""
    return sum(first[word] * second[word] for word in first.keys() & second.keys())


def _rarity(rank: int) -> float:
    return math.log(max(rank, _COMMONEST) / _COMMONEST)


@cache
def _vocabulary() -> dict[str, tuple[str, float]]:
    """Return the stem and the rarity of each known word."""
    return {
        word: (_ENDING.sub("", word), _rarity(rank) * (_NO_NAME if is_common_word(word) else 1))
        for word, rank in word_ranks().items()
    }
