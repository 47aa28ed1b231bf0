"""Spans that the user gives, so that the model only adds to them. This is the only gold that reaches the search."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pipeline.corpora.adaptation import Adaptation
from pipeline.documents import ANSWER, ENTITY, TRIGGER, Annotation, Document
from pipeline.errors import IgiError, unknown

GIVEN_KINDS = {"entities": ENTITY, "triggers": TRIGGER}


def parse_given(names: str | Iterable[str]) -> tuple[str, ...]:
    """Return the kinds of span that a value such as `entities,triggers` names, in a fixed order."""
    listed = {name.strip() for name in (names.split(",") if isinstance(names, str) else names)} - {""}
    if wrong := sorted(listed - GIVEN_KINDS.keys()):
        raise unknown("kind of span to give", wrong[0], GIVEN_KINDS)
    return tuple(name for name in GIVEN_KINDS if name in listed)


def is_given(row: Annotation, given: tuple[str, ...]) -> bool:
    """Tell whether an annotation is of a given kind, and is not one that a shared task asks for."""
    return row.category != ANSWER and any(row.kind == GIVEN_KINDS[name] for name in given)


def given_rows(document: Document, given: tuple[str, ...]) -> list[Annotation]:
    """Return copies of the given spans, without what a model predicts: scores, clusters and events' attributes."""
    unknowns: dict[str, Any] = dict.fromkeys(("score", "confidence", "cluster", "antecedent"))
    return [
        replace(row, attributes=dict(row.attributes) if row.kind == ENTITY else {}, **unknowns)
        for row in document.annotations
        if is_given(row, given)
    ]


def as_input(document: Document, given: tuple[str, ...], adaptation: Adaptation) -> Document:
    """Return an annotated document with only its given spans. The adaptation may decide which are triggers."""
    rows = given_rows(adaptation(document), given) if given else []
    return replace(document, annotations=rows, is_model_labelled=False, was_trained_on=False)


def without_predictions(result: Document) -> Document:
    """Return a model's result with only the spans that it was given, which are those without a score."""
    return replace(result, annotations=[row for row in result.annotations if row.score is None])


def missing_kinds(documents: Sequence[Document], given: tuple[str, ...]) -> list[str]:
    """Return the kinds of span that are to be given, but that none of the documents has."""
    rows = [row for document in documents for row in document.annotations]
    return [name for name in given if not any(is_given(row, (name,)) for row in rows)]


def check_given(documents: Sequence[Document], given: tuple[str, ...], corpus_name: str) -> None:
    """Raise an error if a kind of span that is to be given for training or scoring is in no document."""
    if missing := missing_kinds(documents, given):
        raise IgiError(
            f"{corpus_name}: the model is to be given {' and '.join(missing)}, and these documents have none"
        )
