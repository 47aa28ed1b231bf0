"""Active learning: ranking unlabelled texts by how much labelling them would help, for their length.

A text's *doubts* are its uncertain decisions, and its words for which the model has no weight. A doubt is worth more
the more texts of the pool have it, and less each time that a chosen text has it.
"""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from features.firing import declare, feature_key
from features.tokens.table import atom
from model.weights import Weights
from pipeline.accelerated.jit import ZERO
from pipeline.documents import ENTITY, TRIGGER, Document
from pipeline.english.inflection import stem
from pipeline.parsing.parse import Parse

_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
_NEW_WORD_WEIGHT = 0.2  # an uncertain decision's weight is its chance of being wrong
_DECAY = 0.6  # of a doubt's worth, for each chosen text that has it
_POWER_OF_FREQUENCY = 0.8  # with a logarithm, rare words led to odd texts, and did no better than chance
_TOKENS_TO_OPEN_A_TEXT = 10
# A text is a near duplicate if so many of its runs of words are in chosen ones.
_SHINGLE_WORDS, _MOST_SEEN_BEFORE = 5, 0.5


class Candidate(NamedTuple):
    """A text of the pool, with the model's predictions."""

    document: Document
    doubts: dict[Hashable, float]  # the weight of each uncertain decision and unknown word
    tokens: int


def vocabulary(weights: Weights) -> Callable[[str], bool]:
    """Return a function that tells whether the model has a weight for a lemma."""
    keys, feature = np.sort(weights.table.slots["key"]), declare("lexical", "token: token.lemma", "token.lemma")

    @cache
    def knows(lemma: str) -> bool:
        key = feature_key(feature, ZERO, ZERO, ZERO, np.int64(atom(lemma)))
        return bool(keys.take(np.searchsorted(keys, key), mode="clip") == key)

    return knows


def candidate(predicted: Document, parse: Parse, knows: Callable[[str], bool]) -> Candidate:
    """Collect one text's uncertain decisions and unknown words. `knows` is from `vocabulary`."""
    words = {lemma.lower() for lemma, upos in zip(parse.lemma, parse.upos) if upos in _CONTENT_TAGS}
    doubts: dict[Hashable, float] = {word: _NEW_WORD_WEIGHT for word in sorted(words) if not knows(word)}
    last_words = {row.id: row.text.split()[-1].lower() for row in predicted.annotations if row.is_node}
    for row in predicted.annotations:
        ends = [row.id] if row.is_node else [row.parent_id, row.filler_id]
        decision = (row.label, *(last_words[end] for end in ends))
        doubts[decision] = max(doubts.get(decision, 0), 1 - (row.confidence or 0))
    return Candidate(predicted, doubts, len(parse))


def candidate_for_types(predicted: Document, parse: Parse) -> Candidate:
    """Return a text with only its events and their fillers. Each trigger's word is a doubt, and no other word is."""
    linked = {row.filler_id for row in predicted.annotations}
    rows = [row for row in predicted.annotations if row.kind != ENTITY or row.id in linked]
    doubts: dict[Hashable, float] = {(row.label, stem(row.text)): 1.0 for row in rows if row.kind == TRIGGER}
    return Candidate(replace(predicted, annotations=rows), doubts, len(parse))


def most_useful_first(pool: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield the texts greedily, the most useful first, without near duplicates."""
    texts_with = Counter(doubt for text in pool for doubt in text.doubts)
    chosen_with: Counter[Hashable] = Counter()

    def worth(text: Candidate) -> float:
        gains = (
            weight * texts_with[doubt] ** _POWER_OF_FREQUENCY * _DECAY ** chosen_with[doubt]
            for doubt, weight in text.doubts.items()
        )
        return sum(gains) / (text.tokens + _TOKENS_TO_OPEN_A_TEXT)

    queue = sorted((-worth(text), number) for number, text in enumerate(pool) if text.tokens)
    seen: set[tuple[str, ...]] = set()
    while queue:  # a text's worth can only fall, so few need a second look
        _, number = heapq.heappop(queue)
        if queue and (entry := (-worth(pool[number]), number)) > queue[0]:
            heapq.heappush(queue, entry)
        elif len((shingles := _shingles(pool[number].document.text)) & seen) <= _MOST_SEEN_BEFORE * len(shingles):
            seen |= shingles
            chosen_with.update(pool[number].doubts.keys())
            yield pool[number]


def _shingles(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + _SHINGLE_WORDS]) for at in range(max(len(words) - _SHINGLE_WORDS, 0) + 1)}
