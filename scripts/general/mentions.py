"""Giving the news corpus people, organisations and places. Its own labels mark only fillers, and give them no type."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from features.tokens.paths import head_of
from model.extractor import Extractor
from model.predicates.labels import OTHER
from pipeline.documents import ENTITY, Annotation, Document, free_ids
from pipeline.formats.news import ANY_FILLER
from pipeline.parsing.parse import Parse
from pipeline.runtime.files import read_json

_CORRECTIONS = Path(__file__).with_name("head_words.json")  # model-labelled: for each type, head words that have it


class _Guess(NamedTuple):
    """The type that the predicates model gives a mention, and the mention's head word."""

    row: Annotation
    word: str
    label: str


def with_mention_types(documents: Sequence[Document], parses: Sequence[Parse], labeller: Extractor) -> list[Document]:
    """Return the documents with typed fillers, and with the names that fill no role.

    A head word gets the type that the labeller gives it most often, unless a list of corrections has another.
    """
    documents = [replace(document, annotations=list(map(replace, document.annotations))) for document in documents]
    guesses = [list(_guesses(document, parse, labeller)) for document, parse in zip(documents, parses)]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for guess in (guess for of_document in guesses for guess in of_document):
        votes[guess.word][guess.label] += 1
    types = {word: counts.most_common(1)[0][0] for word, counts in votes.items()}
    types |= {word: label for label, words in read_json(_CORRECTIONS).items() for word in words.split()}
    for document, of_document in zip(documents, guesses):
        for row, word, _ in of_document:
            is_filler, row.label = row.label == ANY_FILLER, types[word]
            if not is_filler and row.label != OTHER:
                document.annotations.append(row)
    return documents


def _guesses(document: Document, parse: Parse, labeller: Extractor) -> Iterator[_Guess]:
    """Yield a guess for each filler that has no type, and for each name that lies in no annotation."""
    prepared = labeller.prepare(replace(document, annotations=[]), parse=parse)
    by_head = {row.start: row for row in labeller.model.predict(prepared).of_kind(ENTITY)}
    for filler in (row for row in document.of_kind(ENTITY) if row.label == ANY_FILLER):
        head = head_of(prepared.tokens.atoms, *parse.tokens_around(filler.start, filler.end))
        predicted = by_head.get(parse.start[head])
        yield _Guess(filler, parse.word[head], predicted.label if predicted else OTHER)
    taken = [(row.start, row.end) for row in document.annotations if row.is_node]
    numbers = free_ids(row.id for row in document.annotations)
    for row in by_head.values():
        head, start, end = parse.tokens_around(row.start, row.end)[0], row.extent_start or 0, row.extent_end or 0
        is_free = all(end <= first or last <= start for first, last in taken)
        if row.label != OTHER and parse.upos[head] == "PROPN" and is_free:
            taken.append((start, end))
            name = Annotation(ENTITY, OTHER, start, end, document.span_text(start, end), id=f"T{next(numbers)}")
            yield _Guess(name, parse.word[head], row.label)
