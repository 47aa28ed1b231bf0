"""Offering further words for a user's types: those that the user's texts use like the words that the types have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import mean
from typing import NamedTuple

import numpy as np

from model.predicates.examples import Use, uses_of
from pipeline.documents import TRIGGER, Document
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser

_MOST_TOKENS, _MOST_TRIGGERS = 30_000, 300  # that are encoded, and that a type's words are compared with
_WORDS_OFFERED, _LEAST_LIKENESS = 8, 0.5
_DOUBT = 0.15  # taken off the likeness of a word that is used once, and less with more uses


class Offer(NamedTuple):
    """A word that a type may lack."""

    type: str
    word: str
    uses: int
    sentence: str  # in which it is likest


def further_words(results: Iterable[tuple[Document, Parse]], types: Iterable[str], parser: Parser) -> Iterator[Offer]:
    """Yield each type's likeliest further words. The texts with most triggers are read first."""
    triggers: dict[str, list[Use]] = {name: [] for name in types}
    others: dict[str, list[Use]] = defaultdict(list)
    listed, read = set[str](), 0
    for document, parse in sorted(results, key=lambda result: -len(result[0].of_kind(TRIGGER)) / (len(result[1]) + 1)):
        if read > _MOST_TOKENS:
            break
        read += len(parse)
        labels = {
            token: row.label
            for row in document.of_kind(TRIGGER)
            for token in range(*parse.tokens_around(row.start, row.end))
        }
        tokens = [
            token
            for token in range(min(len(parse), _MOST_TOKENS))
            if parse.upos[token] in ("NOUN", "VERB") and parse.word[token].isalpha()
        ]
        for token, use in zip(tokens, uses_of(parse, tokens, parser)):
            if token not in labels:
                others[parse.lemma[token].lower()].append(use)
            elif labels[token] in triggers and parse.head[token] not in labels:
                triggers[labels[token]].append(use)
                listed |= use.forms
    for name, own in ((name, own) for name, own in triggers.items() if own):
        anchors, ranked = np.stack([use.vector for use in own[:_MOST_TRIGGERS]]), []
        for word, uses in ((word, uses) for word, uses in others.items() if word not in listed):
            likeness = (np.stack([use.vector for use in uses]) @ anchors.T).max(axis=1)
            offer = Offer(name, word, len(uses), uses[int(likeness.argmax())].sentence)
            ranked.append((mean(likeness.tolist()) - _DOUBT / len(uses), offer))
        yield from (offer for score, offer in sorted(ranked, reverse=True)[:_WORDS_OFFERED] if score >= _LEAST_LIKENESS)
