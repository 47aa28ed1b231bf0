"""Annotations as nested events: what the Python API returns and the exports write."""

from collections import defaultdict
from dataclasses import dataclass

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document


@dataclass(frozen=True)
class Span:
    """`text == document.text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Mention(Span):
    id: str
    type: str
    score: float | None
    confidence: float | None
    antecedent: str | None  # for a pronoun, the name it refers to


@dataclass(frozen=True)
class Argument(Span):
    role: str
    filler_id: str  # a mention's id, or an event's
    filler_type: str
    is_event: bool
    score: float | None
    confidence: float | None
    antecedent: str | None


@dataclass(frozen=True)
class Event:
    id: str
    type: str
    trigger: Span
    arguments: list[Argument]
    attributes: dict[str, str]
    score: float | None
    confidence: float | None
    sentence: str


@dataclass(frozen=True)
class Relation:
    type: str
    arg1: Mention
    arg2: Mention
    score: float | None
    confidence: float | None


def mentions_of(document: Document, kinds: tuple[str, ...] = (ENTITY,)) -> list[Mention]:
    return [
        Mention(row.start, row.end, row.text, row.id or "", row.label, row.score, row.confidence, row.antecedent)
        for row in document.annotations
        if row.kind in kinds
    ]


def events_of(document: Document) -> list[Event]:
    nodes = {row.id: row for row in document.annotations if row.is_node}
    arguments: dict[str | None, list[Argument]] = defaultdict(list)
    for arc in sorted(document.of_kind(ARGUMENT), key=lambda arc: arc.start):
        filler = nodes[arc.filler_id]
        arguments[arc.parent_id].append(
            Argument(
                arc.start, arc.end, arc.text, arc.label, filler.id or "", filler.label, filler.kind == TRIGGER,
                arc.score, arc.confidence, filler.antecedent,
            )
        )  # fmt: skip
    return [
        Event(
            row.id or "", row.label, Span(row.start, row.end, row.text), arguments[row.id], row.attributes,
            row.score, row.confidence, _sentence(document, row),
        )
        for row in document.of_kind(TRIGGER)
    ]  # fmt: skip


def relations_of(document: Document) -> list[Relation]:
    nodes = {mention.id: mention for mention in mentions_of(document, (ENTITY, TRIGGER))}
    return [
        Relation(arc.label, nodes[arc.parent_id or ""], nodes[arc.filler_id or ""], arc.score, arc.confidence)
        for arc in document.of_kind(RELATION)
    ]


def _sentence(document: Document, row: Annotation) -> str:
    return document.span_text(row.sentence_start or 0, row.sentence_end or 0)
