"""The texts that would teach a model most, for the reading that they cost.

A text holds *lessons*: decisions that the model is unsure of, and words that it has no weight for. A lesson is worth
more the more texts of the pool have it, and less each time that a chosen text teaches it.
"""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from features.firing import declare, feature_key
from features.tokens.table import atom
from model.weights import Weights
from pipeline.accelerated.jit import ZERO
from pipeline.documents import Document
from pipeline.parsing.parse import Parse

_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
_OF_A_NEW_WORD = 0.2  # beside a decision's chance of being wrong
_LEFT_AFTER_TEACHING = 0.6
_POWER_OF_FREQUENCY = 0.8  # with a logarithm, rare words led to odd texts, and did no better than chance
_TOKENS_TO_OPEN_A_TEXT = 10
# A text is a near duplicate if so many of its runs of words are in chosen ones.
_SHINGLE_WORDS, _MOST_SEEN_BEFORE = 5, 0.5


class Candidate(NamedTuple):
    """A text of the pool, with the model's predictions."""

    document: Document
    lessons: dict[Hashable, float]
    tokens: int


def vocabulary(weights: Weights) -> Callable[[str], bool]:
    """Tells whether the model has a weight for a lemma."""
    keys, feature = np.sort(weights.table.slots["key"]), declare("lexical", "token: token.lemma", "token.lemma")

    @cache
    def knows(lemma: str) -> bool:
        key = feature_key(feature, ZERO, ZERO, ZERO, np.int64(atom(lemma)))
        return bool(keys.take(np.searchsorted(keys, key), mode="clip") == key)

    return knows


def candidate(predicted: Document, parse: Parse, knows: Callable[[str], bool]) -> Candidate:
    """What one text would teach."""
    words = {lemma.lower() for lemma, upos in zip(parse.lemma, parse.upos) if upos in _CONTENT_TAGS}
    lessons: dict[Hashable, float] = {word: _OF_A_NEW_WORD for word in sorted(words) if not knows(word)}
    last_words = {row.id: row.text.split()[-1].lower() for row in predicted.annotations if row.is_node}
    for row in predicted.annotations:
        lesson = (
            (row.label, last_words[row.id])
            if row.is_node
            else (row.label, last_words[row.parent_id], last_words[row.filler_id])
        )
        lessons[lesson] = max(lessons.get(lesson, 0), 1 - (row.confidence or 0))
    return Candidate(predicted, lessons, len(parse))


def most_useful_first(pool: Sequence[Candidate]) -> Iterator[Candidate]:
    """Greedily, and without near duplicates. A text's worth can only fall, so few need a second look."""
    texts_with = Counter(lesson for found in pool for lesson in found.lessons)
    taught: Counter[Hashable] = Counter()

    def worth(found: Candidate) -> float:
        gains = (
            doubt * texts_with[lesson] ** _POWER_OF_FREQUENCY * _LEFT_AFTER_TEACHING ** taught[lesson]
            for lesson, doubt in found.lessons.items()
        )
        return sum(gains) / (found.tokens + _TOKENS_TO_OPEN_A_TEXT)

    queue = sorted((-worth(found), number) for number, found in enumerate(pool) if found.tokens)
    seen: set[tuple[str, ...]] = set()
    while queue:
        _, number = heapq.heappop(queue)
        if queue and (entry := (-worth(pool[number]), number)) > queue[0]:
            heapq.heappush(queue, entry)
        elif len((shingles := _shingles(pool[number].document.text)) & seen) <= _MOST_SEEN_BEFORE * len(shingles):
            seen |= shingles
            taught.update(pool[number].lessons.keys())
            yield pool[number]


def _shingles(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + _SHINGLE_WORDS]) for at in range(max(len(words) - _SHINGLE_WORDS, 0) + 1)}
